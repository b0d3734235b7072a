"""Opening a PDF with PDFium, and taking its pages. PDFium runs no scripts and fetches nothing."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from threading import Lock
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, PdfiumError, raw

from stetline.document.progress import Progress
from stetline.formats import limits, refusals
from stetline.formats.pdf.annotations import file_digest
from stetline.formats.pdf.layers import LAYERED_FORM
from stetline.formats.pdf.page_reading import read_page
from stetline.formats.pdf.pages import PrintedPage
from stetline.formats.refusals import Locked, Refusal

PDFIUM = Lock()  # it is not safe in two threads at once, even on different files
TAIL = 4096  # bytes in which the end-of-file mark is looked for
PLACEHOLDER = re.compile(r"Please wait\W+If this message is not eventually replaced")
# PDFium advises on how it was built whenever it meets an XFA form.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())


class OpenedPdf(NamedTuple):
    pages: list[PrintedPage]
    password: str
    attachments: tuple[tuple[str, str], ...]


def open_pages(data: bytes, passwords: Sequence[str], progress: Progress) -> OpenedPdf:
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
                file.init_forms()  # which draws the values that were typed into fields
                for number in range(count):
                    progress.reach(number / count)
                    pages.append(read_page(file, number, has_layered_forms))
                    words += sum(line.text.count(" ") + 1 for line in pages[-1].lines)
                    limits.WORDS.check(words)
                if pages and PLACEHOLDER.match(" ".join(line.text for line in pages[0].lines)):
                    raise Refusal(refusals.DYNAMIC_FORM)
                return OpenedPdf(pages, password, tuple(_attachments(file)))
    except PdfiumError:
        raise Refusal(refusals.DAMAGED_PDF) from None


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
