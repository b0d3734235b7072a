"""The user's proofreading choices as this window holds them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from stetline.document.errors import FileError
from stetline.storage.proofreading import Choices, ProofreadingFile
from stetline_app.shell.task import in_words


class ChoiceBook(QObject):
    """If the disk refuses a change, it still holds until the window closes."""

    checks_changed = Signal()  # rules or words, so the contract must be checked again
    dismissals_changed = Signal()
    not_saved = Signal(str)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.file = ProofreadingFile(folder)
        self.now = Choices()
        self._is_saved = True
        self.refresh()

    def refresh(self) -> None:
        """Take in what another window has stored."""
        with suppress(FileError):
            self.now = self.file.load() if self._is_saved else self.now

    def change(self, change: Callable[[Choices], Choices]) -> None:
        before, refusal = self.now, ""
        self.now = change(before)
        try:
            stored = self.file.update(change)
            self.now = stored if self._is_saved else self.now
        except FileError as error:
            self._is_saved, refusal = False, in_words(error)
        if before.dismissals != self.now.dismissals:
            self.dismissals_changed.emit()
        if self.now.without_dismissals() != before.without_dismissals():
            self.checks_changed.emit()
        if refusal:
            self.not_saved.emit(f"This holds only until you close Stetline. {refusal}")
