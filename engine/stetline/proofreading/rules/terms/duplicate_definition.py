"""A term that is given a meaning twice."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.terms.definitions import Definition, DefinitionStyle
from stetline.contract.terms.index import key_of
from stetline.contract.terms.word_lists import stems_in
from stetline.document.readable import readable
from stetline.numbering.series import Rank
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import where
from stetline.sentences.split_document import TextRange

RULE = "duplicate-definition"

_FIRM = (DefinitionStyle.VERB, DefinitionStyle.BRACKETS, DefinitionStyle.ROW)
# “‘Buyer’ means the company named above” points to the other definition.
_POINTS_BACK = re.compile(
    r"\b(?:defined|described|identified|named|set (?:out|forth)|specified|stated|referred to)"
    r"\s+(?:as such\s+|further\s+|more \w+\s+)?(?:above|below|(?:in|on|at) (?:the )?"
    r"(?:preamble|recital|cover|first|introduct|section|clause|paragraph|article))",
    re.IGNORECASE,
)
# “In the case of a director, ‘Cause’ means” adds a meaning for one case.
_CONDITION = re.compile(r"(?:In the case of|With respect to|In relation to|As to|When|Where|If)\s")
_GATHERS = re.compile(r"\((?:collectively|together|each)\b")
OPENING = 3  # paragraphs
RESTATED_SHARE = 0.3  # of an entry's words, found where the term is named in brackets
RESTATED_REACH = 120  # characters of the entry; the rest is mostly its provisos


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    reported: set[TextRange] = set()  # definitions with several names, which are one slip
    # A filing's label, such as “Exhibit 4”, stands before the first clause and is no attachment.
    opening = takewhile(lambda place: place.series.rank is not Rank.CLAUSE, contract.clauses.places)
    labels = {place.attachment for place in islice(opening, OPENING)}
    for term in contract.terms:
        scopes: dict[tuple[OutlinePlace | None, str], list[Definition]] = {}
        for each in term.definitions:
            if each.style in _FIRM and not each.is_local:
                part = _scope(contract.outline[each.at.paragraph])
                scope = None if part in labels else part, each.name.casefold()
                scopes.setdefault(scope, []).append(each)
        for first, *rest in scopes.values():
            again = [each for each in rest if _is_rival(first, each)]
            if again and first.extent[0] not in reported:
                reported.update([first.extent[0]] * bool(first.aliases))
                yield _finding(contract, first, again)


def _scope(place: OutlinePlace) -> OutlinePlace | None:
    """Each attachment, and each part of one, may define a term afresh."""
    parts = (each for each in place.ancestors() if each.series.shape == "part")
    return next(parts, place.attachment)


def _is_rival(first: Definition, second: Definition) -> bool:
    within = any(
        each.paragraph is second.at.paragraph and each.start <= second.at.start < each.end
        for each in first.extent
    )
    entries = (each for each in (first, second) if each.is_entry)
    points_back = any(_POINTS_BACK.search(readable(*each.extent[0])[:120]) for each in entries)
    paragraph, _, end = first.at
    points_back = points_back or bool(_POINTS_BACK.search(paragraph.text, end, end + 40))
    return not within and not points_back and not _CONDITION.match(readable(*second.extent[0]))


def _restates(contract: Contract, first: Definition, second: Definition) -> bool:
    """A glossary often describes again what the opening words or a clause named in brackets."""
    naming, entry = (first, second) if first.style is DefinitionStyle.BRACKETS else (second, first)
    if naming.style is not DefinitionStyle.BRACKETS or not entry.is_entry:
        return False
    paragraph, start, _ = naming.at
    if not contract.outline[paragraph].clause or _GATHERS.search(
        paragraph.text[max(start - 24, 0) : start]
    ):
        return True
    meaning = readable(*entry.extent[0])[:RESTATED_REACH].partition(". ")[0]
    if entry.name.casefold() in meaning.casefold().partition(" mean")[2]:
        return True  # “‘Customer’ means the Customer named …”
    own = {*key_of(entry.name), "mean", "shall", *stems_in("little-words")}
    words = set(filter(str.isalpha, key_of(meaning))) - own
    named = set(key_of(readable(*naming.extent[0])))
    if any(
        each.clause is contract.outline[naming.at.paragraph]
        for each in contract.references_in(entry.at.paragraph)
    ):
        return True
    return len(words & named) >= RESTATED_SHARE * len(words) > 0


def _finding(contract: Contract, first: Definition, again: list[Definition]) -> LocatedFinding:
    # A name repeated in brackets is most often a reminder, or a form's own.
    stated = [each for each in again if each.style is not DefinitionStyle.BRACKETS]
    is_reminder = not stated and first.style is DefinitionStyle.BRACKETS
    # An everyday word, such as “control”, is explained afresh for each definition that uses it.
    is_reminder |= first.name.islower()
    rivals = [each for each in stated or again if not _restates(contract, first, each)]
    second = (rivals or again)[0]
    return finding_at(
        contract,
        second.at,
        RULE,
        Severity.NOTE if is_reminder or not rivals else Severity.WARNING,
        f"“{second.name}” is already defined {where(contract, first.at)}.",
        subject=" ".join(key_of(first.name)),
        evidence=[RelatedPlace("First definition", first.at)],
        others=(each.at for each in again if each is not second),
    )
