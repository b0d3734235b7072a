"""Changes that cannot alter what a contract means. In doubt, a change is not one of them."""

import re
import unicodedata

from stetline.compare.result import Change

_SAME_MARKS = str.maketrans("“”„«»‘’‚`´‐‑‒–—−", "\"\"\"\"\"'''''------", "\xad")
_PIECE = re.compile(r"\w+(?:[.,]\d+)*|\S")
# British spellings, and the American ones that they stand for.
_SPELLINGS = (
    (re.compile(r"(?<=\w{3})([iy])s(e[sdr]?|ing|ations?)\b"), r"\1z\2"),
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"\b(lic|def|off)ence"), r"\1ense"),
    (re.compile(r"\b(judg|acknowledg)ement"), r"\1ment"),
    (re.compile(r"\b(wil|fulfil|instal|cancel|enrol)l"), r"\1"),
)
# Formatting that hides words, strikes them out, or sets them under another heading or link.
_MEANINGFUL_LOOK = re.compile(
    "hidden|struck|white|FFFFFF|link|cell|script|indent|style|size", re.IGNORECASE
)


def is_only_looks(change: Change) -> bool:
    return not _MEANINGFUL_LOOK.search(change.summary)


def reads_the_same(old: str, new: str) -> bool:
    """But for spacing, case, the shape of quotation marks and dashes, and national spelling.

    A comma, a hyphen between words or a paragraph break can change the sense, so each counts.
    """
    return _pieces(old) == _pieces(new)


def _pieces(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text).translate(_SAME_MARKS).casefold()
    text = text.replace("--", "-").replace("…", "...").replace("'", '"')
    for british, american in _SPELLINGS:
        text = british.sub(american, text)
    return _PIECE.findall(text)
