"""Every change in a line, under the heading of its clause."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from stetline.compare.numbers import RENUMBERING
from stetline.compare.result import Change, ChangeKind
from stetline_app.shell import theme
from stetline_app.shell.controls import plain_tip

Index = QModelIndex | QPersistentModelIndex
CHANGE = Qt.ItemDataRole.UserRole
ARROW = " → "
ROW_HEIGHT = 1.75  # lines of text
ONE_LINE = 30  # letters; a longer replacement has its old and its new wording on a line each
_KINDS: dict[ChangeKind, tuple[str, str]] = {
    "insert": ("+", "Added"),
    "delete": ("−", "Deleted"),
    "replace": ("±", "Replaced"),
    "move": ("↕", "Moved"),
    "format": ("¶", "Formatting"),
}


def heading(change: Change) -> str:
    return " ".join(f"{change.clause} {change.caption}".split()) or "Opening text"


def summary(change: Change) -> str:
    """Without the verb that the row's sign already gives."""
    words = change.summary or change.new or change.old
    if change.kind in ("insert", "delete") and (change.old + change.new).strip():
        words = words.removeprefix(f"{_KINDS[change.kind][1]}: ")
    return " ".join(words.split()) or "Spacing"


def spoken(change: Change) -> str:
    """The change in a sentence, for the status line and for a screen reader."""
    kind, words = _KINDS[change.kind][1], summary(change)
    return f"{heading(change)}. " + (words if words.startswith(kind) else f"{kind}: {words}")


def _is_replacement(change: Change) -> bool:
    return change.kind == "replace" and ARROW in change.summary and RENUMBERING not in change.tags


def _takes_two_lines(change: Change) -> bool:
    return _is_replacement(change) and len(change.summary) > ONE_LINE


class ChangeList(QListWidget):
    change_chosen = Signal(int)

    def __init__(self, changes: Sequence[Change]) -> None:
        super().__init__()
        self.setAccessibleName("Changes")
        self.setMinimumWidth(150)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_ChangeRows(self, changes))
        self._rows: list[int] = []
        self._following = False
        text_height = self.fontMetrics().height()
        row_size = QSize(1, round(text_height * ROW_HEIGHT))
        clause = None
        for number, change in enumerate(changes):
            if heading(change) != clause:
                clause = heading(change)
                item = QListWidgetItem(clause, self)
                item.setFlags(Qt.ItemFlag.NoItemFlags)
                item.setSizeHint(row_size)
            self._rows.append(self.count())
            item = QListWidgetItem(summary(change), self)
            item.setSizeHint(row_size + QSize(0, (text_height + 2) * _takes_two_lines(change)))
            item.setData(CHANGE, number)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken(change))
            item.setToolTip(plain_tip(spoken(change)))
        self.currentRowChanged.connect(self._choose)
        self.clicked.connect(self._choose)

    def follow(self, change: int) -> None:
        row = self._rows[change]
        self._following = True
        for neighbour in (min(row + 2, self.count() - 1), row - 1):
            self.scrollToItem(self.item(neighbour))
        self.setCurrentRow(row)
        self._following = False

    def _choose(self) -> None:
        change = self.currentIndex().data(CHANGE)
        if change is not None and not self._following:
            self.change_chosen.emit(change)


class _ChangeRows(QStyledItemDelegate):
    def __init__(self, view: ChangeList, changes: Sequence[Change]) -> None:
        super().__init__(view)
        self._view = view
        self._changes = changes

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, rect = theme.colours(), option.rect.adjusted(6, 0, -4, 0)
        painter.save()
        if (number := index.data(CHANGE)) is None:
            font = QFont(option.font)
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            _write(painter, rect.adjusted(8, 6, 0, 0), index.data(), colours.ink)
            painter.restore()
            return
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if self._view.hasFocus() else colours.selection))
            painter.setBrush(QColor(colours.selection))
            painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        change = self._changes[number]
        kind, second_line = change.kind, painter.fontMetrics().height() + 2
        if _takes_two_lines(change):
            rect.setHeight(rect.height() - second_line)
        ink = {
            "insert": colours.inserted,
            "delete": colours.deleted,
            "move": colours.moved,
            "format": colours.formatted,
        }.get(kind, colours.muted)
        _write(painter, rect.adjusted(8, 0, 0, 0), _KINDS[kind][0], ink)
        rect.adjust(26, 0, -4, 0)
        old, _, new = index.data().partition(ARROW)
        if _takes_two_lines(change):
            _write(painter, rect, old, colours.deleted)
            rect.translate(0, second_line)
            _write(painter, rect.translated(-18, 0), ARROW.strip(), colours.muted)
            _write(painter, rect, new, colours.inserted)
        elif _is_replacement(change):
            # Each side gives way, so that a long old wording cannot push out the new.
            width = painter.fontMetrics().horizontalAdvance
            room = rect.width() - width(ARROW)
            share = QRect(rect)
            share.setWidth(max(room // 2, room - width(new) - 2))
            rect.setLeft(rect.left() + _write(painter, share, old, colours.deleted))
            rect.setLeft(rect.left() + _write(painter, rect, ARROW, colours.muted))
            _write(painter, rect, new, colours.inserted)
        else:
            _write(painter, rect, index.data(), ink)
        painter.restore()


def _write(painter: QPainter, rect: QRect, text: str, colour: str) -> int:
    """Returns the width taken."""
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setPen(QColor(colour))
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute, text)
    return painter.fontMetrics().horizontalAdvance(text)
