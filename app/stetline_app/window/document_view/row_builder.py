"""Lays out one row: in one column for the redline, or level in two for side by side."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF

from stetline.comparison.display.folds import AnyFold, ShownCell, ShownLine
from stetline.comparison.display.runs import present, segment_length
from stetline.comparison.display.walk import DrawnRow, StoryTitle
from stetline.comparison.result import Line, Op
from stetline.document.model import Table
from stetline_app.window.document_view.rows import ViewRow, ViewRows
from stetline_app.window.document_view.text_box import LEADING, TextBox, TextColumn
from stetline_app.window.document_view.typeface import Typeface

# Lengths in ems.
READING_WIDTH = 42
MARGIN = 2.2
GUTTER = 2.6
PARAGRAPH_GAP = 0.25  # above and below
HEADING_GAP = 0.5
BLANK_HEIGHT = 0.4  # an unchanged empty paragraph, which drafters use as spacing
BAR_HEIGHT = 2.1
TITLE_HEIGHT = 2.8
CELL_PADDING = 0.4
TABLE_GAP = 0.35
LETTER_WIDTH = 0.45  # a guess, for the height of what has not been laid out yet
NARROWEST_COLUMN = 0.35  # of the average; hair-thin spacer columns may still hold changed text


class CellFrame(NamedTuple):
    rect: QRectF
    op: Op
    ruled_above: bool
    ruled_below: bool


@dataclass
class LaidOutRow:
    """A row that is ready to paint. Its own top is at 0."""

    height: float = 0
    boxes: list[TextBox] = field(default_factory=list)
    bars: list[tuple[QRectF, AnyFold]] = field(default_factory=list)
    cells: list[CellFrame] = field(default_factory=list)
    titles: list[tuple[QRectF, str]] = field(default_factory=list)
    absences: list[QRectF] = field(default_factory=list)  # opposite what one version alone has


class RowBuilder:
    def __init__(self, rows: ViewRows, face: Typeface, width: float, side_by_side: bool) -> None:
        self.rows = rows
        self.face = face
        em = face.em
        self.margin = min(MARGIN * em, width / 14)
        room = max(width - 2 * self.margin, 8 * em)
        if side_by_side:
            gutter = GUTTER * em
            each = min((room - gutter) // 2, READING_WIDTH * em)
            left = max((width - gutter) // 2 - each, 0)
            right = left + each + gutter
            self.columns = [TextColumn("old", left, each), TextColumn("new", right, each)]
        else:
            each = min(room, READING_WIDTH * em)
            self.columns = [TextColumn(None, max((width - each) // 2, 0), each)]

    def build(self, row: ViewRow) -> LaidOutRow:
        laid_out = LaidOutRow()
        laid_out.height = ceil(self._place(laid_out, row, self.columns, 0))
        return laid_out

    def estimate(self, row: ViewRow, sharing: int = 1) -> float:
        """A height without laying anything out. `sharing` is how many cells share the column."""
        em = self.face.em
        if isinstance(row, DrawnRow):
            cells = [self.rows.unfolded(cell.items) for cell in row.shown.cells]
            heights = (sum(self.estimate(x, sharing * len(cells)) for x in cell) for cell in cells)
            return max(heights) + ceil(em * PARAGRAPH_GAP)
        if not isinstance(row, ShownLine):
            return ceil(em * BAR_HEIGHT)
        letters = sum(
            segment_length(segment)
            for passage in row.passages
            if not passage.folded_sentences
            for segment in passage.segments
        )
        wrapped = ceil(letters * LETTER_WIDTH * em * sharing / self.columns[0].width)
        return ceil(em * (wrapped * LEADING + 2 * PARAGRAPH_GAP))

    def _place(
        self, into: LaidOutRow, row: ViewRow, columns: list[TextColumn], top: float
    ) -> float:
        """Add the row, and say where it ends."""
        if isinstance(row, ShownLine):
            return self._line(into, row, columns, top)
        if isinstance(row, DrawnRow):
            return self._row(into, row, columns, top)
        height = self.face.em * (TITLE_HEIGHT if isinstance(row, StoryTitle) else BAR_HEIGHT)
        for column in columns:
            rect = QRectF(column.left, top, column.width, height)
            if isinstance(row, StoryTitle):
                into.titles.append((rect, row.story.pair.title))
            else:
                into.bars.append((rect, row))
        return top + height

    def _line(
        self, into: LaidOutRow, shown: ShownLine, columns: list[TextColumn], top: float
    ) -> float:
        line, em = shown.line, self.face.em
        if not (line.segments or line.old_number or line.new_number) and line.mark is Op.EQUAL:
            return top + BLANK_HEIGHT * em
        paragraph = line.new or line.old
        is_heading = paragraph is not None and paragraph.format.heading_level == 0
        top += em * (PARAGRAPH_GAP + HEADING_GAP * is_heading)
        is_reworded = self.rows.positions[line] in self.rows.markup.wording
        absent = [c for c in columns if not (_has(line, c) or (is_reworded and c.side == "new"))]
        boxes = [TextBox(self.rows, shown, c, top, self.face) for c in columns if c not in absent]
        height = max((box.rect.height() for box in boxes), default=0)
        into.boxes += boxes
        into.absences += [QRectF(column.left, top, column.width, height) for column in absent]
        return top + height + PARAGRAPH_GAP * em

    def _row(self, into: LaidOutRow, row: DrawnRow, columns: list[TextColumn], top: float) -> float:
        em = self.face.em
        top = round(top + TABLE_GAP * em * row.opens)
        places = [dict(_cell_columns(row, column)) for column in columns]
        bottom = top + LEADING * em
        for cell in row.shown.cells:
            inner = [_padded(each[cell], CELL_PADDING * em) for each in places if cell in each]
            y = top + PARAGRAPH_GAP * em / 2
            for item in self.rows.unfolded(cell.items):
                y = self._place(into, item, inner, y)
            bottom = max(bottom, y + PARAGRAPH_GAP * em / 2)
        bottom = ceil(bottom)
        for column, each in zip(columns, places, strict=True):
            if not each:
                into.absences.append(QRectF(column.left, top + 2, column.width, bottom - top - 4))
            for cell, inside in each.items():
                pair = cell.pair
                own = pair.old if column.side == "old" else pair.new or pair.old
                op = Op.INSERT if pair.old is None else Op.DELETE if pair.new is None else Op.EQUAL
                ruled = row.opens or own is None or not own.continues_above
                rect = QRectF(inside.left, top, inside.width, bottom - top)
                into.cells.append(CellFrame(rect, op, ruled, row.closes))
        return bottom + TABLE_GAP * em * row.closes


def _has(line: Line, column: TextColumn) -> bool:
    number = line.old_number if column.side == "old" else line.new_number
    has_words = any(present(segment.op, column.side) for segment in line.segments)
    return present(line.mark, column.side) or bool(number) or has_words


def _padded(column: TextColumn, padding: float) -> TextColumn:
    padding = min(padding, column.width / 8)
    return TextColumn(column.side, column.left + padding, column.width - 2 * padding)


def _cell_columns(row: DrawnRow, column: TextColumn) -> Iterator[tuple[ShownCell, TextColumn]]:
    """Cells share the column as they share their table's grid; the redline fits in both sets."""
    tables = row.table
    shares: dict[ShownCell, float] = {}
    old_row, new_row = row.shown.pair.old, row.shown.pair.new
    old_column = old_row.skipped_columns if old_row else 0
    new_column = new_row.skipped_columns if new_row else 0
    is_new = new_row is not None and column.side != "old"
    grid, skipped = (tables.new, new_column) if is_new else (tables.old, old_column)
    before = _share(grid, 0, skipped) if skipped else 0.0
    for cell in row.shown.cells:
        old, new = cell.pair.old, cell.pair.new
        if new is not None and column.side != "old":
            shares[cell] = _share(tables.new, new_column, new.columns)
        elif old is not None and column.side != "new":
            shares[cell] = _share(tables.old, old_column, old.columns)
        old_column += old.columns if old else 0
        new_column += new.columns if new else 0
    total = before + sum(shares.values())
    for cell, share in shares.items():
        left = round(column.left + column.width * before / total)
        before += share
        right = round(column.left + column.width * before / total)
        yield cell, TextColumn(column.side, left, right - left)


def _share(table: Table | None, first: int, count: int) -> float:
    """In average columns."""
    widths = table.column_widths if table else ()
    count = max(count, 1)
    if first + count > len(widths) or sum(widths) <= 0:
        return count
    average = sum(widths) / len(widths)
    return sum(max(width / average, NARROWEST_COLUMN) for width in widths[first : first + count])
