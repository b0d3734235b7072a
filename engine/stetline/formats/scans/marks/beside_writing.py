"""Parts print from the handwriting that stands on its line, as "By:" from a signature."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.blobs import InkMask
from stetline.formats.scans.layout.strips import InkStrip, measure
from stetline.formats.scans.shapes import ScannedWord

# Lengths as shares of the usual type size.
TALLEST = 1.15  # that a letter is from its top to its tail
ACROSS_A_RULE = 0.25
GAP = 1.2  # that a pen leaves within a signature
SPACE = 0.7
LONG = 4.0
NEXT_LINES = 3.0
# Of a blob's height, that a pen's line is thick. Large type is bolder, and is seldom joined up.
THICKEST, THICKEST_IF_LONG = 0.08, 0.13
SURE, LEGIBLE = 0.85, 0.6
PEN_SIGNS = "\\/|"  # any straight stroke is one of these, for sure

ReadStrip = tuple[InkStrip, list[ScannedWord]]
StripReader = Callable[[InkStrip], list[ScannedWord]]


def without_writing(rows: Sequence[ReadStrip], ink: InkMask, read: StripReader) -> list[ReadStrip]:
    """The ink that is left out becomes a mark, so nothing is passed over."""
    if not rows:
        return []
    scrawls, result = _Scrawls([strip for strip, _ in rows], ink, read), list[ReadStrip]()
    for whole, words in rows:
        for strip, own in scrawls.print_in(whole, words):
            at = len(result)
            while strip is not whole and at and _is_just_below(result[at - 1][0], strip):
                at -= 1  # A flourish may have dragged its line below the next.
            result.insert(at, (strip, own))
    return result


def _is_just_below(a: InkStrip, b: InkStrip) -> bool:
    is_under = a.box.left < b.box.right and b.box.left < a.box.right
    return is_under and b.size / 2 < a.baseline - b.baseline < NEXT_LINES * b.size


class _Scrawls:
    """Where a page has strokes that are too tall and thin for print. Lengths are in pixels."""

    def __init__(self, strips: Sequence[InkStrip], ink: InkMask, read: StripReader) -> None:
        sizes = np.repeat([x.size for x in strips], [len(x.blobs) for x in strips])
        self._usual, self._read = float(np.median(sizes)), read
        self._places = [blob for each in strips for blob in each.blobs if self._is_pen(blob, ink)]

    def print_in(self, strip: InkStrip, words: list[ScannedWord]) -> Iterator[ReadStrip]:
        """Print that touches writing is legible only once that is gone, so it is read again."""
        for part, own in self._parts(strip, words, 0, SURE):
            is_short = part.box.width < LONG * self._usual
            if not (is_short and self._near(part.box, GAP) and not self._sure(own, LEGIBLE)):
                yield from self._parts(part, own, GAP, LEGIBLE)

    def _parts(
        self, strip: InkStrip, words: list[ScannedWord], reach: float, least: float
    ) -> Iterator[ReadStrip]:
        """What is left of it without the ink, within `reach` of writing, that is no sure word."""
        sure = self._sure(words, least) if self._near(strip.box, reach) else None

        def is_written(blob: Box) -> bool:
            is_word = sure is None or any(x.left <= blob.left < x.right for x in sure)
            return not is_word and self._near(blob, reach)

        if not any(map(is_written, strip.blobs)):
            yield strip, words
            return
        for written, run in groupby(strip.blobs, is_written):
            blobs = list(run)
            if not written and any(blob.height > self._usual / 3 for blob in blobs):
                part = InkStrip([], blobs[0])
                part.take(blobs)
                measure(part, self._usual)
                yield part, self._read(part)

    def _near(self, box: Box, reach: float) -> bool:
        across, down = reach * self._usual + 1, ACROSS_A_RULE * self._usual
        return any(
            x.left - across < box.right
            and box.left < x.right + across
            and x.top - down < box.bottom
            and box.top < x.bottom + down
            for x in self._places
        )

    def _sure(self, words: Sequence[ScannedWord], least: float) -> list[ScannedWord]:
        """One letter may be read with confidence out of any scribble, so it needs a neighbour."""
        read = [x for x in words if x.chance >= least and x.text.strip(PEN_SIGNS)]
        long = [word for word in read if sum(map(str.isalnum, word.text)) > 1]
        space = SPACE * self._usual
        return [
            a for a in read if any(max(a.left - b.right, b.left - a.right) < space for b in long)
        ]

    def _is_pen(self, blob: Box, ink: InkMask) -> bool:
        """A stroke's thickness is its area over half the length of its outline."""
        if blob.height <= TALLEST * self._usual or blob.width <= self._usual:
            return False
        own = ink[int(blob.top) : int(blob.bottom), int(blob.left) : int(blob.right)]
        outline = np.count_nonzero(np.diff(own)) + np.count_nonzero(np.diff(own.T))
        most = THICKEST_IF_LONG if blob.width > LONG * self._usual else THICKEST
        return bool(2 * np.count_nonzero(own) < most * blob.height * outline)
