"""Every fixed set of words that a condition names, in one table.

A text's vocabulary is looked up in it once, and each pass over the tokens then serves eight sets.
"""

from functools import lru_cache
from itertools import repeat
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stetline.tokens.tokenizer import Integers

Bytes = NDArray[np.uint8]

_NUMBERS: dict[frozenset[str], int] = {}
_NUMBERING = Lock()


class _Table(NamedTuple):
    columns: dict[str, int]  # column 0 is for the words that no set holds
    rows: Bytes  # a bit for each of eight sets


def number_of(words: frozenset[str]) -> int:
    with _NUMBERING:
        return _NUMBERS.setdefault(words, len(_NUMBERS))


@lru_cache(maxsize=1)
def _table(count: int) -> _Table:
    sets = list(_NUMBERS)[:count]
    columns = {word: at for at, word in enumerate(frozenset().union(*sets), 1)}
    rows = np.zeros((count // 8 + 1, len(columns) + 1), np.uint8)
    for number, words in enumerate(sets):
        rows[number // 8, [columns[word] for word in words]] |= 1 << number % 8
    return _Table(columns, rows)


class Memberships:
    """Which of the sets that have been numbered so far hold each token of a text."""

    def __init__(self, words: list[str], ids: Integers) -> None:
        self.count = len(_NUMBERS)
        columns, rows = _table(self.count)
        own = np.fromiter(map(columns.get, words, repeat(0)), np.int64, len(words))
        self._rows: Bytes = rows.take(own, axis=1).take(ids, axis=1)

    def of(self, number: int) -> Bytes:
        """Other than 0 for each token in that set."""
        members: Bytes = self._rows[number // 8] & 1 << number % 8
        return members
