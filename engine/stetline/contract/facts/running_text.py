"""The body as one text, for what runs over paragraphs and cells: parties, addresses, signatures."""

from bisect import bisect_right
from itertools import accumulate

from stetline.document.model import Document, paragraphs_in
from stetline.sentences.split_document import TextRange


class RunningText:
    def __init__(self, document: Document) -> None:
        self._paragraphs = list(paragraphs_in(document.body.blocks))
        self._starts = [0, *accumulate(len(p.text) + 1 for p in self._paragraphs)]
        self._offsets = dict(zip(self._paragraphs, self._starts, strict=False))
        self.text = "\n".join(p.text for p in self._paragraphs)

    def span(self, at: TextRange) -> tuple[int, int]:
        """Past the end of the text for a stretch of a note or a header."""
        offset = self._offsets.get(at.paragraph, len(self.text))
        return offset + at.start, offset + at.end

    def at(self, start: int, end: int) -> TextRange:
        """As much of the span as lies in the paragraph where it starts."""
        number = bisect_right(self._starts, start) - 1
        paragraph, offset = self._paragraphs[number], self._starts[number]
        return TextRange(paragraph, start - offset, min(end - offset, len(paragraph.text)))
