"""A sum in another currency than the rest, as in one “$15,000” among sums in pounds."""

from collections import defaultdict
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.currencies import Price
from stetline.contract.facts.phrasing import wording_of
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import where
from stetline.sentences.split_document import TextRange

RULE = "currency-slip"
MOST_SLIPS = 2  # sums in one currency; more are meant


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    prices, declared = contract.currencies
    groups: dict[str, list[Price]] = defaultdict(list)
    for each in prices:
        groups[each.currency].append(each)
    if not groups:
        return
    alike = [unit for unit in groups if not declared or unit.endswith(declared[0])]
    usual = max(alike, key=lambda unit: len(groups[unit]), default=declared[0] if declared else "")
    own = [each.value for each in groups.get(usual, ())]
    by_amount = {each.amount: each for each in reversed(own)}
    for unit, group in groups.items():
        for value, _, is_explained, is_conditional in group if unit != usual else ():
            if is_explained:
                continue
            other: TextRange
            if (twin := by_amount.get(value.amount)) and len(group) <= MOST_SLIPS:
                other, reason = twin.at, f"the same sum is {twin.text} {where(contract, twin.at)}"
            elif len(group) > 1 or is_conditional:
                continue
            elif declared:
                other, reason = declared[1], f"sums are to be in {wording_of(declared[1])}"
            elif len(groups) == 2:
                other, reason = own[0].at, f"every other sum is in {usual}"
            else:
                continue
            message = f"This sum is in {unit}, but {reason}."
            evidence = [RelatedPlace("The other currency", other)]
            yield finding_at(contract, value.at, RULE, Severity.WARNING, message, evidence=evidence)
