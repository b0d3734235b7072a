"""A suffix array over token ids, so that a match never stops inside a word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydivsufsort import divsufsort, kasai, sa_search

from stetline.tokens.tokenizer import Integers

# divsufsort takes a millisecond or more to set up, in which this many suffixes can be sorted.
SHORT = 1000


class SuffixArray:
    def __init__(self, ids: Integers) -> None:
        self._ids = ids.astype(np.uint32)
        self.order = divsufsort(self._ids) if len(ids) > SHORT else _sorted_suffixes(ids)

    def occurrences(self, phrase: Sequence[int]) -> list[int]:
        """Where the phrase starts, in ascending order."""
        if not 0 < len(phrase) <= len(self._ids):
            return []
        count, first = sa_search(self._ids, self.order, list(phrase))
        return sorted(self.order[first : first + count].tolist()) if count else []

    def common_lengths(self) -> Integers:
        """How many tokens each suffix in `order` shares with the next."""
        return np.asarray(kasai(self._ids, self.order), np.int64)


def _sorted_suffixes(ids: Integers) -> NDArray[np.int32]:
    spelled = ids.astype(">u4").tobytes()  # big-endian bytes sort as the numbers do
    return np.array(sorted(range(len(ids)), key=lambda at: spelled[4 * at :]), np.int32)


class UniqueMatches(NamedTuple):
    """Stretches that occur once in each sequence and cannot be lengthened, by `old_starts`."""

    old_starts: Integers
    new_starts: Integers
    lengths: Integers


def unique_matches(old: Integers, new: Integers) -> UniqueMatches:
    """Repeated stretches are never listed, which keeps this linear on repetitive text."""
    if not len(old) or not len(new):
        return UniqueMatches(*np.empty((3, 0), np.int64))
    separator = max(old.max(), new.max()) + 1
    joined = np.concatenate([old, [separator], new])
    array = SuffixArray(joined)
    order = array.order.astype(np.int64)
    shared = np.concatenate([[0], array.common_lengths()[:-1], [0]])
    lengths = shared[1:-1]
    first, second = np.minimum(order[:-1], order[1:]), np.maximum(order[:-1], order[1:])
    keep = np.flatnonzero(
        (lengths > shared[:-2])
        & (lengths > shared[2:])
        & (first < len(old))
        & (second > len(old))
        & ((first == 0) | (joined[first - 1] != joined[second - 1]))
    )
    keep = keep[np.argsort(first[keep])]
    return UniqueMatches(first[keep], second[keep] - len(old) - 1, lengths[keep])
