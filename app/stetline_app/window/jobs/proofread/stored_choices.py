"""The user's proofreading choices as this window holds them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from stetline.document.errors import FileError
from stetline.storage.proofreading import ProofreadingChoices, ProofreadingFile
from stetline_app.window.shell.write_queue import WriteQueue


class StoredChoices(QObject):
    """If the disk refuses a change, it still holds in the window."""

    checks_changed = Signal()  # rules or words, so the contract must be checked again
    dismissals_changed = Signal()
    not_saved = Signal(str)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.file = ProofreadingFile(folder)
        self.now = ProofreadingChoices()
        self.writes = WriteQueue("Your dismissals and other proofreading choices")
        self.refresh()

    def refresh(self) -> None:
        """Take in what another window has stored."""
        with suppress(FileError):
            self.now = self.now if self.writes.trouble else self.file.load()

    def change(self, change: Callable[[ProofreadingChoices], ProofreadingChoices]) -> None:
        before, stored = self.now, list[ProofreadingChoices]()
        refusal = self.writes.add(lambda: stored.append(self.file.update(change)))
        self.now = stored[0] if stored else change(before)
        if before.dismissals != self.now.dismissals:
            self.dismissals_changed.emit()
        if self.now.without_dismissals() != before.without_dismissals():
            self.checks_changed.emit()
        if refusal:
            self.not_saved.emit(refusal)
