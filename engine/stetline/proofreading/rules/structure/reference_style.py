"""A contract that calls its own provisions “Section” in one place and “Clause” in another."""

import re
from collections import Counter
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.clauses.index import name_of
from stetline.contract.references.cross_references import Reference
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

RULE = "reference-style"

_OF_ANOTHER = re.compile(r"[^.;]{0,30}?[\d)]\s+of\s+the\b")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    """Whole clauses, subclauses and items may each have their own name."""
    citations = {
        each.citation: each for each in reversed(contract.references) if _is_own(contract, each)
    }
    references = list(citations.values())[::-1]
    odd: dict[str, list[tuple[Reference, Reference]]] = {}
    overall = Counter(each.label for each in references)
    levels: dict[tuple[bool, bool], list[Reference]] = {}
    for each in references:
        levels.setdefault(("." in each.number, bool(each.items)), []).append(each)
    for level in levels.values():
        counts = Counter(each.label for each in level)
        usual = max(counts, key=lambda label: (counts[label], overall[label]))
        model = next(each for each in level if each.label == usual)
        is_lone = len(level) == 1 and not model.items
        if is_lone and {usual, overall.most_common(1)[0][0]} == {"section", "clause"}:
            model = next(each for each in references if each.label != usual)
        for each in level:
            if each.label != model.label and not _is_headed_so(each):
                odd.setdefault(each.label, []).append((each, model))
    if not odd:
        yield from _own_name(contract, references)
    for label, ((first, model), *rest) in odd.items():
        message = f"This says “{label}”, where the contract otherwise says “{model.label}”."
        yield finding_at(
            contract,
            first.at._replace(start=first.citation.start),
            RULE,
            Severity.NOTE,
            message,
            subject=label,
            evidence=[RelatedPlace("The usual word", model.citation)],
            others=(each.citation for each, _ in rest),
        )


def _own_name(contract: Contract, references: list[Reference]) -> Iterator[LocatedFinding]:
    """“This Clause”, with no number, in a contract that cites only Sections."""
    labels = {each.label for each in references}
    if labels not in ({"section"}, {"clause"}):
        return
    usual = references[0]
    other = "[Ss]ection" if usual.label == "clause" else "Clause"  # Any words are a “clause”.
    pattern = re.compile(rf"his {other}\b(?!\s*[\d(“\"])")
    found = [
        TextRange(place.paragraph, match.start() - 1, match.end())
        for place in contract.clauses.places
        for match in pattern.finditer(place.paragraph.text, 1)
        if not place.attachment
    ]
    if found:
        message = f"The contract otherwise says “{usual.label}”."
        evidence = [RelatedPlace("The usual word", usual.citation)]
        yield finding_at(
            contract, found[0], RULE, Severity.NOTE, message, evidence=evidence, others=found[1:]
        )


def _is_own(contract: Contract, reference: Reference) -> bool:
    """From the main terms to the main terms: a schedule's provisions often have another name."""
    paragraph, start, _ = reference.citation
    if not reference.is_to_clause or reference.target is None or paragraph.text[start] == "§":
        return False
    if _OF_ANOTHER.match(paragraph.text, reference.at.end):
        return False
    return not (reference.target.attachment or contract.outline[paragraph].attachment)


def _is_headed_so(reference: Reference) -> bool:
    return reference.clause is not None and name_of(reference.clause.number)[0] == reference.label
