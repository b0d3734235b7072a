"""What the two dialects of HTML share: the web page's, and the rich text of Qt and email."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from stetline.comparison.changes.comments import CommentThread
from stetline.comparison.display.commented import CommentedText
from stetline.comparison.display.folds import RowFold, ShownLine
from stetline.comparison.display.runs import Run
from stetline.comparison.display.walk import DrawnRow, DrawnTable, FoldWalk, Node, StoryTitle
from stetline.comparison.result import CellPair, Diff, RowPair, TablePair
from stetline.document.model import NOTES, Cell

ALIGNMENTS = {"centre": "center", "right": "right"}


class HtmlWriter(ABC):
    """Folded text is left out. A dialect gives the markup of each thing that the walk yields."""

    FOLD: str  # these three are filled in by `str.format`
    ROW_FOLD: str
    TABLE: str

    def __init__(self, diff: Diff) -> None:
        self.changes, self.walk = diff.changes, FoldWalk(diff)
        self.commented = CommentedText(diff)

    def blocks(self, nodes: Iterable[Node]) -> str:
        parts = []
        for block in self.walk.blocks(nodes):
            if isinstance(block, StoryTitle):
                parts.append(self.title(block.story.pair.title))
            elif isinstance(block, ShownLine):
                parts.append(self.line(block))
                parts += map(self.thread, self.commented.under.get(block.line, ()))
            elif isinstance(block, DrawnTable):
                parts.append(self._table(block))
            else:
                parts.append(self.FOLD.format(label=block.label))
        return "".join(parts)

    @abstractmethod
    def title(self, text: str) -> str: ...

    @abstractmethod
    def line(self, shown: ShownLine) -> str: ...

    @abstractmethod
    def thread(self, thread: CommentThread) -> str: ...

    @abstractmethod
    def cell_attributes(self, pair: CellPair | None, share: float) -> str:
        """`pair` is None for the columns that a row skips. `share` of the width is 0 if unknown."""

    def _table(self, table: DrawnTable) -> str:
        columns = max(map(_row_width, table.pair.rows))
        shares = _column_shares(table.pair, columns)
        rows = (
            self.ROW_FOLD.format(label=row.label, columns=columns)
            if isinstance(row, RowFold)
            else self._row(row, shares)
            for row in table.rows
        )
        return self.TABLE.format(rows="".join(rows))

    def _row(self, row: DrawnRow, shares: list[float]) -> str:
        column = _skipped_columns(row.shown.pair)
        cells = [f'<td colspan="{column}"{self.cell_attributes(None, 0)}></td>'] if column else []
        for cell in row.shown.cells:
            span = cell_of(cell.pair).columns
            # Qt would share a spanning cell's width equally among its columns.
            own = self.cell_attributes(cell.pair, shares[column] if shares and span == 1 else 0)
            cells.append(f'<td colspan="{span}"{own}>{self.blocks(cell.items)}</td>')
            column += span
        return f"<tr>{''.join(cells)}</tr>"


def with_font_tags(markup: str, run: Run, *, underline: bool = False, strike: bool = False) -> str:
    form = run.format
    for tag, used in (
        ("b", form.bold),
        ("i", form.italic),
        ("u", underline),
        ("s", strike),
        ("sup", form.position == "superscript" or (run.inline and run.inline.kind in NOTES)),
        ("sub", form.position == "subscript"),
    ):
        markup = f"<{tag}>{markup}</{tag}>" if used else markup
    return markup


def cell_of(pair: CellPair) -> Cell:
    return next(cell for cell in (pair.new, pair.old) if cell)


def _skipped_columns(row: RowPair) -> int:
    return next(each.skipped_columns for each in (row.new, row.old) if each)


def _row_width(row: RowPair) -> int:
    return _skipped_columns(row) + sum(cell_of(pair).columns for pair in row.cells)


def _column_shares(table: TablePair, columns: int) -> list[float]:
    """Of the width, as the file has them; empty where a column came or went."""
    widths = next(each.column_widths for each in (table.new, table.old) if each)
    fits = len(widths) == columns and sum(widths) > 0
    return [each / sum(widths) for each in widths] if fits else []
