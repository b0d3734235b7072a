"""A term that is defined and never used."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.references.clause_text import REDACTED
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.contract.terms.index import key_of, root
from stetline.contract.terms.word_lists import keys_in, stems_in
from stetline.document.readable import counted, readable
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import listed

RULE = "unused-term"
# A glossary with this many unused entries, and this share of them, serves other documents too.
SHARED_GLOSSARY = 10
SHARED_SHARE = 0.08
FOR_ATTACHMENTS = 4  # unused entries, from which an attachment that is missing is taken to use them
LONGEST_SHORT_NAME = 6  # words
LONGEST_INITIALS = 6  # letters

_CAUSE = "{count} entries among the definitions are never used, and may be left from a precedent"
_SERIES = ("initial", "renewal", "extended", "first", "second", "third", "fourth", "fifth")
_SHORT = re.compile(r"\(([A-Z]{2,})\)$")
_ENTRY_START = re.compile(r"(?:[.;:)\d]\s+|\s\s)[“\"]$")
_GATHERED = re.compile(r"\),?\s+(?:all\s+)?(?:collectively|together)\s+(?:here\w+\s+)?referred\b")
_AFTER_VALUE = re.compile(r"(?:[\d%]\)?|\b(?i:day|week|month|year)s?)\s+\([^()]*$")
_ALTERNATIVE = re.compile(r"/\w+|\(\w+\)")
_FIRST_CHOICE = re.compile(r"\b\w+/(?=[A-Z])")
_GOES_INTO = re.compile(
    r"""[,;]?[”"][,;]?\s+(?:and,?\s+)?(?:(?:together|collectively|along)\b|with\b)[^()“"]{0,160}[“"]"""
)


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    used = {root(key_of(term.name)) for term in contract.terms if term.uses}
    used.update(root(phrase.key) for phrase in contract.phrases)
    used.update(root((word,)) for word in stems_in("customary") - {"agreement", "party"})
    used.update(("".join(phrase.key),) for phrase in contract.phrases)
    unused = [term for term in contract.terms if _is_unused(term, used)]
    unused = [term for term in unused if not _is_part_of_another(term)]
    if options.master:
        unused = [term for term in unused if not options.master.split.find(term.name)]
    entries = [term for term in unused if term.definition.is_entry]
    glossary = sum(term.definition.is_entry for term in contract.terms)
    is_amendment = contract.dependence.is_amendment
    fewest = 1 if is_amendment else max(SHARED_GLOSSARY, SHARED_SHARE * glossary)
    if len(entries) >= fewest or (len(entries) >= FOR_ATTACHMENTS and _lacks_attachments(contract)):
        yield _shared(contract, entries)
        unused = [term for term in unused if not term.definition.is_entry]
    for term, *fellows in _in_families(contract, unused):
        key, at = key_of(term.name), term.definition.at
        message = f"“{term.name}” is defined but never used."
        if fellows:
            message += f" Nor is {listed([each.name for each in fellows])}."
        plain = [contract.term_index.found(match) for match in contract.term_index.find(key)]
        plain = [each for each in plain if each.paragraph.text[each.start : each.end].islower()]
        if plain:
            message = f"“{term.name}” is defined but used only in lower case."
        is_harmless = contract.is_english and (_is_label(term) or _is_nearly_used(contract, term))
        # What is blanked out of a definition was probably blanked out with the term's uses too.
        is_harmless |= bool(REDACTED.search(readable(*term.definition.extent[0])))
        yield finding_at(
            contract,
            at,
            RULE,
            Severity.NOTE if is_harmless or plain else Severity.WARNING,
            message,
            subject=" ".join(key),
            evidence=[
                *(RelatedPlace("In lower case", each) for each in plain[:1]),
                *(RelatedPlace(each.name, each.definition.at) for each in fellows),
            ],
            others=(each.at for each in term.definitions if each.at != at),
            cause=_CAUSE if _is_in_glossary(term) and not plain else "",
        )


