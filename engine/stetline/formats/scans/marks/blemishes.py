"""What handling and scanning leave on a page: dark edges, punch holes, staples and dirt."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from stetline.formats.pdf.pages import Box

# Lengths in points.
EDGE = 12.0  # a printer leaves this much blank, and a pen seldom keeps within it
HOLE_MARGIN = 62.0
HOLE_RADII = 6.0, 13.0
CLOSEST_HOLES = 140.0
ROUNDNESS = 0.55  # how far a rim strays from a circle
CORNER = 72.0
SHORTEST_STAPLE, THICKEST_STAPLE = 18.0, 3.5
LARGEST_BLOT = 7.0

Points = NDArray[np.float64]


def is_blemish(x: Points, y: Points, scale: float, paper: Box) -> bool:
    """For the pixels of one piece of ink, in points."""
    from_side = np.minimum(x, paper.right - x)
    from_end = np.minimum(y, paper.bottom - y)
    from_edge = np.minimum(from_side, from_end)
    if from_edge.max() <= EDGE or (from_edge.min() <= EDGE and _is_along_edge(x, y, from_edge)):
        return True
    if max(from_side.max(), y.max()) <= CORNER and _is_staple(x, y):
        return True
    sides = np.ptp(x) + 1 / scale, np.ptp(y) + 1 / scale
    is_solid = bool(len(x) / scale**2 >= 0.68 * sides[0] * sides[1])
    if is_solid and max(sides) <= min(LARGEST_BLOT, 1.6 * min(sides)):
        return True  # or a bullet
    return is_solid and bool(from_edge.max() <= HOLE_MARGIN) and _is_disc(x, y)


def _is_along_edge(x: Points, y: Points, from_edge: Points) -> bool:
    return bool(max(np.ptp(x), np.ptp(y)) > 2 * CORNER and from_edge.max() <= 3 * EDGE)


def _is_staple(x: Points, y: Points) -> bool:
    """Or the crease of a corner that was turned down."""
    thickness, length = np.sqrt(12 * np.abs(np.linalg.eigvalsh(np.cov(x, y))))
    return bool(length >= SHORTEST_STAPLE and thickness <= THICKEST_STAPLE)


def _is_disc(x: Points, y: Points) -> bool:
    radius = min(np.ptp(x), np.ptp(y)) / 2
    is_round = np.hypot(x - x.mean(), y - y.mean()).max() <= radius + 2
    return bool(is_round and HOLE_RADII[0] <= radius <= HOLE_RADII[1])


def rim_centre(x: Points, y: Points, paper: Box) -> tuple[float, float] | None:
    """If the piece may be the shadow round a punch hole."""
    middle = x.mean(), y.mean()
    if paper.grown(-HOLE_MARGIN).holds(*middle):
        return None
    x, y = x - middle[0], y - middle[1]
    terms = np.column_stack([2 * x, 2 * y, np.ones(len(x))])
    across, down, _ = np.linalg.lstsq(terms, x**2 + y**2, rcond=None)[0]
    distances = np.hypot(x - across, y - down)
    radius = distances.mean()
    if HOLE_RADII[0] <= radius <= HOLE_RADII[1] and distances.std() <= ROUNDNESS:
        return middle[0] + across, middle[1] + down
    return None


def punched(rims: Mapping[int, tuple[float, float]]) -> list[int]:
    """Holes come in a row. One ring alone may be a nought, or an initial."""

    def are_in_a_row(a: tuple[float, float], b: tuple[float, float]) -> bool:
        out_of_line, apart = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
        return apart >= CLOSEST_HOLES and out_of_line <= 0.03 * apart

    return [at for at, rim in rims.items() if any(are_in_a_row(rim, x) for x in rims.values())]
