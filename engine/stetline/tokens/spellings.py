"""Makes strings of tokens. That is the tokenizer's main cost, so repeats are found without it."""

import numpy as np
from numpy.typing import NDArray

from stetline.tokens.characters import Codes, spelled

Places = NDArray[np.int64]

_KEY_BYTES = 8
# By a token's length. One that is too long for a key gets the last, and so the key 0.
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_KEY_BYTES + 1)] + [0], np.uint64)
_BEYOND_ASCII = 0x80
_ANY_BEYOND_ASCII = np.uint64(0x8080_8080_8080_8080)
_SCATTER = np.uint64(0x9E37_79B9_7F4A_7C15)  # 2**64 over the golden ratio
_SLOT_BITS = 15  # room for a long contract's short words, and small enough to stay in the cache


def earlier_twins(codes: Codes, starts: Places, ends: Places) -> Places:
    """For each token, an earlier one of the same spelling that has no twin before it; or itself.

    A short ASCII token is spelled exactly by one number, its key. Any other token is given itself,
    and so is one whose slot another key has taken.
    """
    narrow = np.zeros(len(codes) + _KEY_BYTES, np.uint8)
    np.minimum(codes, _BEYOND_ASCII, out=narrow[:-_KEY_BYTES], casting="unsafe")
    from_each_character = np.ndarray(len(codes), "<u8", narrow, strides=(1,))
    keys = from_each_character[starts] & _MASKS.take(ends - starts, mode="clip")
    own = np.arange(len(keys))
    slots = (keys * _SCATTER >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    table = np.empty(1 << _SLOT_BITS, np.int32)
    table[slots[::-1]] = own[::-1]
    firsts = table.take(slots)
    is_exact = (keys != 0) & (keys & _ANY_BEYOND_ASCII == 0)
    return np.where(is_exact & (keys.take(firsts) == keys) & (firsts < own), firsts, own)


def spellings(codes: Codes, starts: Places, ends: Places) -> list[str]:
    """One call of `split` makes the words far faster than a slice for each."""
    sizes = ends - starts + 1
    edges = sizes.cumsum()
    spaced = codes.take(np.arange(edges[-1]) + (starts - edges + sizes).repeat(sizes), mode="clip")
    spaced[edges - 1] = ord(" ")
    return spelled(spaced[:-1]).split(" ")
