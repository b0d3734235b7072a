"""A party that owes something to itself, as in “the Buyer shall pay the Buyer”."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for at, name in contract.self_dealings:
        message = f"“{name}” stands on both sides. One of the two should be another party."
        yield finding_at(contract, at, "same-party", Severity.WARNING, message)
