"""Sums, percentages, periods and counts, in words, in figures, or in both."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from stetline.contract.languages.number_words import ALL_SCALES, NUMERAL_WORDS, ORDINALS, values_of
from stetline.document.model import Paragraph
from stetline.numbering.languages import ENGLISH, any_of
from stetline.sentences.split_document import SplitDocument

AmountKind = Literal["money", "percentage", "period", "number"]

LONGEST_NUMBER = 24  # words; "nine hundred and ninety-nine billion, ..." fits
_REACH = 240  # characters round a bracket in which its other half lies

_CURRENCIES = ENGLISH.table("money")
_PERIODS = ENGLISH.words("period")
_MULTIPLES = ALL_SCALES | {"k": 10**3, "m": 10**6, "mm": 10**6, "bn": 10**9}
_PARTS = {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅓": "1/3", "⅔": "2/3", "⅛": "1/8"}
_NUMERAL = "|".join(sorted(NUMERAL_WORDS, key=lambda word: (-len(word), word)))
_WORDS = re.compile(
    rf"""\b(?:{_NUMERAL})\b
    (?: (?: [\s\-‐‑–]{{1,4}} | (?<=sand|lion|lakh|akhs|rore|ores),\s )
        (?:{_NUMERAL})\b ){{0,{LONGEST_NUMBER}}}""",
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile("[A-Za-z]+")
_FIGURES = re.compile(
    rf"""(?<![\w.,/$£€])
    (?P<sign> (?:U\.?S\.?\s?|[A-Z]{{1,3}})?[$£€¥₹]\s? | (?:USD|GBP|EUR|JPY|INR|CHF|Rs\.?)\s? )?
    (?: (?P<share> \d{{1,3}}/[1-9]\d{{0,3}} | [{"".join(_PARTS)}] )
      | (?P<digits> \d{{1,3}}(?:[,.'’\ \u2009\u202f\xa0]\d{{3}}){{1,5}}(?:[.,]\d{{1,6}})?
                  | \d\d?(?:,\d\d){{1,5}},\d{{3}}(?:\.\d\d)?  # India's 12,50,000
                  | \d{{1,15}}(?:[.,]\d{{1,6}})? | \.\d{{1,6}} )
        (?: [\s-]? (?P<part> (?<!\d)\d/[1-9]\d? | [{"".join(_PARTS)}] ) )? )
    (?: [\s-]? (?P<scale> (?i:{any_of(ALL_SCALES)}) ) | (?P<short> [kKmM]|MM|bn )
      | (?i:st|nd|rd|th)s? | [xX] )?
    (?: (?<=\d)(?:/-|[.,]-{{1,2}}) )?  # no cents
    (?![\w/]|[.,:]\d)""",
    re.VERBOSE,
)
_CENTS = r"\sand\s(?:(?P<{0}>\d\d)|no|xx)/100(?:ths|s)?"
_UNIT = re.compile(
    rf"""(?: {_CENTS.format("early")} )? [\s\-‑]{{0,3}}
    (?: (?P<percent> % | per[\s-]?cent(?:um)?\b | percentage\spoints?\b )
      | (?P<points> basis\spoints?\b | bps?\b )
      | (?: (?:u\.?s\.?|united\sstates|canadian|australian|british|swiss|indian|japanese)\s )?
        (?P<currency> {any_of(_CURRENCIES.keys() - {"cent", "pence"})} ) s?\b (?:\ssterling\b)?
        (?: {_CENTS.format("late")}
          | \sand\s(?P<pence> [a-z]{{2,9}}(?:[\s-][a-z]{{3,5}})? )\s(?:cents?|pence)\b )?
      | (?P<coins> cent|pence ) s?\b
      | (?: (?:consecutive|full|clear|calendar)\s ){{0,2}}
        (?P<period> (?:(?:business|working|banking|trading)\s)? {any_of(_PERIODS)} ) s?\b
      | times\b )""",
    re.VERBOSE | re.IGNORECASE,
)
_SCALE_AFTER = re.compile(rf"\s({any_of(ALL_SCALES)})\b", re.IGNORECASE)
_OPENING = re.compile(r"\s{0,3}\(\s?")
_CLOSING = re.compile(r"(?:\sonly)?\s?\)", re.IGNORECASE)
# A bracket that may hold one half of an amount. Few do, so only text near these is parsed.
_HALF_IN_BRACKETS = re.compile(
    rf"""\( \s? (?: (?:[A-Z.$£€¥₹\s]{{0,7}}|Rs\.?\s?) [\d{"".join(_PARTS)}]
                 | (?i: (?!a\)|and|of) (?:{_NUMERAL}) \b ) )""",
    re.VERBOSE,
)


class Number(NamedTuple):
    """One spelling of an amount. Its range leaves out the unit, unless that is a leading sign."""

    start: int
    end: int
    readings: tuple[Fraction, ...]  # likeliest first: "1.500" is also fifteen hundred
    unit: str  # "$", "£", "€", "¥", "%", "day", "business day", "month", ...; or empty

    @property
    def value(self) -> Fraction:
        return self.readings[0]


@dataclass(frozen=True, slots=True)
class Quantity:
    """The whole of "thirty (30) days", "$5 million" or "two years"."""

    start: int
    end: int
    unit: str
    words: Number | None = None
    figures: Number | None = None

    @property
    def value(self) -> Fraction:
        """The figures' value, where there are figures."""
        return next(number.value for number in (self.figures, self.words) if number)

    @property
    def kind(self) -> AmountKind:
        if self.unit == "%":
            return "percentage"
        return "number" if not self.unit else "period" if self.unit[0].islower() else "money"


class Amount(NamedTuple):
    """A quantity that is given twice, in words and in figures."""

    paragraph: Paragraph
    start: int
    end: int
    words: Number
    figures: Number


def find_amounts(split: SplitDocument) -> list[Amount]:
    amounts = []
    for paragraph in split.document.paragraphs:
        text = paragraph.text
        for start, end in _stretches(text):
            amounts += [
                Amount(paragraph, each.start, each.end, each.words, each.figures)
                for each in _quantities(text, start, end)
                if each.words and each.figures
            ]
    return amounts


def quantities_in(text: str) -> list[Quantity]:
    """Every number in a short text, with its unit. A date or a clause number counts as numbers."""
    return list(_quantities(text, 0, len(text)))


def _stretches(text: str) -> list[tuple[int, int]]:
    stretches: list[tuple[int, int]] = []
    for bracket in _HALF_IN_BRACKETS.finditer(text) if "(" in text else ():
        start = max(bracket.start() - _REACH, 0)
        if stretches and stretches[-1][1] >= start:
            start = stretches.pop()[0]
        stretches.append((start, bracket.end() + _REACH))
    return stretches


def _quantities(text: str, start: int, end: int) -> Iterator[Quantity]:
    found = [*_in_words(text, start, end), *_in_figures(text, start, end)]
    halves: list[Quantity] = []
    for half in sorted(found, key=lambda each: each.start):
        if not halves or half.start >= halves[-1].end:  # else it is the last one's cents or scale
            halves.append(half)
    at = 0
    while at < len(halves):
        pair = _paired(text, *halves[at : at + 2]) if at + 1 < len(halves) else None
        yield pair or halves[at]
        at += 2 if pair else 1


def _paired(text: str, first: Quantity, second: Quantity) -> Quantity | None:
    words, figures = first.words or second.words, first.figures or second.figures
    closing = _CLOSING.match(text, second.end)
    if not (words and figures and closing and _OPENING.fullmatch(text, first.end, second.start)):
        return None
    if "period" in (first.kind, second.kind) and first.unit != second.unit:
        return None  # "one year (365 days)" explains, and does not repeat
    unit, end = figures.unit or words.unit, closing.end()
    if not unit and (after := _UNIT.match(text, end)):  # it governs both: "ten (10) cents"
        words, figures = _in_unit(words, after), _in_unit(figures, after)
        unit, end = figures.unit, after.end()
    elif (scale := _SCALE_AFTER.match(text, end)) and figures.value >= ALL_SCALES[scale[1].lower()]:
        times = ALL_SCALES[scale[1].lower()]  # "Six (6,000,000) Million"
        words = words._replace(readings=tuple(each * times for each in words.readings))
        end = scale.end()
    return Quantity(first.start, end, unit, words, figures)


def _in_words(text: str, start: int, end: int) -> Iterator[Quantity]:
    for run in _WORDS.finditer(text, start, end):
        words = list(_WORD.finditer(text, *run.span()))
        names = [word[0].lower() for word in words]
        # From the right, as the number next to the bracket is the one that the figures repeat.
        last = len(words)
        while last:
            readings = ((first, values_of(names[first:last])) for first in range(last))
            first, values = next(((f, v) for f, v in readings if v), (last - 1, []))
            if values:
                number = Number(words[first].start(), words[last - 1].end(), tuple(values), "")
                number, stop = _with_unit(text, number, ordinal=names[last - 1] in ORDINALS)
                yield Quantity(number.start, stop, number.unit, words=number)
            last = first


def _in_figures(text: str, start: int, end: int) -> Iterator[Quantity]:
    for match in _FIGURES.finditer(text, start, end):
        part = match["share"] or match["part"]
        scale = _MULTIPLES.get((match["scale"] or match["short"] or "").lower(), 1)
        digits = match["digits"] or "0"
        wholes = list(digit_readings(digits))
        if " " in digits and not match["sign"]:  # "on June 1 500 (five hundred) units"
            wholes += digit_readings(digits.partition(" ")[2])
        if part:
            wholes = [whole + Fraction(_PARTS.get(part, part)) for whole in wholes]
        readings = tuple(wholes if scale == 1 else (whole * scale for whole in wholes))
        sign = (match["sign"] or "").strip(". \xa0").lower().replace("rs", "inr")
        if readings:
            number = Number(
                *match.span(), readings, _CURRENCIES.get(sign.strip(), sign.strip()[-1:])
            )
            number, stop = _with_unit(text, number, ordinal=False)
            yield Quantity(number.start, stop, number.unit, figures=number)


def digit_readings(digits: str) -> Iterator[Fraction]:
    """As English writes numbers, and then as the Continent does."""
    if digits.isdecimal():
        yield Fraction(int(digits))
        return
    for grouping, point in (",.", ".,"):
        whole, _, decimals = digits.partition(point)
        groups = re.split(rf"[{grouping}'’\s]", whole)
        sizes = [len(group) for group in groups[1:]]
        is_grouped = sizes[-1:] in ([], [3]) and set(sizes[:-1]) in (set(), {2}, {3})
        if is_grouped and all(map(str.isdecimal, [*filter(None, groups), decimals or "0"])):
            yield Fraction(int("".join(groups) + decimals), 10 ** len(decimals))


def _with_unit(text: str, number: Number, *, ordinal: bool) -> tuple[Number, int]:
    """The number with the unit that follows it, and where that ends."""
    match = _UNIT.match(text, number.end)
    if match is None or (match["period"] and (ordinal or number.unit)):
        return number, number.end
    return _in_unit(number, match), match.end()


def _in_unit(number: Number, unit: re.Match[str]) -> Number:
    pence = values_of(_WORD.findall((unit["pence"] or "").lower()))
    cents = pence[0] if pence else Fraction(int(unit["early"] or unit["late"] or 0))
    divisor = 100 if unit["points"] or unit["coins"] else 1
    readings = number.readings
    if cents or divisor != 1:
        readings = tuple(value / divisor + cents / 100 for value in readings)
    name = " ".join((unit["currency"] or unit["coins"] or unit["period"] or "").lower().split())
    symbol = "%" if unit["percent"] or unit["points"] else _CURRENCIES.get(name, name)
    return number._replace(readings=readings, unit=number.unit or symbol)
