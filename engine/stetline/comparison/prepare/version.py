"""One version as the comparison sees it: a single run of token ids, cut into paragraphs."""

import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from stetline.comparison.options import Ignoring
from stetline.document.model import OBJECT, Block, Cell, Inline, Paragraph, Row, Span, paragraphs_in
from stetline.sentences.split_document import SplitDocument
from stetline.tokens.tokenizer import MARK_ID, Integers, Vocabulary

NO_WORD = -1


class Extent(NamedTuple):
    start: int
    end: int


class Version:
    """Token positions and text offsets both run through the whole document."""

    def __init__(self, split: SplitDocument, ids: Integers, word_ids: Integers) -> None:
        tokens = split.tokens
        self.split = split
        self.paragraphs = split.document.paragraphs
        self.positions = split.document.positions
        self.text = tokens.text
        self.array = ids
        self.ids: list[int] = ids.tolist()
        # Views give plain integers as lists do, and hold no object for each token.
        self.starts: Sequence[int] = tokens.starts.data
        self.ends: Sequence[int] = tokens.ends.data
        self.first_tokens: list[int] = tokens.first_tokens.tolist()
        self.first_offsets: list[int] = tokens.first_offsets.tolist()
        self._word_ids = word_ids

    def token(self, position: int) -> str:
        return self.text[self.starts[position] : self.ends[position]]

    def words(self, start: int, end: int) -> list[int]:
        """Case-folded ids of the words and objects among some tokens, for judging likeness."""
        ids = self._word_ids[start:end]
        words: list[int] = ids[ids != NO_WORD].tolist()
        return words

    def unmarked(self, start: int, end: int) -> list[int]:
        return [each for each in self.ids[start:end] if each != MARK_ID]

    def key(self, start: int, end: int) -> bytes:
        return self.array[start:end].tobytes()

    def paragraph_at(self, offset: int) -> int:
        return min(bisect_right(self.first_offsets, offset), len(self.paragraphs)) - 1

    def paragraph_range(self, part: Block | Row | Cell) -> range:
        return range(self.positions[_edge(part, 0)], self.positions[_edge(part, -1)] + 1)

    def extent(self, part: Block | Row | Cell) -> Extent:
        paragraphs = self.paragraph_range(part)
        return Extent(self.first_tokens[paragraphs.start], self.first_tokens[paragraphs.stop])

    def offsets(self, paragraph: int) -> Extent:
        """Of a paragraph's text and its mark."""
        return Extent(self.first_offsets[paragraph], self.first_offsets[paragraph + 1])

    def slices(self, start: int, end: int) -> Iterator[tuple[Paragraph, int, int]]:
        """Each paragraph that some text touches, with the offsets within it."""
        if start < end:
            for at in range(self.paragraph_at(start), self.paragraph_at(end - 1) + 1):
                paragraph, origin = self.paragraphs[at], self.first_offsets[at]
                yield paragraph, max(start - origin, 0), min(end - origin, len(paragraph.text))

    def spans(self, start: int, end: int) -> Iterator[Span]:
        for paragraph, first, last in self.slices(start, end):
            yield from paragraph.spans_within(first, last)

    def inlines(self, start: int, end: int) -> list[Inline]:
        if self.text.find(OBJECT, start, end) < 0:
            return []
        return [span.inline for span in self.spans(start, end) if span.inline is not None]


def _edge(part: Block | Row | Cell, end: int) -> Paragraph:
    while not isinstance(part, Paragraph):
        if isinstance(part, Cell):
            part = part.blocks[end]
        else:
            part = part.cells[end] if isinstance(part, Row) else part.rows[end]
    return part


def versions(old: SplitDocument, new: SplitDocument, ignoring: Ignoring) -> tuple[Version, Version]:
    """Both versions, which must share a vocabulary, with ids that are equal for equal content."""
    words = [as_read(word) or word for word in old.tokens.vocabulary.words()]
    folded = Vocabulary().ids([word.casefold() for word in words])
    composed = folded.copy() if ignoring.case else Vocabulary().ids(words)
    folded[[not (word[0].isalnum() or word[0] == OBJECT) for word in words]] = NO_WORD
    objects = [list(_objects(split)) for split in (old, new)]
    before, after = (Counter(_content(inline) for _, inline in each) for each in objects)
    object_ids: dict[Hashable, int] = {}
    result = []
    for split, found in zip((old, new), objects, strict=True):
        ids = composed[split.tokens.ids]
        for position, inline in found:
            content = _content(inline)
            # An edited note must still match its earlier self, so its text is left out of its id.
            key = content if before[content] == after[content] else content[:-1]
            ids[position] = object_ids.setdefault(key, len(words) + len(object_ids))
        word_ids = np.where(ids < len(words), folded[split.tokens.ids], ids)
        result.append(Version(split, ids, word_ids))
    return result[0], result[1]


def as_read(text: str) -> str:
    """One spelling for letters that read the same, whatever their accents and soft hyphens."""
    return unicodedata.normalize("NFC", text.replace("\xad", ""))


def _objects(split: SplitDocument) -> Iterator[tuple[int, Inline]]:
    tokens = split.tokens
    for paragraph, origin in zip(split.document.paragraphs, tokens.first_offsets, strict=False):
        if OBJECT in paragraph.text:
            for span in paragraph.spans:
                if span.inline is not None:
                    yield int(tokens.starts.searchsorted(origin + span.start)), span.inline


def _content(inline: Inline) -> tuple[Hashable, ...]:
    texts = tuple(p.text for story in inline.stories for p in paragraphs_in(story.blocks))
    return inline.kind, inline.fingerprint, len(inline.stories), texts
