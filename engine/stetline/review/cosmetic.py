"""Changes that cannot alter what a contract means. In doubt, a change is not one of them."""

import re
import unicodedata

from stetline.comparison.result import Change

_SAME_MARKS = str.maketrans("“”„«»‘’‚`´‐‑‒–—−", "\"\"\"\"\"'''''------", "\xad")
_PIECE = re.compile(r"\w+(?:[.,]\d+)*|\S")
_SHORT = re.compile(r"(?:\d\s?|\b)[A-Za-z]{2,3}\b")
_LONG = re.compile(r"[A-Za-z]{4,}")
_SINGLE_QUOTE = re.compile(r"(?<!\d)'")  # after a figure it is feet, and a double one inches
# British spellings, and the American ones that they stand for.
_SPELLINGS = (
    (re.compile(r"(?<=\w{3})([iy])s(e[sdr]?|ing|ations?)\b"), r"\1z\2"),
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"\b(lic|def|off)ence"), r"\1ense"),
    (re.compile(r"\b(judg|acknowledg)ement"), r"\1ment"),
    (re.compile(r"\b(wil|fulfil|instal|cancel|enrol)l"), r"\1"),
)
# Formatting that hides nothing, but plays words down or sets them under another heading or link.
_MEANINGFUL_FORMAT = re.compile(r"\b(?:link|cell|indent|style|size)\b", re.IGNORECASE)
# Of the changes of layout, the same, and those that bear on what the file does.
_MEANINGFUL_LAYOUT = re.compile(
    r"^(?:size|indents?|style),|field|link|control|restriction|stored|numbering|alternative",
    re.IGNORECASE,
)
_BLANK_LINES = re.compile(r"(?:Added|Deleted) [\d,]+ blank lines?")


def is_blank_lines(change: Change) -> bool:
    return _BLANK_LINES.fullmatch(change.summary) is not None


def is_cosmetic_format(change: Change) -> bool:
    meaningful = _MEANINGFUL_FORMAT if change.old or change.new else _MEANINGFUL_LAYOUT
    return not change.tags and not meaningful.search(change.summary)


def reads_the_same(old: str, new: str) -> bool:
    """Whether only spacing, case, national spelling or the shape of quotes and dashes differ.

    A comma, a hyphen between words or a paragraph break can change the sense, so each counts.
    """
    return _pieces(old) == _pieces(new) and not _is_another_abbreviation(old, new)


def _is_another_abbreviation(old: str, new: str) -> bool:
    """Whether the one short word that differs is "us" for "US", or "5 mW" for "5 MW"."""
    pairs = zip(_SHORT.findall(old), _SHORT.findall(new), strict=False)
    recased = [(was, now) for was, now in pairs if was != now and was.lower() == now.lower()]
    is_alone = len(recased) == 1 and _LONG.findall(old) == _LONG.findall(new)
    return is_alone and recased[0][0][1:] != recased[0][1][1:]


def _pieces(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text).translate(_SAME_MARKS).casefold()
    text = _SINGLE_QUOTE.sub('"', text.replace("--", "-").replace("…", "..."))
    for british, american in _SPELLINGS:
        text = british.sub(american, text)
    return _PIECE.findall(text)
