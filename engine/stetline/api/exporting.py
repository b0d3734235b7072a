"""Saving a Word redline, a counter-draft or the table of changes. Each loads only its own code."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.comparing import StrPath, check_output
from stetline.compare.result import Diff
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.redline.options import RedlineOptions
from stetline.storage.atomic import write_atomically

if TYPE_CHECKING:
    from stetline.redline.making import Redline
    from stetline.review.decisions import Mark
    from stetline.review.result import Review


def save_redline(
    diff: Diff,
    path: StrPath,
    options: RedlineOptions,
    progress: Progress = UNWATCHED,
    rejected: Collection[int] | None = None,
) -> Redline:
    """Given the `rejected` changes, it is a counter-draft. Nothing is saved unless it is sound."""
    if check_output(diff, path).suffix.lower() != ".docx":
        raise FileError(path, "A Word redline needs a name that ends in .docx.")
    if rejected is None:
        from stetline.redline.making import make_redline

        redline = make_redline(diff, options, progress)
    else:
        from stetline.redline.counter_draft import counter_draft

        redline = counter_draft(diff, rejected, options, progress)
    if redline.sound:
        write_atomically(Path(path), redline.data)
    return redline


def save_table(review: Review, marks: Mapping[int, Mark], path: StrPath) -> None:
    from stetline.export.change_table import table_csv
    from stetline.export.table_docx import table_docx

    writers = {".csv": table_csv, ".docx": table_docx}
    write = writers.get(check_output(review.diff, path).suffix.lower())
    if write is None:
        raise FileError(path, "A table of changes needs a name that ends in .docx or .csv.")
    write_atomically(Path(path), write(review, marks))
