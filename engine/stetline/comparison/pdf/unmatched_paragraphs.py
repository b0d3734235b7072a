"""Places the paragraphs that the reference lacks: after another, in a cell, or in a new row."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.paragraphs import PrintedParagraph
from stetline.document.model import Block, Paragraph, Table

SAME_EDGE = 2.0  # points

NewRow = dict[int, list[PrintedParagraph]]  # by column


class UnmatchedParagraphs:
    def __init__(self, places: dict[Paragraph, CellPosition]) -> None:
        self._places = places
        self._columns: defaultdict[Table, dict[int, tuple[float, float]]] = defaultdict(dict)
        self.matched: dict[Paragraph, PrintedParagraph] = {}
        self.before: defaultdict[Block, list[PrintedParagraph]] = defaultdict(list)
        self.after: defaultdict[Block, list[PrintedParagraph]] = defaultdict(list)
        self.in_cell = defaultdict[tuple[Table, int, int], list[PrintedParagraph]](list)
        self.rows_after: defaultdict[tuple[Table, int], list[NewRow]] = defaultdict(list)

    def place_all(self, paragraphs: Sequence[PrintedParagraph]) -> list[PrintedParagraph]:
        """Returns them unplaced if none of them has a counterpart to be placed beside."""
        self._unmatch_moved(paragraphs)
        for printed in paragraphs:
            self._measure(printed)
        self._end_rows(paragraphs)
        self.matched |= {each.counterpart: each for each in paragraphs if each.counterpart}
        runs = [list(run) for _, run in groupby(paragraphs, lambda each: each.counterpart is None)]
        for at, run in enumerate(runs):
            if run[0].counterpart is None:
                previous = runs[at - 1][-1].counterpart if at else None
                following = runs[at + 1][0].counterpart if at + 1 < len(runs) else None
                if previous is None and following is None:
                    return run
                self._between(run, previous, following)
        return []

    def _unmatch_moved(self, paragraphs: Sequence[PrintedParagraph]) -> None:
        """Words that moved into an empty cell still match, as they are read in the same order.

        A row with words in every cell has none that did, and shows where the columns are.
        """
        rows = defaultdict[tuple[Table, int], list[tuple[CellPosition, PrintedParagraph]]](list)
        for printed in paragraphs:
            place = self._places.get(printed.counterpart) if printed.counterpart else None
            if place and printed.lines:
                rows[place.table, place.row].append((place, printed))
        gapped = []
        for (table, number), cells in rows.items():
            if len({place.cell for place, _ in cells}) < len(table.rows[number].cells):
                gapped += cells
            else:
                for _, printed in cells:
                    self._measure(printed)
        for place, printed in gapped:
            if self._has_moved(printed, place):
                printed.counterpart = None

    def _has_moved(self, printed: PrintedParagraph, place: CellPosition) -> bool:
        columns = self._columns[place.table]
        edges = [edge for column in sorted(columns) for edge in columns[column]]
        if place.column not in columns or edges != sorted(edges):
            return False
        last = place.column + place.table.rows[place.row].cells[place.cell].columns - 1
        left = min(line.left for line in printed.lines)
        right = max(line.right for line in printed.lines)
        return left < edges[-1] + SAME_EDGE and any(
            (column > last and left > a - SAME_EDGE)
            or (column < place.column and right < b + SAME_EDGE)
            for column, (a, b) in columns.items()
        )

    def _end_rows(self, paragraphs: Sequence[PrintedParagraph]) -> None:
        """Once new cells have gone back to the left, no later cell is of the same row."""
        last, column, has_ended = None, 0, False
        for printed in paragraphs:
            place = self._places.get(printed.counterpart) if printed.counterpart else None
            if printed.counterpart is None:
                own = self._column(printed, last.table) if last else None
                has_ended = has_ended or (own is not None and own < column)
                column = column if own is None else own
            elif has_ended and place and last and place[:2] == last[:2] and printed.lines:
                printed.counterpart = None
            else:
                last, column, has_ended = place, place.column if place else 0, False

    def _measure(self, printed: PrintedParagraph) -> None:
        place = self._places.get(printed.counterpart) if printed.counterpart else None
        if place and place.table.rows[place.row].cells[place.cell].columns == 1:
            columns = self._columns[place.table]
            for line in printed.lines:
                left, right = columns.get(place.column, (line.left, line.right))
                columns[place.column] = min(left, line.left), max(right, line.right)

    def _column(self, printed: PrintedParagraph, table: Table) -> int | None:
        """None for a paragraph that crosses a gutter."""
        lines, columns = printed.lines, self._columns[table]
        if not lines:
            return None
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        met = [column for column, (a, b) in columns.items() if left < b and a < right]
        if met:
            return met[0] if len(met) == 1 else None
        return max((column for column, (_, b) in columns.items() if b <= left), default=-1) + 1

    def _between(
        self, run: list[PrintedParagraph], previous: Paragraph | None, following: Paragraph | None
    ) -> None:
        above, below = (self._places.get(each) if each else None for each in (previous, following))
        if previous is None:
            assert following is not None
            self.before[below.outermost.table if below else following] += run
        elif above is None or (below and below[:3] == above[:3]):
            self.after[previous] += run
        else:
            in_same_table = below if below and below.table is above.table else None
            self._after_cell(run, previous, above, in_same_table)

    def _after_cell(
        self,
        run: list[PrintedParagraph],
        previous: Paragraph,
        above: CellPosition,
        below: CellPosition | None,
    ) -> None:
        """`below` is set if the same table goes on."""
        table, last = above.table, above.column
        rows: list[NewRow] = [{}]  # the first is the rest of the row above
        for at, printed in enumerate(run):
            column = self._column(printed, table)
            if column is None and below is None:
                self.after[table] += run[at:]
                break
            if below and below.row == above.row:
                column = min(max(column or 0, last), below.column)
            elif column is None or column < last:
                rows.append({})
            last = column or 0
            rows[-1].setdefault(last, []).append(printed)
        if below is None and len(rows) > 1 and len(rows[-1]) == 1:
            self.after[table][:0] = rows.pop()[last]
        self.after[previous] += rows[0].pop(above.column, [])
        self._fill(table, above.row, rows.pop(0))
        if below and rows and max(rows[-1]) < below.column:
            self._fill(table, below.row, rows.pop())
        self.rows_after[table, above.row] += rows

    def _fill(self, table: Table, number: int, paragraphs: NewRow) -> None:
        row = table.rows[number]
        for column, each in paragraphs.items():
            starts = [at for at, cell in enumerate(row.cells) if row.column_of(cell) <= column]
            self.in_cell[table, number, max(starts, default=0)] += each
