"""Words and figures that disagree, as in “thirty (60) days”."""

import re
from collections.abc import Iterator
from fractions import Fraction

from stetline.contract.analysis import Contract
from stetline.contract.facts.amounts import Amount, Number
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

ROUNDING = Fraction(1, 50)  # of the value; "two-thirds (66%)" is 1 in 100 out
LONGEST_LIST = 12  # items in one sentence
LONGEST_ITEM = 600  # characters

# "Year One (2027)" and "Schedule 2 (First)" name something, and count nothing.
_LABEL = re.compile(r"\b(?:year|phase|stage|tier|part|lot|option|schedule|quarter)\s$", re.I)
_FIRST_OF = re.compile(r"first\s\(\d+\)\s(?:\w+\s)?[a-z]+s\b")  # "the first (30) days"
_MARKER = re.compile(r"(?:^|[:;,.]\s+|\b(?:and|or)\s+)\((\d\d?)\)\s")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for amount in contract.amounts:
        words, figures = amount.words, amount.figures
        if not _agree(words, figures) and not _is_other_figure(amount):
            message = f"The words say {_shown(words)}, but the figures say {_shown(figures)}."
        elif words.unit and figures.unit and words.unit != figures.unit:
            message = f"The words are in {words.unit}, but the figures are in {figures.unit}."
        else:
            continue
        at = TextRange(amount.paragraph, amount.start, amount.end)
        yield finding_at(contract, at, "amount-mismatch", Severity.ERROR, message)


def _agree(words: Number, figures: Number) -> bool:
    meant = list(words.readings)
    if figures.unit == "%" and not words.unit:  # "one half (50%)"
        meant += [100 * value for value in words.readings if value < 1]
    if words.unit == "%" and not figures.unit:  # "five percent (0.05)", "ten basis points (10)"
        meant += [value / 100 for value in words.readings]
        meant += [value * 100 for value in words.readings if value < 1]
    return any(
        abs(value - figure) <= (0 if _ends(value) else ROUNDING * value)
        for value in meant
        for figure in figures.readings
    )


def _ends(value: Fraction) -> bool:
    """Whether its decimals do, as a third's do not."""
    return 10**6 % value.denominator == 0


def _is_other_figure(amount: Amount) -> bool:
    """A year, or the marker of a list that happens to follow a number."""
    text, words, figures = amount.paragraph.text, amount.words, amount.figures
    if _FIRST_OF.match(text, words.start):
        return True
    if words.unit or figures.unit or not text[figures.start : figures.end].isdecimal():
        return False
    if text[words.start].isupper() and _LABEL.search(text, max(amount.start - 12, 0), amount.start):
        return True
    if figures.start < words.start:
        return False
    is_counted = amount.end > figures.end + 2  # a unit follows the bracket
    around = max(amount.start - LONGEST_ITEM, 0), amount.end + LONGEST_ITEM
    markers = {int(number) for number in _MARKER.findall(text, *around)}
    neighbours = {figures.value - 1, figures.value + 1}
    return not is_counted and figures.value <= LONGEST_LIST and bool(markers & neighbours)


def _shown(number: Number) -> str:
    digits = f"{float(number.value):,.4f}".rstrip("0").rstrip(".")
    if number.unit not in ("", "%") and not number.unit.islower():
        return number.unit + (f"{float(number.value):,.2f}" if digits[-2:-1] == "." else digits)
    return digits + "%" * (number.unit == "%")
