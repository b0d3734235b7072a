"""The Proofread job: from the start page, through the check, to the findings and their export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QWidget

from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.storage.sentence_rules import Rules
from stetline_app.samples import sample_pair
from stetline_app.window.jobs.one_file_job import OneFileJob
from stetline_app.window.jobs.proofread import work
from stetline_app.window.jobs.proofread.choices_dialog import ChoicesDialog
from stetline_app.window.jobs.proofread.commands import ProofreadCommands
from stetline_app.window.jobs.proofread.exporting import export
from stetline_app.window.jobs.proofread.proofread_view import ProofreadView, view_commands
from stetline_app.window.jobs.proofread.stored_choices import StoredChoices
from stetline_app.window.sentence_rules.stored_rules import StoredRules
from stetline_app.window.shell.controls import announce, tell
from stetline_app.window.shell.job import MenuEntry
from stetline_app.window.shell.preferences import Preferences, packed, unpacked
from stetline_app.window.shell.saving import beside
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.start.one_file_page import Invitation
from stetline_app.window.start.source import FILE_TYPES, Source
from stetline_app.window.start.working_page import WorkingPage

INVITATION = Invitation(
    "contract",
    "Proofread a contract",
    "Terms, references, numbers and typing. Nothing leaves this computer.",
    "A Word document, a PDF or a text file",
    sample_pair()[1],
)


class ProofreadJob(OneFileJob[ProofreadView]):
    key_help = (
        "Up, Down, Page Up, Page Down, Home, End: scroll the page, or move in a list\n"
        "Left, Right: close or open a group, a clause or a term’s uses\n"
        "Ctrl+Left, Ctrl+Right: go to the previous or next defined term or reference\n"
        "Enter: follow that term or reference\n"
        "Shift and an arrow: select by word or by paragraph\n"
        "J, K: go to the next or the previous finding"
    )

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, INVITATION)
        self.book = StoredChoices(preferences.folder)
        self.commands = ProofreadCommands(self, preferences)
        self.working = WorkingPage(work.STEPS)
        self._checking = Task(self)
        self._came_from: QWidget = self.start
        self._shown: Source | None = None
        self._coming: Source | None = None
        self._retry: Callable[[], object] = self.check_again  # once a password is given
        self.addWidget(self.working)
        self._connect()
        self._take_commands(self.commands, self._view_commands())

    @property
    def busy(self) -> bool:
        return self._checking.running or self._saving.task.running

    def menus(self) -> dict[str, list[MenuEntry]]:
        return self.commands.menus()

    def unsaved(self, *, closing: bool = False) -> str:
        fixes = self.view.states.unsaved() if self.view else ""
        # Dismissals outlast the document on show.
        return "\n\n".join(filter(None, (fixes, self.book.writes.retry() if closing else "")))

    def finish(self) -> None:
        self._checking.cancel()
        self._saving.task.wait()
        self._remember_layout()

    def open(self, source: Source) -> None:
        """A file that is on show already is read afresh, and keeps its master."""
        self.book.refresh()
        master = self.view.states.master if self.view and source == self._shown else None
        self._coming, self._retry = source, partial(self.open, source)
        choices = self.book.now, self._sentence_rules(), self._passwords.known
        self._run(partial(work.open_and_check, source, master, *choices, self.preferences.folder))

    def check_again(self) -> None:
        if self._shown is not None:
            self.open(self._shown)

    def check_against(self, master: Path) -> None:
        if self.view is not None:
            self._retry = partial(self.check_against, master)
            choices = self.book.now, self._sentence_rules(), self._passwords.known
            self._run(partial(work.check_against, self.view.states.contract, master, *choices))

    def cancel(self) -> None:
        self._checking.cancel()
        self._show(self._came_from)
        self.said.emit("Cancelled.")

    def _connect(self) -> None:
        self.working.cancel_asked.connect(self.cancel)
        self._checking.progressed.connect(self.working.show_progress)
        self._checking.finished.connect(self._present)
        self._checking.failed.connect(self._report_failure)
        self.book.checks_changed.connect(self._recheck)
        self.book.not_saved.connect(self.said)
        self.commands.choices.triggered.connect(lambda: ChoicesDialog(self, self.book).open())

    def _view_commands(self) -> dict[QAction, Callable[[ProofreadView], object]]:
        commands = self.commands
        return view_commands(commands) | {
            commands.again: lambda _: self.check_again(),
            commands.master: self._ask_for_master,
            commands.no_master: lambda _: self._recheck(with_master=False),
            commands.export: lambda view: export(self, view.states, self.preferences, self._saving),
        }

    def _open_in_place(self, source: Source) -> None:
        if source == self._shown:  # Its chosen fixes are kept.
            self.open(source)
        else:
            super()._open_in_place(source)

    def _sentence_rules(self) -> Rules:
        return StoredRules(self.preferences.folder).rules

    def _run(
        self, checking: Callable[[Progress], work.OpenedContract | work.CheckedContract]
    ) -> None:
        if self.currentWidget() is not self.working:
            self._came_from = self.currentWidget() or self.start
        self.start.problem.hide()
        self.working.show_progress(0)
        self._show(self.working)
        self._checking.start(checking)

    def _recheck(self, *, with_master: bool = True) -> None:
        """The analysis is at hand, so the page stays on show meanwhile."""
        if self.currentWidget() is self.working:
            self._retry()
        elif self.view is not None:
            states = self.view.states
            master = states.master if with_master else None
            self._checking.start(partial(work.check, states.contract, master, self.book.now))

    def _present(self, result: work.OpenedContract | work.CheckedContract) -> None:
        if isinstance(result, work.OpenedContract):
            self._replace_view(result)
        elif self.view is not None:
            self.view.states.take(result)
            if self.currentWidget() is self.working:
                self._show(self.view)

    def _replace_view(self, opened: work.OpenedContract) -> None:
        self._remember_layout()
        earlier, view = self.view, ProofreadView(opened, self.commands, self.book)
        view.changed.connect(self._enable_commands)
        view.said.connect(self.said)
        view.page.zoom_asked.connect(self._zoom.step)
        view.set_zoom(self._zoom.factor)
        view.splitter.restoreState(unpacked(self.preferences.now.proofread_layout))
        self.view = view
        self.addWidget(view)
        self._show(view)
        if earlier is not None:
            if self._coming == self._shown:
                view.resume_from(earlier)
            self.removeWidget(earlier)
            earlier.deleteLater()
        self._shown = self._coming
        self._remember(self._shown)
        announce(self, " ".join([f"{view.states.tally()}.", *view.states.report.notices]))
        if opened.trouble:
            self.said.emit(opened.trouble)
        elif fixed := len(view.states.fixed):
            self.said.emit(f"Kept {counted(fixed, 'correction')} that you chose before.")
        if aside := self.book.file.records.set_aside:
            self.said.emit(f"Your proofreading choices could not be read, and are now in {aside}.")

    def _remember_layout(self) -> None:
        if self.view is not None:
            self.preferences.change(proofread_layout=packed(self.view.splitter.saveState()))

    def _report_failure(self, error: Exception) -> None:
        if self.currentWidget() is self.working:
            self._show(self._came_from)
        if self._passwords.ask(error, retry=self._retry):
            return
        if self.currentWidget() is self.start:
            self.start.show_problem(in_words(error))
        else:
            tell(self, "Not checked", in_words(error), warning=True)

    def _ask_for_master(self, view: ProofreadView) -> None:
        title = "Choose the document whose defined terms this one uses"
        folder = beside(view.states.contract.document, "").parent
        if name := QFileDialog.getOpenFileName(self, title, str(folder), FILE_TYPES)[0]:
            self.check_against(Path(name))

    def _choose_document(self) -> None:
        if self.currentWidget() is self.working:
            self._checking.cancel()
        self._show(self.start)
