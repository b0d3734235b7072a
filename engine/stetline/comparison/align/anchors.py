"""Matches that are unique to both versions, and the best set of them that does not cross."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from stetline.comparison.prepare.version import Extent
from stetline.tokens.suffix_array import unique_matches
from stetline.tokens.tokenizer import Integers

SHORTEST_ANCHOR = 3  # tokens; shorter stretches are unique by chance


class TokenMatch(NamedTuple):
    old: int
    new: int
    length: int


class AnchorCandidate(NamedTuple):
    old_start: int
    old_end: int
    new_start: int
    new_end: int
    weight: int


class Anchors:
    def __init__(self, old: Integers, new: Integers) -> None:
        found = unique_matches(old, new)
        long = found.lengths >= SHORTEST_ANCHOR
        self.matches = list(map(TokenMatch, *(column[long].tolist() for column in found)))
        # No unique match lies inside another, so their ends ascend as their starts do.
        self._starts = [match.old for match in self.matches]
        self._ends = [match.old + match.length for match in self.matches]

    def within(self, old: Extent, new: Extent) -> Iterator[TokenMatch]:
        """The part of each match that lies in both extents."""
        first, last = bisect_right(self._ends, old.start), bisect_left(self._starts, old.end)
        for a, b, length in self.matches[first:last]:
            skip = max(0, old.start - a, new.start - b)
            stop = min(length, old.end - a, new.end - b)
            if skip < stop:
                yield TokenMatch(a + skip, b + skip, stop - skip)


def heaviest_chain(candidates: Sequence[AnchorCandidate], *, overlapping: bool = True) -> list[int]:
    """The indices of the heaviest candidates that follow each other in both versions.

    `overlapping` ones may share a quarter, as matches do round an edit that repeats a word.
    """
    if len(candidates) < 2:
        return list(range(len(candidates)))
    cores = []
    for index, (a, a_end, b, b_end, weight) in enumerate(candidates):
        x, y = ((a_end - a) // 4, (b_end - b) // 4) if overlapping else (0, 0)
        cores.append((a + x, a_end - x, b + y, b_end - y, weight, index))
    # The best chain that ends by each position in the new version; all three ascend.
    ends, totals, lasts = [-1], [0], [-1]
    waiting: list[tuple[int, int, int, int]] = []
    previous = [-1] * len(candidates)
    best = (0, -1)
    for a, a_end, b, b_end, weight, index in sorted(cores):
        while waiting and waiting[0][0] <= a:
            _, end, total, last = heappop(waiting)
            at = bisect_right(ends, end)
            if total > totals[at - 1]:
                beaten = slice(at, bisect_right(totals, total, at))
                ends[beaten], totals[beaten], lasts[beaten] = [end], [total], [last]
        at = bisect_right(ends, b) - 1
        previous[index] = lasts[at]
        heappush(waiting, (a_end, b_end, totals[at] + weight, index))
        best = max(best, (totals[at] + weight, index))
    chain, index = [], best[1]
    while index >= 0:
        chain.append(index)
        index = previous[index]
    return chain[::-1]


def chained(matches: Sequence[TokenMatch]) -> list[TokenMatch]:
    """The heaviest chain of matches, with their overlaps cut off."""
    candidates = [AnchorCandidate(a, a + n, b, b + n, n) for a, b, n in matches]
    result = []
    old_end = new_end = 0
    for index in heaviest_chain(candidates):
        a, b, length = matches[index]
        skip = max(0, old_end - a, new_end - b)
        if skip < length:
            result.append(TokenMatch(a + skip, b + skip, length - skip))
            old_end, new_end = a + length, b + length
    return result
