"""Comparing two files, and saving the result.

Reviewing and each export are imported when they are used, so that none slows another.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.reading import Password, Pasted, StrPath, read_source
from stetline.api.saving import WEB_SUFFIXES, Release
from stetline.comparison.comparing import compare_documents
from stetline.comparison.options import NOTHING, Ignoring
from stetline.comparison.result import Change, Diff
from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats.transcripts.detection import as_transcripts
from stetline.sentences.rules import SentenceRule

if TYPE_CHECKING:
    from stetline.api.replying import Decisions
    from stetline.negotiation.points import Point
    from stetline.redline.making import Redline
    from stetline.redline.options import RedlineOptions
    from stetline.review.result import Review
    from stetline.review.reviewing import Reviewer


class Comparison:
    """The differences between two versions. `compare` makes one."""

    def __init__(self, diff: Diff) -> None:
        self._diff = diff

    @cached_property
    def _reviewer(self) -> Reviewer:
        from stetline.review.reviewing import Reviewer

        return Reviewer(self._diff)

    @cached_property
    def _review(self) -> Review:
        return self._reviewer.review(None)

    @property
    def changes(self) -> list[Change]:
        """In reading order, with their tags; empty for equal documents."""
        return list(self._reviewer.changes)

    @property
    def points(self) -> list[Point]:
        """What a lawyer decides once. Each has the indices of its `changes`."""
        from stetline.negotiation.points import points_of

        return list(points_of(self._review))

    @property
    def notices(self) -> list[str]:
        """What the reader should know: tracked changes accepted, anything not compared."""
        return list(self._diff.notices)

    def save(
        self,
        path: StrPath,
        *,
        author: str | None = None,
        full: bool = False,
        keep_hidden_text: bool = False,
        keep_properties: bool = False,
        keep_authors: bool = False,
        unprotected: bool = False,
    ) -> list[str]:
        """Write what the name ends in: a .docx redline, a .html page or a .csv table of changes.

        `author` signs a redline's tracked changes, unless it is to keep the revised file's own
        authors. One that fails its self-check is not saved.
        A page holds only the sentences that changed, unless it is to be `full`.
        Hidden text and document properties are left out unless they are to be kept. A protected
        input gives its password to a redline, and the other formats need `unprotected`.
        Returns what to know before the file is sent.
        """
        from stetline.api.exporting import save_redline, save_table, save_web_page

        suffix, release = Path(path).suffix.lower(), Release(keep_hidden_text, unprotected)
        if suffix == ".docx":
            options = _options(author, keep_hidden_text, keep_properties)
            options = options._replace(keep_authors=keep_authors)
            return _verdict(path, save_redline(self._diff, path, options, unprotected=unprotected))
        if suffix in WEB_SUFFIXES:
            return save_web_page(self._diff, path, changes_only=not full, release=release)
        if suffix == ".csv":
            return save_table(self._review, {}, path, release)
        if suffix == ".pdf":
            other = "or give a name that ends in .docx, .html or .csv."
            raise FileError(path, f"Save a PDF with stetline_app.printing.save_pdf, {other}")
        raise FileError(path, "Give a name that ends in .docx, .html or .csv.")

    def reply(
        self,
        path: StrPath,
        decisions: Decisions,
        *,
        author: str | None = None,
        keep_hidden_text: bool = False,
        keep_properties: bool = False,
        unprotected: bool = False,
    ) -> list[str]:
        """Save the revised version with their open changes tracked, and our answers on top.

        `decisions` is a decisions file, or a dictionary of what it would hold. A bad file raises
        `FileError`, and a bad dictionary `ValueError`. Returns what to know before the reply is
        sent, such as what the answers break.
        """
        from stetline.api.replying import breakage_sentences, read_decisions, save_reply

        position, fixed = read_decisions(self._review, decisions)
        options = _options(author, keep_hidden_text, keep_properties)
        made = save_reply(self._review, position, path, options, unprotected=unprotected)
        return [*_verdict(path, made), *fixed, *breakage_sentences(self._review, position)]

    def save_issues(
        self,
        path: StrPath,
        decisions: Decisions | None = None,
        *,
        private_notes: bool = False,
        keep_hidden_text: bool = False,
        unprotected: bool = False,
    ) -> list[str]:
        """Save the open points for the client, as .docx or .xlsx. `decisions` is as for `reply`."""
        from stetline.api.issues import save_issues_list
        from stetline.api.replying import read_decisions

        position, _ = read_decisions(self._review, {} if decisions is None else decisions)
        release = Release(keep_hidden_text, unprotected)
        return save_issues_list(
            self._review, position, path, private_notes=private_notes, release=release
        )


def _options(author: str | None, keep_hidden_text: bool, keep_properties: bool) -> RedlineOptions:
    from stetline.redline.options import RedlineOptions, author_or_default

    return RedlineOptions(
        author_or_default(author),
        remove_properties=not keep_properties,
        keep_hidden_text=keep_hidden_text,
    )


def _verdict(path: StrPath, redline: Redline) -> list[str]:
    if not redline.sound:
        raise FileError(path, f"{redline.verdict} Nothing was saved.")
    return [f"{redline.verdict}.", *redline.notices]


def compare(
    old_path: StrPath,
    new_path: StrPath,
    *,
    password: Password = (),
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Comparison:
    """Compare two files, raising `FileError` if one cannot be read.

    `password` opens protected files: one, or several to try. `progress` is told the share done,
    from 0 to 1. Once `cancel` returns true, the call raises `Cancelled`.
    """
    watched = Progress(progress, cancel)
    return Comparison(compare_files(old_path, new_path, password=password, progress=watched))


def compare_files(
    original: StrPath | Pasted | Document,
    revised: StrPath | Pasted | Document,
    *,
    ignoring: Ignoring = NOTHING,
    rules: tuple[SentenceRule, ...] = (),
    password: Password = (),
    quoting: bool = True,
    progress: Progress = UNWATCHED,
) -> Diff:
    old = read_source(original, password, progress.part(0, 0.25), "Pasted original")
    new = read_source(revised, password, progress.part(0.25, 0.5), "Pasted revision")
    old, new = as_transcripts(old, new)
    progress.reach(0.5)
    return compare_documents(
        old, new, progress=progress.part(0.5, 1), ignoring=ignoring, rules=rules, quoting=quoting
    )
