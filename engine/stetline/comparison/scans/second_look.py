"""Reads a scan again, knowing what it should say. The picture has the last word."""

from collections.abc import Sequence
from dataclasses import replace

from stetline.comparison.pdf.marks.scan_marks import with_pictures_found
from stetline.comparison.scans.disputes import disputes_with
from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.formats.pdf.opening import OpenedPdf
from stetline.formats.pdf.pages import UNREAD, LineRole, PrintedDocument, PrintedLine, PrintedPage
from stetline.formats.pdf.reader import printed_document
from stetline.formats.scans.sheets import ScanSheet
from stetline.formats.scans.weighing import SheetWeigher
from stetline.formats.scans.workers import on_each_sheet


def looked_at_again(old: Document, new: Document, progress: Progress) -> tuple[Document, Document]:
    if isinstance(new, PrintedDocument) and new.sheets:
        new = _against(new, old, progress)
    if isinstance(old, PrintedDocument) and old.sheets:
        old = _against(old, new, progress)
        if isinstance(new, PrintedDocument) and new.sheets:
            new = _with_pages(new, list(map(_unlike_any_other, new.pages)), progress)
    return old, new


def _against(scan: PrintedDocument, other: Document, progress: Progress) -> PrintedDocument:
    scan = with_pictures_found(scan, other, progress)
    pages, disputes = scan.pages, disputes_with(scan, other, progress)

    def settled(sheet: ScanSheet, progress: Progress) -> PrintedPage:
        page, weigher, lines = pages[sheet.number], SheetWeigher(sheet), []
        for line in page.lines:
            progress.check()
            lines += weigher.settled(line, disputes.get(line, []))
        return replace(page, lines=lines)

    found = on_each_sheet(settled, list(scan.sheets.values()), progress, "Looking again at")
    by_number = dict(zip(scan.sheets, found, strict=True))
    return _with_pages(scan, [by_number.get(*each) for each in enumerate(pages)], progress)


def _unlike_any_other(page: PrintedPage) -> PrintedPage:
    """A line that could not be read in either of two scans must not pass for the same."""

    def marked(line: PrintedLine) -> PrintedLine:
        if not (line.is_scanned and line.text == UNREAD):
            return line
        return replace(line, text=2 * UNREAD, spans=(line.spans[0]._replace(end=2),))

    return replace(page, lines=list(map(marked, page.lines)))


def _with_pages(
    scan: PrintedDocument, pages: Sequence[PrintedPage], progress: Progress
) -> PrintedDocument:
    """Running heads and notes are found afresh, since a misread letter may have hidden one."""
    plain = [
        replace(page, lines=[replace(x, role=LineRole.BODY, page_numbers=()) for x in page.lines])
        for page in pages
    ]
    opened = OpenedPdf(plain, scan.password, scan.attachments)
    return replace(printed_document(opened, scan.name, scan.path, progress), notices=scan.notices)
