"""Tells ink from the paper or the shading beneath it, however unevenly the page was lit."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from PIL import Image, ImageChops

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.blobs import InkMask
from stetline.formats.scans.layout.cleaning import GreyPixels
from stetline.formats.scans.marks.components import grown, shrunk

FINEST = 200 / 72  # pixels to the point; more cost time and show no more
# Lengths in points.
CELL = 1.5  # the grain at which the background is known
THICKEST_STROKE = 8.0  # anything thicker is a patch
WIDEST_PATCH = 150.0  # anything wider both ways is a shadow, unless it is dark
# Shares of the light that the background gives back.
FAINT = 0.2  # pencil takes more; grain, and print that shows through the sheet, take less
TINT = 0.1
DARK = 0.68


def _shade(picture: Image.Image) -> Image.Image:
    """A pale colour counts for more than its grey, but leaves the print beneath it to be seen."""
    if picture.mode == "L":
        return picture
    weakest = reduce(ImageChops.darker, picture.split())
    return Image.blend(picture.convert("L"), weakest, 0.35)


class PageInk:
    def __init__(self, picture: Image.Image, scale: float, words: Sequence[Box] = ()) -> None:
        if scale > 1.1 * FINEST:
            width, height = (max(1, round(side * FINEST / scale)) for side in picture.size)
            picture, scale = picture.resize((width, height), Image.Resampling.BOX), FINEST
        self.picture = picture if picture.mode in ("L", "RGB") else picture.convert("RGB")
        self.scale = scale
        self.cell = max(1, round(CELL * scale))  # pixels
        shade = _shade(self.picture)
        cells = np.asarray(shade.reduce(self.cell))
        reach = self.cells(THICKEST_STROKE / 2)
        background = shrunk(grown(cells, reach, reach), reach, reach)
        reach = self.cells(WIDEST_PATCH / 2)
        paper = shrunk(grown(background, reach, reach), reach, reach)
        self.paper = max(float(np.percentile(background[::4, ::4], 90)), 1.0)
        for word in words:
            self._darken_under(word, cells, background)
        self.dark: InkMask = background < (1 - DARK) * self.paper  # by cell
        self.tinted: InkMask = (background < (1 - TINT) * paper) | self.dark
        # Beside the edge of a patch, the darker side is taken, so that the edge is no stroke.
        beneath = shrunk(background, 1, 1).repeat(self.cell, 0).repeat(self.cell, 1)
        self._beneath = beneath[: shade.height, : shade.width]
        self._shade = np.asarray(shade)
        self.faint = self.darker_than(FAINT)

    def _darken_under(self, word: Box, cells: GreyPixels, background: GreyPixels) -> None:
        """White letters on a dark band would pass for the paper, and the band for ink."""
        box = word.grown(THICKEST_STROKE / 2)
        left, top, right, bottom = (max(0, round(edge * self.scale / self.cell)) for edge in box)
        around = slice(top, bottom + 1), slice(left, right + 1)
        is_dark = cells[around] < (1 - DARK) * self.paper
        if 2 * np.count_nonzero(is_dark) > is_dark.size:
            background[around] = np.minimum(background[around], np.median(cells[around]))

    def darker_than(self, share: float, window: tuple[slice, ...] = ()) -> InkMask:
        """On shading, grain is as strong as on paper. Nothing is ink on a dark patch."""
        levels = np.arange(256)
        limits = levels - share * np.maximum(levels, 0.75 * self.paper)
        limits[levels < (1 - DARK) * self.paper] = 0
        beneath = Image.fromarray(self._beneath[window]).point(limits.clip(0).tolist())
        return self._shade[window] < np.asarray(beneath)

    def pixels(self, points: float) -> int:
        return max(1, round(points * self.scale))

    def cells(self, points: float) -> int:
        return max(1, round(points * self.scale / self.cell))
