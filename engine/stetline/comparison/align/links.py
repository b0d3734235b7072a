"""The units of two lists, and the links that say which of them correspond."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from stetline.comparison.prepare.version import Extent, Version

MOST_TOKEN_PAIRS = 400_000_000  # that one measure of likeness may cost


class Unit(NamedTuple):
    start: int
    end: int
    is_paragraph: bool  # a paragraph never pairs with a table


class UnitLink(NamedTuple):
    """Indices of units. Only paragraphs, split or joined, link several at once."""

    old: range
    new: range

    def extents(self) -> tuple[Extent, Extent]:
        return Extent(self.old.start, self.old.stop), Extent(self.new.start, self.new.stop)


def single(old: int, new: int) -> UnitLink:
    return UnitLink(range(old, old + 1), range(new, new + 1))


def between(links: Sequence[UnitLink], old: range, new: range) -> list[UnitLink]:
    """What lies before each link, and after the last."""
    first = UnitLink(range(old.start, old.start), range(new.start, new.start))
    last = UnitLink(range(old.stop, old.stop), range(new.stop, new.stop))
    return [
        UnitLink(range(a.old.stop, b.old.start), range(a.new.stop, b.new.start))
        for a, b in pairwise([first, *links, last])
    ]


def size_of(tokens: Unit | Extent) -> int:
    return tokens.end - tokens.start


class UnitList(NamedTuple):
    """One version's paragraphs and tables, or its rows."""

    version: Version
    units: Sequence[Unit]
    moved: set[int]  # stand elsewhere in the other version, and are left for the search for moves

    def cover(self, indices: range) -> Extent:
        return Extent(self.units[indices.start].start, self.units[indices.stop - 1].end)

    def words(self, indices: range) -> list[int]:
        return self.version.words(*self.cover(indices))


def shared_words(sides: tuple[UnitList, UnitList], link: UnitLink) -> int:
    """In order; or in any order, where there are too many to align."""
    old, new = sides[0].words(link.old), sides[1].words(link.new)
    if len(old) * len(new) > MOST_TOKEN_PAIRS:
        return (Counter(old) & Counter(new)).total()
    return LCSseq.similarity(old, new)
