"""Saving the table of changes."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.comparing import StrPath, check_output
from stetline.document.errors import FileError
from stetline.storage.atomic import write_atomically

if TYPE_CHECKING:
    from stetline.review.decisions import Mark
    from stetline.review.result import Review


def save_table(review: Review, marks: Mapping[int, Mark], path: StrPath) -> None:
    from stetline.export.change_table import table_csv
    from stetline.export.table_docx import table_docx

    writers = {".csv": table_csv, ".docx": table_docx}
    write = writers.get(check_output(review.diff, path).suffix.lower())
    if write is None:
        raise FileError(path, "A table of changes needs a name that ends in .docx or .csv.")
    write_atomically(Path(path), write(review, marks))
