"""Saving a comparison in each of its forms. Each loads only its own code."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.reading import StrPath
from stetline.api.saving import (
    GUARDED,
    WEB_SUFFIXES,
    Protection,
    Release,
    protection_of,
    save_export,
)
from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.redline.options import RedlineOptions
from stetline.storage.atomic import check_destination

if TYPE_CHECKING:
    from stetline.export.rendered.making import RenderedPages
    from stetline.negotiation.answers import Answer
    from stetline.redline.making import Redline
    from stetline.review.result import Review

    CheckedFile = Redline  # what saving a redline or a reply returns


def check_output(diff: Diff, path: StrPath, *, unprotected: bool = False) -> Protection:
    """How the file is to be protected. It is refused if it cannot be, or cannot be written."""
    old, new = diff.old.document, diff.new.document
    check_destination(Path(path), [old.path, new.path])
    protection = protection_of(old, new, unprotected=unprotected)
    protection.check(Path(path))
    return protection


def save_redline(
    diff: Diff,
    path: StrPath,
    options: RedlineOptions,
    progress: Progress = UNWATCHED,
    *,
    unprotected: bool = False,
) -> Redline:
    """Nothing is saved unless it is sound."""
    from stetline.redline.making import make_redline

    def make() -> Redline:
        if not options.keep_authors:
            return make_redline(diff, options, progress)
        from stetline.negotiation.reply.authors import redline_by_their_authors

        return redline_by_their_authors(diff, options, progress)

    return save_checked(diff, path, make, unprotected=unprotected)


def save_checked(
    diff: Diff, path: StrPath, make: Callable[[], Redline], *, unprotected: bool
) -> Redline:
    if Path(path).suffix.lower() != ".docx":
        raise FileError(path, "A Word redline needs a name that ends in .docx.")
    protection = check_output(diff, path, unprotected=unprotected)
    redline = make()
    if redline.sound:
        save_export(Path(path), redline.data, protection)
    return redline._replace(notices=(*redline.notices, *protection.notices))


def save_static(
    diff: Diff,
    path: StrPath,
    release: Release,
    draw: Callable[[Diff], bytes],
    *,
    shows_comments: bool = False,
) -> list[str]:
    """Save what `draw` makes of all that may go out. Returns what to know before it is sent."""
    from stetline.export.comparison_comments import comment_notices
    from stetline.export.hidden_text.withholding import hidden_text_notices, without_hidden_words

    keep, unprotected = release
    protection = check_output(diff, path, unprotected=unprotected)
    shown = diff if keep else without_hidden_words(diff)
    save_export(Path(path), draw(shown), protection)
    comments = comment_notices(shown) if shows_comments else ()
    return [*hidden_text_notices(diff, keep_hidden_text=keep), *comments, *protection.notices]


def own_pages(
    diff: Diff, release: Release, progress: Progress, *, changed_only: bool
) -> RenderedPages | str:
    """The redline on the document's own pages, or else why it cannot be, to follow "because"."""
    from stetline.export.rendered.making import rendered_pages
    from stetline.formats.libreoffice import NotRendered

    keep, unprotected = release
    if protection_of(diff.old.document, diff.new.document, unprotected=unprotected).password:
        return "LibreOffice would need a copy on the disk with no password"
    try:
        return rendered_pages(diff, progress, changed_only=changed_only, keep_hidden_text=keep)
    except NotRendered as reason:
        return str(reason)


def save_web_page(
    diff: Diff,
    path: StrPath,
    *,
    changes_only: bool = True,
    context: int = 0,
    release: Release = GUARDED,
) -> list[str]:
    from stetline.export.comparison_web_page import html_page

    def draw(shown: Diff) -> bytes:
        return html_page(shown, changes_only=changes_only, context=context).encode(errors="replace")

    if Path(path).suffix.lower() not in WEB_SUFFIXES:
        raise FileError(path, "This saves a web page. Give a name ending in .html.")
    return save_static(diff, path, release, draw, shows_comments=True)


def save_table(
    review: Review, marks: Mapping[int, Answer], path: StrPath, release: Release = GUARDED
) -> list[str]:
    from stetline.export.hidden_text.own_words import ShownPosition
    from stetline.export.hidden_text.withholding import review_showing

    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        from stetline.export.table_csv import table_csv as write
    elif suffix == ".docx":
        from stetline.export.table_docx import table_docx as write
    else:
        raise FileError(path, "A table of changes needs a name that ends in .docx or .csv.")

    def draw(shown: Diff) -> bytes:
        answers = ShownPosition(review.diff, shown).answers(marks)
        return write(review_showing(review, shown), answers)

    return save_static(review.diff, path, release, draw)
