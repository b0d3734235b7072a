"""Saves a PDF in the layout that was asked for, or says why it has another."""

import os
from typing import NamedTuple

from stetline.api.exporting import own_pages, save_static
from stetline.api.saving import GUARDED, Release
from stetline.comparison.result import Diff
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import counted
from stetline_app.printing.closing_page import closing_content
from stetline_app.printing.layout_names import PdfLayout
from stetline_app.printing.redline_pages import redline_content
from stetline_app.printing.redline_pdf import check_fonts, painted_pdf, save_pdf, title_of

SET_AFRESH = "It is set afresh, without the document’s own fonts and pages, because {}."


class SavedPdf(NamedTuple):
    holds: str  # a sentence
    notices: list[str]  # what to know before it is sent


def save_in_layout(
    diff: Diff,
    path: str | os.PathLike[str],
    layout: PdfLayout | None,
    *,
    full: bool = False,
    context: int = 0,
    release: Release = GUARDED,
    progress: Progress = UNWATCHED,
) -> SavedPdf:
    """With no layout, all of a document has its own pages, and its changed sentences are text."""
    layout = layout or ("pages" if full else "text")
    if layout in ("pages", "changed-pages"):
        return _save_pages(diff, path, layout == "changed-pages", context, release, progress)
    notices = save_pdf(
        diff,
        path,
        changes_only=not full,
        context=context,
        side_by_side=layout == "side-by-side",
        release=release,
        progress=progress,
    )
    return SavedPdf(_holds(full), notices)


def _holds(is_whole: bool) -> str:
    return f"It holds {'the whole text' if is_whole else 'only the sentences that it shows'}."


def _save_pages(
    diff: Diff,
    path: str | os.PathLike[str],
    changed_only: bool,
    context: int,
    release: Release,
    progress: Progress,
) -> SavedPdf:
    holds, reasons, last = _holds(not changed_only), [], progress.part(0.9, 1)

    def draw(shown: Diff) -> bytes:
        nonlocal holds
        pages = own_pages(diff, release, progress.part(0, 0.9), changed_only=changed_only)
        if isinstance(pages, str):
            reasons.append(SET_AFRESH.format(pages))
            return painted_pdf(shown, redline_content(shown, changed_only, context), last)
        which = f"{len(pages.kept):,} of {counted(pages.total, 'page')}"
        holds = (
            f"It holds {which if changed_only else 'the whole text'}, in the document’s own look."
        )
        closing = painted_pdf(shown, closing_content(shown, pages), last)
        return pages.followed_by(closing, title_of(shown))

    check_fonts(path)
    notices = save_static(diff, path, release, draw, shows_comments=True)
    return SavedPdf(holds, [*reasons, *notices])
