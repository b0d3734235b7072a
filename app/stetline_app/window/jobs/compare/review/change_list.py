"""Every change in a line, under the heading of its clause."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from stetline.export.wording import place_name
from stetline_app.window.jobs.compare.review.change_rows import CHANGE, ChangeRows
from stetline_app.window.jobs.compare.review.listing import Entry, entry_summary, spoken, tag_names
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import plain_tip


class ChangeList(QListWidget):
    change_chosen = Signal(int)

    def __init__(self, state: ReviewState) -> None:
        super().__init__()
        self.setAccessibleName("Changes")
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(ChangeRows(self, state))
        self.entries: Sequence[Entry] = ()
        self._state = state
        self._rows: dict[int, int] = {}
        self._following = False
        self.currentRowChanged.connect(self._choose)
        self.clicked.connect(self._choose)
        state.marked.connect(self._describe_again)

    def list_entries(self, entries: Sequence[Entry]) -> None:
        changes, moves = self._state.changes, self._state.diff.moves
        self._following = True
        self.clear()
        self._following = False
        self.entries, self._rows = entries, {}
        clause = None
        for entry in entries:
            # Words cut from a move stand under its heading, with its other edits.
            if (place := place_name(changes[moves.get(entry[0], entry[0])])) != clause:
                clause = place
                heading = QListWidgetItem(clause)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                self.addItem(heading)
            self._rows |= dict.fromkeys(entry, self.count())
            item = QListWidgetItem(entry_summary(changes, entry))
            item.setData(CHANGE, entry[0])
            self._describe(item, entry)
            self.addItem(item)

    def lists(self, change: int) -> bool:
        return change in self._rows

    def follow(self, change: int) -> None:
        row = self._rows.get(change, -1)
        self._following = True
        for neighbour in (min(row + 2, self.count() - 1), row - 1) if row >= 0 else ():
            self.scrollToItem(self.item(neighbour))
        self.setCurrentRow(row)
        self._following = False

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and a stray one must not lead to another change."""

    def _describe(self, item: QListWidgetItem, entry: Entry) -> None:
        state, mark = self._state, self._state.mark_of(entry)
        lines = (
            spoken(state.changes, entry),
            ", ".join(tag_names(state.changes[entry[0]])),
            state.tracking_of(entry),
            mark.decision.label if mark.decision else "",
            mark.note and f"Note: {mark.note}",
        )
        words = "\n".join(filter(None, lines))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
        item.setToolTip(plain_tip(words))

    def _describe_again(self, changes: Iterable[int]) -> None:
        for entry in {self._state.entry_of[change] for change in changes if change in self._rows}:
            self._describe(self.item(self._rows[entry[0]]), entry)

    def _choose(self) -> None:
        change = self.currentIndex().data(CHANGE)
        if change is not None and not self._following:
            self.change_chosen.emit(change)
