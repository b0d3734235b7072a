"""A story that was kept, deleted or inserted whole, as a comparison would give it."""

from collections.abc import Iterable
from typing import TypeVar

from stetline.comparison.result import (
    BlockPair,
    CellPair,
    Line,
    Op,
    RowPair,
    Segment,
    StoryPair,
    TablePair,
)
from stetline.document.model import Block, Paragraph, Story

T = TypeVar("T")


def uniform(story: Story, op: Op, change: int | None = None) -> StoryPair:
    """`op` is EQUAL, DELETE or INSERT."""

    def sides(part: T) -> tuple[T | None, T | None]:
        return part if op.in_old else None, part if op.in_new else None

    def pairs(blocks: Iterable[Block]) -> tuple[BlockPair, ...]:
        return tuple(map(pair, blocks))

    def pair(block: Block) -> BlockPair:
        if isinstance(block, Paragraph):
            a, b = sides(len(block.text))
            segments = (Segment(op, 0, a or 0, 0, b or 0, change),) if block.text else ()
            old, new = sides(block.number)
            return Line(*sides(block), segments, op, change, old or "", new or "")
        rows = (
            RowPair(*sides(row), tuple(CellPair(*sides(c), pairs(c.blocks)) for c in row.cells))
            for row in block.rows
        )
        return TablePair(*sides(block), tuple(rows))

    return StoryPair(*sides(story), story.title, pairs(story.blocks))
