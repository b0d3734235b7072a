"""Draws scanned pages, and cuts from them the piece round each change. Nothing here touches Qt."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL.Image import Image, Resampling

from stetline.comparison.result import Diff, ScanPlace
from stetline.document.progress import Progress
from stetline.formats.pdf.pages import Box, PrintedDocument
from stetline.formats.scans.sheets import ScanSheet

SHARPEST = 200 / 72  # pixels to the point
# Lengths in points.
LEAST_WIDTH = 190.0  # half a line, which is still legible in the pane
ROOM = 15.0  # round a change: the lines above and below it
TALLEST = 0.75  # of a piece's width


class PagePicture(NamedTuple):
    """A part of a page, in red, green and blue bytes."""

    part: Box
    width: int
    height: int
    pixels: bytes


def sheets_of(diff: Diff, version: str) -> Mapping[int, ScanSheet]:
    document = (diff.new if version == "new" else diff.old).document
    return document.sheets if isinstance(document, PrintedDocument) else {}


def piece_size(place: ScanPlace) -> tuple[float, float]:
    """In points."""
    box = Box(*place.box).grown(ROOM)
    return max(box.width, LEAST_WIDTH, box.height / TALLEST), box.height


def whole_page(sheet: ScanSheet, _: Progress) -> PagePicture:
    page, scale = _drawn(sheet)
    return PagePicture(
        Box(0, 0, page.width / scale, page.height / scale), *page.size, page.tobytes()
    )


def pieces(
    sheet: ScanSheet, places: Sequence[ScanPlace], width: int, progress: Progress
) -> dict[ScanPlace, PagePicture]:
    """Each is `width` pixels wide."""
    page, scale = _drawn(sheet)
    found = {}
    for place in places:
        progress.check()
        box, (across, down) = Box(*place.box), piece_size(place)
        left = max(0, min((box.left + box.right - across) / 2, page.width / scale - across))
        part = Box(left, box.top - ROOM, left + across, box.top - ROOM + down)
        edges = part.left * scale, part.top * scale, part.right * scale, part.bottom * scale
        size = width, max(1, round(width * down / across))
        piece = page.crop(edges).resize(size, Resampling.LANCZOS)
        found[place] = PagePicture(part, *size, piece.tobytes())
    return found


def _drawn(sheet: ScanSheet) -> tuple[Image, float]:
    scale = min(sheet.scale, SHARPEST)
    return sheet.picture(scale, in_colour=True).convert("RGB"), scale
