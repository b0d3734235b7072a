"""Cuts each sheet down the middle, where the right-hand pages' line numbers begin."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

FEWEST_COUNTED = 5  # line numbers that count up by one, each under the last
NARROWEST_PAGE = 15  # letters
WIDEST_PAGE = 200
WAVER = 1.6  # letters, by which the numbers of one column may be out of line

_WORD = re.compile(r"\S+")
_STAMP = re.compile(r"\d\d:\d\d(?::\d\d)?(?:[AP]M)?")
_TAB_BETWEEN = re.compile(r"(?<=\S)\t(?= {0,80}(?:\d\d?(?:\s|$)|(?i:page )?\d{1,5}$))")
_BORDER = re.compile(r"[|│┃║]")
_RULE = re.compile(r"[\s|+=─━═│┃║┌┐└┘├┤┬┴┼-]{30,}")


class PlacedWord(NamedTuple):
    """Its edges are counted in letters from the left of the sheet."""

    text: str
    left: float
    right: float


WordRows = Sequence[Sequence[PlacedWord]]


def gutters(sheets: Sequence[WordRows]) -> list[float | None]:
    """Where to cut each sheet. One with no numbered lines on its right is cut as the last was."""
    found, last = list[float | None](), None
    for rows in sheets:
        gutter = _gutter(rows)
        if gutter is None and last is not None and _is_clear(rows, last):
            gutter = last
        found.append(gutter)
        last = gutter or last
    return found


def text_halves(lines: Sequence[str]) -> list[list[list[str]]] | None:
    """The lines of each half of each sheet, or None if no pages stand side by side."""
    if sum(bool(re.search(r"[\s|│┃║]\d\d?(?:\s|$)", line[NARROWEST_PAGE:])) for line in lines) < 3:
        return None
    lines = _with_tabs_aligned(lines)
    sheets = [
        [_BORDER.sub(" ", line.expandtabs()) for line in sheet if not _RULE.fullmatch(line)]
        for is_feed, sheet in groupby(lines, lambda line: line == "\f")
        if not is_feed
    ]
    placed = [[_words(line) for line in sheet] for sheet in sheets]
    cuts = gutters(placed)
    if not any(cuts):
        return None
    return [
        [list(half) for half in zip(*(_cut(line, cut) for line in sheet), strict=True)]
        if cut
        else [sheet]
        for sheet, cut in zip(sheets, cuts, strict=True)
    ]


def _with_tabs_aligned(lines: Sequence[str]) -> Sequence[str]:
    """One tab may stand between the two pages, however long the left one's line is."""
    tabs = [_TAB_BETWEEN.search(line) for line in lines]
    if 2 * sum(map(bool, tabs)) < sum(bool(line.strip()) for line in lines):
        return lines
    halves = [
        (line[: tab.start()].expandtabs(), line[tab.end() :]) if tab else (line, "")
        for line, tab in zip(lines, tabs, strict=True)
    ]
    width = min(max(len(left) for left, right in halves if right), WIDEST_PAGE)
    return [f"{left:{width}}   {right.expandtabs()}" if right else left for left, right in halves]


def _words(line: str) -> list[PlacedWord]:
    return [PlacedWord(found[0], *found.span()) for found in _WORD.finditer(line)]


def _cut(line: str, gutter: float) -> tuple[str, str]:
    """A word that crosses the gutter, as in a running head, stays whole on the left."""
    start = next((int(word.left) for word in _words(line) if word.left >= gutter), len(line))
    return line[:start].rstrip(), (" " * (start - int(gutter)) + line[start:]).rstrip()


def _is_line_number(word: PlacedWord) -> bool:
    return len(word.text) <= 2 and word.text.isdecimal()


def _columns(rows: WordRows) -> Iterator[list[tuple[int, int]]]:
    """From left to right, each column of counting numbers: their rows, and places in the rows."""
    numbers = sorted(
        ((word.left + word.right) / 2, at, place)
        for at, row in enumerate(rows)
        for place, word in enumerate(row)
        if _is_line_number(word)
    )
    start = 0
    while start < len(numbers):
        end = start
        while end < len(numbers) and numbers[end][0] - numbers[start][0] <= WAVER:
            end += 1
        column = sorted(each[1:] for each in numbers[start:end])
        steps = [
            (a, b)
            for a, b in pairwise(column)
            if int(rows[b[0]][b[1]].text) == int(rows[a[0]][a[1]].text) + 1
        ]
        if len(steps) + 1 >= FEWEST_COUNTED:
            yield sorted({each for step in steps for each in step})
            start = end
        else:
            start = next(
                (at for at in range(start, end) if numbers[at][0] > numbers[start][0]), end
            )


def _gutter(rows: WordRows) -> float | None:
    columns = list(_columns(rows))
    edges = [min(_with_stamp(rows[at], place) for at, place in column) for column in columns]
    for column, edge in zip(columns[1:], edges[1:], strict=True):
        if edge - edges[0] < NARROWEST_PAGE or 3 * len(column) < len(columns[0]) / 2:
            continue
        gutter = min(rows[at][place].left for at, place in column)
        if _is_stamped_before(rows, columns[0]):
            gutter = edge
        # Some reporters number each line in both margins, and a list may have a column of pages.
        beside = (word for at, place in column for word in rows[at][place + 1 :])
        if any(any(map(str.isalpha, word.text)) for word in beside) and _is_clear(
            rows, gutter - 0.5
        ):
            before = (rows[at][:place] for at, place in column)
            reach = max((w.right for words in before for w in words if w.right < gutter), default=0)
            return min(max(reach, gutter - WAVER), gutter - 0.5)
    return None


def _with_stamp(row: Sequence[PlacedWord], place: int) -> float:
    return row[place - (place > 0 and _STAMP.fullmatch(row[place - 1].text) is not None)].left


def _is_stamped_before(rows: WordRows, column: list[tuple[int, int]]) -> bool:
    return any(_with_stamp(rows[at], place) < rows[at][place].left for at, place in column)


def _is_clear(rows: WordRows, gutter: float) -> bool:
    """Whether no numbered line has a word across it. A running head may."""
    numbered = [row for row in rows if any(map(_is_line_number, row[:2]))]
    crossing = sum(any(w.left < gutter < w.right for w in row) for row in numbered)
    return bool(numbered) and crossing <= len(numbered) / 20
