"""Labels, buttons and tips in the window's style.

Qt treats any string that looks like HTML as HTML, and would load the pictures that it names.
Whatever may hold a document's words or a file's name goes through here, and stays text.
"""

from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QIcon,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QLabel, QMenu, QMessageBox, QPushButton, QWidget

from stetline_resources import resource

Index = QModelIndex | QPersistentModelIndex
LONGEST_TIP = 700  # letters; a whole inserted schedule would cover the screen


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(resource("icons", f"{name}.svg")))


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the window
    return made


class ElidedLabel(QLabel):
    """When short of room it gives up its end, or a name's middle: its version is at the end."""

    def __init__(self, text: str = "", role: str = "", *, is_name: bool = True) -> None:
        super().__init__()
        self._mode = Qt.TextElideMode.ElideMiddle if is_name else Qt.TextElideMode.ElideRight
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), self._mode, self.contentsRect().width())
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), text)


def button(text: str, does: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setAutoDefault(True)  # so that Enter presses it, as Space does
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: does())
    return made


def icon_button(name: str, meaning: str, does: Callable[[], object]) -> QPushButton:
    made = button("", does, "quiet")
    made.setIcon(icon(name))
    made.setAccessibleName(meaning)
    made.setToolTip(meaning)
    return made


def action_button(action: QAction, name: str) -> QPushButton:
    """An icon for a menu's command, whose tip teaches the shortcut."""
    made = icon_button(name, action.iconText(), action.trigger)
    keys = action.shortcut()
    made.setToolTip(f"{action.iconText()} ({keys.toString(keys.SequenceFormat.NativeText)})")
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def menu_button(text: str, menu: QMenu, role: str = "") -> QPushButton:
    made = button(text, lambda: None, role)
    made.setMenu(menu)
    made.setProperty("opens", True)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """For a widget that is already styled."""
    widget.setProperty("role", role)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    widget.update()


def literal(text: str) -> str:
    """For a button or a menu, where a lone “&” would mark a shortcut."""
    return text.replace("&", "&&")


def plain_tip(text: str) -> str:
    if len(text) > LONGEST_TIP:
        text = f"{text[:LONGEST_TIP]}…"
    return f'<p style="white-space:pre-wrap">{escape(text)}</p>' if text else ""


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this, if one is running."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def tell(parent: QWidget, headline: str, text: str, *, warning: bool = False) -> None:
    box = _message_box(parent, headline, text)
    box.setIcon(QMessageBox.Icon.Warning if warning else QMessageBox.Icon.NoIcon)
    box.open()


def confirm(
    parent: QWidget, headline: str, question: str, deed: str, does: Callable[[], object]
) -> None:
    """Before what cannot be undone. Enter and Esc both leave things as they are."""
    box = _message_box(parent, headline, question)
    doing = box.addButton(deed, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.finished.connect(lambda: box.clickedButton() is doing and does())
    box.open()


def _message_box(parent: QWidget, headline: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(headline)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def local_files(data: QMimeData) -> list[Path]:
    """Addresses on the web are left out: nothing is ever fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
