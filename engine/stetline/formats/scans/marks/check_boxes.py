"""Check boxes, which are often printed so finely that a scan shows only parts of them firmly."""

import numpy as np

from stetline.formats.pdf.marks import TICK
from stetline.formats.pdf.pages import EMPTY_BOX, TICKED_BOX, Box
from stetline.formats.scans.blobs import Pixels
from stetline.formats.scans.marks.components import Components
from stetline.formats.scans.marks.ink import PageInk

HAIRLINE = 0.09  # of the light
RIM = 1.3  # points
WHOLE_SIDE = 0.8  # of its length
TICKED = 0.06  # of the inside


def check_box(ink: PageInk, rows: Pixels, columns: Pixels) -> tuple[str, Box] | None:
    """The name and the pixels of the box that this piece of ink is a part of, if there is one."""
    longest = ink.pixels(TICK)
    if max(np.ptp(rows), np.ptp(columns)) > longest:
        return None
    top, left = max(rows.min() - longest, 0), max(columns.min() - longest, 0)
    window = slice(top, rows.max() + longest), slice(left, columns.max() + longest)
    pieces = Components(ink.darker_than(HAIRLINE, window))
    y, x = rows[0] - top, columns[0] - left
    holds = (pieces.top <= y) & (y < pieces.bottom) & (pieces.left <= x) & (x < pieces.right)
    piece = int(np.argmax(holds * pieces.area))
    sides, rim = (pieces.height[piece], pieces.width[piece]), ink.pixels(RIM)
    if max(sides) > min(longest, 1.35 * min(sides)) or min(sides) < 3 * rim:
        return None
    y, x = pieces.pixels(piece)
    shape = np.zeros(sides, bool)
    shape[y - y.min(), x - x.min()] = True
    edges = shape[:rim], shape[-rim:], shape.T[:rim], shape.T[-rim:]
    corners = shape[:rim, :rim], shape[:rim, -rim:], shape[-rim:, :rim], shape[-rim:, -rim:]
    if min(edge.any(axis=0).mean() for edge in edges) < WHOLE_SIDE or not all(map(np.any, corners)):
        return None
    inside = ink.faint[window][y.min() + rim + 1 : y.max() - rim, x.min() + rim + 1 : x.max() - rim]
    name = TICKED_BOX if inside.sum() > TICKED * inside.size else EMPTY_BOX
    return name, Box(left + x.min(), top + y.min(), left + x.max() + 1, top + y.max() + 1)
