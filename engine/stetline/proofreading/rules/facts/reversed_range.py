"""A minimum above its maximum, as in “at least 80 and at most 40 tonnes”."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for minimum, maximum in contract.limits:
        if minimum.compared_with(maximum) == 1:
            yield finding_at(
                contract,
                minimum.at,
                "reversed-range",
                Severity.WARNING,
                f"The minimum, {minimum.text}, is above the maximum, {maximum.text}, "
                "so nothing can meet both.",
                evidence=[RelatedPlace("The maximum", maximum.at)],
            )
