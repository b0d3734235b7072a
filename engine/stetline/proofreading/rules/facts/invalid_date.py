"""Days that the calendar does not have, as in “31 June”, and weekdays that do not fit."""

import calendar
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.facts.dates import LEAP_YEAR, MONTHS, WEEKDAYS, CalendarDate
from stetline.proofreading.finding import LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

# With no year, a higher figure beside a month is a short year or a page's number.
HIGHEST_DAY = 39


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for paragraph, written in contract.dates:
        if message := _fault(written):
            at = TextRange(paragraph, written.start, written.end)
            yield finding_at(contract, at, "invalid-date", Severity.ERROR, message)


def _fault(written: CalendarDate) -> str:
    date, year = written.date, written.year
    if date is not None:
        if year is None or written.weekday in (None, date.weekday()):
            return ""
        return f"{date.day} {MONTHS[date.month - 1]} {year} is a {WEEKDAYS[date.weekday()]}."
    if year is None and not 0 < written.day <= HIGHEST_DAY:
        return ""
    if written.in_figures:
        return "There is no such date, whether the day or the month comes first."
    days = calendar.monthrange(year or LEAP_YEAR, written.month)[1]
    month = MONTHS[written.month - 1]
    if month == "February":
        return f"February {year} has {days} days." if year else "February has 28 or 29 days."
    return f"{month} has {days} days."
