"""What was recognised on one scanned page. Lengths are in points, on the straightened page."""

from collections.abc import Sequence
from typing import NamedTuple

from stetline.formats.pdf.pages import Box, PageMark


class SeenWord(NamedTuple):
    """Letters between two spaces."""

    text: str
    box: Box  # round its ink
    baseline: float
    size: float  # of its line's type
    confidence: float  # from 0 to 1: that of its least certain letter


class PageFindings(NamedTuple):
    """What a page has besides print. The numbers are indices of its words."""

    marks: Sequence[PageMark] = ()
    not_words: frozenset[int] = frozenset()  # what was made of a signature, a stamp or a picture
    miniature: bytes = b""  # as in `PrintedPage`
