"""Every point in a line, under the heading of its clause. A point opens to its changes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from stetline_app.window.jobs.compare.review.change_rows import ENTRY, SIGN_WIDTH, ChangeRows
from stetline_app.window.jobs.compare.review.listing import (
    ListEntry,
    entry_place,
    entry_summary,
    spoken_entry,
    tag_names,
)
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import plain_tip


class ChangeList(QListWidget):
    chosen = Signal()  # by the reader: see `selected`

    def __init__(self, state: ReviewState) -> None:
        super().__init__()
        self.setAccessibleName("Points")
        self.setAccessibleDescription("Right opens a point to its changes, and Left closes it.")
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.points: Sequence[ListEntry] = ()
        self.entries: list[ListEntry] = []  # the points, each followed by its changes if it is open
        self.opened: set[int] = set()  # points, each by its first change
        self.setItemDelegate(ChangeRows(self, state, self.entries, self.opened))
        self._state = state
        self._items: dict[ListEntry, QListWidgetItem] = {}
        self._point_of: dict[int, ListEntry] = {}
        self._following = False
        self.itemSelectionChanged.connect(self._choose)
        self.clicked.connect(self._choose)
        state.marked.connect(self._describe_again)

    @property
    def selected(self) -> list[ListEntry]:
        """The line with the keyboard's cursor comes first."""
        current = self.currentItem()
        items = sorted(self.selectedItems(), key=lambda i: (i is not current, i.data(ENTRY)))
        return [self.entries[item.data(ENTRY)] for item in items]

    def list_points(self, points: Sequence[ListEntry]) -> None:
        with self._quietly():
            self.clear()
        self.points, self._items, self.entries[:] = points, {}, []
        self._point_of = {change: point for point in points for change in point.changes}
        place = None
        for point in points:
            if place != (place := entry_place(self._state.diff, point)):
                heading = QListWidgetItem(place)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                self.addItem(heading)
            self._add(point)
            for change in point.changes if self._is_open(point) else ():
                self._add(ListEntry((change,), is_part=True))

    def lists(self, change: int) -> bool:
        return change in self._point_of

    def entry_for(self, change: int) -> ListEntry:
        """The line that stands for it now, or else one for the change alone."""
        point = self._point_of.get(change, ListEntry((change,)))
        return ListEntry((change,), is_part=True) if self._is_open(point) else point

    def follow(self, entries: Sequence[ListEntry]) -> None:
        items = [self._items[entry] for entry in entries if entry in self._items]
        with self._quietly():
            row = self.row(items[0]) if items else -1
            for neighbour in (min(row + 2, self.count() - 1), row - 1) if items else ():
                self.scrollToItem(self.item(neighbour))
            self.clearSelection()
            self.setCurrentRow(row, QItemSelectionModel.SelectionFlag.NoUpdate)
            for item in items:
                item.setSelected(True)

    def toggle(self, change: int, *, is_wanted: bool | None = None) -> None:
        """Opens or closes the point that holds this change, and chooses the point."""
        point = self._point_of.get(change)
        if point is None or not point.is_group or is_wanted is self._is_open(point):
            return
        self.opened ^= {point.lead}
        top = self.verticalScrollBar().value()
        self.list_points(self.points)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(top)
        self.follow([point])
        self.chosen.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and a stray one must not lead to another change."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.selected:
            self.toggle(self.selected[0].lead, is_wanted=event.key() == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < SIGN_WIDTH and (point := self._group_at(event)):
            self.toggle(point.lead)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if point := self._group_at(event):
            self.toggle(point.lead)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._following = True
        yield
        self._following = False

    def _group_at(self, event: QMouseEvent) -> ListEntry | None:
        number = self.indexAt(event.position().toPoint()).data(ENTRY)
        return None if number is None or not self.entries[number].is_group else self.entries[number]

    def _is_open(self, point: ListEntry) -> bool:
        return point.is_group and point.lead in self.opened

    def _add(self, entry: ListEntry) -> None:
        item = self._items[entry] = QListWidgetItem(entry_summary(self._state.changes, entry))
        item.setData(ENTRY, len(self.entries))
        self.entries.append(entry)
        self._describe(item, entry)
        self.addItem(item)

    def _describe(self, item: QListWidgetItem, entry: ListEntry) -> None:
        state, mark = self._state, self._state.mark_of(entry.changes)
        lines = (
            spoken_entry(state.changes, entry),
            ", ".join(tag_names(state.changes, entry.changes)),
            state.tracking_of(entry.changes),
            state.standing_of(entry.changes),
            mark.comment and f"To them: {mark.comment}",
            mark.note and f"Ours: {mark.note}",
        )
        words = "\n".join(filter(None, lines))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
        item.setToolTip(plain_tip(words))

    def _describe_again(self, changes: list[int]) -> None:
        listed = list(filter(self.lists, changes))
        for entry in {*map(self.entry_for, listed), *map(self._point_of.__getitem__, listed)}:
            self._describe(self._items[entry], entry)

    def _choose(self) -> None:
        if not self._following:
            self.chosen.emit()
