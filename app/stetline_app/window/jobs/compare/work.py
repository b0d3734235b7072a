"""What the Compare job does off the UI thread. Nothing here touches Qt.

The engine is imported by the work itself, so that the window is on screen before it loads.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stetline.comparison.options import Ignoring
from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.formats.reading import Password, read_document, read_pasted
from stetline.storage.sentence_rules import Rules
from stetline.storage.settings import Settings
from stetline_app.window.start.source import Source

if TYPE_CHECKING:
    from stetline.comparison.result import Diff
    from stetline_app.window.document_view.rows import ViewRows

# Each step's words, and where it ends as a share of the whole.
OLD_READ, NEW_READ, COMPARED = 0.25, 0.5, 0.9
STEPS = (
    (OLD_READ, "Reading the original…"),
    (NEW_READ, "Reading the revised version…"),
    (COMPARED, "Comparing…"),
    (1.0, "Setting the page…"),
)


class CompareChoices(NamedTuple):
    """The reader's choices as they stood when the work began."""

    settings: Settings
    rules: Rules
    ignoring: Ignoring
    password: Password


def load_engine() -> None:
    """All that a comparison on screen needs, so that the UI thread need not stop to import it."""
    import stetline.comparison.comparing
    import stetline.comparison.display.folding
    import stetline.export.comparison_excerpt
    import stetline.formats.docx.read.reader  # noqa: F401
    import stetline_app.window.document_view.links
    import stetline_app.window.jobs.compare.review.work  # noqa: F401


def read_and_compare(
    old: Source, new: Source, choices: CompareChoices, progress: Progress
) -> ViewRows:
    original = _read(old, "Pasted original", choices.password, progress.part(0, OLD_READ))
    revised = _read(new, "Pasted revision", choices.password, progress.part(OLD_READ, NEW_READ))
    return compare(original, revised, choices, progress)


def compare(old: Document, new: Document, choices: CompareChoices, progress: Progress) -> ViewRows:
    from stetline.comparison.comparing import compare_documents

    progress.reach(NEW_READ)
    comparing = progress.part(NEW_READ, COMPARED)
    diff = compare_documents(
        old, new, progress=comparing, ignoring=choices.ignoring, rules=choices.rules
    )
    progress.reach(COMPARED)
    return fold(diff, choices, progress)


def fold(diff: Diff, choices: CompareChoices, progress: Progress) -> ViewRows:
    from stetline.comparison.display.folding import lay_out
    from stetline.comparison.display.resplitting import resplit
    from stetline_app.window.document_view.rows import ViewRows

    diff, settings = resplit(diff, choices.rules), choices.settings
    for version in (diff.old, diff.new):
        # Splitting happens at the first call, which should not be the first paint.
        for paragraph in version.document.paragraphs[:1]:
            version.sentences(paragraph)
    load_engine()
    progress.check()
    context = max(settings.context_sentences, 0)
    return ViewRows(diff, lay_out(diff, changes_only=settings.changes_only, context=context))


def _read(source: Source, name: str, password: Password, progress: Progress) -> Document:
    if isinstance(source, Path):
        return read_document(source, password=password, progress=progress)
    return read_pasted(source.text, name)
