"""Which of a page's words a reader cannot see.

A file has many ways to hold a word that its page does not show: the background's colour, a
clipping path, a layer that is off, a box on top. So the page is drawn, and its pixels are checked.
"""

import re
from collections.abc import Set
from contextlib import closing
from typing import Any

from stetline.formats.pdf.artwork import Artwork
from stetline.formats.pdf.glyphs import GlyphRun, baseline_of, turned
from stetline.formats.pdf.pages import Box
from stetline.formats.pdf.thumbnails import thumbnail

SCALE = 1.5  # pixels to a point, at which the stems of small print still show
LONGEST_SIDE = 2500  # pixels; a plan or a poster is drawn smaller
FAINTEST = 16  # of 255, between a word and its background
SMALLEST_TYPE = 2.0  # points; smaller type cannot be read
# As shares of the type size.
CORE = (0.1, 0.45)  # above the baseline: every letter and figure is drawn there
NARROWEST = 0.05  # of a letter's width; "i" has 0.22
OVERLAP = 0.3  # most of a letter
MOST_PATCHES = 500  # of a page, the last drawn; each is compared with every word

# Other scripts may be drawn blank only because this computer has no font for them.
_LATIN = re.compile("[0-9A-Za-z]")


def _core_of(piece: GlyphRun) -> Box:
    low, high = (baseline_of(piece) - share * piece.style.size for share in CORE)
    return Box(piece.box.left, high, piece.box.right, low)


def covers(shape: Box, piece: GlyphRun) -> bool:
    """Whether it spans a letter of the piece from side to side."""
    overlap = min(shape.right, piece.box.right) - max(shape.left, piece.box.left)
    return overlap >= min(OVERLAP * piece.style.size, (piece.box.right - piece.box.left) / 2)


def with_concealment(
    page: Any,
    pieces: list[GlyphRun],
    artwork: Artwork,
    angle: int,
    unshown: Set[bytes] = frozenset(),
) -> list[GlyphRun]:
    """The pieces, with `is_concealed` filled in."""
    if not pieces:
        return []
    image = PageImage(page)
    patches = [shape for shape in artwork.shapes if shape.is_opaque][-MOST_PATCHES:]

    def is_concealed(piece: GlyphRun) -> bool:
        if piece.style.drawing in unshown or piece.style.angle != angle:
            return piece.style.drawing in unshown
        core, order = _core_of(piece), artwork.order.get(piece.style.drawing, 0)
        is_patched = any(x.order > order and _crosses(x.box, core, piece) for x in patches)
        return is_patched or _is_too_small(piece) or image.lacks(piece)

    return [x._replace(is_concealed=True) if is_concealed(x) else x for x in pieces]


def count_buried(pieces: list[GlyphRun], artwork: Artwork) -> int:
    """Those under a picture, which is where some scanners put the words that they recognised."""
    pictures = [shape for shape in artwork.shapes if shape.is_solid_picture]

    def is_buried(piece: GlyphRun) -> bool:
        order = artwork.order.get(piece.style.drawing, 0)
        return any(x.order > order and _crosses(x.box, _core_of(piece), piece) for x in pictures)

    return sum(map(is_buried, pieces))


def _crosses(shape: Box, core: Box, piece: GlyphRun) -> bool:
    middle = (core.top + core.bottom) / 2
    return shape.top <= middle <= shape.bottom and covers(shape, piece)


def _is_too_small(piece: GlyphRun) -> bool:
    size, width = piece.style.size, piece.box.right - piece.box.left
    is_squeezed = 0 <= width < NARROWEST * size * len(piece.text) and piece.text.isascii()
    return size < SMALLEST_TYPE or is_squeezed


class PageImage:
    """The page in shades of grey."""

    def __init__(self, page: Any) -> None:
        page.set_rotation(0)  # in memory, so that it is drawn in the file's own coordinates
        self._left, _, _, self._top = page.get_bbox()
        self._scale = min(SCALE, LONGEST_SIDE / max(*page.get_size(), 1))
        self._width = self._height = self._stride = 0
        self.pixels = b""
        if min(page.get_size()) * self._scale >= 1:
            with closing(page.render(self._scale, grayscale=True, draw_annots=False)) as bitmap:
                self._width, self._height, self._stride = bitmap.width, bitmap.height, bitmap.stride
                self.pixels = bytes(bitmap.buffer)

    def thumbnail_of(self, box: Box, angle: int) -> bytes:
        from PIL import Image

        left, top, right, bottom = self._pixels_of(box, angle)
        size = self._width, self._height
        edges = max(left, 0), max(top, 0), min(right, self._width), min(bottom, self._height)
        if edges[0] >= edges[2] or edges[1] >= edges[3]:
            return b""
        image = Image.frombuffer("L", size, self.pixels, "raw", "L", self._stride, 1)
        return thumbnail(image.crop(edges).rotate(-angle, expand=True))

    def _pixels_of(self, box: Box, angle: int) -> tuple[int, int, int, int]:
        # To turn a point twice gives it back in the file's coordinates.
        corners = turned(box.left, box.top, angle), turned(box.right, box.bottom, angle)
        left, right = sorted(round((x - self._left) * self._scale) for x, _ in corners)
        top, bottom = sorted(round((self._top - y) * self._scale) for _, y in corners)
        return left, top, right, bottom

    def lacks(self, piece: GlyphRun) -> bool:
        """Whether the page is of one shade where the piece should be."""
        if not _LATIN.search(piece.text) or piece.style.size * self._scale < SMALLEST_TYPE * SCALE:
            return False
        left, top, right, bottom = self._pixels_of(_core_of(piece), piece.style.angle)
        if not (0 <= left < right <= self._width and 0 <= top < bottom <= self._height):
            return False
        darkest, palest = 255, 0
        for start in range(top * self._stride, bottom * self._stride, self._stride):
            row = self.pixels[start + left : start + right]
            darkest, palest = min(darkest, *row), max(palest, *row)
            if palest - darkest >= FAINTEST:
                return False
        return True
