"""Showing that the Tab key has reached a page, which has no caret to show it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

TABBING = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason


class FocusRing(QFrame):
    def __init__(self, page: QAbstractScrollArea) -> None:
        super().__init__(page)
        self.setProperty("role", "ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and isinstance(watched, QAbstractScrollArea):
            bar = watched.verticalScrollBar().sizeHint().width()
            self.setGeometry(watched.rect().adjusted(0, 0, -bar, 0))
        elif kind in (QEvent.Type.FocusIn, QEvent.Type.FocusOut) and isinstance(event, QFocusEvent):
            self.setVisible(event.gotFocus() and event.reason() in TABBING)
            self.raise_()
        return False
