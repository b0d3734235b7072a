"""The Compare job: from the start page, through the work, to the comparison.

The comparison's own widgets are imported only once the window is on screen.
"""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline_app.samples import is_sample
from stetline_app.window.jobs.compare import work
from stetline_app.window.jobs.compare.compare_pages import ComparePages
from stetline_app.window.sentence_rules.rules_dialog import RulesDialog
from stetline_app.window.shell.controls import announce, tell
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.saving import Saving
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.shell.zoom import Zoom
from stetline_app.window.start.source import SourcePair

if TYPE_CHECKING:
    from stetline_app.window.document_view.rows import ViewRows


class CompareJob(ComparePages):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._zoom, self._saving = Zoom(self, preferences), Saving(self)
        self._folding, self._loading = Task(self), Task(self)
        self._came_from: QWidget = self.start
        self._chosen_on: QWidget = self.start  # where the documents on show were chosen
        self._coming: SourcePair | None = None
        self._has_view_commands = False
        self._connect_pages()
        self._connect_commands()
        self._show(self.start)

    @property
    def busy(self) -> bool:
        own = [self._comparing, self._folding, self._loading, self._saving.task]
        own += [self.versions.version_list.task] if self.versions else []
        return any(task.running for task in own) or bool(self.view and self.view.busy)

    def unsaved(self, *, closing: bool = False) -> str:
        return self.view.review.unsaved() if self.view else ""

    def prepare(self) -> None:
        """Load what a first comparison would wait for, while the reader chooses the files."""
        self._loading.start(lambda _: work.load_engine())

    def begin_with(self, old: Path | None, new: Path | None) -> None:
        self.start.hold(old, new)
        self.compare()

    def finish(self) -> None:
        self._comparing.cancel()
        self._folding.cancel()
        self._loading.wait()
        self._saving.task.wait()
        if self.versions is not None:
            self.versions.version_list.cancel()
        if self.view is not None:
            self.view.finish()

    def compare(self) -> None:
        if self.versions and self.currentWidget() is self.versions:
            self.versions.compare(afresh=True)
        elif sources := self._shown if self.currentWidget() is self.view else self.start.sources:
            self._read(sources)

    def cancel(self) -> None:
        self._show(self._came_from)
        self.said.emit("Cancelled.")

    def _connect_pages(self) -> None:
        self.start.compare_asked.connect(self.compare)
        self.pair_chosen.connect(lambda base, version: self._read((base, version)))
        self.working.cancel_asked.connect(self.cancel)
        self.rules.changed.connect(self._refold)
        self.rules.not_saved.connect(self.said)
        self._saving.said.connect(self.said)
        self._zoom.said.connect(self.said)
        self._loading.finished.connect(self._connect_view_commands)
        # The modules' own objects live for good; searching them for cycles stalls the window.
        self._loading.finished.connect(lambda: gc.freeze())
        self._comparing.progressed.connect(self.working.show_progress)
        self._comparing.finished.connect(self._present)
        self._comparing.failed.connect(self._report_failure)
        self._folding.finished.connect(self._present_folded)
        self._folding.failed.connect(self._report_failure)

    def _connect_commands(self) -> None:
        commands, start = self.commands, self.start
        on_start: dict[QAction, Callable[[], object]] = {
            commands.new: lambda: self.begin_with(None, None),
            commands.samples: start.try_samples,
            commands.paste: start.paste,
        }
        for action, does in on_start.items():
            action.triggered.connect(lambda: self._show(start))
            action.triggered.connect(lambda _=False, does=does: does())
        commands.open_original.triggered.connect(lambda: self._browse(start.original))
        commands.open_revised.triggered.connect(lambda: self._browse(start.revised))
        self._zoom.obey(commands)
        commands.recent.chosen.connect(lambda path: self.take_files([path]))
        commands.documents.triggered.connect(lambda: self._show(self._chosen_on))
        commands.several.triggered.connect(lambda: self._show_versions([]))
        commands.compare.triggered.connect(self.compare)
        commands.sentence_rules.triggered.connect(lambda: RulesDialog(self, self.rules).open())
        commands.swap.triggered.connect(self._swap)
        commands.changes_only.triggered.connect(self._refold)
        commands.contexts.triggered.connect(self._refold)
        commands.ignoring.chosen.connect(self._apply_ignoring)
        commands.review.clear.triggered.connect(self._offer_to_clear)

    def _connect_view_commands(self) -> None:
        """Once. Their imports bring in the comparison's widgets too."""
        if self._has_view_commands:
            return
        self._has_view_commands = True
        from stetline_app.window.jobs.compare.exports import Exports
        from stetline_app.window.jobs.compare.view_commands import acts_on_view

        def lined_up() -> list[Path]:
            return self.versions.version_list.files if self.versions else []

        exports = Exports(self, self.preferences, self._saving, lined_up)
        for action, acts in acts_on_view(self.commands, exports).items():
            action.triggered.connect(lambda _=False, acts=acts: self.view and acts(self.view))

    def _read(self, sources: SourcePair) -> None:
        self.commands.ignoring.follow_files(sources)
        self._run(partial(work.read_and_compare, *sources, self._choices()), sources)

    def _run(self, comparing: Callable[[Progress], ViewRows], sources: SourcePair) -> None:
        self.ask_if_unsaved(partial(self._start, comparing, sources))

    def _start(self, comparing: Callable[[Progress], ViewRows], sources: SourcePair) -> None:
        self._coming = sources
        if self.currentWidget() is not self.working:
            self._came_from = self.currentWidget() or self.start
        self.working.show_progress(0)
        self._show(self.working)
        self._comparing.start(comparing)

    def _present(self, rows: ViewRows) -> None:
        from stetline_app.window.jobs.compare.comparison_view import ComparisonView

        self._folding.cancel()
        self._connect_view_commands()
        if (earlier := self.view) is not None:
            earlier.finish()
            self.removeWidget(earlier)
            earlier.deleteLater()
        self.view = ComparisonView(
            self, rows, self.commands, self.preferences, self.rules, self._zoom
        )
        self.view.said.connect(self.said)
        self.addWidget(self.view)
        is_same_pair, self._shown = self._coming == self._shown, self._coming
        self._show(self.view)
        if self._came_from is not earlier:
            self._chosen_on = self._came_from
        elif earlier is not None and is_same_pair:
            self.view.resume_from(earlier)
        if self._shown:
            self.start.hold(*self._shown)
        self.start.return_button.show()
        diff = rows.diff
        if diff.new.rules != self.rules.rules:  # They changed while it was being compared.
            self._refold()
        outcome = counted(len(diff.changes), "change") if diff.changes else "No differences"
        announce(self, " ".join([f"{outcome}.", *diff.notices]))
        paths = (diff.old.document.path, diff.new.document.path)
        if own := [path for path in paths if path is not None and not is_sample(path)]:
            # Apart from building the view, so that the page does not wait for the disk.
            QTimer.singleShot(0, self, partial(self.preferences.remember_files, own))
        self.view.review.state.begin()

    def _report_failure(self, error: Exception) -> None:
        sources = self._coming
        assert sources is not None
        from_versions = self._came_from is self.versions
        self._show(self._came_from if from_versions else self.start)
        if self._passwords.ask(error, retry=partial(self._read, sources)):
            return
        if from_versions:
            tell(self, "Not compared", in_words(error), warning=True)
        else:
            self.start.show_problem(self.start.whose(error) + in_words(error))

    def _swap(self) -> None:
        if self.currentWidget() is self.view:
            self._compare_again(swapped=True)
        else:
            self.start.swap()

    def _apply_ignoring(self) -> None:
        if self.currentWidget() is self.view:
            self._compare_again()
        elif self.versions and self.currentWidget() is self.versions:
            self.versions.compare()

    def _compare_again(self, *, swapped: bool = False) -> None:
        """From the documents as they were read: the files may have changed or gone since."""
        if self.view is None or (sources := self._shown) is None:
            return
        old, new = self.view.diff.old.document, self.view.diff.new.document
        if swapped:
            old, new, sources = new, old, sources[::-1]
        self._run(partial(work.compare, old, new, self._choices()), sources)

    def _refold(self) -> None:
        if self.view is not None:
            self._folding.start(partial(work.fold, self.view.diff, self._choices()))

    def _present_folded(self, rows: ViewRows) -> None:
        if self.view is not None:
            self.view.show_rows(rows)

    def _offer_to_clear(self) -> None:
        from stetline_app.window.jobs.compare.review.clearing import offer_to_clear

        offer_to_clear(self, self.preferences.folder, self._forget_reviews)

    def _forget_reviews(self, count: int) -> None:
        if self.view is not None:
            self.view.review.state.forget()
        self.said.emit(f"Cleared {counted(count, 'stored review')}.")
