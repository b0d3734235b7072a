"""Writes a table's tracked rows, cells and properties."""

from collections.abc import Callable, Iterable

from stetline.comparison.result import BlockPair, CellPair, Op, RowPair, TablePair, lines_in
from stetline.formats.docx.edit.elements import make, properties_of
from stetline.formats.docx.markup import Element, W, child
from stetline.redline.write.block_order import ArrangedBlock, arrange
from stetline.redline.write.context import StoryTarget, WriteContext
from stetline.redline.write.formatting import has_weight

WriteBlocks = Callable[[Iterable[BlockPair], Element, bool], None]

# Each element's properties, in the schema's order.
_PROPERTIES = {"tbl": ("tblPr", "tblGrid"), "tr": ("tblPrEx", "trPr"), "tc": ("tcPr",)}


class TableWriter:
    def __init__(
        self, context: WriteContext, place: StoryTarget, write_blocks: WriteBlocks
    ) -> None:
        self._context, self._place, self._write_blocks = context, place, write_blocks

    def write(self, pair: TablePair) -> ArrangedBlock:
        """The new version's table where it stands, or a deleted one that is yet to be placed."""
        causes = [cell for row in pair.rows for cell in row.cells if _is_reshaped(cell, row)][:1]
        table = self._element("tbl", pair, causes)
        arrange(self._context, self._place, [self._row(row, causes) for row in pair.rows], table)
        return self._member(table, pair, (cell for row in pair.rows for cell in row.cells))

    def _row(self, pair: RowPair, causes: list[CellPair]) -> ArrangedBlock:
        row = self._element("tr", pair, causes)
        whole = not (pair.old and pair.new)
        if whole:
            mark = self._context.marks.mark("del" if pair.old else "ins", self._change(pair.cells))
            properties_of(row).append(mark)
        cells = [self._cell(cell, causes, whole) for cell in pair.cells]
        arrange(self._context, self._place, cells, row)
        return self._member(row, pair, pair.cells)

    def _cell(self, pair: CellPair, causes: list[CellPair], in_whole_row: bool) -> ArrangedBlock:
        cell = self._element("tc", pair, causes)
        in_both = bool(pair.old and pair.new)
        if not in_both and not in_whole_row:
            mark = self._context.marks.mark(
                "cellDel" if pair.old else "cellIns", self._change([pair])
            )
            properties_of(cell).append(mark)
        self._write_blocks(pair.blocks, cell, in_both)
        return self._member(cell, pair, [pair])

    def _member(
        self, element: Element, pair: TablePair | RowPair | CellPair, cells: Iterable[CellPair]
    ) -> ArrangedBlock:
        change = None if pair.new else self._change(cells)
        return ArrangedBlock(element, pair.old.source if pair.old else None, bool(pair.new), change)

    def _element(
        self, name: str, pair: TablePair | RowPair | CellPair, causes: list[CellPair]
    ) -> Element:
        """`causes` are cells that changed the table's shape, which is never mere formatting."""
        old, new = (part.source if part else None for part in (pair.old, pair.new))
        formatter, copy_old = self._context.formatter, self._place.copy_old
        if new is None:
            own = (child(old, W + each) for each in _PROPERTIES[name])
            return make(name, *(copy_old(each) for each in own if each is not None))
        element = self._context.copies[new]
        weighty = has_weight(pair)
        if old is not None and (formatter.is_on or causes or weighty):
            change = self._place.change(_listed_at(pair)) if weighty else self._change(causes)
            for at, each in enumerate(_PROPERTIES[name]):
                was, now = child(old, W + each), child(element, W + each)
                if formatter.differ(was, now) or _columns(was) != _columns(now):
                    if now is None:
                        now = make(each)
                        earlier = {W + other for other in _PROPERTIES[name][:at]}
                        element.insert(sum(e.tag in earlier for e in element), now)
                    formatter.track(now, None if was is None else copy_old(was), change)
        return element

    def _change(self, cells: Iterable[CellPair]) -> int | None:
        """The change with which these cells come or go.

        Old cells must come back for any text of theirs that does. New ones must not go, with all
        their own text, only because some that moved into them does.
        """
        lines = list(lines_in(block for cell in cells for block in cell.blocks))
        own = (self._place.change(line.mark_change) for line in lines)
        changes = [change for change in own if change is not None]
        moves, rejected = self._context.diff.moves, self._context.rejected
        if any(line.new for line in lines):
            return min(changes, key=lambda each: each in moves, default=None)
        return max(changes, key=lambda each: (each in rejected, each in moves), default=None)


def _listed_at(pair: TablePair | RowPair | CellPair) -> int | None:
    """A weighty change to its properties is listed on the first paragraph mark that it keeps."""
    if isinstance(pair, TablePair):
        lines = lines_in([pair])
    else:
        cells = pair.cells if isinstance(pair, RowPair) else [pair]
        lines = lines_in(block for cell in cells for block in cell.blocks)
    return next((line.mark_change for line in lines if line.mark is Op.FORMAT), None)


def _columns(grid: Element | None) -> list[str | None]:
    """Their widths in order, which is more than a comparison of settings sees."""
    return [] if grid is None else [e.get(W + "w") for e in grid.iterchildren(W + "gridCol")]


def _is_reshaped(cell: CellPair, row: RowPair) -> bool:
    if row.old is None or row.new is None:
        return False
    if cell.old is None or cell.new is None:
        return True
    before = row.old.skipped_columns, cell.old.columns, cell.old.continues_above
    return before != (row.new.skipped_columns, cell.new.columns, cell.new.continues_above)
