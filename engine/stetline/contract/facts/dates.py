"""Dates as contracts write them, whether or not the calendar has them."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from stetline.contract.languages.number_words import ORDINALS, values_of
from stetline.document.model import Paragraph
from stetline.sentences.split_document import SplitDocument, TextRange

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LEAP_YEAR = 2000  # stands in where no year is given, so that 29 February exists
_REACH = 50  # characters before a month in which its day and weekday lie

_NAMES = [*MONTHS, "Sept", *(month[:3] for month in MONTHS)]
_MONTH = re.compile(rf"(?:{'|'.join(_NAMES + [name.upper() for name in _NAMES])})\b")
_DAY = rf"""(?: (?P<figure>\d\d?) (?:st|nd|rd|th)?
              | (?P<words> (?:(?:twenty|thirty)[\s-])? (?:{"|".join(ORDINALS)}) )
                (?:\s\(\d\d?(?:st|nd|rd|th)\))? )"""
_YEAR = r"(?: (?:\s?,\s{0,3}|\s{1,3}|-) (?P<year>[12]\d{3}) (?![\w%]|[.,]\d{3}) )?"
_FLAGS = re.VERBOSE | re.IGNORECASE
_DAY_AFTER = re.compile(
    rf"\.?\s{{1,3}} (?:the\s)? {_DAY} (?![\w%]|[.,:/]\d\d?\b|,\d{{3}}\b) {_YEAR}", _FLAGS
)
_DAY_BEFORE = re.compile(
    rf"(?<![\w.,:/$£€-]) {_DAY} (?: -|\s{{0,3}} (?P<of>(?:day\s+)?of\s+)? ) $", _FLAGS
)
_YEAR_AFTER = re.compile(_YEAR, _FLAGS)
_WEEKDAY = re.compile(rf"\b({'|'.join(WEEKDAYS)}),?\s(?:the\s)?$", re.IGNORECASE)
_IN_PROSE = re.compile(r"(?:\b[a-z]+,?|\b\d{4},)\s+\(?$")
_IN_FIGURES = re.compile(r"(\d(?<![\w./-]\d)\d{0,3})([/.-])(\d\d?)\2(\d{1,4})(?![\w/-]|\.\d)")


class CalendarDate(NamedTuple):
    start: int
    end: int
    day: int
    month: int
    year: int | None
    weekday: int | None = None  # as the text names it; Monday is 0
    in_figures: bool = False  # "03/04/2027" is read day first, unless only month first exists

    @property
    def date(self) -> datetime.date | None:
        """None if there is no such day. A date with no year falls in `LEAP_YEAR`."""
        try:
            return datetime.date(self.year or LEAP_YEAR, self.month, self.day)
        except ValueError:
            return None


class Date(NamedTuple):
    paragraph: Paragraph
    written: CalendarDate

    @property
    def at(self) -> TextRange:
        return TextRange(self.paragraph, self.written.start, self.written.end)


def find_dates(split: SplitDocument) -> list[Date]:
    return [Date(p, each) for p in split.document.paragraphs for each in dates_in(p.text)]


def style_of(date: Date) -> str:
    """How a date in a sentence is written. A formal “5th day of March” fits any style."""
    text, (start, end, *_) = date.paragraph.text, date.written
    if date.written.year is None or not _IN_PROSE.search(text, max(start - 20, 0), start):
        return ""
    if date.written.in_figures:
        return "in figures"
    month = _MONTH.search(text, start, end)
    if month is None or "day of" in text[start:end].lower():
        return ""
    is_day_first = any(map(str.isdigit, text[start : month.start()]))
    order = "with the day first" if is_day_first else "with the month first"
    return f"{order} and an ordinal" if re.search(r"\d(?:st|nd|rd|th)", text[start:end]) else order


def dates_in(text: str) -> list[CalendarDate]:
    """Each date that has at least a day and a month."""
    named = filter(None, (_named(text, month) for month in _MONTH.finditer(text)))
    return sorted([*named, *_in_figures(text)], key=lambda each: each.start)


def _named(text: str, month: re.Match[str]) -> CalendarDate | None:
    reach = max(month.start() - _REACH, 0)
    before = _DAY_BEFORE.search(text, reach, month.start())
    after = _DAY_AFTER.match(text, month.end())
    if month.start() and text[month.start() - 1].isalpha() and not before:
        return None
    if after and (after["year"] or not before):
        day, rest, start = after, after, month.start()
    elif before and (year_after := _YEAR_AFTER.match(text, month.end())):
        day, rest, start = before, year_after, before.start()
    else:
        return None
    year = int(rest["year"]) if rest["year"] else None
    if year is None and (month[0] == "MAY" or (day["words"] and not (before and before["of"]))):
        return None  # "CLAUSE 9 MAY APPLY", "the first March after closing"
    number = day["figure"] or next(iter(values_of(re.split(r"\W", day["words"].lower()))), 0)
    index = [name[:3] for name in MONTHS].index(month[0][:3].title())
    weekday = _WEEKDAY.search(text, reach, start)
    named = WEEKDAYS.index(weekday[1].title()) if weekday else None
    start = weekday.start() if weekday else start
    return CalendarDate(start, rest.end(), int(number), index + 1, year, named)


def _in_figures(text: str) -> Iterator[CalendarDate]:
    for match in _IN_FIGURES.finditer(text):
        first, mark, second, third = match.groups()
        if _is_year(first) and len(second) == len(third) == 2:
            year, orders = int(first), [(third, second)]
        elif len(first) <= 2 and (_is_year(third) or (len(third) == 2 and mark == "/")):
            year = int(third) if _is_year(third) else 2000 + int(third)
            orders = [(first, second), (second, first)]
        else:
            continue
        readings = [
            CalendarDate(*match.span(), int(day), int(month), year, in_figures=True)
            for day, month in orders
        ]
        # With no possible month or day it is some other number, as in a "50/30/20" split.
        plausible = [each for each in readings if 0 < each.month <= 12 and 0 < each.day <= 31]
        if not plausible and mark == "/" and _is_year(third):
            plausible = readings
        yield from sorted(plausible, key=lambda each: each.date is None)[:1]


def _is_year(digits: str) -> bool:
    return len(digits) == 4 and digits[:2] in ("19", "20", "21")
