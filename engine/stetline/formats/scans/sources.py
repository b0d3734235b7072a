"""Draws the pages of a PDF, or of a TIFF, JPEG or PNG file, from its bytes."""

import io
import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from threading import Lock

from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, TiffImagePlugin
from pypdfium2 import PdfDocument

from stetline.formats import limits, refusals
from stetline.formats.pdf.opening import PDFIUM
from stetline.formats.refusals import Refusal
from stetline.formats.scans.sheets import POINTS, ScanSheet, SheetSource

READING_SCALE = 200 / POINTS  # the networks take no more from ordinary print
MOST_PIXELS = 9_000_000  # that a page is read at: A3 at that scale
PIXEL_BYTES = 4
# Inches. A photograph or a screenshot does not say how large its page was.
SHORTER_SIDE, LONGER_SIDE, LOWEST_DPI = 8.4, 14.0, 96
LIKELY_INCHES = 1.0, 25.0
KINDS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"\x89P": PngImagePlugin.PngImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    b"II": TiffImagePlugin.TiffImageFile,
    b"MM": TiffImagePlugin.TiffImageFile,
}
DECODING = Lock()  # a whole picture may take hundreds of megabytes, so only one is held at a time


def _scale_for(width: float, height: float) -> float:
    return min(
        READING_SCALE, math.sqrt(MOST_PIXELS / max(width * height, 1)), 6000 / max(width, height, 1)
    )


def _sheet(source: SheetSource, number: int, size: tuple[float, float], stored: int) -> ScanSheet:
    scale = _scale_for(*size)
    pixels = round(size[0] * size[1] * scale**2)
    return ScanSheet(source, number, scale, pixels=pixels, bytes_to_draw=stored)


class PdfSheets:
    def __init__(self, data: bytes, password: str) -> None:
        self._data, self._password = data, password or None

    def sheet(self, number: int, stored_pixels: int = 0) -> ScanSheet:
        with PDFIUM, closing(PdfDocument(self._data, self._password)) as file:
            size = file.get_page_size(number)
        return _sheet(self, number, size, len(self._data) + PIXEL_BYTES * stored_pixels)

    def draw(self, number: int, scale: float, in_colour: bool) -> Image.Image:
        """The file is opened afresh, since PDFium keeps every picture of one that is open."""
        with PDFIUM, closing(PdfDocument(self._data, self._password)) as file:
            file.init_forms()
            with closing(file[number].render(scale=scale, grayscale=not in_colour)) as bitmap:
                drawn: Image.Image = bitmap.to_pil().convert("RGB" if in_colour else "L")
                return drawn


class PictureSheets:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._sizes: list[tuple[float, float]] = []  # points
        self._most_pixels = 0
        with self._opened() as file:
            while True:
                limits.PAGE_PIXELS.check(file.width * file.height)
                self._most_pixels = max(self._most_pixels, file.width * file.height)
                self._sizes.append(_paper_of(file))
                limits.SCANNED_PAGES.check(len(self._sizes))
                if not isinstance(file, TiffImagePlugin.TiffImageFile):
                    break
                try:
                    file.seek(len(self._sizes))
                except EOFError:
                    break

    def sheets(self) -> list[ScanSheet]:
        stored = len(self._data) + PIXEL_BYTES * self._most_pixels
        return [_sheet(self, at, size, stored) for at, size in enumerate(self._sizes)]

    def draw(self, number: int, scale: float, in_colour: bool) -> Image.Image:
        width, height = (max(1, round(side * scale)) for side in self._sizes[number])
        with DECODING, self._opened() as file:
            file.seek(number)
            file.draft(None, (width, height))
            stored = file.size
            ImageOps.exif_transpose(file, in_place=True)
            size = (width, height) if file.size == stored else (height, width)
            sized = _plain(file).resize(size, Image.Resampling.BICUBIC, reducing_gap=2.0)
        if sized.has_transparency_data:
            sized = Image.alpha_composite(Image.new("RGBA", size, "white"), sized.convert("RGBA"))
        return sized.convert("RGB" if in_colour else "L")

    @contextmanager
    def _opened(self) -> Iterator[Image.Image]:
        try:
            with KINDS[self._data[:2]](io.BytesIO(self._data)) as file:
                yield file
        except Refusal:
            raise
        except Exception:  # Pillow raises many kinds on a damaged file
            raise Refusal(refusals.DAMAGED_PICTURE) from None


def _paper_of(file: Image.Image) -> tuple[float, float]:
    """A fax has fewer dots to the inch down the page than across it."""
    across, down = (float(dpi) for dpi in file.info.get("dpi", (0, 0)))
    least, most = LIKELY_INCHES
    is_told = across > LOWEST_DPI + 1 and down >= across / 3
    if not (is_told and least <= max(file.width / across, file.height / down) <= most):
        across = down = max(min(file.size) / SHORTER_SIDE, max(file.size) / LONGER_SIDE, LOWEST_DPI)
    return POINTS * file.width / across, POINTS * file.height / down


def _plain(file: Image.Image) -> Image.Image:
    """In a mode that Pillow can resize smoothly."""
    if file.mode.startswith("I"):  # sixteen bits, which a plain conversion would clip
        return file.convert("I").point(lambda shade: shade / 257).convert("L")
    if file.has_transparency_data:
        return file if file.mode in ("LA", "RGBA") else file.convert("RGBA")
    if file.mode in ("L", "RGB", "CMYK"):
        return file
    return file.convert("L" if file.mode in ("1", "F") else "RGB")
