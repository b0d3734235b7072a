"""The menu of the files that were opened lately."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from stetline_app.window.shell.controls import literal
from stetline_app.window.shell.preferences import Preferences


class RecentMenu(QMenu):
    chosen = Signal(Path)

    def __init__(self, owner: QWidget, preferences: Preferences) -> None:
        super().__init__("Recent &Files", owner)
        self._preferences = preferences
        preferences.recent_files_changed.connect(self._list_files)
        self._list_files()

    def _list_files(self) -> None:
        self.clear()
        for path in map(Path, self._preferences.now.recent_files):
            entry = self.addAction(literal(f"{path.name}  –  {path.parent.name}"))
            entry.triggered.connect(lambda _=False, path=path: self.chosen.emit(path))
        self.addSeparator()
        clear = self.addAction("&Clear Recent Files")
        clear.setEnabled(bool(self._preferences.now.recent_files))
        clear.triggered.connect(self._preferences.forget_files)
