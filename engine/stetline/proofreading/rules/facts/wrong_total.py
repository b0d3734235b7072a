"""Instalments, table totals, shares and arithmetic that do not add up."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from stetline.contract.analysis import Contract
from stetline.contract.facts.sums import Reckoning
from stetline.contract.facts.values import Value
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options

RULE = "wrong-total"
MOST_SHOWN = 12  # parts given as evidence

_IN_ROUND_FIGURES = re.compile(r"(?<![\d,.])([1-9]\d{0,2}\.\d{1,3}) ?(?:m|million|bn|billion)\b")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    # A total may be read in more ways than one, and is right if any of them bears it out.
    settled = {each.at for each in contract.reckonings if _adds_up(each)}
    for at, total, parts, results, what in contract.reckonings:
        if at not in settled:
            settled.add(at)
            message = f"{what[0].upper()}{what[1:]} {_shown(results[0], total)}, not {total.text}."
            stated = [RelatedPlace("The total", total.at)] * (at != total.at)
            evidence = [*stated, *_evidence(parts)]
            yield finding_at(contract, at, RULE, Severity.WARNING, message, evidence=evidence)
    for first, *rest in contract.shares:
        whole = first.amount + sum(each.amount for each in rest)
        is_thirds = all(33 <= each.amount <= 34 for each in (first, *rest))
        if abs(whole - 100) > (1 if is_thirds else Fraction(1, 4)):
            message = f"These shares come to {_shown(whole, first)}, not 100%."
            yield finding_at(
                contract, first.at, RULE, Severity.WARNING, message, evidence=_evidence(rest)
            )


def _adds_up(reckoning: Reckoning) -> bool:
    """To within what the rounding of its parts explains."""
    total, parts = reckoning.total, reckoning.parts
    is_rounded = any(each.amount % 10 for each in parts)
    slack = min(abs(total.amount) / 500, Fraction(len(parts) + 4)) if is_rounded else Fraction(0)
    if short := _IN_ROUND_FIGURES.search(total.text):  # “$2.5 million” for $2,450,000
        step = total.amount / int(short[1].replace(".", ""))
        slack = step / 2 if step and any(each.amount % step for each in parts) else slack
    errors = ((result, abs(result - total.amount)) for result in reckoning.results)
    return any(error <= slack or (result % 1 and error < 1) for result, error in errors)


def _evidence(parts: Iterable[Value]) -> list[RelatedPlace]:
    return [RelatedPlace(each.text, each.at) for each in list(parts)[:MOST_SHOWN]]


def _shown(amount: Fraction, like: Value) -> str:
    digits = f"{float(amount):,.2f}".removesuffix(".00")
    if like.kind == "percentage":
        return f"{round(float(amount), 2):g}%"
    return like.unit + digits if like.kind == "money" else digits
