"""A label such as 丙 or 丙方 that stands for a party, although no party has it."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import listed

FEWEST_PARTIES = 2  # with fewer, the parties are named in a way that was not read


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    given = {label.name: label.given for label in contract.party_labels if label.given}
    if len(given) < FEWEST_PARTIES:
        return
    in_use = [label.name for label in contract.party_labels if label.given and label.uses]
    for label in contract.party_labels:
        if label.given is None and label.uses:
            first, *rest = label.uses
            names = in_use if len(in_use) >= FEWEST_PARTIES else list(given)
            yield finding_at(
                contract,
                first,
                "party-label",
                Severity.WARNING,
                f"No party is called “{label.name}”, so it may be left over from a precedent. "
                f"The parties are {listed(names)}.",
                subject=label.name,
                evidence=(RelatedPlace(f"Where {name} is named", given[name]) for name in names),
                others=rest,
            )
