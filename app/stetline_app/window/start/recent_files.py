"""The files that were opened lately."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from stetline_app.window.shell.controls import button, label, plain_tip
from stetline_app.window.shell.layouts import FLUSH, hbox, vbox
from stetline_app.window.shell.preferences import Preferences


class ChoiceList(QListWidget):
    """One click, Enter or Space chooses a row."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "recent")
        self.setAccessibleName(name)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizeAdjustPolicy(QListWidget.SizeAdjustPolicy.AdjustToContents)
        # Not `itemActivated`, which some desktops send for a click as well.
        self.itemClicked.connect(lambda item: self.chosen.emit(self.row(item)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())


class RecentFiles(QWidget):
    chosen = Signal(Path)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.list = ChoiceList("Recent files")
        self.list.chosen.connect(self._choose)
        clear = button("Clear", preferences.forget_files, "link")
        clear.setAccessibleName("Clear recent files")
        top = hbox(8, (label("Recent files", "muted"), 1), clear)
        vbox(top, self.list, on=self, margins=FLUSH, spacing=0)
        preferences.recent_files_changed.connect(self.refresh)

    def refresh(self) -> None:
        self.list.clear()
        for path in map(Path, self._preferences.now.recent_files):
            item = QListWidgetItem(f"{path.name}   –   {path.parent.name}", self.list)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
            item.setToolTip(plain_tip(str(path)))
        self.list.updateGeometry()
        self.setVisible(self.list.count() > 0)

    def _choose(self, row: int) -> None:
        self.chosen.emit(Path(self.list.item(row).data(Qt.ItemDataRole.UserRole)))
