"""The files that were opened lately."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from stetline_app.window.shell.controls import button, label, plain_tip
from stetline_app.window.shell.layouts import FLUSH, hbox, vbox
from stetline_app.window.shell.preferences import Preferences


class RecentFiles(QWidget):
    chosen = Signal(Path)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.list = QListWidget()
        self.list.setProperty("role", "recent")
        self.list.setAccessibleName("Recent files")
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSizeAdjustPolicy(QListWidget.SizeAdjustPolicy.AdjustToContents)
        self.list.itemClicked.connect(self._choose)
        # Not `itemActivated`, which some desktops send for a click as well.
        self.list.installEventFilter(self)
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

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        keys = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in keys:
            if self.list.currentRow() >= 0:
                self._choose(self.list.currentItem())
            return True
        return False

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))
