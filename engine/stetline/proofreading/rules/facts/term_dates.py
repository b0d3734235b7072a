"""A term that ends before it starts, or whose length is not that of its dates."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.values import Value
from stetline.document.readable import counted
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

RULE = "term-dates"
MONTH = 365.25 / 12  # days
# The days in each unit, and those by which a term may miss it: one may run to its month's end.
_UNITS = {"day": (1, 1), "week": (7, 3), "month": (MONTH, 20), "year": (12 * MONTH, 32)}


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for start, end, length in contract.spans:
        days = int(end.amount - start.amount)
        evidence = [RelatedPlace("The start", start.at)]
        if days < 0:
            message = f"The end, {end.text}, comes before the start, {start.text}."
            yield finding_at(contract, end.at, RULE, Severity.WARNING, message, evidence=evidence)
        elif length and not _lasts(days, length):
            shown = _shown(days + 1, length.unit)
            message = f"From {start.text} to {end.text} is {shown}, not {length.text}."
            evidence.append(RelatedPlace("The end", end.at))
            yield finding_at(
                contract, length.at, RULE, Severity.WARNING, message, evidence=evidence
            )


def _lasts(days: int, length: Value) -> bool:
    size, slack = _UNITS[length.unit]
    return abs(days - float(length.amount) * size) <= slack


def _shown(days: int, unit: str) -> str:
    months = round(days / MONTH)
    if unit in ("day", "week") or not months:
        return counted(days, "day")
    about = "about " * (abs(days - months * MONTH) > 3)
    in_years = unit == "year" and months % 12 == 0
    return about + (counted(months // 12, "year") if in_years else counted(months, "month"))
