"""Two governing laws, or the courts of two places that are each exclusive."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.laws import LawChoice
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import where


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    firsts: dict[object, LawChoice] = {}
    reported = set()
    for choice in contract.choices:
        first = firsts.setdefault((choice.kind, contract.instrument(choice.at)), choice)
        if not choice.excludes(first) or (first, choice.places) in reported:
            continue
        reported.add((first, choice.places))
        here, there = (" or ".join(sorted(each.places)) for each in (choice, first))
        place = where(contract, first.at)
        if choice.kind == "law":
            message = f"The governing law is that of {here} here, but of {there} {place}."
        else:
            message = f"Disputes must go to the courts of {here} here, but of {there} {place}."
        yield finding_at(
            contract,
            choice.at,
            "conflicting-law",
            Severity.WARNING,
            message,
            evidence=[RelatedPlace("The other choice", first.at)],
        )
