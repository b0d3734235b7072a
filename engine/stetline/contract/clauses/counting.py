"""Reads a contract's clause numbers and item letters as counts, and finds where a count breaks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from stetline.contract.clauses.index import Numbered
from stetline.numbering.grammar import is_bullet
from stetline.numbering.labels import labelled, recounted, spelled_like
from stetline.numbering.languages import narrowed
from stetline.numbering.numerals import roman_value, spell
from stetline.numbering.series import LABELLED_CLAUSE, Rank, counts_of, item_marker

# A number further than this from the expected one is a page, a year or another list.
WIDEST_SLIP = 3
LOOKAHEAD = 60  # numbers, among which the next of the same kind must stand

_LAST_COUNT = regex.compile(r"(?:\d+|[a-zA-Z]+)(?=[.:)）、．条條]*$)")
_WIDE_COUNT = regex.compile(r"[\p{L}\p{N}]+")


class NumberReading(NamedTuple):
    """One way to read a number: “(i)” is the ninth letter or the first numeral."""

    style: str  # Word's name for it
    above: tuple[int, ...]  # the 2 of 2.1
    value: int

    @property
    def kind(self) -> tuple[str, int]:
        return self.style, len(self.above)

    def plus(self, step: int) -> "NumberReading":
        return self._replace(value=self.value + step)


class NumberingSlip(NamedTuple):
    number: Numbered
    previous: Numbered
    expected: str  # written as `number` is
    is_repeat: bool
    is_mistyped: bool  # the next number counts on from `expected`, so only this one is wrong


def readings_of(each: Numbered) -> list[NumberReading]:
    number, rank = each.number, each.place.series.rank
    label, shape = labelled(number), each.place.series.shape
    if each.place.series == LABELLED_CLAUSE or (label and rank is Rank.DIVISION):
        # “第3条の2” and “§ 4a” are outside the count, but close the lists above them.
        counts = counts_of(number)
        style = f"decimal {label.label if label else shape} {'heading' if counts else 'branch'}"
        return [NumberReading(style, (), counts[0] if counts else 1)]
    if rank is Rank.ITEM and (not number.isascii() or shape in ("1.", "1)", "§")):
        if (marker := item_marker(number)) and shape != "1":
            return [NumberReading(f"decimal {shape} item", (), marker.value)]
        number = f"({marker.value})" if marker else narrowed(number)
    if each.is_run_in or rank is Rank.CLAUSE or each.place.series.shape == "article":
        counts = counts_of(number)
        is_roman = not label and number.rstrip(".:")[-1].isalpha()
        style = "upperRoman article" if is_roman else "decimal clause"
        return [NumberReading(style, counts[:-1], counts[-1])] if counts else []
    core = number.strip("().")
    if rank is not Rank.ITEM or not core.isascii() or is_bullet(number):
        return []
    if core.isdigit():
        return [NumberReading("decimal item", (), int(core[:6]))]
    case, readings = "upper" if core.isupper() else "lower", []
    if core.isalpha() and len(set(core)) == 1 and len(core) <= 2:
        count = ord(core[0].lower()) - ord("a") + 1 + 26 * (len(core) - 1)
        readings.append(NumberReading(f"{case}Letter item", (), count))
    if value := roman_value(core):
        readings.append(NumberReading(f"{case}Roman item", (), value))
    return readings


def breaks_in(numbers: Sequence[Numbered]) -> Iterator[NumberingSlip]:
    """Lists nest and resume, so a number is sound if it starts a list or goes on with any."""
    counted = [(each, readings) for each in numbers if (readings := readings_of(each))]
    counted = _without_translations(counted)
    awaited: dict[NumberReading, Numbered] = {}
    latest: dict[tuple[str, int], tuple[NumberReading, Numbered]] = {}
    for at, (each, readings) in enumerate(counted):
        if not readings[0].style.endswith("item") and not each.is_run_in:
            awaited = {r: n for r, n in awaited.items() if _outlasts(r, readings[0])}
            latest = {kind: last for kind, last in latest.items() if not kind[0].endswith("item")}
        sound = [r for r in readings if r in awaited or r.value <= 1]
        if not sound:
            following = [r for _, later in counted[at + 1 : at + LOOKAHEAD] for r in later]
            found = (_break(each, r, latest.get(r.kind), following) for r in readings)
            if slip := next(filter(None, found), None):
                yield slip[0]
                sound = [slip[1]]
            elif each.is_run_in:
                continue
        for reading in sound or readings:
            awaited.pop(reading, None)
            awaited[reading.plus(1)] = each
            latest[reading.kind] = reading, each


def _without_translations(
    counted: list[tuple[Numbered, list[NumberReading]]],
) -> list[tuple[Numbered, list[NumberReading]]]:
    """A contract in two languages may give each “§ 4” twice, and is then not counted at all."""
    headings = [readings[0] for each, readings in counted if each.place.series == LABELLED_CLAUSE]
    doubled = sum(one == two for one, two in pairwise(headings))
    return [] if doubled > 1 and 3 * doubled > len(headings) else counted


def _outlasts(awaited: NumberReading, clause: NumberReading) -> bool:
    """A new clause closes the lists of items, and those of clauses deeper than itself."""
    return not awaited.style.endswith("item") and (
        len(awaited.above) <= len(clause.above) or not clause.above
    )


def _break(
    each: Numbered,
    reading: NumberReading,
    latest: tuple[NumberReading, Numbered] | None,
    following: list[NumberReading],
) -> tuple[NumberingSlip, NumberReading] | None:
    """The break, and the reading from which the count goes on."""
    if latest is None:
        return None
    last, previous = latest
    expected = last.plus(1)
    then = next((later for later in following if later.kind == reading.kind), None)
    is_mistyped = then == expected.plus(1)
    is_near = reading.above == last.above and -2 <= reading.value - expected.value <= WIDEST_SLIP
    is_interloper = then == expected and reading not in (last, expected.plus(1))
    if not is_mistyped and (not is_near or is_interloper):
        return None
    if each.is_run_in and not is_mistyped and abs(reading.value - expected.value) > 1:
        return None
    written = _written(each.number, expected)
    slip = NumberingSlip(each, previous, written, reading == last, is_mistyped)
    return slip, expected if is_mistyped else reading


def _written(model: str, reading: NumberReading) -> str:
    if (label := labelled(model)) and not reading.above:
        return recounted(model, label, reading.value)
    if not model.isascii() and not label and not reading.above and item_marker(model):
        return _WIDE_COUNT.sub(lambda old: spelled_like(old[0], reading.value), model, count=1)
    count = spell(reading.value, reading.style.split()[0])
    if reading.above:
        above = ".".join(map(str, reading.above))
        model = regex.sub(r"\d+(?:\.\d+)*(?=\.\d+[.:]?$)", above, model, count=1)
    return _LAST_COUNT.sub(
        lambda old: count.zfill(len(old[0]) * (old[0][0] == "0")), model, count=1
    )
