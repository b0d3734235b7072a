"""Compares two stretches of text word by word, and then the white space between the words."""

from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

from stetline.comparison.align.anchors import Anchors, TokenMatch, chained
from stetline.comparison.align.matching import match_ids
from stetline.comparison.align.tidying import tidied
from stetline.comparison.prepare.version import Extent, Version

FIRM_ANCHOR = 6  # tokens; a shorter unique match may yield to better ones that cross it


class Stretch(NamedTuple):
    """Text offsets in both versions. A kept stretch is the same text, or one respelt word."""

    kept: bool
    old_start: int
    old_end: int
    new_start: int
    new_end: int

    def extents(self) -> tuple[Extent, Extent]:
        return Extent(self.old_start, self.old_end), Extent(self.new_start, self.new_end)


class WordDiffer:
    def __init__(self, old: Version, new: Version) -> None:
        self.old, self.new = old, new
        self.anchors = Anchors(old.array, new.array)

    def paragraphs(self, left: range, right: range) -> list[Stretch]:
        """Whole paragraphs. If both sides have some, their last marks are kept."""
        old, new = self.old, self.new
        x = Extent(old.first_offsets[left.start], old.first_offsets[left.stop])
        y = Extent(new.first_offsets[right.start], new.first_offsets[right.stop])
        if not left or not right:
            return [Stretch(False, *x, *y)]
        a = Extent(old.first_tokens[left.start], old.first_tokens[left.stop] - 1)
        b = Extent(new.first_tokens[right.start], new.first_tokens[right.stop] - 1)
        if self._same(*x, *y) and old.key(*a) == new.key(*b):
            return [Stretch(True, *x, *y)]
        return self.stretches([*self.matches(a, b), TokenMatch(a.end, b.end, 1)], x, y)

    def matches(self, a: Extent, b: Extent) -> list[TokenMatch]:
        old, new = self.old, self.new
        if old.ids[a.start : a.end] == new.ids[b.start : b.end]:
            return [TokenMatch(a.start, b.start, a.end - a.start)] if a.start < a.end else []
        firm = chained([m for m in self.anchors.within(a, b) if m.length >= FIRM_ANCHOR])
        return tidied(match_ids(old.ids, new.ids, a, b, firm), old, new, a, b)

    def stretches(self, matches: list[TokenMatch], x: Extent, y: Extent) -> list[Stretch]:
        """Cover the text offsets `x` and `y`, given the tokens that match."""
        result: list[Stretch] = []

        def keep(a: int, a_end: int, b: int, b_end: int) -> None:
            last = result[-1] if result else None
            if last and last.kept and self._same(*last[1:]) and self._same(a, a_end, b, b_end):
                result[-1] = Stretch(True, last.old_start, a_end, last.new_start, b_end)
            elif a < a_end:
                result.append(Stretch(True, a, a_end, b, b_end))

        def bridge(a: int, a_end: int, b: int, b_end: int) -> None:
            left, right = self.old.text[a:a_end], self.new.text[b:b_end]
            head = _common_space(left, right)
            tail = _common_space(left[head:][::-1], right[head:][::-1])
            # A space that could be kept at either end is kept where its format stays the same.
            is_free = 0 < head == min(len(left), len(right)) and left[-head:] == right[-head:]
            if is_free and not self._same_format(a, b) and self._same_format(a_end - 1, b_end - 1):
                head, tail = 0, head
            keep(a, a + head, b, b + head)
            if head + tail < max(len(left), len(right)):
                result.append(Stretch(False, a + head, a_end - tail, b + head, b_end - tail))
            keep(a_end - tail, a_end, b_end - tail, b_end)

        old_at, new_at = x.start, y.start
        for match in matches:
            for a, a_end, b, b_end in self._unbroken(match):
                bridge(old_at, a, new_at, b)
                keep(a, a_end, b, b_end)
                old_at, new_at = a_end, b_end
        bridge(old_at, x.end, new_at, y.end)
        return result

    def _same(self, a: int, a_end: int, b: int, b_end: int) -> bool:
        return self.old.text[a:a_end] == self.new.text[b:b_end]

    def _same_format(self, a: int, b: int) -> bool:
        before, after = self.old.spans(a, a + 1), self.new.spans(b, b + 1)
        return [span.format for span in before] == [span.format for span in after]

    def _unbroken(self, match: TokenMatch) -> Iterator[tuple[int, int, int, int]]:
        """A match's offsets, halved until each part is the same text or a single token."""
        old, new = self.old, self.new
        a, b, length = match
        offsets = old.starts[a], old.ends[a + length - 1], new.starts[b], new.ends[b + length - 1]
        if length == 1 or self._same(*offsets):
            yield offsets
        else:
            half = length // 2
            yield from self._unbroken(TokenMatch(a, b, half))
            yield from self._unbroken(TokenMatch(a + half, b + half, length - half))


def _common_space(left: str, right: str) -> int:
    spaces = [text[: len(text) - len(text.lstrip(_SPACES))] for text in (left, right)]
    return len(commonprefix(spaces))  # noqa: RUF071


# Every character that the tokenizer skips.
_SPACES = (
    " \t\n\v\f\r\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u202f\u205f\u3000"
)
