"""The Proofread job: from the start page, through the check, to the findings and their export."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from stetline.api.reading import Source
from stetline.document.readable import counted
from stetline.storage.proofreading import ProofreadingChoices
from stetline_app.samples import sample_pair
from stetline_app.window.jobs.one_file_job import OneFileJob
from stetline_app.window.jobs.proofread import work
from stetline_app.window.jobs.proofread.proofread_view import ProofreadView
from stetline_app.window.shell.controls import announce
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.saving import beside
from stetline_app.window.start.file_types import FILE_TYPES
from stetline_app.window.start.one_file_page import Invitation

INVITATION = Invitation(
    "contract",
    "Proofread a contract",
    "Terms, references, numbers and typing. Nothing leaves this computer.",
    "A Word document, a PDF or a text file",
    sample_pair()[1],
)


class ProofreadJob(OneFileJob[ProofreadView]):
    failure_title = "Not checked"

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, INVITATION, work.STEPS)
        self._choices = preferences.proofreading
        self._shown: Source | None = None
        self._coming: Source | None = None
        self._choices.changed.connect(self._follow_choices)
        self._choices.not_saved.connect(self.said)

    def open_in_place(self, source: Source) -> None:
        if source == self._shown:  # Its chosen fixes are kept.
            self.open(source)
        else:
            super().open_in_place(source)

    def open(self, source: Source) -> None:
        """A file that is on show already is read afresh, and keeps its master."""
        master = self.view.states.master if self.view and source == self._shown else None
        self._coming = source
        self.start.problem.hide()
        choices = self._choices.refresh(), self.preferences.rules.refresh(), self.passwords.known
        opening = partial(work.open_and_check, source, master, *choices, self.preferences.folder)
        self.run(opening, retry=partial(self.open, source))

    def use_attachment(self, email: Path, attachment: Path) -> None:
        if self.view is not None and email != self._coming:
            self._check_against(self.view, attachment)
        else:
            self.open(attachment)

    def check_again(self) -> None:
        if self._shown is not None:
            self.open(self._shown)

    def ask_for_master(self, view: ProofreadView) -> None:
        title = "Choose the document whose defined terms this one uses"
        folder = beside(view.states.contract.document, "").parent
        if name := QFileDialog.getOpenFileName(self, title, str(folder), FILE_TYPES)[0]:
            self._check_against(view, Path(name))

    def recheck(self, *, with_master: bool = True) -> None:
        """The analysis is at hand, so the page stays on show meanwhile."""
        if self.is_showing(self.working):
            self._retry()
        elif self.view is not None:
            states = self.view.states
            master = states.master if with_master else None
            self.task.start(partial(work.check, states.contract, master, self._choices.now))

    def present(self, result: work.OpenedContract | work.CheckedContract) -> None:
        if isinstance(result, work.OpenedContract):
            self._replace_view(result)
        elif self.view is not None:
            self.view.states.take(result)
            if self.is_showing(self.working):
                self.show_page(self.view)

    def _check_against(self, view: ProofreadView, master: Path) -> None:
        choices = self._choices.now, self.preferences.rules.refresh(), self.passwords.known
        checking = partial(work.check_against, view.states.contract, master, *choices)
        self.run(checking, retry=partial(self._check_against, view, master))

    def _follow_choices(self, before: ProofreadingChoices) -> None:
        if before.without_dismissals() != self._choices.now.without_dismissals():
            self.recheck()

    def _replace_view(self, opened: work.OpenedContract) -> None:
        self.discard(earlier := self.view)
        self.show_view(view := ProofreadView(opened, self.commands, self.preferences))
        if earlier is not None and self._coming == self._shown:
            view.resume_from(earlier)
        self._shown = self._coming
        self.remember_files(self._shown)
        announce(self, " ".join([f"{view.states.tally()}.", *view.notices.text().splitlines()]))
        if opened.trouble:
            self.said.emit(opened.trouble)
        elif fixed := len(view.states.fixed):
            self.said.emit(f"Kept {counted(fixed, 'correction')} that you chose before.")
        if aside := self._choices.file.records.set_aside:
            self.said.emit(f"Your proofreading choices could not be read, and are now in {aside}.")
