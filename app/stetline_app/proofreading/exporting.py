"""Saving a copy of the contract with its findings as comments and the chosen fixes tracked."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.storage.atomic import check_destination, write_atomically
from stetline_app.launch import sample_pair
from stetline_app.proofreading.docket import Docket
from stetline_app.shell.controls import tell
from stetline_app.shell.preferences import Preferences
from stetline_app.shell.task import Task, in_words

NEEDS_WORD = (
    "An annotated copy is written into the contract’s own Word file, and this document is not "
    "one. Save it as a .docx file in Word, and proofread that."
)


class Exporting(QObject):
    said = Signal(str)

    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        super().__init__(parent)
        self._widget, self._preferences = parent, preferences
        self.task = Task(self)
        self.task.finished.connect(lambda words: self.said.emit(words))
        self.task.failed.connect(self._report_failure)

    def export(self, docket: Docket) -> None:
        if docket.contract.document.package is None:
            tell(self._widget, "Not exported", NEEDS_WORD)
        elif self._preferences.now.author:
            self._ask_where(docket)
        else:
            self.ask_author(then=lambda: self._ask_where(docket))

    def ask_author(self, then: Callable[[], object] = lambda: None) -> None:
        dialog = QInputDialog(self._widget)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Name on comments")
        dialog.setLabelText("Word shows this name on the comments and the tracked changes:")
        dialog.setTextValue(self._preferences.now.author or "Stetline")

        def take(name: str) -> None:
            self._preferences.change(author=name.strip() or "Stetline")
            then()

        dialog.textValueSelected.connect(take)
        dialog.open()

    def _ask_where(self, docket: Docket) -> None:
        path = docket.contract.document.path
        folder = Path.home() if path is None or path in sample_pair() else path.parent
        suggested = folder / f"{Path(docket.contract.document.name).stem} proofread.docx"
        title, kinds = "Export the annotated copy", "Word document (*.docx)"
        dialog = QFileDialog(self._widget, title, str(suggested), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("docx")
        dialog.fileSelected.connect(lambda name: self._save(docket, Path(name)))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _save(self, docket: Docket, path: Path) -> None:
        contract, findings, fixed = docket.contract, docket.open, docket.fixed
        inputs = [each.document.path for each in (contract, docket.master) if each]
        author = self._preferences.now.author

        def write(_: Progress) -> str:
            from stetline.proofread.annotating import annotated_copy

            check_destination(path, inputs)
            write_atomically(path, annotated_copy(contract, findings, fixed, author))
            return (
                f"Saved to {path}, with {counted(len(findings), 'finding')}, {len(fixed):,} fixed."
            )

        self.task.wait()
        self.said.emit("Saving…")
        self.task.start(write)

    def _report_failure(self, error: Exception) -> None:
        self.said.emit("")
        tell(self._widget, "Not exported", in_words(error), warning=True)
