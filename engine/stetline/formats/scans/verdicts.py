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
LOOK_ALIKE = str.maketrans("1!Oo", "II00")
FIGURE = re.compile(r"[$£€]?\d+(?:[.,]\d+)*%?")


class ScanVerdict(Enum):
    AS_EXPECTED = auto()
    AS_READ = auto()
    DOUBTFUL = auto()


def verdict_of(
    expected: str, read: str, to_expected: Sequence[float], to_read: Sequence[float]
) -> ScanVerdict:
    """Each look has an objection to the expected words, and one to those that were first read."""
    least = sorted(to_expected)
    is_steady = sum(each <= READS_SO for each in to_read) >= len(to_read) - 1
    if read == expected:
        return ScanVerdict.AS_EXPECTED if median(least) <= NEARLY else ScanVerdict.DOUBTFUL
    if _shape(read) == _shape(expected):
        is_taken = least[0] <= SAME_SHAPE
    elif changes_a_figure(expected, read):
        is_taken = median(least) <= READS_SO
    else:
        is_taken = least[1] <= NEARLY or (least[0] <= READS_SO and not is_steady)
    if is_taken:
        return ScanVerdict.AS_EXPECTED
    is_plain = least[1] > PLAINLY_NOT and median(to_read) <= NEARLY
    return ScanVerdict.AS_READ if is_plain else ScanVerdict.DOUBTFUL


def _shape(text: str) -> str:
    return folded(text).translate(LOOK_ALIKE)


def changes_a_figure(expected: str, read: str) -> bool:
    """A digit for another, or a figure with a sign more or less. A digit for a letter does not."""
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
