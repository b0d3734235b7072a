"""Writes the Word redline, has LibreOffice set it in pages, and checks them."""

from typing import NamedTuple

from pypdf import PdfWriter
from pypdf.errors import PyPdfError

from stetline.comparison.result import Diff
from stetline.document.progress import Progress
from stetline.export.hidden_text.hidden_words import hidden_words
from stetline.export.rendered.checking import checked
from stetline.export.rendered.pdf_pages import bound, printed_letters, with_bars
from stetline.export.rendered.pieces import ReadRedline
from stetline.export.rendered.print_copy import print_copy
from stetline.formats import libreoffice
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.formats.libreoffice import NotRendered
from stetline.redline.making import make_redline
from stetline.redline.options import RedlineOptions


class RenderedPages(NamedTuple):
    pdf: PdfWriter
    total: int  # of the whole redline
    kept: list[int]  # the pages that it holds, from 1
    unshown: list[int]  # the changes that they cannot show, or not in full

    def followed_by(self, closing_pages: bytes, title: str) -> bytes:
        return bound(self.pdf, closing_pages, title)


def rendered_pages(
    diff: Diff, progress: Progress, *, changed_only: bool = False, keep_hidden_text: bool = False
) -> RenderedPages:
    """They hold no hidden text and no comments. Raises `NotRendered` with the reason."""
    for document in (diff.old.document, diff.new.document):
        if document.is_plain_text:
            raise NotRendered(f"{document.name} is not a Word file")
    if keep_hidden_text and hidden_words(diff).are_left_out:
        raise NotRendered("hidden text is included, which those pages would not show")
    libreoffice.renderer()
    signed = {change.id: Attribution(str(at), "") for at, change in enumerate(diff.changes)}
    options = RedlineOptions(remove_comments=True)
    redline = make_redline(diff, options, progress.part(0, 0.25), signed)
    if not redline.sound:
        raise NotRendered("the Word redline failed its self-check")
    copy = print_copy(ReadRedline(redline.data, progress.part(0.25, 0.35)), diff)
    progress.reach(0.4)
    pdf = libreoffice.rendered(copy.data, progress)
    letters, total = printed_letters(pdf, progress.part(0.8, 0.95))
    found = checked(copy.texts, letters, progress)
    changed = found.wordless | {letter.page for letter in found.changed}
    kept = [page for page in range(total) if page in changed or not changed_only]
    try:
        writer = with_bars(pdf, kept, found.changed)
    except PyPdfError:
        raise NotRendered("LibreOffice made a damaged file") from None
    progress.reach(1)
    unshown = sorted(copy.unshown | found.unshown)
    return RenderedPages(writer, total, [page + 1 for page in kept], unshown)
