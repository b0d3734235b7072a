"""Finds words that moved to another column, although they are read in the same order."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import groupby, pairwise

from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.positions import Counterparts, Unmatched
from stetline.comparison.pdf.words import Expected, Printed, ReferenceDocument
from stetline.document.model import Paragraph, paragraphs_in
from stetline.document.readable import quoted
from stetline.formats.pdf.pages import LineRole, PrintedLine, rows_of

# Lengths as shares of the type size.
GUTTER = 2.0
TALLEST_ROW = 10.0
MOST_ROWS = 60  # between a cell and the row that shows the columns

Column = tuple[int, int]  # the first of the table's that a cell takes, and the one after its last


class _Extents:
    def __init__(self, lines: Iterable[PrintedLine]) -> None:
        self._lines = set(lines)
        self._lefts = sorted(line.left for line in self._lines)
        self._rights = sorted(line.right for line in self._lines)

    def meet(self, line: PrintedLine) -> bool:
        """Whether any other line shares a column with it."""
        met = bisect_left(self._lefts, line.right) - bisect_right(self._rights, line.left)
        return met > (line in self._lines)

    def has_other_than(self, line: PrintedLine) -> bool:
        return len(self._lines) > (line in self._lines)


def out_of_their_cells(
    reference: ReferenceDocument,
    body: Flow,
    places: dict[Paragraph, CellPosition],
    kept: Collection[Paragraph],
) -> Iterator[tuple[list[Printed], int]]:
    """Words of the reference's tables, with the column that they are printed in, from 1."""
    tabbed = _tabbed_tables(reference, body)

    def cell_of(word: Expected) -> tuple[Hashable, Column] | None:
        if place := places.get(word.paragraph):
            width = place.table.rows[place.row].cells[place.cell].columns
            return place.table, (place.column, place.column + width)
        if word.paragraph in tabbed:
            tabs = word.paragraph.text.count("\t", 0, word.start)
            return tabbed[word.paragraph], (tabs, tabs + 1)
        return None

    tables: dict[Hashable, dict[PrintedLine, dict[Column, list[Printed]]]] = defaultdict(dict)
    for at, word in body.pairs:
        if at is None or word is None or word.line.is_turned:
            continue
        if body.expected[at].paragraph in kept and (cell := cell_of(body.expected[at])):
            tables[cell[0]].setdefault(word.line, {}).setdefault(cell[1], []).append(word)
    for lines in tables.values():
        columns = {
            column: _Extents(line for line, own in lines.items() if own.keys() == {column})
            for column in {column for own in lines.values() for column in own}
        }
        for line, own in lines.items():
            for column, words in own.items():
                if columns[column].has_other_than(line) and not columns[column].meet(line):
                    others = [x for x in columns if x[1] <= column[0] or column[1] <= x[0]]
                    met = [x for x in others if columns[x].meet(line) or x in own]
                    if met:
                        yield words, min(met)[0] + 1


def _tabbed_tables(reference: ReferenceDocument, body: Flow) -> dict[Paragraph, Paragraph]:
    """The heading of each row of a table that was pasted as text, with a tab between cells."""
    if reference.is_printed or not reference.document.is_plain_text:
        return {}
    openings = {
        body.expected[at].paragraph: word.line
        for at, word in body.pairs
        if word and at is not None and not body.expected[at].start
    }
    headings: dict[Paragraph, Paragraph] = {}
    paragraphs = paragraphs_in(reference.document.body.blocks)
    for _, run in groupby(paragraphs, lambda row: "\t" in row.text):
        rows = [row for row in run if row in openings]
        tabs = [row.text.count("\t") for row in rows]
        if rows and tabs[0] == max(tabs) > 1 and "\t\t" not in rows[0].text:
            # A row that opens with an empty cell has lost its first tab.
            first = openings[rows[0]]
            headings |= {row: rows[0] for row in rows if openings[row].shares_column(first)}
    return headings


