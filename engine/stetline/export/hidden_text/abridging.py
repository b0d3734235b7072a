"""A copy of a document with some stretches of its text taken out or replaced."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from stetline.document.model import NOTES, Block, Cell, Document, Paragraph, Row, Span, Story


class Cut(NamedTuple):
    start: int
    end: int
    label: str = ""  # what stands in its place


class Abridged:
    """`cuts` are in order and apart. A paragraph that needs no change is the same object."""

    def __init__(
        self,
        document: Document,
        cuts: Mapping[Paragraph, Sequence[Cut]],
        unnumbered: Set[Paragraph] = frozenset(),
    ) -> None:
        self.cuts, self._unnumbered = cuts, unnumbered
        self.paragraphs: dict[Paragraph, Paragraph] = {}
        self._stories: dict[Story, Story] = {}
        self._shifts: dict[Paragraph, list[int]] = {}  # of the text after each cut
        body = self._story(document.body)
        sections = [
            replace(
                each, headers=tuple(m._replace(story=self._story(m.story)) for m in each.headers)
            )
            for each in document.sections
        ]
        sections = [replace(s, last_paragraph=self.paragraph(s.last_paragraph)) for s in sections]
        self.document = replace(document, body=body, sections=tuple(sections), comments=())

    def paragraph(self, paragraph: Paragraph | None) -> Paragraph | None:
        return paragraph and self.paragraphs.get(paragraph, paragraph)

    def offset(self, paragraph: Paragraph | None, offset: int) -> int:
        """Where a place in the paragraph lies in its copy."""
        if paragraph is None or not (cuts := self.cuts.get(paragraph)):
            return offset
        passed = bisect_right(cuts, offset, key=lambda cut: cut.end)
        if passed < len(cuts):
            offset = min(offset, cuts[passed].start)
        return offset + self._shifts[paragraph][passed]

    def _story(self, story: Story) -> Story:
        if story not in self._stories:
            self._stories[story] = replace(story, blocks=tuple(map(self._block, story.blocks)))
        return self._stories[story]

    def _block(self, block: Block) -> Block:
        if not isinstance(block, Paragraph):
            return replace(block, rows=tuple(map(self._row, block.rows)))
        is_cut = block in self.cuts or block in self._unnumbered
        if not is_cut and not any(inline.stories for inline in block.inlines):
            return block
        self.paragraphs[block] = self._cut(block)
        return self.paragraphs[block]

    def _row(self, row: Row) -> Row:
        return replace(row, cells=tuple(map(self._cell, row.cells)))

    def _cell(self, cell: Cell) -> Cell:
        return replace(cell, blocks=tuple(map(self._block, cell.blocks)))

    def _cut(self, paragraph: Paragraph) -> Paragraph:
        shifts = self._shifts[paragraph] = [0]
        pieces, spans, at = list[str](), list[Span](), 0
        length = len(paragraph.text)
        for start, end, label in (*self.cuts.get(paragraph, ()), Cut(length, length)):
            shift = shifts[-1]
            for span in paragraph.spans_within(at, start):
                first, last = max(span.start, at), min(span.end, start)
                spans.append(self._anchoring(span)._replace(start=first + shift, end=last + shift))
            if label:
                spans.append(Span(start + shift, start + shift + len(label)))
            pieces += paragraph.text[at:start], label
            shifts.append(shift + len(label) - (end - start))
            at = end
        number = "" if paragraph in self._unnumbered else paragraph.number
        return replace(paragraph, text="".join(pieces), spans=tuple(spans), number=number)

    def _anchoring(self, span: Span) -> Span:
        if span.inline is None or not span.inline.stories:
            return span
        stories = tuple(map(self._story, span.inline.stories))
        label = "" if span.format.hidden and span.inline.kind not in NOTES else span.inline.label
        return span._replace(inline=replace(span.inline, label=label, stories=stories))
