"""Finds a paragraph that was split into several, such as a list's items, or joined from them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise, takewhile

from rapidfuzz.distance import LCSseq

from stetline.comparison.align.links import UnitLink, UnitList, shared_words, single, size_of
from stetline.numbering.grammar import typed_number

LONGEST_REJOINED = 3000  # tokens; in longer paragraphs only unique matches reveal a split
SHORT_PART = 8  # words; a shorter part must be found whole, or in phrases
NEARLY_ALL, HALF = 0.8, 0.5  # of a part's words: wherever they stand, and in phrases
MOST_NEW_ITEMS = 2  # in a row, among those that the paragraph was split into
MOST_TRIES = 3  # of the paragraphs that open as one does
_CONJUNCTIONS = ("and", "or")


class Splits:
    def __init__(self, sides: tuple[UnitList, UnitList]) -> None:
        self._sides = sides

    def widened(self, links: list[UnitLink]) -> list[UnitLink]:
        """Each link takes in the neighbours that are other parts of the same paragraph."""
        last = UnitLink(*(range(len(side.units), len(side.units)) for side in self._sides))
        result: list[UnitLink] = []
        floor = (0, 0)
        for link, following in pairwise([*links, last]):
            room = UnitLink(
                range(floor[0], following.old.start), range(floor[1], following.new.start)
            )
            result.append(self._widest(link, room))
            floor = (result[-1].old.stop, result[-1].new.stop)
        return result

    def found(self, gap: UnitLink) -> list[UnitLink]:
        """A paragraph cut so small that it is like none of its parts still opens as the first."""
        openings: defaultdict[int, list[int]] = defaultdict(list)
        for q, opening in self._openings(self._sides[1], gap.new):
            openings[opening].append(q)
        links: list[UnitLink] = []
        room = gap
        for p, opening in self._openings(self._sides[0], gap.old):
            alike = openings[opening] if p in room.old else []
            first = bisect_left(alike, room.new.start)
            for q in alike[first : first + MOST_TRIES]:
                if not self._is_contained(single(p, q)):
                    continue
                link = self._widest(single(p, q), room)
                if link != single(p, q) and self._is_mostly_kept(link):
                    links.append(link)
                    room = UnitLink(
                        range(link.old.stop, gap.old.stop), range(link.new.stop, gap.new.stop)
                    )
                    break
        return links

    def _openings(self, side: UnitList, indices: range) -> Iterator[tuple[int, int]]:
        for at in indices:
            if _is_free(side, at) and (words := _own_words(side, at)):
                yield at, words[0]

    def _is_contained(self, link: UnitLink) -> bool:
        old, new = self._sides[0].words(link.old), self._sides[1].words(link.new)
        return LCSseq.similarity(old, new) >= HALF * min(len(old), len(new))

    def _is_mostly_kept(self, link: UnitLink) -> bool:
        sides = zip(self._sides, link, strict=True)
        longer = max(sum(len(_own_words(side, at)) for at in held) for side, held in sides)
        return shared_words(self._sides, link) >= HALF * longer

    def _widest(self, link: UnitLink, room: UnitLink) -> UnitLink:
        while link != room and (wider := next(self._wider(link, room), None)):
            link = wider
        return link

    def _wider(self, link: UnitLink, room: UnitLink) -> Iterator[UnitLink]:
        old, new = self._sides
        size = size_of(old.cover(link.old)) + size_of(new.cover(link.new))
        if not old.units[link.old.start].is_paragraph or size > LONGEST_REJOINED:
            return
        shared = shared_words(self._sides, link)
        for which, side in enumerate(self._sides):
            held, limits = link[which], room[which]
            for beyond in (range(held.stop, limits.stop), range(limits.start, held.start)[::-1]):
                free = takewhile(partial(_is_free, side), beyond)
                for skipped, at in enumerate(islice(free, MOST_NEW_ITEMS + 1)):
                    grown = range(min(at, held.start), max(at + 1, held.stop))
                    wider = UnitLink(link.old, grown) if which else UnitLink(grown, link.new)
                    if self._is_part(wider, which, at, shared, adjoins=not skipped):
                        yield wider

    def _is_part(self, wider: UnitLink, which: int, at: int, shared: int, adjoins: bool) -> bool:
        """Whether enough of the unit `at` is among the words that had no match without it."""
        side, other = self._sides[which], self._sides[1 - which].words(wider[1 - which])
        own, held = _own_words(side, at), side.words(wider[which])
        gained = LCSseq.similarity(held, other) - shared
        if not own or gained < HALF * len(own):
            return False
        if adjoins and gained >= (len(own) if len(own) < SHORT_PART else NEARLY_ALL * len(own)):
            return True
        blocks = LCSseq.editops(own, other).as_matching_blocks()
        in_phrases = min(gained, sum(block.size for block in blocks if block.size > 1))
        return in_phrases >= max(HALF * len(own), 2)


def _is_free(side: UnitList, at: int) -> bool:
    return side.units[at].is_paragraph and at not in side.moved


def _own_words(side: UnitList, at: int) -> list[int]:
    """A paragraph's words, less the number and the last "and" that an item of a list has."""
    version, (start, end, _) = side.version, side.units[at]
    origin = version.starts[start]
    _, length = typed_number(version.text[origin : version.ends[end - 1]])
    first = bisect_left(version.starts, origin + length, start, end)
    if end - first > 2 and version.token(end - 2).lower() in _CONJUNCTIONS:
        end -= 2
    return version.words(first, end) or version.words(start, end)
