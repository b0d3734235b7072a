"""Opening a PDF with PDFium, and taking its pages. PDFium runs no scripts and fetches nothing."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from threading import Lock
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, PdfiumError, raw

from stetline.document.progress import Progress
from stetline.formats import limits, refusals
from stetline.formats.pdf.artwork import artwork_of
from stetline.formats.pdf.glyphs import main_angle, pieces_of, turned_box
from stetline.formats.pdf.lines import Backdrop, lines_of
from stetline.formats.pdf.pages import Box, Page
from stetline.formats.pdf.sight import looked_at
from stetline.formats.refusals import Locked, Refusal

PDFIUM = Lock()  # it is not safe in two threads at once, even on different files
TAIL = 4096  # bytes in which the end-of-file mark is looked for
OUTLINED_SHAPES = 20  # on a page with no text; a blank page with a border has fewer
FILLED = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)


class Opened(NamedTuple):
    pages: list[Page]
    password: str
    attachments: int


def open_pages(data: bytes, passwords: Sequence[str], progress: Progress) -> Opened:
    # PDFium would make what it could of half a file, and say nothing.
    if b"%%EOF" not in data.rstrip(b"\0 \t\r\n")[-TAIL:]:
        raise Refusal(refusals.DAMAGED_PDF)
    try:
        with PDFIUM:
            file, password = _unlocked(data, passwords)
            with closing(file):
                count, words, pages = len(file), 0, []
                limits.PAGES.check(count)
                file.init_forms()  # which draws the values that were typed into fields
                for number in range(count):
                    progress.reach(number / count)
                    pages.append(_page(file, number))
                    words += sum(line.text.count(" ") + 1 for line in pages[-1].lines)
                    limits.WORDS.check(words)
                return Opened(pages, password, file.count_attachments())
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


class _Annotation(NamedTuple):
    kind: int
    edges: tuple[float, float, float, float]


def _page(file: Any, number: int) -> Page:
    with closing(file[number]) as page:
        annotations = [each for each in _annotations(page) if each.kind != raw.FPDF_ANNOT_LINK]
        if not annotations:
            return _contents(page, number, [])
        # Filled fields and typed notes become part of the page, in memory, when it is next loaded.
        raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY)
    with closing(file[number]) as page:
        return _contents(page, number, annotations)


def _annotations(page: Any) -> Iterator[_Annotation]:
    for at in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation, box = raw.FPDFPage_GetAnnot(page.raw, at), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, box)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        yield _Annotation(kind, (box.left, box.bottom, box.right, box.top))


def _contents(page: Any, number: int, annotations: list[_Annotation]) -> Page:
    with closing(page.get_textpage()) as text_page:
        limits.PAGE_LETTERS.check(text_page.count_chars())
        pieces = list(pieces_of(text_page))
    angle = main_angle(pieces)
    left, bottom, right, top = page.get_bbox()
    paper = turned_box(left, bottom, right, top, angle)
    artwork = artwork_of(page, angle)
    rules, shading, pictures = artwork.rules, artwork.shading, artwork.pictures
    fields = [turned_box(*each.edges, angle) for each in annotations if each.kind in FILLED]
    unseen = sum(piece.style.is_unseen for piece in pieces)
    is_recognised = bool(pictures) and unseen > len(pieces) / 2
    if not is_recognised:
        pieces = looked_at(page, pieces, artwork, angle)
    backdrop = Backdrop(paper, angle, rules, shading, pictures, fields)
    return Page(
        lines_of(pieces, backdrop, number),
        paper.bottom - paper.top,
        [_on_paper(rule, paper) for rule in rules],
        pictured=sum(picture.area for picture in pictures) / max(paper.area, 1),
        is_outlined=not pieces and len(shading) >= OUTLINED_SHAPES,
        is_recognised=is_recognised,
        is_overdrawn=any(piece.is_overdrawn for piece in pieces),
        annotations=sum(_is_mark(each, page) for each in annotations),
    )


def _is_mark(annotation: _Annotation, page: Any) -> bool:
    """A field's value is read as text, unless the file does not declare the form that it is of."""
    if annotation.kind == raw.FPDF_ANNOT_WIDGET:
        return not page.formenv
    return bool(annotation.kind != raw.FPDF_ANNOT_POPUP)


def _on_paper(box: Box, paper: Box) -> Box:
    x, y = paper.left, paper.top
    return Box(box.left - x, box.top - y, box.right - x, box.bottom - y)
