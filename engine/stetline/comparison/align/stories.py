"""Aligns two stories by paragraph, table, row and cell, and diffs the words of each pair."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from stetline.comparison.align.links import Unit, UnitLink, between, single
from stetline.comparison.align.pairing import Pairing
from stetline.comparison.align.tables import paired_columns, paired_rows
from stetline.comparison.align.word_diff import Stretch, WordDiffer
from stetline.comparison.prepare.version import Version
from stetline.document.model import NOTES, Block, Cell, Inline, Paragraph, Row, Story, Table
from stetline.document.progress import Progress

Part = TypeVar("Part", Row, Cell)


class ParagraphGroup(NamedTuple):
    """Paragraphs that correspond, by position; or one that the other version lacks."""

    old: range
    new: range
    stretches: list[Stretch]


class AlignedCell(NamedTuple):
    old: Cell | None
    new: Cell | None
    blocks: list[Aligned]


class AlignedRow(NamedTuple):
    old: Row | None
    new: Row | None
    cells: list[AlignedCell]


class AlignedTable(NamedTuple):
    old: Table | None
    new: Table | None
    rows: list[AlignedRow]


Aligned = ParagraphGroup | AlignedTable


class AlignedStory(NamedTuple):
    old: Story | None
    new: Story | None
    blocks: list[Aligned]
    name: str = ""  # what to call it, if not what the story calls itself


def groups_in(blocks: Iterable[Aligned]) -> Iterator[ParagraphGroup]:
    for block in blocks:
        if isinstance(block, ParagraphGroup):
            yield block
        else:
            for row in block.rows:
                for cell in row.cells:
                    yield from groups_in(cell.blocks)


class Aligner:
    def __init__(self, differ: WordDiffer, progress: Progress, *, notes: bool) -> None:
        self.differ, self.progress, self._notes = differ, progress, notes
        self.old, self.new = differ.old, differ.new
        self._groups = 0

    def stories(self, old: Story | None, new: Story | None, name: str = "") -> list[AlignedStory]:
        """The pair, and then its notes and text boxes, paired as their anchors are."""
        blocks = self._blocks(old.blocks if old else (), new.blocks if new else ())
        result = [AlignedStory(old, new, blocks, name)]
        for group in groups_in(blocks):
            for stretch in group.stretches:
                left = self._stories(self.old.inlines(stretch.old_start, stretch.old_end))
                right = self._stories(self.new.inlines(stretch.new_start, stretch.new_end))
                pairs: Iterable[tuple[Story | None, Story | None]] = (
                    zip(left, right, strict=True)
                    if stretch.kept
                    else [*((s, None) for s in left), *((None, s) for s in right)]
                )
                for pair in pairs:
                    result += self.stories(*pair)
        return result

    def _stories(self, inlines: list[Inline]) -> list[Story]:
        compared = (each for each in inlines if self._notes or each.kind not in NOTES)
        return [story for inline in compared for story in inline.stories]

    def _blocks(self, left: Sequence[Block], right: Sequence[Block]) -> list[Aligned]:
        links: list[UnitLink] = []
        if left and right:
            if len(left) > 1 or len(right) > 1:
                a, b = _units(self.old, left), _units(self.new, right)
                links = Pairing(
                    self.old, self.new, self.differ.anchors, a, b, self.progress
                ).links()
            if not links and type(left[-1]) is type(right[-1]):
                links = [single(len(left) - 1, len(right) - 1)]
            links += list(_touching_tables(links, left, right))
            links.sort(key=lambda link: link.old.start)
        return [
            self._block(left[link.old.start : link.old.stop], right[link.new.start : link.new.stop])
            for link in _with_unpaired(links, len(left), len(right))
        ]

    def _block(self, left: Sequence[Block], right: Sequence[Block]) -> Aligned:
        old, new = (side[0] if side else None for side in (left, right))
        if not isinstance(old, Paragraph) and not isinstance(new, Paragraph):
            return self._table(old, new)
        a, b = _positions(self.old, left), _positions(self.new, right)
        self._groups += 1
        if self._groups % 64 == 0:
            self.progress.reach(min(self._groups / max(len(self.new.paragraphs), 1), 1))
        return ParagraphGroup(a, b, self.differ.paragraphs(a, b))

    def _table(self, old: Table | None, new: Table | None) -> AlignedTable:
        left, right = old.rows if old else (), new.rows if new else ()
        links = paired_rows(self.differ, left, right, self.progress) if left and right else []
        columns = paired_columns(
            self.old, self.new, [(left[a.start], right[b.start]) for a, b in links]
        )
        rows = []
        for x, y in _pairs(links, left, right):
            a, b = x.cells if x else (), y.cells if y else ()
            cells = _pairs(columns.get((len(a), len(b)), []), a, b)
            rows.append(AlignedRow(x, y, [self._cell(*pair) for pair in cells]))
        return AlignedTable(old, new, rows)

    def _cell(self, old: Cell | None, new: Cell | None) -> AlignedCell:
        return AlignedCell(
            old, new, self._blocks(old.blocks if old else (), new.blocks if new else ())
        )


def _units(version: Version, blocks: Sequence[Block]) -> list[Unit]:
    return [Unit(*version.extent(block), isinstance(block, Paragraph)) for block in blocks]


def _touching_tables(
    links: list[UnitLink], left: Sequence[Block], right: Sequence[Block]
) -> Iterator[UnitLink]:
    """Word would make one table of a deleted one and an inserted one just after it."""
    for old, new in between(links, range(len(left)), range(len(right))):
        if old and new and isinstance(left[old[-1]], Table) and isinstance(right[new[0]], Table):
            yield single(old[-1], new[0])


def _pairs(
    links: list[UnitLink], left: Sequence[Part], right: Sequence[Part]
) -> Iterator[tuple[Part | None, Part | None]]:
    for a, b in _with_unpaired(links, len(left), len(right)):
        yield left[a.start] if a else None, right[b.start] if b else None


def _positions(version: Version, paragraphs: Sequence[Block]) -> range:
    if not paragraphs:
        return range(0)
    first = version.paragraph_range(paragraphs[0]).start
    return range(first, first + len(paragraphs))


def _with_unpaired(links: list[UnitLink], left: int, right: int) -> Iterator[UnitLink]:
    """The links, and between them each unit that has no partner, the deleted ones first."""
    for gap, link in zip_longest(between(links, range(left), range(right)), links):
        yield from (UnitLink(range(at, at + 1), range(0)) for at in gap.old)
        yield from (UnitLink(range(0), range(at, at + 1)) for at in gap.new)
        if link is not None:
            yield link
