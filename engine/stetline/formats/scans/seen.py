"""What was recognised on one scanned page. Lengths are in points, on the straightened page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from stetline.formats.pdf.pages import Box, PageMark
from stetline.formats.scans.sheets import ScanSheet

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class SeenWord(NamedTuple):
    """Letters between two spaces."""

    text: str
    box: Box  # round its ink
    baseline: float
    size: float  # of its line's type
    confidence: float  # from 0 to 1: that of its least certain letter


class SeenPage(NamedTuple):
    sheet: ScanSheet
    grey: NDArray[np.uint8]  # at the sheet's scale, with paper made 255 and print near 0
    ink: NDArray[np.bool_]  # the same, in black and white
    words: Sequence[SeenWord]
    rules: Sequence[Box]  # long straight lines, level or upright: borders, underlines, strokes


class PageFindings(NamedTuple):
    """What a page has besides print. The numbers are indices of its words."""

    marks: Sequence[PageMark] = ()
    not_words: frozenset[int] = frozenset()  # what was made of a signature, a stamp or a picture
    miniature: bytes = b""  # as in `PrintedPage`
