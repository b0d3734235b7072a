"""“Clause 4 above” where clause 4 comes later, or “as defined below” of a term defined before."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.references.clause_text import ClauseText
from stetline.contract.references.cross_references import Reference
from stetline.contract.terms.definitions import DefinitionStyle
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import severity_of_absence, start_of
from stetline.sentences.split_document import TextRange

RULE = "reference-direction"

# Not the preposition of “sums due under clause 4 above £500”.
_AFTER = re.compile(
    r"""(?:,?\s+(?:hereof|of\s+this\s+\w+))? (?:,?\s+|\s*\() (?:set\s+(?:out|forth)\s+)?
        (?:herein-?)?(above|below)\b (?!\s+(?:[\d$£€]|(?:the|an?|that|which)\s+(?-i:[a-z])))""",
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE = re.compile(
    r"""(?:\bthe(?!\s+\w+\s+(?:in|at)\s)
          | (?:ed|\bout|\bforth|\bsee)(?=\s+(?:above|below)\s+(?:in|at)\s)) \s+
        (above|afore|foregoing|preceding|below|following)
        (?:[ -]?(?:mentioned|referenced|said))? \s+ (?:(?:in|at)\s+)? $""",
    re.VERBOSE | re.IGNORECASE,
)
_DEFINED = re.compile(
    r"""[”"]?,?\s+\(?(?:(?:each|both|all)\s+)?(?:as\s+)?(?:(?:such|that)\s+term\s+is\s+)?
        (?: defined\s+(?:herein-?)?(above|below) | (hereinafter|hereinbefore)\s+defined )
        (?=\s*[),.;])""",
    re.VERBOSE,
)
_FORWARD = ("below", "following", "hereinafter")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    text = contract.clause_text
    for reference in contract.references:
        paragraph, start, end = reference.citation
        after = _AFTER.match(paragraph.text, end)
        said = after or _BEFORE.search(paragraph.text, max(start - 40, 0), start)
        is_last = (reference.caption or reference.at).end >= end - 3
        if not said or not is_last or reference.target is None:
            continue
        here = text.offset(reference.at)
        if here is not None and _is_wrong(said[1], here, _targets(text, reference)):
            at = TextRange(paragraph, min(start, said.start(1)), max(end, said.end(1)))
            yield _finding(contract, at, reference.cited, said[1], start_of(reference.target))
    for item in contract.bare_items:
        alike = [at for at in item.targets if item.name in text.text[at : at + len(item.name) + 1]]
        if item.way and _is_wrong(item.way, item.offset, [(at, at) for at in alike]):
            target = start_of(text.place_at(alike[0]))
            yield _finding(contract, item.at, f"Item ({item.name})", item.way, target)
    yield from _misplaced_definitions(contract)


def _misplaced_definitions(contract: Contract) -> Iterator[LocatedFinding]:
    text = contract.clause_text
    paragraphs = {at.paragraph for at in contract.values.places_of("defined")}
    for term in contract.terms:
        if all(each.style is DefinitionStyle.POINTER for each in term.definitions):
            continue
        for use in (each for each in term.uses if each.paragraph in paragraphs):
            said = _DEFINED.match(use.paragraph.text, use.end)
            if not said or (here := text.offset(use)) is None:
                continue
            word, defined = said[1] or said[2], [text.offset(e.at) for e in term.definitions]
            if _is_wrong(word, here, [(at, at) for at in defined if at is not None]):
                message = f"This says “{word}”, but “{term.name}” is defined {_truth(word)} it."
                evidence = [RelatedPlace("The definition", term.definition.at)]
                at, severity = use._replace(end=said.end()), severity_of_absence(contract)
                yield finding_at(contract, at, RULE, severity, message, evidence=evidence)


def _truth(word: str) -> str:
    return "before" if word.lower() in _FORWARD else "after"


def _targets(text: ClauseText, reference: Reference) -> list[tuple[int, int]]:
    """The start and end of all that it may mean."""
    if not reference.is_to_clause:
        start = reference.target and text.offset(TextRange(reference.target.paragraph, 0, 0))
        return [(start, len(text.text))] if start else []
    targets = []
    for head in text.heads_named(reference.clause_name):
        if (start := text.item_in(head, reference.items)) is not None:
            is_one = len(reference.items) == 1
            starts = (
                text.items_between(reference.items[0], start, text.end_of(head)) if is_one else []
            )
            targets += [(at, at) for at in starts] or [(start, text.end_of(head))]
    return targets


def _is_wrong(word: str, here: int, targets: list[tuple[int, int]]) -> bool:
    if word.lower() in _FORWARD:
        return bool(targets) and all(end < here for _, end in targets)
    return bool(targets) and all(start > here for start, _ in targets)


def _finding(
    contract: Contract, at: TextRange, cited: str, word: str, target: TextRange
) -> LocatedFinding:
    truth = _truth(word)
    message = f"This says “{word}”, but {cited} comes {truth} it. The word or the number is wrong."
    evidence = [RelatedPlace("The clause cited", target)]
    return finding_at(contract, at, RULE, Severity.WARNING, message, evidence=evidence)
