"""The closing report on two folders. A pair's row opens its comparison."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QVBoxLayout, QWidget

from stetline.api.folders import VERDICTS, FolderReport, FolderRow, folder_report
from stetline_app.window.jobs.compare.folders.row_card import FolderRowCard
from stetline_app.window.jobs.compare.ignoring import IgnoreButton, IgnoreChoices
from stetline_app.window.jobs.compare.pair_page import COLUMN_WIDTH
from stetline_app.window.jobs.compare.work import CompareChoices
from stetline_app.window.shell.controls import ElidedLabel, announce, button, icon_button, label
from stetline_app.window.shell.layouts import FLUSH, fill, hbox, vbox
from stetline_app.window.shell.passwords import PasswordPrompt
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.start.column import centred_column

WORKING = "Pairing the files by their content, and comparing each pair…"


class FoldersPage(QWidget):
    open_asked = Signal(Path, Path)
    leave_asked = Signal()

    def __init__(
        self,
        ignoring: IgnoreChoices,
        passwords: PasswordPrompt,
        choices: Callable[[], CompareChoices],
    ) -> None:
        super().__init__()
        self._ignoring, self._passwords, self._choices = ignoring, passwords, choices
        self.folders = (Path(), Path())
        self.report: FolderReport | None = None
        self.cards: list[FolderRowCard] = []
        self.task = Task(self)
        self._ignored = ignoring.now  # in the report
        self._title, self.lead = ElidedLabel(role="title"), label(role="muted", wrap=True)
        self.problem = label(role="error", wrap=True)
        self._cancel = button("Cancel", self.cancel)
        self._again = button("Compare again", self.compare)
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(160)
        self._rows, self._stack = QWidget(), QVBoxLayout()
        self._arrange()
        self.task.progressed.connect(lambda share: self._bar.setValue(round(1000 * share)))
        self.task.told.connect(lambda words: self.lead.setText(words or WORKING))
        self.task.finished.connect(self._present)
        self.task.failed.connect(self._report_failure)
        self.leave_asked.connect(self.cancel)
        ignoring.chosen.connect(self._apply_ignoring)

    @property
    def files(self) -> list[Path]:
        rows = self.report.rows if self.report else ()
        return [path for row in rows for path in (row.old, row.new) if path]

    def hold(self, old: Path, new: Path) -> None:
        self.folders = old, new = old.absolute(), new.absolute()
        self._title.setText(f"{old.name}  →  {new.name}")
        self.compare()

    def compare(self) -> None:
        self._ignoring.follow_files(self.folders)
        choices = self._choices()
        self._ignored, password = choices.ignoring, choices.password
        work = partial(folder_report, *self.folders, ignoring=self._ignored, rules=choices.rules)
        self.task.start(lambda progress: work(password=password, progress=progress))
        self._bar.setValue(0)
        self._show(None, WORKING)

    def cancel(self) -> None:
        if self.task.running:
            self.task.cancel()
            self._show(None, "Cancelled.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if self.report is not None:
            self._restore_ignoring()

    def _restore_ignoring(self) -> None:
        """As the report was made, so that a row's comparison agrees with it."""
        self._ignoring.bind_to((*self.folders, *self.files))
        self._ignoring.follow(self._ignored)

    def _apply_ignoring(self) -> None:
        if self.isVisible():
            self._ignoring.bind_to(self.folders)
            self.compare()

    def _present(self, report: FolderReport) -> None:
        self._show(report, f"{report.summary}.")
        if self.isVisible():
            self._restore_ignoring()
        announce(self, self.lead.text())

    def _report_failure(self, error: Exception) -> None:
        self._show(None, "")
        self.problem.setText(in_words(error))
        self.problem.show()
        announce(self, self.problem.text())

    def _open(self, row: FolderRow) -> None:
        if row.old and row.new:
            self.open_asked.emit(row.old, row.new)
        elif row.error:
            self._passwords.ask(row.error, retry=self.compare)

    def _show(self, report: FolderReport | None, lead: str) -> None:
        self.report, self.cards = report, []
        self.lead.setText(lead)
        self.problem.hide()
        for each in (self._bar, self._cancel):
            each.setVisible(self.task.running)
        self._again.setVisible(not self.task.running)
        self._rows.hide()
        self._rows.deleteLater()
        self._rows = QWidget()
        column = vbox(on=self._rows, margins=FLUSH, spacing=8)
        if report is not None:
            for verdict, rows in groupby(report.rows, lambda row: row.verdict):
                fill(column, 10, label(VERDICTS[verdict].capitalize(), "heading"))
                for row in rows:
                    self.cards.append(card := FolderRowCard(report, row))
                    card.clicked.connect(partial(self._open, row))
                    column.addWidget(card)
        self._stack.addWidget(self._rows)

    def _arrange(self) -> None:
        bar = QFrame()
        bar.setProperty("role", "bar")
        back = icon_button("back", "Choose two versions", self.leave_asked.emit)
        top = hbox(back, (label("Closing report", "strong"), 1), on=bar, margins=(8, 7, 12, 7))
        swap = button("Swap the folders", lambda: self.hold(*reversed(self.folders)))
        fill(top, self._bar, self._cancel, self._again, swap, IgnoreButton(bar, self._ignoring))
        column = centred_column(self, COLUMN_WIDTH, below=bar)
        column.setContentsMargins(0, 18, 0, 18)
        fill(column, self._title, self.lead, self.problem, self._stack)
        column.addStretch()
