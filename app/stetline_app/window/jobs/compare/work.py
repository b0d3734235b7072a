"""What the Compare job does off the UI thread. Nothing here touches Qt.

The engine is imported by the work itself, so that the window is on screen before it loads.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from stetline.api.reading import Password, Source, load_word_reader
from stetline.comparison.options import Ignoring
from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.storage.sentence_rules import Rules
from stetline.storage.settings import Settings

if TYPE_CHECKING:
    from stetline.comparison.result import Diff
    from stetline_app.window.document_view.rows import ViewRows

# Each step's words, and where it ends as a share of the whole.
COMPARED = 0.9
STEPS = (
    (COMPARED / 4, "Reading the original…"),
    (COMPARED / 2, "Reading the revised version…"),
    (COMPARED, "Comparing…"),
    (1.0, "Setting the page…"),
)


class CompareChoices(NamedTuple):
    """The reader's choices as they stood when the work began."""

    settings: Settings
    rules: Rules
    ignoring: Ignoring
    password: Password
    old_was_sent: bool = False  # the two are a round of a deal


def load_engine() -> None:
    """All that a comparison on screen needs, so that the UI thread need not stop to import it."""
    import stetline.api.comparing
    import stetline.comparison.display.folding
    import stetline.export.comparison_excerpt  # noqa: F401
    import stetline_app.window.document_view.links
    import stetline_app.window.jobs.compare.review.work  # noqa: F401

    load_word_reader()


def compare(
    old: Source | Document, new: Source | Document, choices: CompareChoices, progress: Progress
) -> ViewRows:
    from stetline.api.comparing import compare_files

    _, rules, ignoring, password, old_was_sent = choices
    comparing = progress.part(0, COMPARED)
    diff = compare_files(
        old, new, ignoring=ignoring, rules=rules, password=password, progress=comparing
    )
    progress.reach(COMPARED)
    return fold(replace(diff, old_was_sent=old_was_sent), choices, progress)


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
