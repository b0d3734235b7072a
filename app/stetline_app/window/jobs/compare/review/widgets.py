"""The review's widgets, joined to each other and to the current change."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from stetline.comparison.result import Diff
from stetline.document.readable import counted
from stetline.negotiation.answers import UNMARKED, Decision
from stetline_app.window.jobs.compare.review.decision_bar import DecisionBar
from stetline_app.window.jobs.compare.review.listing import EVERYTHING, UNTRACKED, Entry, spoken
from stetline_app.window.jobs.compare.review.panel import CHANGES, EFFECTS, ReviewPanel
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.jobs.compare.review.tracking_bar import TrackingBar
from stetline_app.window.shell.controls import announce
from stetline_app.window.shell.menus import Commands


class ReviewWidgets(QObject):
    change_chosen = Signal(int)
    place_chosen = Signal(str, object)  # the side, and the Found
    panel_needed = Signal()
    said = Signal(str)

    def __init__(self, diff: Diff, folder: Path, commands: Commands, parent: QWidget) -> None:
        super().__init__(parent)
        self.state = ReviewState(diff, folder, self)
        self.current: int | None = None
        self.panel = ReviewPanel(parent, self.state, commands["weightiest_first"])
        self.list = self.panel.changes.list
        self.tracking_bar = TrackingBar(self.state)
        self.decision_bar = DecisionBar(self.state, commands)
        self.list.change_chosen.connect(self.change_chosen)
        self.panel.pointed.connect(self._follow_pointer)
        self.panel.changes.listed.connect(self._follow_current)
        self.tracking_bar.change_chosen.connect(self.change_chosen)
        self.tracking_bar.list_asked.connect(self._list_untracked)
        self.tracking_bar.concealed_asked.connect(lambda: self.show_tab(EFFECTS))

    @property
    def entry(self) -> Entry | None:
        return None if self.current is None else self.state.entry_of[self.current]

    def take(self, change: int) -> None:
        self.current = change
        self._follow_current()
        self.said.emit(spoken(self.state.changes, (change,)))

    def step(self, step: int) -> None:
        """Through the list as it stands, in its order."""
        if not (entries := self.list.entries):
            return
        if self.entry in entries:
            wanted = entries.index(self.entry) + step
        elif self.current is None:
            wanted = 0 if step > 0 else len(entries) - 1
        else:
            wanted = sum(entry[0] < self.current for entry in entries) - (step < 0)
        self.change_chosen.emit(entries[wanted % len(entries)][0])
        if not 0 <= wanted < len(entries):
            which = "change" if self.panel.changes.filter is EVERYTHING else "change listed"
            self.said.emit(
                f"That was the {'last' if step > 0 else 'first'} {which}. Starting over."
            )

    def step_to_undecided(self) -> None:
        entries = list(self.list.entries)
        after = entries.index(self.entry) + 1 if self.entry in entries else 0
        for entry in entries[after:] + entries[:after]:
            if self._undecided(entry):
                self.change_chosen.emit(entry[0])
                return
        left = len(self.state.changes) - self.state.decided
        others = f"All that is listed is decided. Not listed and undecided: {left:,}."
        self.said.emit(others if left else "Every change is decided.")

    def decide(self, decision: Decision) -> None:
        """The same decision again takes it back."""
        if (entry := self._entry_to_mark()) is not None:
            taken = None if self.state.mark_of(entry).decision is decision else decision
            self.state.decide(entry, taken)
            words = f"{taken.label if taken else 'Undecided'}: {spoken(self.state.changes, entry)}"
            self.said.emit(words)
            announce(self.decision_bar, words)

    def write_note(self) -> None:
        if self._entry_to_mark() is not None:
            self.decision_bar.note.setFocus()
            self.decision_bar.note.end(False)

    def accept_listed(self) -> None:
        undecided = [index for entry in self.list.entries for index in self._undecided(entry)]
        if undecided and self.state.can_mark:
            self.state.decide(undecided, Decision.ACCEPTED)
            self.said.emit(f"Accepted {counted(len(undecided), 'change')}. Undo takes that back.")

    def undo(self, *, redo: bool = False) -> None:
        """Shows the reader which change it was."""
        before, history = self.state.marks, self.state.history
        (history.redo if redo else history.undo)()
        after = self.state.marks
        if altered := [at for at in before | after if before.get(at) != after.get(at)]:
            self.change_chosen.emit(min(altered))

    def show_panel(self, is_wanted: bool) -> None:
        """No filter outlasts the list, which alone says what is being passed over."""
        self.panel.setVisible(is_wanted and not self.panel.is_empty)
        if not is_wanted and self.panel.changes.filter is not EVERYTHING:
            self.panel.changes.show_only(EVERYTHING)

    def show_tab(self, index: int) -> None:
        self.panel_needed.emit()
        self.panel.show_tab(index)

    def offer_filters(self) -> None:
        self.show_tab(CHANGES)
        if (opener := self.panel.changes.filter_button).isVisible():
            self.panel.changes.filters.popup(opener.mapToGlobal(opener.rect().bottomLeft()))

    def unsaved(self) -> str:
        self.decision_bar.save_note()
        return self.state.unsaved()

    def finish(self) -> None:
        self.decision_bar.save_note()
        self.state.cancel()

    def _entry_to_mark(self) -> Entry | None:
        """With no current change, the first is shown, and nothing is decided unseen."""
        if self.current is None:
            self.step(1)
            return None
        return self.entry if self.state.can_mark else None

    def _undecided(self, entry: Entry) -> list[int]:
        return [at for at in entry if self.state.marks.get(at, UNMARKED).decision is None]

    def _follow_current(self) -> None:
        if (entry := self.entry) is not None:
            self.list.follow(entry[0])
            self.decision_bar.take(entry)

    def _follow_pointer(self, target: int | tuple[str, object]) -> None:
        if isinstance(target, int):
            self.change_chosen.emit(target)
        else:
            self.place_chosen.emit(*target)

    def _list_untracked(self) -> None:
        self.panel.changes.show_only(UNTRACKED)
        self.change_chosen.emit(self.list.entries[0][0])
        self.show_tab(CHANGES)
