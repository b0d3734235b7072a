"""Saving a file: asking where, working off the UI thread with Cancel, and offering to open it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QProgressBar, QWidget

from stetline.document.errors import FileError
from stetline.document.model import Document
from stetline.document.progress import Progress
from stetline.storage.atomic import check_destination
from stetline_app.samples import is_sample
from stetline_app.window.shell.controls import announce, button, icon, label, tell
from stetline_app.window.shell.dialogs import DIALOG_WIDTH, SmallDialog
from stetline_app.window.shell.layouts import STRETCH, fill, vbox
from stetline_app.window.shell.task import Task, in_words

T = TypeVar("T")
PATIENCE_MS = 250  # quicker work than this shows no progress, which would only flash
FILE_KINDS = {
    ".docx": "Word document",
    ".xlsx": "Excel workbook",
    ".csv": "Spreadsheet",
    ".pdf": "PDF",
    ".html": "Web page",
    ".md": "Markdown",
    ".txt": "Plain text",
    ".json": "JSON",
}


class Outcome(NamedTuple):
    headline: str = "Saved"
    detail: str = ""
    notices: Sequence[str] = ()  # what to know before it is sent
    is_saved: bool = True
    then: Callable[[], object] | None = None  # called on the UI thread


def beside(document: Document, ending: str) -> Path:
    """A name to suggest: the document's own with this ending, as in " redline.docx"."""
    path = document.path
    folder = Path.home() if path is None or is_sample(path) else path.absolute().parent
    return folder / f"{Path(document.name).stem}{ending}"


class Saving(QObject):
    said = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._widget = parent
        self._path: Path | None = None
        self._if_stopped = ""
        self.task = Task(self)
        self._waiting = _WaitingDialog(parent, self.task)
        self.task.finished.connect(self._report)
        self.task.failed.connect(self._report_failure)
        self.task.stopped.connect(lambda: self.said.emit(self._if_stopped))

    def ask_where(
        self,
        title: str,
        suggested: Path,
        write: Callable[[Path, Progress], Outcome],
        inputs: Sequence[Path | None],
    ) -> None:
        """`write` runs off the UI thread, and is never given one of the `inputs`."""
        suffix = suggested.suffix
        kinds = f"{FILE_KINDS.get(suffix, 'File')} (*{suffix})"
        dialog = QFileDialog(self._widget, title, str(suggested), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)

        def save(name: str) -> None:
            try:
                path = _destination(Path(name), suffix, inputs)
            except FileError as refusal:
                self._report_failure(refusal)
            else:
                stopped = "Cancelled. Nothing was saved."
                self.run(f"Saving {path.name}…", partial(write, path), stopped, path)

        dialog.fileSelected.connect(save)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def prepare(
        self, doing: str, work: Callable[[Progress], T], then: Callable[[T], object]
    ) -> None:
        """Work that comes before asking where, and saves nothing."""
        self.run(doing, lambda on: Outcome("", then=partial(then, work(on))), "Cancelled.")

    def run(
        self,
        doing: str,
        work: Callable[[Progress], Outcome],
        if_stopped: str,
        path: Path | None = None,
    ) -> None:
        """Without a `path` to offer, the outcome is told in the status line."""
        self.task.complete()
        self._path, self._if_stopped = path, if_stopped
        self.said.emit(doing)
        self.task.start(work)
        self._waiting.begin(doing)

    def _report(self, outcome: Outcome) -> None:
        if self._path is None:
            self.said.emit(outcome.headline)
        else:
            self.said.emit(f"Saved to {self._path}." if outcome.is_saved else "Nothing was saved.")
            OutcomeDialog(self._widget, self._path, outcome).open()
        if outcome.then is not None:
            outcome.then()

    def _report_failure(self, error: Exception) -> None:
        self.said.emit("")
        tell(self._widget, "Not exported", in_words(error), warning=True)


def _destination(chosen: Path, suffix: str, inputs: Sequence[Path | None]) -> Path:
    """A file dialog takes the “.1” of “Draft 2.1” for a suffix, and adds none."""
    check_destination(chosen, inputs)
    if chosen.suffix.lower() == suffix:
        return chosen
    path = chosen.with_name(chosen.name + suffix)
    if path.exists():  # Nobody has been asked whether to replace this one.
        raise FileError(path, "It exists already. Choose it by its full name to replace it.")
    return path


class _WaitingDialog(QDialog):
    def __init__(self, parent: QWidget, task: Task) -> None:
        super().__init__(parent)
        self._task = task
        self.setWindowTitle("Stetline")
        self.setMinimumWidth(DIALOG_WIDTH)
        self._doing = label(wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._patience = QTimer(self, interval=PATIENCE_MS, singleShot=True)
        self._patience.timeout.connect(self.open)
        task.progressed.connect(lambda fraction: self._bar.setValue(round(100 * fraction)))
        for ended in (task.finished, task.failed, task.stopped):
            ended.connect(self._end)
        column = vbox(self._doing, self._bar, on=self, margins=(22, 20, 22, 16), spacing=14)
        column.addWidget(button("Cancel", self.reject), 0, Qt.AlignmentFlag.AlignRight)

    def begin(self, doing: str) -> None:
        self._doing.setText(doing)
        self._bar.setValue(0)
        self._patience.start()

    def reject(self) -> None:
        """It stays until the work has stopped, so that the reader is told what really happened."""
        self._doing.setText("Stopping…")
        self._task.stop()

    def _end(self) -> None:
        self._patience.stop()
        self.accept()


class OutcomeDialog(SmallDialog):
    def __init__(self, parent: QWidget, path: Path, outcome: Outcome) -> None:
        super().__init__(parent, "Saved" if outcome.is_saved else "Not saved", spacing=8)
        sign = label()
        sign.setPixmap(icon("accepted" if outcome.is_saved else "reject").pixmap(22, 22))
        top = QHBoxLayout()
        top.addWidget(sign, 0, Qt.AlignmentFlag.AlignTop)
        top.addWidget(label(outcome.headline, "heading", wrap=True), 1)
        column = self.column
        column.addLayout(top)
        where = f"{path.name} is in {path.absolute().parent}." if outcome.is_saved else ""
        for words, role in (
            (outcome.detail, ""),
            (where, "muted"),
            ("\n\n".join(outcome.notices), "caution" if outcome.is_saved else "error"),
        ):
            if words:
                column.addWidget(shown := label(words, role, wrap=True))
                shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        column.addSpacing(10)
        column.addLayout(row := QHBoxLayout())
        self._add_buttons(row, path if outcome.is_saved else None)
        self.fit()
        announce(parent, " ".join([f"{outcome.headline}.", outcome.detail, *outcome.notices]))

    def _add_buttons(self, row: QHBoxLayout, path: Path | None) -> None:
        if path is not None:
            row.addWidget(button("Show the Folder", lambda: self._open(path.parent)))
        fill(row, STRETCH, button("Close", self.reject))
        if path is not None:
            row.addWidget(opening := button("Open", lambda: self._open(path)))
            opening.setFocus()

    def _open(self, path: Path) -> None:
        if QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.absolute()))):
            self.accept()
        else:
            tell(self, "Not opened", f"No program on this computer offered to open {path}.")
