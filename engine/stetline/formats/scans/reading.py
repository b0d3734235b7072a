"""The scanned pages of a PDF, and the pages of a picture file."""

import io
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageStat

from stetline.document.progress import Progress
from stetline.formats.pdf.pages import PrintedPage
from stetline.formats.scans.page_reading import read_sheet
from stetline.formats.scans.sources import PdfSheets, PictureSheets
from stetline.formats.scans.workers import on_each_sheet

DIMMEST_PAPER = 205  # of 255, on a page with hardly any words
FEWEST_LINES = 4
MOST_DRAWN = 0.4  # of a page of print, that marks may cover


def pages_of_picture(data: bytes, progress: Progress) -> list[PrintedPage]:
    return on_each_sheet(read_sheet, PictureSheets(data).sheets(), progress, "Reading")


def with_scans_read(
    pages: Sequence[PrintedPage], scanned: list[int], source: PdfSheets, progress: Progress
) -> list[PrintedPage]:
    """Each is read as it is shown, whatever text the file has laid under or over it."""
    result = list(pages)
    sheets = [source.sheet(number, pages[number].picture_pixels) for number in scanned]
    read = on_each_sheet(read_sheet, sheets, progress, "Reading")
    for number, page in zip(scanned, read, strict=True):
        result[number] = _chosen(page, pages[number])
    return result


def _chosen(read: PrintedPage, drawn: PrintedPage) -> PrintedPage:
    """A photograph or a plan stays one picture, which is compared pixel by pixel."""
    with Image.open(io.BytesIO(read.miniature)) as small:
        paper, shade = read.height**2 * small.width / small.height, ImageStat.Stat(small).mean[0]
    is_dim = shade < DIMMEST_PAPER and len(read.lines) < FEWEST_LINES
    if not is_dim and sum(mark.box.area for mark in read.marks) < MOST_DRAWN * paper:
        read.marks += (mark for mark in drawn.marks if mark.is_annotation)
        return read
    if not read.lines:
        return replace(drawn, lines=[] if drawn.is_recognised else drawn.lines)
    return replace(read, marks=drawn.marks, miniature=b"")
