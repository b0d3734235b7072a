"""What every export needs: the finished review, and a place that overwrites no input."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from stetline.comparison.result import Diff
from stetline.document.progress import Progress
from stetline.review.result import Review
from stetline_app.window.jobs.compare.review.widgets import ReviewWidgets
from stetline_app.window.shell.controls import tell
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.saving import Outcome, Saving, beside


class Exporter:
    def __init__(
        self,
        widget: QWidget,
        preferences: Preferences,
        saving: Saving,
        inputs: Callable[[], Sequence[Path | None]],
    ) -> None:
        """`inputs` gives the window's other files, which are not overwritten either."""
        self._widget, self._preferences, self._inputs = widget, preferences, inputs
        self._saving = saving

    def _finished_review(self, widgets: ReviewWidgets) -> Review | None:
        state = widgets.state
        if not widgets.save_typing():  # A menu opens without ending the typing.
            return None
        if state.outcome is None:
            waiting = "The changes are still being reviewed. Try again in a moment."
            tell(self._widget, "Not exported", state.failure or waiting)
            return None
        return state.outcome.review

    def _ask_where(
        self, diff: Diff, title: str, ending: str, write: Callable[[Path, Progress], Outcome]
    ) -> None:
        suggested = beside(diff.new.document, ending)
        self._saving.ask_where(title, suggested, write, self._all_inputs(diff))

    def _all_inputs(self, diff: Diff) -> list[Path | None]:
        return [diff.old.document.path, diff.new.document.path, *self._inputs()]
