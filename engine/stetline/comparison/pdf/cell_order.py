"""Reads a table's row cell by cell, where the PDF has its lines in another order.

A page break prints the top of every cell before the rest of any. Sorting by column alone moves no
word to another cell, so it cannot hide an edit.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.words import Expected
from stetline.document.model import Paragraph
from stetline.formats.pdf.pages import PrintedLine

MOST_LINES = 1000  # in one row

Faults = Callable[[Sequence[Expected], Sequence[PrintedLine]], int]


def by_columns(
    flow: Flow, places: dict[Paragraph, CellPosition], faults: Faults
) -> list[PrintedLine]:
    def row_of(at: int) -> object:
        place = places.get(flow.expected[at].paragraph)
        return place and place.outermost[:2]

    lines, done = list(flow.lines), 0
    numbers = {line: number for number, line in enumerate(lines)}
    found = [(at, numbers[word.line]) for at, word in flow.pairs if word and at is not None]
    indices, kept = [at for at, _ in found], {pair.expected for pair in flow.pairs}
    for row, group in groupby(range(len(flow.expected)), row_of):
        words = list(group)
        if row is None or kept.issuperset(words):
            continue
        first, last = bisect_left(indices, words[0]), bisect_right(indices, words[-1])
        if first == last:
            continue
        start = min(found[first - 1][1] + 1 if first else 0, found[first][1])
        end = max(found[last][1] if last < len(found) else len(lines), found[last - 1][1] + 1)
        printed = lines[max(start, done) : end]
        if not 0 < len(printed) <= MOST_LINES:
            continue
        expected, ordered = flow.expected[words[0] : words[-1] + 1], _sorted(printed)
        may_be_one_row = printed[0].page != printed[-1].page or ordered[0] is printed[0]
        if may_be_one_row and faults(expected, ordered) < faults(expected, printed):
            lines[max(start, done) : end], done = ordered, end
    return lines


def _sorted(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Columns are parted by gutters that no line crosses."""
    gutters, reach = [], 0.0
    for before, line in pairwise(sorted(lines, key=lambda line: line.left)):
        reach = max(reach, before.right)
        if line.left > reach:
            gutters.append(line.left)
    return sorted(lines, key=lambda line: bisect_right(gutters, line.left))
