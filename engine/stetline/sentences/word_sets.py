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


def memberships(words: list[str], ids: Integers) -> list[int]:
    """For each set that has been numbered so far, a bit for each token that it holds."""
    count = len(_NUMBERS)
    columns, rows = _table(count)
    own = np.fromiter(map(columns.get, words, repeat(0)), np.int64, len(words))
    by_word = rows.take(own, axis=1)
    present = np.bitwise_or.reduce(by_word, axis=1).tolist()
    by_token = by_word.take(ids, axis=1)
    bits = [0] * (8 * len(rows))
    for bit in range(8):
        packed = np.packbits(by_token & 1 << bit, axis=1, bitorder="little")
        for row, sets in enumerate(present):
            if sets >> bit & 1:
                bits[8 * row + bit] = int.from_bytes(packed[row].tobytes(), "little")
    return bits[:count]
