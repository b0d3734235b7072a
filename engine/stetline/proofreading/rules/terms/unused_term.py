"""A term that is defined and never used."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.contract.terms.index import key_of, root
from stetline.contract.terms.word_lists import stems_in
from stetline.document.readable import counted
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import listed

RULE = "unused-term"
# A glossary with this many unused entries, and this share of them, serves other documents too.
SHARED_GLOSSARY = 10
SHARED_SHARE = 0.08
FOR_ATTACHMENTS = 4  # unused entries, from which an attachment that is missing is taken to use them


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    used = {root(key_of(term.name)) for term in contract.terms if term.uses}
    used.update(root(phrase.key) for phrase in contract.phrases)
    used.update(root((word,)) for word in stems_in("customary") - {"agreement", "party"})
    unused = [term for term in contract.terms if _is_unused(term, used)]
    if options.master:
        unused = [term for term in unused if not options.master.split.find(term.name)]
    entries = [term for term in unused if term.definition.is_entry]
    glossary = sum(term.definition.is_entry for term in contract.terms)
    is_amendment = contract.dependence.is_amendment
    fewest = 1 if is_amendment else max(SHARED_GLOSSARY, SHARED_SHARE * glossary)
    if len(entries) >= fewest or (len(entries) >= FOR_ATTACHMENTS and _lacks_attachments(contract)):
        yield _shared(contract, entries)
        unused = [term for term in unused if not term.definition.is_entry]
    for term in unused:
        key, at = key_of(term.name), term.definition.at
        message = f"“{term.name}” is defined but never used."
        plain = [contract.term_index.found(match) for match in contract.term_index.find(key)]
        plain = [each for each in plain if each.paragraph.text[each.start : each.end].islower()]
        if plain:
            message = f"“{term.name}” is defined but used only in lower case."
        # Neither that nor a short form given in passing, such as (“FCA”), misleads a reader.
        is_aside = not term.definition.is_entry and _is_short_form(term.name)
        yield finding_at(
            contract,
            at,
            RULE,
            Severity.NOTE if is_aside or plain else Severity.WARNING,
            message,
            subject=" ".join(key),
            evidence=(RelatedPlace("In lower case", each) for each in plain[:1]),
            others=(each.at for each in term.definitions if each.at != at),
        )


def _is_unused(term: Term, used: set[tuple[str, ...]]) -> bool:
    names = [term.name, *(alias for each in term.definitions for alias in each.aliases)]
    if any(root(key_of(name)) in used for name in names):
        return False
    # “a ‘plan’ as defined in ERISA” is a use of another document's term.
    return any(
        each.is_entry or each.style not in (DefinitionStyle.POINTER, DefinitionStyle.GLOSS)
        for each in term.definitions
    )


def _lacks_attachments(contract: Contract) -> bool:
    return any(each.target is None and not each.is_to_clause for each in contract.references)


def _is_short_form(name: str) -> bool:
    return " " not in name and sum(map(str.isupper, name)) > 1 and len(name) < 7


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
