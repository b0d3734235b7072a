"""Choosing an original and several versions, and reading the summary of each."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QProgressBar, QVBoxLayout, QWidget

from stetline.api.reading import Source
from stetline.api.versions import VersionSummary
from stetline.document.errors import AttachmentError
from stetline.document.readable import counted
from stetline_app.samples import is_sample, sample_versions
from stetline_app.window.jobs.compare.ignoring import IgnoreButton, IgnoreChoices
from stetline_app.window.jobs.compare.pair_page import COLUMN_WIDTH
from stetline_app.window.jobs.compare.versions.clickable_card import distinct_names
from stetline_app.window.jobs.compare.versions.version_card import VersionCard
from stetline_app.window.jobs.compare.versions.version_list import VersionList
from stetline_app.window.jobs.compare.work import CompareChoices
from stetline_app.window.shell.controls import ElidedLabel, announce, button, icon_button, label
from stetline_app.window.shell.layouts import STRETCH, fill, hbox
from stetline_app.window.shell.passwords import PasswordPrompt
from stetline_app.window.shell.task import in_words
from stetline_app.window.start.attachment_dialog import ask_for_attachment
from stetline_app.window.start.column import centred_column
from stetline_app.window.start.file_types import FILE_TYPES

NO_BASE = "Drop the files here. The first is the original, and each other is compared with it."


class VersionsPage(QWidget):
    open_asked = Signal(Path, Path)
    leave_asked = Signal()
    deal_asked = Signal()

    def __init__(
        self,
        ignoring: IgnoreChoices,
        passwords: PasswordPrompt,
        choices: Callable[[], CompareChoices],
    ) -> None:
        super().__init__()
        self._ignoring, self._passwords = ignoring, passwords
        self._choices = choices
        self.version_list = VersionList(self)
        self.cards: list[VersionCard] = []
        self._title, self._lead = ElidedLabel(role="title"), label(role="muted", wrap=True)
        self.problem = label(role="error", wrap=True)
        self._add = button("Add versions…", self._browse_for_versions)
        self._samples = button("Try the samples", self._try_samples, "link")
        self._as_deal = button("Follow them in order, as a deal", self.deal_asked.emit, "link")
        self._again = button("Compare the rest", self.compare)
        self._cancel = button("Cancel", self.version_list.cancel)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(160)
        self._stack = QVBoxLayout()
        self._arrange()
        self.version_list.files_changed.connect(self._list_files)
        self.version_list.summarised.connect(self._show_summaries)
        self.version_list.task.failed.connect(self._report_failure)
        self._list_files()

    def begin_with(self, old: Source | None, new: Source | None) -> None:
        """Versions that are already listed against this original stay."""
        if not isinstance(old, Path):
            return
        earlier = self.version_list.versions if old.absolute() == self.version_list.base else []
        own = [new] if isinstance(new, Path) else []
        samples = sample_versions() if is_sample(old) else ()
        self.version_list.hold(old, [*earlier, *own, *samples])

    def hold(self, base: Path | None, versions: Iterable[Path]) -> None:
        self.version_list.hold(base, versions)
        self.compare()

    def take_files(self, paths: list[Path]) -> None:
        base, versions = self.version_list.base, [*self.version_list.versions, *paths]
        if base is None or is_sample(base):
            base, versions = paths[0], paths[1:]
        self.hold(base, versions)

    def compare(self, *, afresh: bool = False) -> None:
        self.problem.hide()
        self._ignoring.follow_files(self.version_list.files)
        self.version_list.compare(self._choices(), afresh=afresh)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.version_list.cancel()
        else:
            super().keyPressEvent(event)

    def _try_samples(self) -> None:
        self.take_files(list(sample_versions()))

    def _folder(self) -> str:
        base = self.version_list.base
        return str(Path.home() if base is None or is_sample(base) else base.parent)

    def _browse_for_base(self) -> None:
        title = "Choose the original version"
        name, _ = QFileDialog.getOpenFileName(self, title, self._folder(), FILE_TYPES)
        if name:
            own = [path for path in self.version_list.versions if not is_sample(path)]
            self.hold(Path(name), own)

    def _browse_for_versions(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Add versions", self._folder(), FILE_TYPES)
        if names:
            self.take_files(list(map(Path, names)))

    def _make_base(self, path: Path) -> None:
        self.hold(path, self.version_list.files)

    def _leave_out(self, path: Path) -> None:
        others = [each for each in self.version_list.versions if each != path]
        self.hold(self.version_list.base, others)

    def _open(self, path: Path) -> None:
        summary = self.version_list.summaries.get(path)
        if summary and summary.choices:
            several = AttachmentError(path, summary.error, summary.choices)
            ask_for_attachment(self, several, self._use_attachment)
        else:
            self.open_asked.emit(self.version_list.base, path)

    def _use_attachment(self, email: Path, attachment: Path) -> None:
        base, *versions = (attachment if p == email else p for p in self.version_list.files)
        self.hold(base, versions)

    def _list_files(self) -> None:
        base, versions = self.version_list.base, self.version_list.versions
        files = self.version_list.files
        names = dict(zip(files, distinct_names(files), strict=True))
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = [VersionCard(path, names[path]) for path in versions]
        for card in self.cards:
            self._stack.addWidget(card)
            card.open_asked.connect(self._open)
            card.base_asked.connect(self._make_base)
            card.removal_asked.connect(self._leave_out)
        self._title.setText(names[base] if base else "Compare several versions")
        against = f"The original, against {counted(len(versions), 'version')}."
        lead = against if versions else "The original. Drop its versions here."
        self._lead.setText(lead if base else NO_BASE)
        self._samples.setVisible(base is None)
        self._as_deal.setVisible(bool(versions))
        self._show_summaries()

    def _show_summaries(self) -> None:
        summaries, running = self.version_list.summaries, self.version_list.task.running
        for card in self.cards:
            waiting = VersionSummary(card.path, line="Comparing…" if running else "Not compared")
            card.show_summary(summaries.get(card.path, waiting))
        self._bar.setRange(0, max(len(self.cards), 1))
        self._bar.setValue(len(summaries))
        self._bar.setVisible(running)
        self._cancel.setVisible(running)
        self._again.setVisible(not running and len(summaries) < len(self.cards))
        if summaries and not running:
            announce(self, f"{len(summaries):,} of {counted(len(self.cards), 'version')} done.")

    def _report_failure(self, error: Exception) -> None:
        self._show_summaries()
        self.problem.setText(in_words(error))
        self.problem.show()
        self._passwords.ask(error, retry=self.compare)
        ask_for_attachment(self, error, self._use_attachment)

    def _arrange(self) -> None:
        bar = QFrame()
        bar.setProperty("role", "bar")
        top = hbox(on=bar, margins=(8, 7, 12, 7))
        top.addWidget(icon_button("back", "Choose two versions", self.leave_asked.emit))
        top.addWidget(label("Several versions", "strong"), 1)
        for each in (self._bar, self._cancel, self._again, IgnoreButton(bar, self._ignoring)):
            top.addWidget(each)
        buttons = hbox(button("Choose the original…", self._browse_for_base), self._add)
        fill(buttons, self._samples, self._as_deal, STRETCH)
        column = centred_column(self, COLUMN_WIDTH, below=bar)
        column.setContentsMargins(0, 18, 0, 18)
        fill(column, self._title, self._lead, self.problem)
        self.problem.hide()
        fill(column, 4, buttons, 10, self._stack)
        self._stack.setSpacing(10)
        column.addStretch()
