"""Comparing two files, and saving the result.

Reviewing and each export are imported when they are used, so that none slows another.
"""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from stetline.api.reading import Password, Pasted, StrPath, read_source
from stetline.api.saving import WEB_SUFFIXES, Release
from stetline.comparison.comparing import compare_documents
from stetline.comparison.options import NOTHING, Ignoring
from stetline.comparison.result import Change, Diff
from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.document.progress import UNWATCHED, Progress
from stetline.sentences.rules import SentenceRule


class Comparison:
    """The differences between two versions. `compare` makes one."""

    def __init__(self, diff: Diff) -> None:
        self._diff = diff

    @cached_property
    def _reviewed(self) -> tuple[Change, ...]:
        from stetline.review.reviewing import Reviewer

        return Reviewer(self._diff).changes

    @property
    def changes(self) -> list[Change]:
        """In reading order, with their tags; empty for equal documents."""
        return list(self._reviewed)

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
        unprotected: bool = False,
    ) -> list[str]:
        """Write what the name ends in: a .docx redline, a .html page or a .csv table of changes.

        `author` signs a redline's tracked changes. One that fails its self-check is not saved.
        A page holds only the sentences that changed, unless it is to be `full`.
        Hidden text and document properties are left out unless they are to be kept. A protected
        input gives its password to a redline, and the other formats need `unprotected`.
        Returns what to know before the file is sent.
        """
        from stetline.api.exporting import save_redline, save_table, save_web_page
        from stetline.redline.options import RedlineOptions

        suffix, release = Path(path).suffix.lower(), Release(keep_hidden_text, unprotected)
        if suffix == ".docx":
            options = RedlineOptions(
                author or RedlineOptions().author,
                remove_properties=not keep_properties,
                keep_hidden_text=keep_hidden_text,
            )
            redline = save_redline(self._diff, path, options, unprotected=unprotected)
            if not redline.sound:
                raise FileError(path, f"{redline.verdict} Nothing was saved.")
            return [f"{redline.verdict}.", *redline.notices]
        if suffix in WEB_SUFFIXES:
            return save_web_page(self._diff, path, changes_only=not full, release=release)
        if suffix == ".csv":
            from stetline.api.reviewing import review_diff

            return save_table(review_diff(self._diff, proofreading=None), {}, path, release)
        raise FileError(path, "Give a name that ends in .docx, .html or .csv.")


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
    progress.reach(0.5)
    return compare_documents(
        old, new, progress=progress.part(0.5, 1), ignoring=ignoring, rules=rules, quoting=quoting
    )
