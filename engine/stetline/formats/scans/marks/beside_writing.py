"""Parts print from the handwriting that stands on its line, as "By:" from a signature."""

from collections.abc import Sequence

import numpy as np

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.layout.strips import CHAIN, InkStrip, measure

TALLEST = 1.3  # of the usual type size, that a letter is from its top to its tail


def usual_size(strips: Sequence[InkStrip]) -> float:
    sizes = np.repeat([strip.size for strip in strips], [len(strip.blobs) for strip in strips])
    return float(np.median(sizes)) if len(sizes) else 0.0


def print_in(strip: InkStrip, usual: float) -> InkStrip | None:
    """Its words that hold nothing taller than a letter, if it has those and others."""
    words: list[list[Box]] = []
    for blob in sorted(strip.blobs):
        if not words or blob.left - max(each.right for each in words[-1]) > CHAIN * usual:
            words.append([])
        words[-1].append(blob)
    low = [x for word in words if max(x.height for x in word) <= TALLEST * usual for x in word]
    if len(low) == len(strip.blobs) or not any(blob.height > usual / 3 for blob in low):
        return None
    part = InkStrip([], low[0])
    part.take(low)
    measure(part, usual)
    return part
