"""Writes, strikes and stamps on a picture of a page, as a hand would. Lengths are in points."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

# The places that a pen passes through, in a box one unit high.
FIGURES = {
    "0": [[(0.3, 0), (0, 0.4), (0.1, 0.95), (0.45, 0.8), (0.5, 0.2), (0.25, 0.02)]],
    "1": [[(0.35, 0), (0.3, 0.5), (0.22, 1)]],
    "2": [[(0.05, 0.2), (0.35, 0), (0.5, 0.3), (0, 1), (0.1, 0.95), (0.6, 0.95)]],
    "4": [[(0.3, 0), (0, 0.65), (0.1, 0.68), (0.6, 0.6)], [(0.45, 0.2), (0.42, 0.6), (0.38, 1)]],
    "5": [[(0.55, 0), (0.15, 0.03), (0.08, 0.45), (0.5, 0.55), (0.42, 0.95), (0, 0.9)]],
    "6": [[(0.45, 0), (0.05, 0.5), (0.15, 1), (0.5, 0.8), (0.35, 0.55), (0.05, 0.7)]],
    "7": [[(0, 0.05), (0.5, 0), (0.55, 0.05), (0.2, 1)]],
}


class Pen:
    def __init__(self, page, scale, seed=0, ink="#202030", width=0.9):
        self.page, self._scale, self._ink, self._width = page, scale, ink, width
        self._random = np.random.default_rng(seed)

    def curve(self, places):
        points = np.array(places, float)
        for _ in range(3):  # cutting each corner makes the line smooth
            inner = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], 1) / 4
            points = np.vstack([points[:1], inner.reshape(-1, 2), points[-1:]])
        line = (points * self._scale).ravel().tolist()
        width = max(1, round(self._width * self._scale))
        ImageDraw.Draw(self.page).line(line, self._ink, width, "curve")

    def stroke(self, start, end, wobble=0.5):
        count = 3 + int(np.hypot(*np.subtract(end, start)) / 25)
        self.curve(np.linspace(start, end, count) + self._random.normal(0, wobble, (count, 2)))

    def figures(self, text, left, top, height=10):
        for at, figure in enumerate(text):
            for places in FIGURES[figure]:
                shaky = places + self._random.normal(0, 0.02, (len(places), 2))
                self.curve(shaky * height + (left + 0.7 * height * at, top))

    def signature(self, left, top, width=110, height=26):
        count = int(width / 4)
        x = np.linspace(0, width, count) + self._random.normal(0, height / 5, count)
        y = self._random.uniform(0, height, count)
        self.curve(np.column_stack([left + x, top + y]))

    def stamp(self, text, left, top, angle=12):
        font = ImageFont.load_default(18 * self._scale)
        rim = round(6 * self._scale)
        width, height = round(font.getlength(text)) + 2 * rim, round(30 * self._scale)
        face = Image.new(self.page.mode, (width, height), "white")
        ImageDraw.Draw(face).rectangle((0, 0, width - 1, height - 1), None, self._ink, rim // 4)
        ImageDraw.Draw(face).text((width / 2, height / 2), text, self._ink, font, "mm")
        self._soak(face.rotate(angle, Image.Resampling.BICUBIC, True, fillcolor="white"), left, top)

    def patch(self, left, top, right, bottom):
        size = round((right - left) * self._scale), round((bottom - top) * self._scale)
        self._soak(Image.new(self.page.mode, size, self._ink), left, top)

    def _soak(self, picture, left, top):
        x, y = round(left * self._scale), round(top * self._scale)
        under = self.page.crop((x, y, x + picture.width, y + picture.height))
        self.page.paste(ImageChops.multiply(under, picture), (x, y))
