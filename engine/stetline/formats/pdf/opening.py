"""Opening a PDF with PDFium, and taking its pages. PDFium runs no scripts and fetches nothing."""

import logging
import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from threading import Lock
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, PdfiumError, raw

from stetline.document.progress import Progress
from stetline.formats import limits, refusals
from stetline.formats.pdf.annotations import file_digest
from stetline.formats.pdf.layers import LAYERED_FORM
from stetline.formats.pdf.page_reading import read_page, scanned_pixels
from stetline.formats.pdf.pages import PrintedPage
from stetline.formats.refusals import Locked, Refusal

PDFIUM = Lock()  # it is not safe in two threads at once, even on different files
TAIL = 4096  # bytes in which the end-of-file mark is looked for
HELD_AT_ONCE = 20_000_000  # bytes of the file
SCAN_WORK = 15  # a scanned page takes as long as this many others
PLACEHOLDER = re.compile(r"Please wait\W+If this message is not eventually replaced")
# PDFium advises on how it was built whenever it meets an XFA form.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())


class OpenedPdf(NamedTuple):
    pages: list[PrintedPage]
    password: str
    attachments: tuple[tuple[str, str], ...]


def open_pages(
    data: bytes, passwords: Sequence[str], progress: Progress
) -> tuple[OpenedPdf, float]:
    """With the share of the work that this was. The rest is to read the scanned pages."""
    # PDFium would make what it could of half a file, and say nothing.
    if b"%%EOF" not in data.rstrip(b"\0 \t\r\n")[-TAIL:]:
        raise Refusal(refusals.DAMAGED_PDF)
    try:
        with PDFIUM:
            file, password = _unlocked(data, passwords)
            with closing(file):
                count, words, pages = len(file), 0, []
                limits.PAGES.check(count)
                if file.get_formtype() == raw.FORMTYPE_XFA_FULL:
                    raise Refusal(refusals.DYNAMIC_FORM)
                has_layered_forms = LAYERED_FORM.search(data) is not None
                with closing(_each_page(data, password, count)) as every:
                    share = count / (count + SCAN_WORK * _count_scans(every, progress) or 1)
                with closing(_each_page(data, password, count)) as every:
                    for own, number in every:
                        progress.reach(share * number / count)
                        pages.append(read_page(own, number, has_layered_forms))
                        words += sum(line.text.count(" ") + 1 for line in pages[-1].lines)
                        limits.WORDS.check(words)
                if pages and PLACEHOLDER.match(" ".join(line.text for line in pages[0].lines)):
                    raise Refusal(refusals.DYNAMIC_FORM)
                return OpenedPdf(pages, password, tuple(_attachments(file))), share
    except PdfiumError:
        raise Refusal(refusals.DAMAGED_PDF) from None


def _each_page(data: bytes, password: str, count: int) -> Generator[tuple[Any, int], None, None]:
    """PDFium keeps every picture that it has met, so a large file is opened afresh now and then."""
    step = max(1, count * HELD_AT_ONCE // len(data))
    for start in range(0, count, step):
        with closing(PdfDocument(data, password=password or None)) as file:
            file.init_forms()  # which draws the values that were typed into fields
            yield from ((file, number) for number in range(start, min(start + step, count)))


def _count_scans(pages: Iterator[tuple[Any, int]], progress: Progress) -> int:
    """Roughly, before any picture is decoded, so that too many or too large are refused at once."""
    count = 0
    for file, number in pages:
        progress.check()
        with closing(file[number]) as page:
            pixels = scanned_pixels(page)
        limits.PAGE_PIXELS.check(pixels)
        limits.SCANNED_PAGES.check(count := count + bool(pixels))
    return count


def _unlocked(data: bytes, passwords: Sequence[str]) -> tuple[Any, str]:
    for password in (None, *passwords):
        try:
            return PdfDocument(data, password=password), password or ""
        except UnicodeError:
            continue
        except PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise Refusal(refusals.ENCRYPTED) from None
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise
    raise Locked(tried=bool(passwords))


def _attachments(file: Any) -> Iterator[tuple[str, str]]:
    for each in map(file.get_attachment, range(file.count_attachments())):
        yield each.get_name(), file_digest(each.raw)
