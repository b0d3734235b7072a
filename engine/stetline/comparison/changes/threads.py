"""Finds the words of a comparison that each thread of comments is about."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from stetline.comparison.changes.comments import CommentThread, Remark, only_in
from stetline.comparison.result import Line, StoryPair, lines_in
from stetline.document.model import Comment, Document, Paragraph
from stetline.sentences.split_document import TextRange

NEAR = 8  # lines, over which one paragraph may be spread
_WORD = re.compile(r"\S+")


def revised_threads(new: Document, stories: Sequence[StoryPair]) -> Iterator[CommentThread]:
    finder = _Finder(new, stories)
    for key, thread in new.threads.items():
        first = thread[0]
        covered = finder.covered(first)
        deleted = finder.deleted(first.dropped, covered) if covered else ()
        if covered and covered[0].start == covered[0].end and len(covered) == 1:
            covered = () if deleted else (word_at(covered[0]),)
        if covered or deleted:
            yield CommentThread(_remarks(thread), covered, deleted, key, first.is_resolved)


def original_threads(old: Document, new: Document) -> Iterator[CommentThread]:
    """The comments that the revised version has lost, or has in other words."""
    finder, lost = _Finder(old, ()), set(only_in(old.comments, new.comments))
    for thread in old.threads.values():
        remarks = _remarks([each for each in thread if each in lost])
        if remarks and (covered := finder.covered(thread[0])):
            yield CommentThread(remarks, (), (word_at(covered[0]), *covered[1:]))


def word_at(at: TextRange) -> TextRange:
    """An empty range widened to the word that it follows, or else to the next."""
    if at.start < at.end:
        return at
    words = [found.span() for found in _WORD.finditer(at.paragraph.text)] or [(0, 0)]
    return TextRange(at.paragraph, *max((w for w in words if w[0] < at.start), default=words[0]))


def _remarks(comments: Sequence[Comment]) -> tuple[Remark, ...]:
    return tuple(Remark(each.author, each.date, each.text) for each in comments)


class _Finder:
    def __init__(self, document: Document, stories: Sequence[StoryPair]) -> None:
        self._document, self._stories = document, stories

    def covered(self, comment: Comment) -> tuple[TextRange, ...]:
        positions, paragraphs = self._document.positions, self._document.paragraphs
        at = TextRange(comment.paragraph, comment.start, comment.end)
        if at.paragraph not in positions:
            return self._set_afresh(at)
        if comment.until is None or comment.until[0] not in positions:
            return (at,)
        last, end = comment.until
        between = paragraphs[positions[at.paragraph] + 1 : positions[last]]
        return at, *(TextRange(p, 0, len(p.text)) for p in between), TextRange(last, 0, end)

    def _set_afresh(self, at: TextRange) -> tuple[TextRange, ...]:
        """Against plain text or a PDF, the paragraphs that are compared are copies."""
        spans = at.paragraph.spans_within(at.start, at.end) or at.paragraph.spans
        copy = next(filter(None, (self._copies.get(span.source) for span in spans)), None)
        if copy is None:
            return tuple(TextRange(p, 0, 0) for p in self._document.paragraphs[:1])
        words = at.paragraph.text[at.start : at.end]
        start = _nearest(copy.text, words, at.start)
        whole = TextRange(copy, 0, len(copy.text))
        return (whole if start is None else TextRange(copy, start, start + len(words)),)

    @cached_property
    def _copies(self) -> dict[object, Paragraph]:
        paragraphs = self._document.paragraphs
        return {s.source: p for p in paragraphs for s in p.spans if s.source is not None}

    def deleted(self, dropped: str, covered: Sequence[TextRange]) -> tuple[TextRange, ...]:
        """Where the original has the nearest deleted words that read as these begin."""
        words, at = dropped.strip().partition("\n")[0].strip(), covered[0]
        if not words or (here := self._line_numbers.get(at.paragraph)) is None:
            return ()
        lines = self._lines
        # A comment that still covers some words has its deleted ones among them.
        for distance in range(len(lines) if at.start == at.end else NEAR):
            for number in dict.fromkeys((here - distance, here + distance)):
                line = lines[number] if 0 <= number < len(lines) else None
                is_apart = line and at.start < at.end and line.new is not at.paragraph
                if line and not is_apart and (found := _deleted_in(line, words, at.start)):
                    return (found,)
        return ()

    @cached_property
    def _lines(self) -> list[Line]:
        return list(lines_in(block for story in self._stories for block in story.blocks))

    @cached_property
    def _line_numbers(self) -> dict[Paragraph | None, int]:
        return {line.new: number for number, line in enumerate(self._lines)}


def _deleted_in(line: Line, words: str, near: int) -> TextRange | None:
    if line.old is None or words not in line.old.text:
        return None
    deletions = (each for each in line.segments if not each.op.in_new)
    for each in sorted(deletions, key=lambda each: abs(each.new_start - near)):
        start = _nearest(line.old.text, words, each.old_start)
        if start is not None and each.old_start - len(words) < start < each.old_end:
            return TextRange(line.old, start, start + len(words))
    return None


def _nearest(text: str, words: str, to: int) -> int | None:
    starts = text.find(words, to), text.rfind(words, 0, to + len(words))
    return min((s for s in starts if s >= 0), key=lambda s: abs(s - to), default=None)
