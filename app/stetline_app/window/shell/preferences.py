"""The window's one holder of the user's settings, sentence rules and proofreading choices."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QObject, Signal

from stetline.document.errors import FileError
from stetline.storage.records import settings_folder
from stetline.storage.sentence_rules import Rules, SentenceRulesFile
from stetline.storage.settings import Settings, SettingsFile
from stetline_app.window.shell.stored_choices import StoredChoices

if TYPE_CHECKING:
    from stetline.storage.proofreading import ProofreadingChoices

RECENT_FILES_KEPT = 8


class Preferences(QObject):
    """`now` and `change` are the settings, whose loss to a full disk is not worth a question."""

    recent_files_changed = Signal()
    not_saved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.folder = settings_folder()  # which holds the work on each document, too
        self.file = SettingsFile(self.folder)
        self.now = self._stored(Settings())
        self.rules = StoredChoices(SentenceRulesFile(self.folder), Rules(), "Your sentence rules")
        self._writes = [self.rules.writes]

    @cached_property
    def proofreading(self) -> "StoredChoices[ProofreadingChoices]":
        """Its module loads the analysis of contracts, which the first paint must not wait for."""
        from stetline.storage.proofreading import ProofreadingChoices, ProofreadingFile

        name = "Your dismissals and other proofreading choices"
        choices = StoredChoices(ProofreadingFile(self.folder), ProofreadingChoices(), name)
        self._writes.append(choices.writes)
        return choices

    def unsaved(self) -> list[str]:
        """Offers the disk again the rules and choices that it refused, and says which are left."""
        return [trouble for writes in self._writes if (trouble := writes.retry())]

    def change(self, **values: Any) -> None:
        self.now = replace(self.now, **values)
        try:
            self.file.update(**values)
        except FileError:
            self.not_saved.emit()

    def remember_files(self, paths: list[Path]) -> None:
        # From the disk, so that a list which another window cleared stays cleared.
        earlier = self._stored(self.now).recent_files
        names = dict.fromkeys([*(str(path.absolute()) for path in paths), *earlier])
        self.change(recent_files=tuple(names)[:RECENT_FILES_KEPT])
        self.recent_files_changed.emit()

    def forget_files(self) -> None:
        self.change(recent_files=())
        self.recent_files_changed.emit()

    def _stored(self, otherwise: Settings) -> Settings:
        try:
            return self.file.load()
        except FileError:
            return otherwise


def packed(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode("ascii")


def unpacked(record: str) -> QByteArray:
    return QByteArray.fromBase64(record.encode("ascii", "ignore"))
