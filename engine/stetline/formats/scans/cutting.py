"""Cuts some words out of a page, in the form in which a network is shown them."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from stetline.formats.scans.blobs import Pixels
from stetline.formats.scans.layout.cleaning import GreyPixels

# Lengths as shares of the type size.
ABOVE, BELOW = 1.0, 0.35  # the baseline
HIGHEST, LOWEST = 0.92, 0.3  # beyond these, ink belongs to another line
MARGIN = 0.05  # in a wider one, the networks see signs that are not there
WIDEST_SPACE = 0.5  # a wider gap is closed up to this

InkStretch = tuple[float, float]  # from left to right


def cut_out(
    grey: GreyPixels,
    stretches: Sequence[InkStretch],
    baselines: tuple[float, float],
    size: float,
    reach: tuple[float, float] = (ABOVE, BELOW),
) -> tuple[GreyPixels, Pixels]:
    """The stretches side by side and level, and the page's column for each column of that."""
    left, right = stretches[0][0], max(end for _, end in stretches)
    top, bottom = (round(min(baselines) - reach[0] * size), round(max(baselines) + reach[1] * size))
    first, last = math.floor(left) - 2, math.ceil(right) + 2
    piece = np.full((bottom - top, last - first), 255, np.uint8)
    inside = grey[max(top, 0) : max(bottom, 0), max(first, 0) : last]
    piece[max(-top, 0) :, max(-first, 0) :][: len(inside), : inside.shape[1]] = inside
    if abs(fall := baselines[1] - baselines[0]) >= 1.5:
        shear = (1, 0, 0, fall / (last - first), 1, max(-fall, 0))
        sides = last - first, round(sum(reach) * size)
        way = Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC
        piece = np.asarray(Image.fromarray(piece).transform(sides, *way, fillcolor=255))
    is_shown = np.zeros(last - first, np.bool_)
    for start, end in stretches:
        is_shown[math.floor(start) - 2 - first : math.ceil(end) + 2 - first] = True
    places = np.arange(last - first)
    since = places - np.maximum.accumulate(np.where(is_shown, places, 0))
    kept, margin = np.flatnonzero(since <= WIDEST_SPACE * size), round(MARGIN * size)
    line = np.where(is_shown, piece, np.uint8(255))[:, kept]
    line[: max(0, round((reach[0] - HIGHEST) * size))] = 255
    line[round((reach[0] + LOWEST) * size) + 1 :] = 255
    line = np.pad(line, ((0, 0), (margin, margin)), constant_values=255)
    return line, np.pad(
        kept + first, margin, "linear_ramp", end_values=(first - margin, last + margin)
    )
