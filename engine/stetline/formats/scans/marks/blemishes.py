"""What handling and scanning leave on a page: dark edges, punch holes, staples and dirt."""

import numpy as np
from numpy.typing import NDArray

from stetline.formats.pdf.pages import Box

# Lengths in points.
EDGE = 12.0  # a printer leaves this much blank, and a pen seldom keeps within it
HOLE_MARGIN = 62.0
HOLE_RADII = 6.0, 13.0
CORNER = 72.0
SHORTEST_STAPLE, THICKEST_STAPLE = 18.0, 4.5
LARGEST_BLOT = 7.0

Points = NDArray[np.float64]


def is_blemish(x: Points, y: Points, scale: float, paper: Box) -> bool:
    """For the pixels of one piece of ink, in points."""
    from_side = np.minimum(x, paper.right - x)
    from_end = np.minimum(y, paper.bottom - y)
    from_edge = np.minimum(from_side, from_end)
    if from_edge.max() <= EDGE or (from_edge.min() <= EDGE and _is_along_edge(x, y, from_edge)):
        return True
    if max(from_side.max(), from_end.max()) <= CORNER and _is_staple(x, y):
        return True
    sides = np.ptp(x) + 1 / scale, np.ptp(y) + 1 / scale
    is_solid = bool(len(x) / scale**2 >= 0.68 * sides[0] * sides[1])
    if is_solid and max(sides) <= min(LARGEST_BLOT, 1.6 * min(sides)):
        return True  # or a bullet
    return bool(from_edge.max() <= HOLE_MARGIN) and _is_hole(x, y, is_solid)


def _is_along_edge(x: Points, y: Points, from_edge: Points) -> bool:
    return bool(max(np.ptp(x), np.ptp(y)) > 2 * CORNER and from_edge.max() <= 3 * EDGE)


def _is_staple(x: Points, y: Points) -> bool:
    """Or the crease of a corner that was turned down."""
    thickness, length = np.sqrt(12 * np.abs(np.linalg.eigvalsh(np.cov(x, y))))
    return bool(length >= SHORTEST_STAPLE and thickness <= THICKEST_STAPLE)


def _is_hole(x: Points, y: Points, is_solid: bool) -> bool:
    """A disc, or the shadow of its rim. A handwritten nought is less round."""
    x, y = x - x.mean(), y - y.mean()
    if is_solid:
        radii = np.ptp(x) / 2, np.ptp(y) / 2
        is_round = np.hypot(x, y).max() <= min(radii) + 1.5
        return bool(is_round and HOLE_RADII[0] <= min(radii) <= HOLE_RADII[1])
    terms = np.column_stack([2 * x, 2 * y, np.ones(len(x))])
    across, down, _ = np.linalg.lstsq(terms, x**2 + y**2, rcond=None)[0]
    distances = np.hypot(x - across, y - down)
    radius = distances.mean()
    is_half = np.hypot(across, down) <= 0.72 * radius  # the middle of a half circle is at 0.64
    return bool(HOLE_RADII[0] <= radius <= HOLE_RADII[1] and distances.std() <= 0.55 and is_half)
