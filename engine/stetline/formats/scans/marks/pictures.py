"""Looks for a known picture, such as a logo, on the small copy of a scanned page."""

import io
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.blobs import InkMask
from stetline.formats.scans.marks.components import grown
from stetline.formats.scans.marks.names import MINIATURE_SCALE

ZOOMS = (1.0, 0.97, 0.94, 1.03, 0.91, 1.06)  # printing may fit the page to the paper
SURE, LIKELY = 0.9, 0.62  # correlations; black and white loses a logo's pale parts
EXTRA_INK = 0.17  # of the light: this much darker than the picture is something else
BLUR = ImageFilter.GaussianBlur(0.6)

Shades = NDArray[np.float64]  # 0 for paper, 1 for black


class Sighting(NamedTuple):
    box: Box
    extra: InkMask  # over the whole page: the ink that the picture does not account for

    def accounts_for(self, box: Box) -> bool:
        left, top, right, bottom = (max(0, round(edge * MINIATURE_SCALE)) for edge in box)
        return not self.extra[top : bottom + 1, left : right + 1].any()


class PictureSearch:
    def __init__(self, miniature: bytes) -> None:
        light = np.asarray(Image.open(io.BytesIO(miniature), formats=["JPEG"]).filter(BLUR), float)
        self._page: Shades = (1 - light / max(np.percentile(light, 90), 1)).clip(0)
        self._spectrum = np.fft.rfft2(self._page)
        self._sums = [
            np.pad(self._page**power, ((1, 0), (1, 0))).cumsum(0).cumsum(1) for power in (1, 2)
        ]

    def find(self, thumbnail: bytes, width: float, height: float) -> Sighting | None:
        """Its size is in points."""
        picture = Image.frombytes("L", (isqrt(len(thumbnail)),) * 2, thumbnail)
        best, found = LIKELY, None
        for zoom in ZOOMS:
            across, down = (round(side * zoom * MINIATURE_SCALE) for side in (width, height))
            if 3 < down <= self._page.shape[0] and 3 < across <= self._page.shape[1]:
                small = picture.resize((across, down), Image.Resampling.BILINEAR).filter(BLUR)
                shades = 1 - np.asarray(small, float) / 255
                score, top, left = self._best_place(shades)
                if score > best:
                    best, found = score, (shades, top, left)
                if best >= SURE:
                    break
        return self._sighting(*found) if found else None

    def _best_place(self, picture: Shades) -> tuple[float, int, int]:
        down, across = picture.shape
        centred, shape = picture - picture.mean(), self._page.shape
        products = np.fft.irfft2(self._spectrum * np.fft.rfft2(centred, shape).conj(), shape)
        total, squares = (
            x[down:, across:] - x[:-down, across:] - x[down:, :-across] + x[:-down, :-across]
            for x in self._sums
        )
        # Blank paper has no pattern, however well its grain may fit.
        spread = np.maximum(squares - total**2 / picture.size, 0.0004 * picture.size)
        scores = products[: len(total), : total.shape[1]] / np.sqrt(spread)
        top, left = np.unravel_index(scores.argmax(), scores.shape)
        return float(scores[top, left] / max(np.linalg.norm(centred), 1e-6)), int(top), int(left)

    def _sighting(self, picture: Shades, top: int, left: int) -> Sighting:
        down, across = picture.shape
        window = slice(top, top + down), slice(left, left + across)
        # Black and white makes a mid tone black.
        strength = max(
            1, np.percentile(self._page[window], 98) / max(np.percentile(picture, 98), 0.1)
        )
        expected = np.zeros_like(self._page)
        expected[window] = picture * strength
        edges = left, top, left + across, top + down
        box = Box(*(edge / MINIATURE_SCALE for edge in edges))
        return Sighting(box, self._page > grown(expected, 1, 1) + EXTRA_INK)
