"""The settings as this window holds them. A disk that refuses them costs only their memory."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QObject, Signal

from stetline.document.errors import FileError
from stetline.storage.settings import Settings, SettingsFile

RECENT_FILES_KEPT = 8


class Preferences(QObject):
    recent_files_changed = Signal()
    not_saved = Signal()

    def __init__(self, file: SettingsFile) -> None:
        super().__init__()
        self.file = file
        self.folder = file.records.path.parent  # which holds all else that is stored, too
        self.now = self._stored(Settings())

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
