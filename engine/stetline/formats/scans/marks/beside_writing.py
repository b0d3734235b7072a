"""Parts print from the handwriting that stands on its line, as "By:" from a signature."""

from collections.abc import Callable, Sequence

import numpy as np

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.blobs import InkMask
from stetline.formats.scans.layout.strips import InkStrip, measure
from stetline.formats.scans.shapes import ScannedWord

# Lengths as shares of the usual type size.
TALLEST = 1.15  # that a letter is from its top to its tail
ACROSS_A_RULE = 0.25
GAP = 1.2  # that a pen leaves within a signature
LONG = 4.0
NEXT_LINES = 3.0
# Of a blob's height, that a pen's line is thick. Large type is bolder, and is seldom joined up.
THICKEST, THICKEST_IF_LONG = 0.08, 0.13
SURE = 0.85
PEN_SIGNS = "\\/|"  # any straight stroke is one of these, for sure

ReadStrip = tuple[InkStrip, list[ScannedWord]]


def without_writing(
    rows: Sequence[ReadStrip], ink: InkMask, read: Callable[[InkStrip], list[ScannedWord]]
) -> list[ReadStrip]:
    """The ink that is left out becomes a mark, so nothing is passed over."""
    if not rows:
        return []
    scrawls, result = _Scrawls([strip for strip, _ in rows], ink), list[ReadStrip]()
    for whole, words in rows:
        strip: InkStrip | None = whole
        # Print that touches writing is legible only once that is gone, and is safe from then on.
        for reach in (0, GAP):
            if strip and (part := scrawls.print_in(strip, words, reach)) is not strip:
                strip, words = part, read(part) if part else []
        if strip:
            at = len(result)
            while strip is not whole and at and _is_just_below(result[at - 1][0], strip):
                at -= 1  # A flourish may have dragged its line below the next.
            result.insert(at, (strip, words))
    return result


def _is_just_below(a: InkStrip, b: InkStrip) -> bool:
    is_under = a.box.left < b.box.right and b.box.left < a.box.right
    return is_under and 0 < a.baseline - b.baseline < NEXT_LINES * b.size


class _Scrawls:
    """Where a page has strokes that are too tall and thin for print. Lengths are in pixels."""

    def __init__(self, strips: Sequence[InkStrip], ink: InkMask) -> None:
        sizes = np.repeat([x.size for x in strips], [len(x.blobs) for x in strips])
        self._usual = usual = float(np.median(sizes))
        large = (x for each in strips for x in each.blobs if x.height > TALLEST * usual)
        self._places = [
            blob
            for blob in large
            if blob.width > usual
            and _thickness(blob, ink)
            < blob.height * (THICKEST_IF_LONG if blob.width > LONG * usual else THICKEST)
        ]

    def print_in(
        self, strip: InkStrip, words: Sequence[ScannedWord], reach: float
    ) -> InkStrip | None:
        """Without what is unsure within `reach` of writing. None if that is all of it."""
        across, down = reach * self._usual, ACROSS_A_RULE * self._usual
        places = (
            Box(x.left - across, x.top - down, x.right + across, x.bottom + down)
            for x in self._places
        )
        if not (near := [place for place in places if _meet(place, strip.box)]):
            return strip
        sure = [word for word in words if self._is_print(word)]
        rest = [b for b in strip.blobs if not any(x.left <= b.left < x.right for x in sure)]
        written = {blob for blob in rest if any(_meet(blob, place) for place in near)}
        for blob in (*rest, *reversed(rest)):
            if any(_meet(blob.grown(1), each) for each in written):
                written.add(blob)
        if not written:
            return strip
        printed = [blob for blob in strip.blobs if blob not in written]
        if not any(blob.height > self._usual / 3 for blob in printed):
            return None
        part = InkStrip([], printed[0])
        part.take(printed)
        measure(part, self._usual)
        return part

    def _is_print(self, word: ScannedWord) -> bool:
        """One large letter may be read with confidence out of any scribble."""
        is_plain = sum(map(str.isalnum, word.text)) > 1 or word.size <= TALLEST * self._usual
        return word.chance >= SURE and is_plain and bool(word.text.strip(PEN_SIGNS))


def _meet(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def _thickness(blob: Box, ink: InkMask) -> float:
    """Of its strokes: their area, over half the length of their outline."""
    own = ink[int(blob.top) : int(blob.bottom), int(blob.left) : int(blob.right)]
    outline = np.count_nonzero(np.diff(own, axis=0)) + np.count_nonzero(np.diff(own, axis=1))
    return float(2 * np.count_nonzero(own) / max(outline, 1))
