"""The Compare job: from the start page, through the work, to the comparison and its export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QWidget

from stetline.api.comparing import save_diff
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline_app.comparison import work
from stetline_app.comparison.commands import Commands
from stetline_app.comparison.comparison_view import ComparisonView
from stetline_app.comparison.header import version_names
from stetline_app.comparison.rule_book import RuleBook
from stetline_app.comparison.rules_dialog import RulesDialog
from stetline_app.comparison.working_page import WorkingPage
from stetline_app.launch import sample_pair
from stetline_app.page.sheet import Sheet
from stetline_app.shell.controls import announce, tell
from stetline_app.shell.job import Job, MenuEntry
from stetline_app.shell.preferences import Preferences
from stetline_app.shell.task import Task, in_words
from stetline_app.start.source import Pair
from stetline_app.start.start_page import StartPage


class CompareJob(Job):
    name = "Compare"

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.rules = RuleBook(preferences.file.records.path.parent)
        self.commands = Commands(self, preferences.now)
        self.start = StartPage(preferences)
        self.working = WorkingPage()
        self.view: ComparisonView | None = None
        self._comparing, self._folding, self._exporting = Task(self), Task(self), Task(self)
        self._came_from: QWidget = self.start
        # The start page may hold other documents than those on show, or on their way.
        self._shown: Pair | None = None
        self._coming: Pair | None = None
        self._formatting_compared = preferences.now.show_formatting
        self.addWidget(self.start)
        self.addWidget(self.working)
        self._connect_pages()
        self._connect_commands()
        self._list_recent_files()
        self._show(self.start)

    @property
    def busy(self) -> bool:
        return self._comparing.running or self._folding.running or self._exporting.running

    def menus(self) -> dict[str, list[MenuEntry]]:
        return self.commands.menus()

    def begin_with(self, old: Path | None, new: Path | None) -> None:
        self.start.hold(old, new)
        self.compare()

    def take_files(self, paths: list[Path]) -> None:
        self._choose_documents()
        self.start.take_files(paths)

    def finish(self) -> None:
        self._comparing.cancel()
        self._folding.cancel()
        self._exporting.wait()
        if self.view is not None:
            self.view.remember_layout()

    def compare(self) -> None:
        if self._shown and self.currentWidget() is self.view:
            self.start.hold(*self._shown)
        if sources := self.start.sources:
            choices = self.preferences.now, self.rules.rules
            self._run(partial(work.read_and_compare, *sources, *choices), sources)

    def cancel(self) -> None:
        self._comparing.cancel()
        self._show(self._came_from)
        self.said.emit("Cancelled.")

    def _connect_pages(self) -> None:
        self.start.compare_asked.connect(self.compare)
        self.start.return_asked.connect(lambda: self._show(self.view or self.start))
        self.start.changed.connect(self._enable_commands)
        self.working.cancel_asked.connect(self.cancel)
        self.preferences.recent_files_changed.connect(self._list_recent_files)
        self.rules.changed.connect(self._refold)
        self.rules.not_saved.connect(self.said)
        self._comparing.progressed.connect(self.working.show_progress)
        self._comparing.finished.connect(self._present)
        self._comparing.failed.connect(self._report_failure)
        self._folding.finished.connect(self._present_folded)
        self._folding.failed.connect(self._report_failure)
        self._exporting.finished.connect(lambda words: self.said.emit(words))
        self._exporting.failed.connect(self._report_unsaved)

    def _connect_commands(self) -> None:
        commands, start = self.commands, self.start
        on_start: dict[QAction, Callable[[], object]] = {
            commands.new: lambda: self.begin_with(None, None),
            commands.open_original: lambda: start.browse(start.original),
            commands.open_revised: lambda: start.browse(start.revised),
            commands.samples: start.try_samples,
            commands.paste: start.paste,
        }
        for action, does in on_start.items():
            action.triggered.connect(self._choose_documents)
            action.triggered.connect(lambda _=False, does=does: does())
        on_view: dict[QAction, Callable[[ComparisonView], object]] = {
            commands.export: self._export,
            commands.copy: lambda view: view.page.copy(),
            commands.copy_marked: lambda view: view.page.copy(marked=True),
            commands.select_all: lambda view: view.page.select_all(),
            commands.find: lambda view: view.find_bar.summon(),
            commands.find_next: lambda view: view.find_bar.step(1),
            commands.find_previous: lambda view: view.find_bar.step(-1),
            commands.close_folds: lambda view: view.page.toggle_folds(view.page.sheet.opened),
            commands.zoom_in: lambda view: view.zoom(1),
            commands.zoom_out: lambda view: view.zoom(-1),
            commands.actual_size: lambda view: view.zoom_to(100),
            commands.next_change: lambda view: view.step(1),
            commands.previous_change: lambda view: view.step(-1),
            commands.next_boundary: lambda view: view.page.step_boundary(1),
            commands.previous_boundary: lambda view: view.page.step_boundary(-1),
        }
        for action, acts in on_view.items():
            action.triggered.connect(lambda _=False, acts=acts: self.view and acts(self.view))
        for action, setting in (
            (commands.side_by_side, "side_by_side"),
            (commands.changes_only, "changes_only"),
            (commands.formatting, "show_formatting"),
            (commands.boundaries, "show_boundaries"),
            (commands.change_list, "show_change_list"),
        ):
            action.toggled.connect(partial(self._remember, setting))
        commands.documents.triggered.connect(self._choose_documents)
        commands.compare.triggered.connect(self.compare)
        commands.sentence_rules.triggered.connect(lambda: RulesDialog(self, self.rules).open())
        commands.swap.triggered.connect(self._swap)
        commands.changes_only.triggered.connect(self._refold)
        commands.contexts.triggered.connect(self._set_context)
        commands.formatting.triggered.connect(lambda: self._compare_again())

    def _remember(self, setting: str, value: bool) -> None:
        self.preferences.change(**{setting: value})

    def _show(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        ready = page is self.start and self.start.sources is not None
        (self.start.compare_button if ready else page).setFocus()
        self._enable_commands()
        self.said.emit("")
        if isinstance(page, ComparisonView):
            # A cancelled change of this setting must not leave the menu at odds with the page.
            self.commands.formatting.setChecked(self._formatting_compared)
            self.subject_changed.emit(" → ".join(version_names(page.diff)))
        else:
            self.subject_changed.emit("")

    def _enable_commands(self) -> None:
        commands, page = self.commands, self.currentWidget()
        commands.set_comparing(page is self.view)
        commands.paste.setEnabled(page is self.start)
        commands.swap.setEnabled(page is not self.working)
        ready = page is self.start and self.start.sources is not None
        commands.compare.setEnabled(ready or page is self.view)

    def _choose_documents(self) -> None:
        if self.currentWidget() is not self.start:
            self._comparing.cancel()
            self._show(self.start)

    def _run(self, comparing: Callable[[Progress], Sheet], sources: Pair) -> None:
        self._coming = sources
        if self.currentWidget() is not self.working:
            self._came_from = self.currentWidget() or self.start
        self.working.show_progress(0)
        self._show(self.working)
        self._comparing.start(comparing)

    def _present(self, sheet: Sheet) -> None:
        self._folding.cancel()
        if (earlier := self.view) is not None:
            earlier.remember_layout()
            self.removeWidget(earlier)
            earlier.deleteLater()
        self._formatting_compared = self.preferences.now.show_formatting
        self.view = ComparisonView(sheet, self.commands, self.preferences, self.rules)
        self.view.said.connect(self.said)
        self.addWidget(self.view)
        self._show(self.view)
        if earlier is not None and self._came_from is earlier and self._coming == self._shown:
            self.view.resume_from(earlier)
        self._shown = self._coming
        if self._shown:
            self.start.hold(*self._shown)
        self.start.return_button.show()
        diff = sheet.diff
        if diff.new.rules != self.rules.rules:  # They changed while it was being compared.
            self._refold()
        outcome = counted(len(diff.changes), "change") if diff.changes else "No differences"
        announce(self, " ".join([f"{outcome}.", *diff.notices]))
        paths = (diff.old.document.path, diff.new.document.path)
        if own := [path for path in paths if path is not None and path not in sample_pair()]:
            self.preferences.remember_files(own)

    def _report_failure(self, error: Exception) -> None:
        self._show(self.start)
        self.start.show_problem(self.start.whose(error) + in_words(error))

    def _swap(self) -> None:
        if self.currentWidget() is self.view:
            self._compare_again(swapped=True)
        else:
            self.start.swap()

    def _compare_again(self, *, swapped: bool = False) -> None:
        """From the documents as they were read: the files may have changed or gone since."""
        if self.view is None or (sources := self._shown) is None:
            return
        old, new = self.view.diff.old.document, self.view.diff.new.document
        if swapped:
            old, new, sources = new, old, sources[::-1]
        self._run(partial(work.compare, old, new, self.preferences.now, self.rules.rules), sources)

    def _set_context(self, choice: QAction) -> None:
        self.preferences.change(context_sentences=choice.data())
        self.commands.changes_only.setChecked(True)
        self._refold()

    def _refold(self) -> None:
        if self.view is not None:
            choices = self.preferences.now, self.rules.rules
            self._folding.start(partial(work.fold, self.view.diff, *choices))

    def _present_folded(self, sheet: Sheet) -> None:
        if self.view is not None:
            self.view.show_sheet(sheet)

    def _export(self, view: ComparisonView) -> None:
        diff, now = view.diff, self.preferences.now
        revised = diff.new.document.path
        folder = Path.home() if revised is None or revised in sample_pair() else revised.parent
        suggested = folder / f"{Path(diff.new.document.name).stem} comparison.html"
        dialog = QFileDialog(self, "Export the comparison", str(suggested), "Web page (*.html)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("html")

        def save(name: str) -> None:
            def write(_: Progress) -> str:
                save_diff(diff, name, changes_only=now.changes_only, context=now.context_sentences)
                return f"Saved to {name}. It holds the folded text too."

            self._exporting.wait()
            self.said.emit("Saving…")
            self._exporting.start(write)

        dialog.fileSelected.connect(save)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _report_unsaved(self, error: Exception) -> None:
        self.said.emit("")
        tell(self, "Not exported", in_words(error), warning=True)

    def _list_recent_files(self) -> None:
        menu = self.commands.recent
        menu.clear()
        for path in map(Path, self.preferences.now.recent_files):
            entry = menu.addAction(f"{path.name}  –  {path.parent.name}".replace("&", "&&"))
            entry.triggered.connect(lambda _=False, path=path: self.take_files([path]))
        menu.addSeparator()
        clear = menu.addAction("&Clear Recent Files")
        clear.setEnabled(bool(self.preferences.now.recent_files))
        clear.triggered.connect(self.preferences.forget_files)
