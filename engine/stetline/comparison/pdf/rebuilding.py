"""Builds the reference's stories again, with the PDF's words in them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from stetline.comparison.pdf.cell_positions import CellPosition
from stetline.comparison.pdf.matching import Flow
from stetline.comparison.pdf.paragraph_writer import Writer, copied
from stetline.comparison.pdf.paragraphs import PrintedParagraph, printed_paragraphs
from stetline.comparison.pdf.unmatched_paragraphs import NewRow, UnmatchedParagraphs
from stetline.comparison.pdf.words import ReferenceDocument
from stetline.document.model import Block, Cell, Inline, Paragraph, Row, Story, Table, paragraphs_in
from stetline.formats.pdf.joining import Spelling

SAME_INDENT = 2.0  # points


def _blank() -> Paragraph:
    return Paragraph("", ())


class Rebuilder:
    """What prints no word, such as a picture or a blank paragraph, is copied unchanged."""

    def __init__(
        self,
        reference: ReferenceDocument,
        flows: Iterable[Flow],
        places: dict[Paragraph, CellPosition],
        spelling: Spelling,
    ) -> None:
        self.additions: Mapping[Paragraph | None, list[Paragraph]] = {}  # as `MarkChanges` gives
        self.replacements: Mapping[Inline, Inline] = {}
        self._unmatched = UnmatchedParagraphs(places)
        self._writers: dict[PrintedParagraph, Writer] = {}
        self._worded: set[Paragraph] = set()
        self._unplaced: dict[Story, list[PrintedParagraph]] = {}
        self._formatted_like: dict[PrintedParagraph, Paragraph] = {}
        self._unbuilt: dict[Story, None] = {}
        self.rebuilt: dict[Paragraph, Paragraph] = {}
        for flow in flows:
            paragraphs = printed_paragraphs(flow, reference, places)
            writer = Writer(flow.expected, spelling)
            self._writers |= dict.fromkeys(paragraphs, writer)
            self._worded.update(word.paragraph for word in flow.expected)
            self._unplaced[flow.stories[0]] = self._unmatched.place_all(paragraphs)
            self._unbuilt |= dict.fromkeys(flow.stories)
            self._find_formats(paragraphs)

    @property
    def kept(self) -> Collection[Paragraph]:
        """The reference's paragraphs that have words of the PDF."""
        return self._unmatched.matched.keys()

    def whole(self, story: Story) -> Story:
        """A note or text box that lost its anchor comes last, so that no word is lost."""
        built = self._story(story)
        orphans: list[Paragraph] = []
        while self._unbuilt:
            blocks = self._story(next(iter(self._unbuilt))).blocks
            orphans += (paragraph for paragraph in paragraphs_in(blocks) if paragraph.text)
        return replace(built, blocks=(*self.additions.get(None, ()), *built.blocks, *orphans))

    def _find_formats(self, paragraphs: Sequence[PrintedParagraph]) -> None:
        """A new paragraph takes the style of the latest that begins as far in, or else the next."""
        for ordered in (reversed(paragraphs), paragraphs):
            matched: dict[int, Paragraph] = {}
            for printed in ordered:
                indent = round(printed.lines[0].left / SAME_INDENT) if printed.lines else 0
                if printed.counterpart is not None:
                    matched[indent] = printed.counterpart
                elif indent in matched:
                    self._formatted_like[printed] = matched[indent]

    def _story(self, story: Story) -> Story:
        self._unbuilt.pop(story, None)
        blocks = (*self._blocks(story.blocks), *self._written(self._unplaced.get(story, [])))
        return Story(story.kind, blocks or (_blank(),), story.title)

    def _renewed(self, inline: Inline) -> Inline:
        if inline in self.replacements:
            return self.replacements[inline]
        return replace(inline, stories=tuple(map(self._story, inline.stories)))

    def _written(self, paragraphs: Iterable[PrintedParagraph]) -> list[Paragraph]:
        return [
            self._writers[printed].paragraph(
                printed,
                printed.counterpart or self._formatted_like.get(printed) or _blank(),
                self._renewed,
            )
            for printed in paragraphs
        ]

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[Block]:
        unmatched = self._unmatched
        for block in blocks:
            yield from self._written(unmatched.before.get(block, ()))
            if isinstance(block, Table):
                if rows := tuple(self._rows(block)):
                    yield Table(rows, block.column_widths)
            elif block in unmatched.matched:
                self.rebuilt[block] = self._written([unmatched.matched[block]])[0]
                yield self.rebuilt[block]
            elif block not in self._worded:
                self.rebuilt[block] = copied(block, self._renewed)
                yield self.rebuilt[block]
            if isinstance(block, Paragraph):
                yield from self.additions.get(block, ())
            yield from self._written(unmatched.after.get(block, ()))

    def _rows(self, table: Table) -> Iterator[Row]:
        for number, row in enumerate(table.rows):
            cells = tuple(
                self._cell(cell, self._unmatched.in_cell.get((table, number, at), []))
                for at, cell in enumerate(row.cells)
            )
            was_worded = not self._worded.isdisjoint(paragraphs_in([Table((row,))]))
            built = Row(cells, skipped_columns=row.skipped_columns)
            if not was_worded or any(p.text or p.number for p in paragraphs_in([Table((built,))])):
                yield built
            for new in self._unmatched.rows_after.get((table, number), ()):
                yield self._new_row(new, sum(cell.columns for cell in row.cells))

    def _cell(self, cell: Cell, paragraphs: list[PrintedParagraph]) -> Cell:
        kept, added = list(self._blocks(cell.blocks)), self._written(paragraphs)
        if added and kept and isinstance(kept[0], Paragraph) and not kept[0].text + kept[0].number:
            del kept[0]
        return Cell((*kept, *added) or (_blank(),), cell.columns, cell.continues_above)

    def _new_row(self, row: NewRow, width: int) -> Row:
        cells = (self._written(row.get(column, ())) for column in range(max(width, max(row) + 1)))
        return Row(tuple(Cell(tuple(paragraphs) or (_blank(),)) for paragraphs in cells))
