"""Merges aligned stories into lines, each piece tied to its change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stetline.comparison.align.stories import (
    Aligned,
    AlignedCell,
    AlignedRow,
    AlignedStory,
    AlignedTable,
    ParagraphGroup,
)
from stetline.comparison.changes.builder import ChangeBuilder
from stetline.comparison.changes.pending import MergedPiece, PendingChange
from stetline.comparison.formatting.appearance import cell_differences
from stetline.comparison.formatting.differences import Difference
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
from stetline.document.formatting import Traits
from stetline.document.model import PARAGRAPH_MARK, Cell, paragraphs_in
from stetline.document.progress import Progress


@dataclass(slots=True)
class _OpenLine:
    """A line whose changes have no index yet: a move is numbered only where it arrives."""

    old: int | None = None
    new: int | None = None
    pieces: list[MergedPiece] = field(default_factory=list)
    mark: Op = Op.EQUAL
    mark_change: PendingChange | None = None
    old_number: str = ""
    new_number: str = ""
    number_change: PendingChange | None = None
    layout_changes: list[PendingChange] = field(default_factory=list)


def merged(
    stories: list[AlignedStory], builder: ChangeBuilder, progress: Progress
) -> list[StoryPair]:
    merger = _Merger(builder, progress)
    for story in stories:
        merger.enter(story)
    titles = builder.old.split.document.titles | builder.new.split.document.titles
    pairs = []
    for old, new, blocks, name in stories:
        title = next(titles[story] for story in (new, old) if story)
        if not title.lower().startswith(name):
            title = name.capitalize()
        pairs.append(StoryPair(old, new, title, merger.closed(blocks)))
    return pairs


class _Merger:
    def __init__(self, builder: ChangeBuilder, progress: Progress) -> None:
        self.builder, self.old, self.new, self.progress = (
            builder,
            builder.old,
            builder.new,
            progress,
        )
        self._lines: dict[int, list[_OpenLine]] = {}  # by the identity of their group
        self._of_table: list[
            Difference
        ] = []  # are reported on the next paragraph mark that is kept

    def enter(self, story: AlignedStory) -> None:
        self.builder.begin_story()
        only = story.old if story.new is None else story.new if story.old is None else None
        outer = self.builder.begin_whole((story.name or only.kind) if only else "")
        self._enter_blocks(story.blocks)
        self.builder.end_whole(outer)

    def _enter_blocks(self, blocks: list[Aligned]) -> None:
        for block in blocks:
            self.progress.check()
            if isinstance(block, ParagraphGroup):
                self._lines[id(block)] = list(self._open_lines(block))
            else:
                if block.old and block.new:
                    cells = (
                        [c for r in each.rows for c in r.cells] for each in (block.old, block.new)
                    )
                    self._compare((block.old.traits, block.new.traits), *cells, unit="table")
                for row in block.rows:
                    if row.old and row.new:
                        traits = row.old.traits, row.new.traits
                        self._compare(traits, row.old.cells, row.new.cells, unit="row")
                    outer = self.builder.begin_whole("" if row.old and row.new else "row")
                    for cell in row.cells:
                        self._enter_cell(cell, row, block)
                    self.builder.end_whole(outer)

    def _enter_cell(self, cell: AlignedCell, row: AlignedRow, table: AlignedTable) -> None:
        if cell.old and cell.new and row.old and row.new and table.old and table.new:
            same_grid = len(table.old.column_widths) == len(table.new.column_widths)
            level = same_grid and len(row.old.cells) == len(row.new.cells)
            columns = (row.old.column_of(cell.old), row.new.column_of(cell.new)) if level else None
            self._of_table += self.builder.formats.cell(cell.old, cell.new, columns)
            self._compare((cell.old.traits, cell.new.traits), [cell.old], [cell.new], unit="cell")
        outer = self.builder.begin_whole("" if cell.old and cell.new else "cell")
        self._enter_blocks(cell.blocks)
        self.builder.end_whole(outer)

    def _compare(
        self, traits: tuple[Traits, Traits], old: Sequence[Cell], new: Sequence[Cell], *, unit: str
    ) -> None:
        if self.builder.formats.styled and (found := cell_differences(traits, old, new)):
            first = next(paragraphs_in(new[0].blocks))
            self._of_table += self.builder.formats.weighty(found, first, unit)

    def _open_lines(self, group: ParagraphGroup) -> Iterator[_OpenLine]:
        p, q = group.old.start, group.new.start
        line, before = _OpenLine(), _OpenLine()
        old_begun = new_begun = False
        for piece, is_mark in self._cut_at_marks(group):
            if piece.op.in_old:
                line.old = p
            if piece.op.in_new:
                line.new = q
            if not is_mark:
                line.pieces.append(piece)
                continue
            line.mark, line.mark_change = piece.op, piece.pending
            self._number(line, before, old_begun, new_begun)
            if piece.op.in_old and piece.op.in_new:
                self._restyle(line, p, q)
            elif line.old is not None and line.new is not None:
                self.builder.formats.regrouped(self.old.paragraphs[p], self.new.paragraphs[q])
            line.layout_changes = self.builder.layout_at(None)
            if line.new is not None:
                line.layout_changes += self.builder.layout_at(self.new.paragraphs[line.new])
            old_begun = not piece.op.in_old and (old_begun or line.old is not None)
            new_begun = not piece.op.in_new and (new_begun or line.new is not None)
            p, q = p + piece.op.in_old, q + piece.op.in_new
            yield line
            line, before = _OpenLine(), line

    def _cut_at_marks(self, group: ParagraphGroup) -> Iterator[tuple[MergedPiece, bool]]:
        for piece in self.builder.pieces(group):
            op, a, a_end, b, b_end, pending = piece
            x, y = int(op.in_old), int(op.in_new)
            text, start, end = (self.old.text, a, a_end) if x else (self.new.text, b, b_end)
            while (at := text.find(PARAGRAPH_MARK, start, end)) >= 0:
                if n := at - start:
                    yield MergedPiece(op, a, a + n * x, b, b + n * y, pending), False
                yield piece, True
                start, a, b = at + 1, a + (n + 1) * x, b + (n + 1) * y
            if a < a_end or b < b_end:
                yield MergedPiece(op, a, a_end, b, b_end, pending), False

    def _number(self, line: _OpenLine, before: _OpenLine, old_begun: bool, new_begun: bool) -> None:
        old = None if line.old is None or old_begun else self.old.paragraphs[line.old]
        new = None if line.new is None or new_begun else self.new.paragraphs[line.new]
        line.old_number, line.new_number = old.number if old else "", new.number if new else ""
        if old and new:
            line.number_change = self.builder.numbers(old, new)
            if line.number_change is None:
                line.old_number = line.new_number
        elif line.old_number != line.new_number:
            # The number came or went with its paragraph, or with the mark that split it off.
            alone = line.old is None or line.new is None
            line.number_change = line.mark_change if alone else before.mark_change

    def _restyle(self, line: _OpenLine, p: int, q: int) -> None:
        old, new = self.old.paragraphs[p], self.new.paragraphs[q]
        found, self._of_table = self._of_table + self.builder.formats.paragraph(old, new), []
        if found and (restyling := self.builder.formats.restyling(found)):
            extents = self.old.offsets(p), self.new.offsets(q)
            line.mark = Op.FORMAT
            line.mark_change = self.builder.restyled(restyling, *extents)

    def closed(self, blocks: list[Aligned]) -> tuple[BlockPair, ...]:
        result: list[BlockPair] = []
        for block in blocks:
            if isinstance(block, ParagraphGroup):
                result += map(self._closed_line, self._lines[id(block)])
            else:
                rows = tuple(map(self._closed_row, block.rows))
                result.append(TablePair(block.old, block.new, rows))
        return tuple(result)

    def _closed_row(self, row: AlignedRow) -> RowPair:
        cells = tuple(CellPair(old, new, self.closed(blocks)) for old, new, blocks in row.cells)
        return RowPair(row.old, row.new, cells)

    def _closed_line(self, line: _OpenLine) -> Line:
        p, q = line.old, line.new
        x = 0 if p is None else self.old.first_offsets[p]
        y = 0 if q is None else self.new.first_offsets[q]
        segments = tuple(
            Segment(
                op,
                0 if p is None else a - x,
                0 if p is None else a_end - x,
                0 if q is None else b - y,
                0 if q is None else b_end - y,
                _index(pending),
            )
            for op, a, a_end, b, b_end, pending in line.pieces
        )
        return Line(
            None if p is None else self.old.paragraphs[p],
            None if q is None else self.new.paragraphs[q],
            segments,
            line.mark,
            _index(line.mark_change),
            line.old_number,
            line.new_number,
            _index(line.number_change),
            tuple(pending.index for pending in line.layout_changes if pending.index is not None),
        )


def _index(pending: PendingChange | None) -> int | None:
    return None if pending is None else pending.index
