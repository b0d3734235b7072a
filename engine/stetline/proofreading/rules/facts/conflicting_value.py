"""One sum, date or period stated in two ways, as in “the Deposit of £20” after “£25”."""

from collections import defaultdict
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.statements import Statement
from stetline.contract.terms.index import TermKey
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import where

RULE = "conflicting-value"
MOST_SHOWN = 3  # values that may have been meant


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    groups: dict[tuple[TermKey, str, object], list[Statement]] = defaultdict(list)
    for each in contract.statements:
        within = contract.instrument(each.value.at) if each.is_local else None
        groups[each.subject, each.value.kind, within].append(each)
    found = [finding for group in groups.values() for finding in _conflict(contract, group)]
    yield from found
    reported = {finding.at for finding in found}
    for value, source, there in contract.cited_values:
        orders = [value.compared_with(each) for each in there]
        if any(orders) and 0 not in orders and value.at not in reported:
            reported.add(value.at)
            meant = [each for each, order in zip(there, orders, strict=True) if order][:MOST_SHOWN]
            wordings = {(each.amount, each.unit): each.text for each in reversed(meant)}
            stated = " and ".join(reversed(wordings.values()))
            origin = f"{source}, which it cites, says" if source else "the contract gives"
            message = f"This says {value.text}, but {origin} {stated}."
            evidence = [RelatedPlace("The other statement", each.at) for each in meant]
            yield finding_at(contract, value.at, RULE, Severity.WARNING, message, evidence=evidence)


def _conflict(contract: Contract, group: list[Statement]) -> Iterator[LocatedFinding]:
    """What is introduced twice, or has three values, is several things under one name."""
    introductions = [each for each in group if each.introduces]
    first = (introductions or group)[0].value
    differing = [each for each in group if each.value.compared_with(first)]
    if not differing or len(introductions) > 1:
        return
    (_, name, other, *_), *rest = differing
    if any(each.value.compared_with(other) for each in rest):
        return
    sentence = contract.values.sentence
    rows = {contract.outline[each.at.paragraph].row_label for each in (first, other)}
    if sentence(first.at) != sentence(other.at) and (len(rows) > 1 or rows == {""}):
        yield finding_at(
            contract,
            other.at,
            RULE,
            Severity.WARNING,
            f"{name} is {other.text} here, but {first.text} {where(contract, first.at)}.",
            evidence=[RelatedPlace("The other statement", first.at)],
            others=(each.value.at for each in rest),
        )