def _is_unused(term: Term, used: set[tuple[str, ...]]) -> bool:
    names = [term.name, *(alias for each in term.definitions for alias in each.aliases)]
    keys = [key for name in names for each in _readings(name) if (key := key_of(each))]
    if any(root(key) in used or ("".join(key),) in used for key in keys):
        return False
    if not term.definition.is_entry and len(keys[0]) > LONGEST_SHORT_NAME:
        return False  # a title, quoted in brackets
    if term.definition.style is DefinitionStyle.LABEL:
        return False  # Only a use would show that the words were meant as a term.
    # “a ‘plan’ as defined in ERISA” is a use of another document's term.
    return any(
        each.is_entry or each.style not in (DefinitionStyle.POINTER, DefinitionStyle.GLOSS)
        for each in term.definitions
    )


def _readings(name: str) -> set[str]:
    """“Licensed Party/ies” and “Test(ed) Goods” are each used in one form at a time."""
    return {name, _ALTERNATIVE.sub("", name), _FIRST_CHOICE.sub("", name), *_SHORT.findall(name)}


def _is_part_of_another(term: Term) -> bool:
    """(each a “Renewal Term” and, with the Initial Term, the “Term”) needs the first name."""
    paragraph, _, end = term.definition.at
    last = term.definition.extent[0].end
    goes_on = _GOES_INTO.match(paragraph.text, end) or _GATHERED.search(paragraph.text, end, last)
    return term.definition.style is DefinitionStyle.BRACKETS and bool(goes_on)


def _is_in_glossary(term: Term) -> bool:
    """Converted text may have many entries in one paragraph."""
    paragraph, start, _ = term.definition.at
    opens = _ENTRY_START.search(paragraph.text, max(start - 30, 0), start)
    return term.definition.is_entry or (
        term.definition.style is DefinitionStyle.VERB and bool(opens)
    )


def _in_families(contract: Contract, terms: list[Term]) -> list[list[Term]]:
    """“Buyer Indemnitees” and “Seller Indemnitees” are unused for one reason."""
    names = {key_of(term.name) for term in contract.terms}
    families: dict[tuple[str, ...], list[Term]] = {}
    for term in terms:
        key = key_of(term.name)
        is_in_series = len(key) > 1 and (key[:1] in names or key[0] in _SERIES)
        families.setdefault(("", *key[1:]) if is_in_series else key, []).append(term)
    return list(families.values())


def _lacks_attachments(contract: Contract) -> bool:
    return any(each.target is None and not each.is_to_clause for each in contract.references)


def _is_label(term: Term) -> bool:
    """A name given in passing changes nothing if it is unused: the sentence stands without it.

    But a sum, a date or a period is named so that a clause can rely on it, which may be lost.
    """
    if term.definition.is_entry:
        return False
    if term.definition.style is DefinitionStyle.VERB:
        return term.name.isupper() and len(term.name) <= LONGEST_INITIALS
    if key_of(term.name) in keys_in("stock-terms"):
        return True  # (the “Initial Term”) is named by habit
    paragraph, start, _ = term.definition.at
    follows_value = _AFTER_VALUE.search(paragraph.text, max(start - 60, 0), start)
    return not follows_value and key_of(term.name)[-1] not in stems_in("term-endings")


def _is_nearly_used(contract: Contract, term: Term) -> bool:
    """Its words stand within a longer term, or in another case."""
    own = {each.at.paragraph: each.at.start for each in reversed(term.definitions)}
    places = map(contract.term_index.found, contract.term_index.find(key_of(term.name)))
    return any(at.paragraph not in own or at.start < own[at.paragraph] for at in places)


def _shared(contract: Contract, terms: list[Term]) -> LocatedFinding:
    return finding_at(
        contract,
        terms[0].definition.at,
        RULE,
        Severity.NOTE,
        f"{counted(len(terms), 'definition')} not used here may serve another document: "
        f"{listed([term.name for term in terms])}.",
        subject="shared glossary",
        evidence=(RelatedPlace(term.name, term.definition.at) for term in terms),
    )
