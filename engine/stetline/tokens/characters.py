"""What kind of character each one is, for a whole text at once."""

from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from stetline.document.model import PARAGRAPH_MARK

Codes = NDArray[np.uint32]
Kinds = NDArray[np.uint8]

# Of letters and figures, those that run together into words. A Han or kana character stands alone.
LETTER = r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
# A soft hyphen or a joiner is invisible, so it does not end a word.
INVISIBLE = r"[\xad\u200c\u200d\u2060]"
COMBINING = r"[\p{M}\p{Emoji_Modifier}]"

UNSEEN, SPACE, OTHER, POINT, IN_WORD, DIGIT, INTRICATE = range(7)
_PATTERNS = {
    INTRICATE: f"{INVISIBLE}|{COMBINING}",  # what it belongs to depends on the characters before it
    DIGIT: r"\d",
    IN_WORD: LETTER,
    POINT: "[.,]",
    OTHER: rf"\S|{PARAGRAPH_MARK}",
}
_KINDS = np.zeros(0x110000, np.uint8)  # filled in as characters are met


def code_points(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def spelled(codes: Codes) -> str:
    return codes.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def kinds_of(codes: Codes) -> Kinds:
    kinds = _KINDS.take(codes)
    if kinds.all():
        return kinds
    for code in set(codes[kinds == UNSEEN].tolist()):
        match = _classifier().match(chr(code))
        _KINDS[code] = list(_PATTERNS)[match.lastindex - 1] if match and match.lastindex else SPACE
    return _KINDS.take(codes)


@cache
def _classifier() -> regex.Pattern[str]:
    return regex.compile("|".join(f"({each})" for each in _PATTERNS.values()), regex.VERSION1)
