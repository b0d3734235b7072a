"""The static redline, as a PDF or on paper. `save_pdf` is public, and the modules are private."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from stetline_app.printing.layout_names import LAYOUTS, PdfLayout

if TYPE_CHECKING:
    from stetline.api.comparing import Comparison

__all__ = ["save_pdf"]


def save_pdf(
    comparison: Comparison,
    path: str | os.PathLike[str],
    *,
    layout: PdfLayout = "pages",
    full: bool = False,
    remove_comments: bool = False,
    keep_hidden_text: bool = False,
    unprotected: bool = False,
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> list[str]:
    """Save a comparison as a PDF. Returns what it holds, and what to know before it is sent.

    The layouts "text" and "side-by-side" hold the changed sentences, unless they are to be `full`.
    It starts Qt, with no window, if the program has not.
    """
    from stetline.api.saving import Release
    from stetline.document.errors import FileError
    from stetline.document.progress import Progress
    from stetline.export.comparison_comments import without_comments
    from stetline_app.printing.offscreen import start_qt

    if layout not in LAYOUTS:
        raise ValueError(f"The layout must be one of {', '.join(LAYOUTS)}.")
    if Path(path).suffix.lower() != ".pdf":
        raise FileError(path, "A PDF needs a name that ends in .pdf.")
    start_qt(Path(path))
    from stetline_app.printing.pdf_layouts import save_in_layout

    diff = without_comments(comparison._diff) if remove_comments else comparison._diff
    release, watched = Release(keep_hidden_text, unprotected), Progress(progress, cancel)
    saved = save_in_layout(diff, path, layout, full=full, release=release, progress=watched)
    return [saved.holds, *saved.notices]
