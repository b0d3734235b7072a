"""Gives every letter of a deal a number, which it keeps for as long as it stays or only moves."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from stetline.comparison.result import Op
from stetline.document.model import PARAGRAPH_MARK, Document
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange

TextStretch = tuple[int, int]  # a start and an end in `NumberedText.text`
_UNSPACED = re.compile(r"\S+")


class Kept(NamedTuple):
    old_start: int
    new_start: int
    length: int


class NumberedText:
    """A version as one text, each paragraph followed by its mark."""

    def __init__(self, document: Document, first_number: int = 0) -> None:
        self.document = document
        paragraphs = document.paragraphs
        self.text = "".join(paragraph.text + PARAGRAPH_MARK for paragraph in paragraphs)
        starts = accumulate((len(paragraph.text) + 1 for paragraph in paragraphs), initial=0)
        self.starts = dict(zip(paragraphs, starts, strict=False))
        self.next_number = first_number + len(self.text)
        self.numbers = list(range(first_number, self.next_number))

    def inherit(self, earlier: "NumberedText", kept: Iterable[Kept]) -> None:
        for old, new, length in kept:
            self.numbers[new : new + length] = earlier.numbers[old : old + length]

    def stretch(self, at: TextRange) -> TextStretch:
        start = self.starts[at.paragraph]
        return start + at.start, start + at.end

    def numbers_in(self, stretches: Iterable[TextStretch]) -> frozenset[int]:
        """But for those of spaces, which a comparison may give to either side of an edit."""
        found = (word.span() for each in stretches for word in _UNSPACED.finditer(self.text, *each))
        return frozenset(number for start, end in found for number in self.numbers[start:end])


def kept_in_round(sites: Sites, old: NumberedText, new: NumberedText) -> Iterator[Kept]:
    for line in sites.lines:
        if line.old is None or line.new is None:
            continue
        before, after = old.starts[line.old], new.starts[line.new]
        for op, old_start, old_end, new_start, new_end, _ in line.segments:
            if op in (Op.EQUAL, Op.FORMAT):
                length = min(old_end - old_start, new_end - new_start)
                yield Kept(before + old_start, after + new_start, length)
        if line.mark in (Op.EQUAL, Op.FORMAT):
            yield Kept(before + len(line.old.text), after + len(line.new.text), 1)
    for change in sites.diff.moves:
        if sites.diff.changes[change].kind in ("move", "format"):
            site = sites[change]
            yield from kept_words(old, map(old.stretch, site.old), new, map(new.stretch, site.new))


def kept_in_other_form(old: NumberedText, new: NumberedText) -> Iterator[Kept]:
    """One version can be set in two ways: against a Word file, and against text or a PDF."""
    if old.text == new.text:
        return iter([Kept(0, 0, len(old.text))])
    return kept_words(old, [(0, len(old.text))], new, [(0, len(new.text))])


def kept_words(
    old: NumberedText,
    before: Iterable[TextStretch],
    new: NumberedText,
    after: Iterable[TextStretch],
) -> Iterator[Kept]:
    left, right = (
        [word for each in stretches for word in _UNSPACED.finditer(version.text, *each)]
        for version, stretches in ((old, before), (new, after))
    )
    edits = Levenshtein.editops([w[0] for w in left], [w[0] for w in right], score_hint=0)
    for a, b, size in edits.as_matching_blocks():
        for was, now in zip(left[a : a + size], right[b : b + size], strict=True):
            yield Kept(was.start(), now.start(), len(was[0]))
