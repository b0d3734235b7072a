"""Comparing two files, and saving the result."""

import os
from collections.abc import Callable
from pathlib import Path

from stetline.compare.comparing import compare_documents
from stetline.compare.result import Change, Diff
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.export.html_export import html_page
from stetline.formats.reading import read_document
from stetline.storage.atomic import check_destination, write_atomically

StrPath = str | os.PathLike[str]


class Comparison:
    """The differences between two versions. `compare` makes one."""

    def __init__(self, diff: Diff) -> None:
        self._diff = diff

    @property
    def changes(self) -> list[Change]:
        """In reading order; empty for equal documents."""
        return list(self._diff.changes)

    @property
    def notices(self) -> list[str]:
        """What the reader should know: tracked changes accepted, anything not compared."""
        return list(self._diff.notices)

    def save(self, path: StrPath) -> None:
        """Write the comparison in the format that the name ends in: .html."""
        save_diff(self._diff, path)


def compare(
    old_path: StrPath,
    new_path: StrPath,
    *,
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Comparison:
    """Compare two Word or text files, raising `FileError` if one cannot be read.

    `progress` is told the share done, from 0 to 1. Once `cancel` returns true, the call raises
    `Cancelled`.
    """
    return Comparison(compare_files(old_path, new_path, progress=Progress(progress, cancel)))


def compare_files(
    old_path: StrPath, new_path: StrPath, *, progress: Progress = UNWATCHED, formatting: bool = True
) -> Diff:
    old = read_document(old_path, progress=progress.part(0, 0.25))
    new = read_document(new_path, progress=progress.part(0.25, 0.5))
    return compare_documents(old, new, progress=progress.part(0.5, 1), formatting=formatting)


def save_diff(diff: Diff, path: StrPath, *, changes_only: bool = True, context: int = 0) -> None:
    check_destination(Path(path), [diff.old.document.path, diff.new.document.path])
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise FileError(path, "A comparison is saved as a web page. Give a name ending in .html.")
    page = html_page(diff, changes_only=changes_only, context=context)
    write_atomically(Path(path), page.encode(errors="replace"))
