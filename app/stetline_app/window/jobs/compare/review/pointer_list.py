"""A list in sections, whose rows lead to places on the page."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from stetline_app.window.jobs.compare.review.pointers import Pointer, PointerSection
from stetline_app.window.jobs.compare.review.rows import highlight, pill, strong, write
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import Index, plain_tip

POINTER = Qt.ItemDataRole.UserRole  # an index into `PointerList.pointers`; None for a section
OPEN_AT_FIRST = 40  # rows; sections past this many start closed, so that all can be seen
LONGEST_TEXT = 320  # letters; the tip has more
INSET, PADDING = 28, 5
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignAbsolute


class PointerList(QTreeWidget):
    chosen = Signal(object)  # where the row leads; None if nowhere

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTreeWidget { background: transparent; outline: none; }")
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIndentation(0)
        self.setExpandsOnDoubleClick(False)
        self.setItemDelegate(_Rows(self))
        self.sections: Sequence[PointerSection] = ()
        self.pointers: list[Pointer] = []
        self.itemExpanded.connect(self._fill)
        self.itemSelectionChanged.connect(lambda: self._go(next(iter(self.selectedItems()), None)))
        self.itemClicked.connect(self._take_click)

    def list_sections(self, sections: Sequence[PointerSection], if_empty: str = "") -> None:
        self.clear()
        self.sections, self.pointers, rows = sections, [], 0
        for section in sections:
            item = QTreeWidgetItem(self, [section.title])
            spoken = f"{section.title}, {section.total}"
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, spoken)
            item.setToolTip(0, plain_tip(section.title))
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            rows += len(section.pointers)
            is_alone = section is sections[0] and len(sections) <= 2
            item.setExpanded(section.is_open and (rows <= OPEN_AT_FIRST or is_alone))
        if not sections:
            self._add(self.invisibleRootItem(), Pointer("", if_empty, None))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and a stray one must not lead elsewhere."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()

    def _fill(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            number = item.data(0, POINTER)
            section = self.sections[self.indexOfTopLevelItem(item)]
            for pointer in section.pointers if number is None else self.pointers[number].within:
                self._add(item, pointer)

    def _add(self, parent: QTreeWidgetItem, pointer: Pointer) -> None:
        words = "\n".join(filter(None, (pointer.title, pointer.aside, pointer.text)))
        item = QTreeWidgetItem([words])
        item.setData(0, POINTER, len(self.pointers))
        item.setToolTip(0, plain_tip(words) if pointer.title else "")
        if not pointer.title:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        if pointer.within:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        self.pointers.append(pointer)
        parent.addChild(item)

    def _take_click(self, item: QTreeWidgetItem) -> None:
        number = item.data(0, POINTER)
        if number is None or self.pointers[number].within:
            item.setExpanded(not item.isExpanded())
        if number is not None:
            self._go(item)

    def _go(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            number = item.data(0, POINTER)
            self.chosen.emit(None if number is None else self.pointers[number].leads_to)


class _Rows(QStyledItemDelegate):
    def __init__(self, view: PointerList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics = option.fontMetrics
        if (number := index.data(POINTER)) is None:
            return QSize(1, 2 * metrics.height())
        pointer = self._view.pointers[number]
        row = QRect(0, 0, self._view.viewport().width(), 0).adjusted(_depth(index), 0, 0, 0)
        room = _text_area(row, pointer, metrics.height())
        height = metrics.boundingRect(room, _WRAPPED, _shortened(pointer.text)).height()
        return QSize(1, room.top() + height + PADDING + 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, text_height = self._view, theme.colours(), option.fontMetrics.height()
        number = index.data(POINTER)
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if is_current and (number is not None or view.hasFocus()):
            highlight(painter, option.rect.adjusted(6, 0, -4, 0), focused=view.hasFocus())
        row = option.rect.adjusted(_depth(index), 0, 0, 0)
        line = row.adjusted(INSET, 0, -10, 0)
        arrow = "▾" if view.isExpanded(index) else "▸"
        if number is None:
            write(painter, option.rect.adjusted(13, 0, 0, 0), arrow, colours.muted)
            pill(painter, line, f"{view.sections[index.row()].total:,}")
            painter.setFont(strong(option.font))
            write(painter, line, index.data(), colours.text)
        else:
            pointer = view.pointers[number]
            line.setTop(line.top() + PADDING)
            line.setHeight(text_height)
            if pointer.within:
                write(painter, line.adjusted(-11, 0, 0, 0), arrow, colours.muted)
            if pointer.aside:
                pill(painter, line, pointer.aside, is_grave=pointer.is_grave)
            write(painter, line, pointer.title, colours.text)
            painter.setPen(QColor(colours.text if is_current else colours.muted))
            area = _text_area(row, pointer, text_height)
            painter.drawText(area, _WRAPPED, _shortened(pointer.text))
        painter.restore()


def _depth(index: Index) -> int:
    """The further inset of a row that another row opens to."""
    return INSET // 2 if index.parent().parent().isValid() else 0


def _text_area(row: QRect, pointer: Pointer, text_height: int) -> QRect:
    return row.adjusted(INSET, PADDING + (text_height + 2 if pointer.title else PADDING), -10, 0)


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
