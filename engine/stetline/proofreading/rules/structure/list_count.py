"""“The following three conditions”, followed by two."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.lists.announced import announced_counts
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for each in announced_counts(contract.split, contract.clauses, contract.lists.whole):
        if each.promised != each.listed:
            message = f"This announces {each.promised} items, but {each.listed} are listed."
            evidence = [RelatedPlace("The last item", each.last_item)]
            yield finding_at(
                contract, each.at, "list-count", Severity.WARNING, message, evidence=evidence
            )
