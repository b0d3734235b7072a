"""One document as a sheet: a comparison with itself, in which nothing has changed or is folded."""

from collections.abc import Iterable

from stetline.compare.folding import lay_out
from stetline.compare.result import (
    BlockPair,
    CellPair,
    Diff,
    Line,
    Op,
    RowPair,
    Segment,
    StoryPair,
    TablePair,
)
from stetline.contract.analysis import Contract
from stetline.document.model import Block, Paragraph, Row
from stetline_app.page.sheet import Sheet


def sheet_of(contract: Contract) -> Sheet:
    document, split, outline = contract.document, contract.split, contract.outline
    stories = tuple(
        StoryPair(story, story, document.titles[story], _blocks(story.blocks))
        for story in document.stories
    )
    diff = Diff(split, split, outline, outline, stories, changes=(), notices=())
    return Sheet(diff, lay_out(diff, changes_only=False))


def _blocks(blocks: Iterable[Block]) -> tuple[BlockPair, ...]:
    return tuple(
        _line(block)
        if isinstance(block, Paragraph)
        else TablePair(block, block, tuple(map(_row, block.rows)))
        for block in blocks
    )


def _row(row: Row) -> RowPair:
    return RowPair(row, row, tuple(CellPair(c, c, _blocks(c.blocks)) for c in row.cells))


def _line(paragraph: Paragraph) -> Line:
    end, number = len(paragraph.text), paragraph.number
    segments = (Segment(Op.EQUAL, 0, end, 0, end),) if end else ()
    return Line(paragraph, paragraph, segments, old_number=number, new_number=number)
