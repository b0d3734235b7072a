"""Where each paragraph of a table stands."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stetline.document.model import Block, Paragraph, Table


class CellPosition(NamedTuple):
    table: Table
    row: int
    cell: int
    column: int
    outer: "CellPosition | None"  # where the table itself stands

    @property
    def outermost(self) -> "CellPosition":
        return self.outer.outermost if self.outer else self


def places_in(
    blocks: Iterable[Block], place: CellPosition | None = None
) -> Iterator[tuple[Paragraph, CellPosition]]:
    for block in blocks:
        if isinstance(block, Paragraph):
            if place is not None:
                yield block, place
            continue
        for number, row in enumerate(block.rows):
            column = row.skipped_columns
            for at, cell in enumerate(row.cells):
                yield from places_in(cell.blocks, CellPosition(block, number, at, column, place))
                column += cell.columns
