"""Decides between what a scan was read to say and what it should say, from several looks at it.

An objection is the natural logarithm of how much likelier a look finds its own reading than a
given one. So it is 0 where the look, which is told nothing, reads just that.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from statistics import median

from rapidfuzz.distance import Levenshtein

from stetline.formats.scans.recogniser import folded

READS_SO = 0.05
NEARLY = 1.5
SAME_SHAPE = 4.0  # is allowed where only the words around them tell two signs apart
PLAINLY_NOT = 4.0
FOR_A_SIGN = 2  # looks that must prefer the expected one
LOOK_ALIKE = str.maketrans('1Oo"', "I00'")
BRACKETS = str.maketrans("()[]\\/", "IIIIII")
DEBRIS = re.compile(r"[!|\\~^°¢«»_]|#\D|[?*]\w")  # what a smudge or a stroke is read as
FIGURE = re.compile(r"[-−]?[$£€]?\.?\d+(?:[., ]\d+)*[%'’]?")


class ScanVerdict(Enum):
    AS_EXPECTED = auto()
    AS_READ = auto()
    DOUBTFUL = auto()


def verdict_of(
    expected: str,
    read: str,
    to_expected: Sequence[float],
    to_read: Sequence[float],
    makes_sense: bool,
) -> ScanVerdict:
    """Each look has an objection to the expected words, and one to those that were first read.

    The likelier it is that somebody wrote what was read, the more looks it takes to set it aside.
    """
    least = sorted(to_expected)
    if read == expected:
        return ScanVerdict.AS_EXPECTED if median(least) <= NEARLY else ScanVerdict.DOUBTFUL
    is_steady = sum(each <= READS_SO for each in to_read) >= len(to_read) - 1
    in_favour = sum(a < b for a, b in zip(to_expected, to_read, strict=True))
    if changes_a_figure(expected, read):
        is_taken = median(least) <= READS_SO
    elif _outline(read) == _outline(expected):
        is_taken = least[0] <= SAME_SHAPE
    elif _lacks_a_digit(expected, read):
        is_taken = median(least) <= NEARLY
    elif makes_sense:
        needed = FOR_A_SIGN if _letters(read) == _letters(expected) else len(least) / 2
        is_taken = least[1] <= NEARLY and in_favour >= needed
    else:
        is_taken = not is_steady and (least[1] <= NEARLY or least[0] <= READS_SO)
    if is_taken:
        return ScanVerdict.AS_EXPECTED
    is_plain = least[1] > PLAINLY_NOT and median(to_read) <= NEARLY
    is_clean = len(DEBRIS.findall(read)) <= len(DEBRIS.findall(expected))
    return ScanVerdict.AS_READ if is_plain and is_clean else ScanVerdict.DOUBTFUL


def _shape(text: str) -> str:
    return folded(text).translate(LOOK_ALIKE)


def _outline(text: str) -> str:
    """One bracket is much like another, and in italics like a slash."""
    return _shape(text).translate(BRACKETS)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _lacks_a_digit(expected: str, read: str) -> bool:
    """If "5" was read as "S", one look that takes it for the draft's "3" must not be enough."""
    edits = Levenshtein.editops(_shape(expected), _shape(read))
    return any(x.tag == "replace" and expected[x.src_pos].isdecimal() for x in edits)


def changes_a_figure(expected: str, read: str) -> bool:
    """A digit for another, or a figure with a sign more or less. A digit for a letter does not."""
    if not expected:
        return any(map(str.isdecimal, read))
    a, b = (
        {at for x in FIGURE.finditer(text) for at in range(*x.span())} for text in (expected, read)
    )
    for edit in Levenshtein.editops(_shape(expected), _shape(read)):
        tag, i, j = edit.tag, edit.src_pos, edit.dest_pos
        if tag == "replace":
            is_figure = (i in a and (j in b or {i - 1, i + 1} <= a)) or {j - 1, j, j + 1} <= b
        else:
            is_figure = i in a if tag == "delete" else j in b and not a.isdisjoint((i - 1, i))
        if is_figure:
            return True
    return False