def in_other_columns(words: Counterparts) -> Iterator[tuple[Unmatched, Unmatched]]:
    """Between two PDFs: the words as they stood, and as they stand."""
    old, new = words.old.words, words.new.words
    rows = _Rows(words)
    for (was, now), group in groupby(
        words.pairs.items(), lambda pair: (old[pair[0]].line, new[pair[1]].line)
    ):
        pairs = list(group)
        if was.is_turned or now.is_turned or _is_in_line(was, now):
            continue
        (i, j), (last_i, last_j) = pairs[0], pairs[-1]
        beside = _crossed(words, i, j, last_i, last_j)
        if names := beside or rows.columns(was, now):
            text = quoted(was.text[old[i].start : old[last_i].end], 20)
            yield (
                Unmatched(f"{text} {names[0]}", (was.page,), i),
                Unmatched(f"{text} {names[1]}", (now.page,), j),
            )


def _is_in_line(a: PrintedLine, b: PrintedLine) -> bool:
    offset = min(abs(a.left - b.left), abs(a.right - b.right))
    return a.shares_column(b) and offset < GUTTER * a.size


def _crossed(
    words: Counterparts, i: int, j: int, last_i: int, last_j: int
) -> tuple[str, str] | None:
    """Whether they left the words on one side of a gutter, and joined those on the other."""
    if words.pairs.get(i - 1) != j - 1 or words.pairs.get(last_i + 1) != last_j + 1:
        return None
    sides = []
    for text, first, last in ((words.old, i, last_i), (words.new, j, last_j)):
        before, own, after = (text.words[at].line for at in (first - 1, first, last + 1))
        is_row = abs(before.baseline - after.baseline) < TALLEST_ROW * own.size
        if before.page != after.page or not is_row or after.left - before.right < GUTTER * own.size:
            return None
        sides.append((own.shares_column(before), own.shares_column(after)))
    names = {(True, False): "in the left cell", (False, True): "in the right cell"}
    return (names[sides[0]], names[sides[1]]) if set(sides) == names.keys() else None


class _Rows:
    def __init__(self, words: Counterparts) -> None:
        self._words = words
        self._rows = [
            row
            for page in words.old.pages
            for row in rows_of(x for x in page.with_role(LineRole.BODY) if not x.is_turned)
        ]
        self._numbers = {line: number for number, row in enumerate(self._rows) for line in row}

    def columns(self, was: PrintedLine, now: PrintedLine) -> tuple[str, str] | None:
        """The headings of a line's two columns, if its row has otherwise stayed as it was."""
        number = self._numbers[was]
        row = self._rows[number]
        neighbours = [(x, self._counterpart(x)) for x in row if x is not was]
        has_stayed = any(y and y.is_beside(now) and _is_in_line(x, y) for x, y in neighbours)
        if neighbours and not has_stayed:
            return None
        above = self._rows[max(0, number - MOST_ROWS) : number][::-1]
        for rows in (above, self._rows[number + 1 : number + MOST_ROWS]):
            heads, matches = max(self._full_rows(rows), key=lambda x: len(x[0]), default=([], []))
            if len(heads) >= max(2, len(row)) and (neighbours or was.text == now.text):
                a, b = _column(was, heads), _column(now, matches)
                is_shifted = abs(was.left - heads[0].left - now.left + matches[0].left) > was.size
                if a is not None and b is not None and a != b and is_shifted:
                    return f"in column {a + 1}", f"in column {b + 1}"
                return None
        return None

    def _counterpart(self, line: PrintedLine) -> PrintedLine | None:
        at = self._words.pairs.get(self._words.old.first_words[line])
        word = None if at is None else self._words.new.words[at]
        return word.line if word and not word.start else None

    def _full_rows(
        self, rows: list[list[PrintedLine]]
    ) -> Iterator[tuple[list[PrintedLine], list[PrintedLine]]]:
        """Rows that both versions have, as far as the end of the table."""
        found: list[PrintedLine] = []
        for row in rows:
            if any(sum(map(line.shares_column, found)) > 1 for line in row):
                return
            matches = [match for match in map(self._counterpart, row) if match]
            is_kept = len(matches) == len(row) > 1 and all(
                a.is_beside(b) and a.right < b.left for a, b in pairwise(matches)
            )
            if is_kept:
                found = max(found, row, key=len)
                yield row, matches


def _column(line: PrintedLine, heads: list[PrintedLine]) -> int | None:
    met = [at for at, head in enumerate(heads) if head.shares_column(line)]
    if met:
        return met[0] if len(met) == 1 else None
    return max(sum(head.left <= line.right for head in heads) - 1, 0)
