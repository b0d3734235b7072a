"""Saving the issues list for a client."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from stetline.api.exporting import save_static
from stetline.api.reading import StrPath
from stetline.api.saving import GUARDED, Release
from stetline.document.errors import FileError

if TYPE_CHECKING:
    from stetline.comparison.result import Diff
    from stetline.negotiation.answers import Position
    from stetline.review.result import Review


def save_issues_list(
    review: Review,
    position: Position,
    path: StrPath,
    *,
    private_notes: bool = False,
    release: Release = GUARDED,
) -> list[str]:
    """One row for each open point, in Word or Excel. Returns what to know before it is sent."""
    from stetline.export.issues.issues_table import PRIVATE, issues_table

    suffix = Path(path).suffix.lower()
    if suffix == ".docx":
        from stetline.export.tables.word_table import word_table as write
    elif suffix == ".xlsx":
        from stetline.export.tables.excel_table import excel_table as write
    else:
        raise FileError(path, "An issues list needs a name that ends in .docx or .xlsx.")

    def draw(shown: Diff) -> bytes:
        return write(issues_table(review, position, shown, private_notes=private_notes))

    return save_static(review.diff, path, release, draw) + [PRIVATE] * private_notes
