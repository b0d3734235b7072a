"""The review's widgets, joined to each other and to what is highlighted."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from stetline.comparison.result import Diff
from stetline.negotiation.answers import Decision
from stetline.sentences.split_document import TextRange
from stetline_app.window.jobs.compare.review.answering import Answering
from stetline_app.window.jobs.compare.review.deciding import changes_at
from stetline_app.window.jobs.compare.review.decision_bar import DecisionBar
from stetline_app.window.jobs.compare.review.listing import (
    EVERYTHING,
    UNTRACKED,
    ListEntry,
    changes_in,
    spoken_entry,
)
from stetline_app.window.jobs.compare.review.panel import CHANGES, EFFECTS, ReviewPanel
from stetline_app.window.jobs.compare.review.position_change import PositionChange
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.jobs.compare.review.tracking_bar import TrackingBar
from stetline_app.window.shell.controls import announce
from stetline_app.window.shell.menus import Commands

NOTHING_HERE = "No change is highlighted. J goes to the next point, and E edits this sentence."


class ReviewWidgets(QObject):
    """Every command acts on `chosen`, which is what the lists and the page highlight."""

    highlighted = Signal(bool)  # `chosen` is new; whether the page should go there
    place_chosen = Signal(str, object)  # the side, and the TextRange
    panel_needed = Signal()
    typing_finished = Signal()
    saving_typing = Signal()  # for others who hold words that are being typed
    said = Signal(str)

    def __init__(self, diff: Diff, folder: Path, commands: Commands, parent: QWidget) -> None:
        super().__init__(parent)
        self.state = ReviewState(diff, folder, self)
        self.chosen: Sequence[ListEntry] = ()
        self.current: int | None = None  # the change among them that the page shows
        self.place: TextRange | None = None  # of a highlighted comment, effect or finding
        self.is_pointed_at = False  # whether the highlight comes from outside the list of points
        self._reached: int | None = None  # from where J and K go on
        self.panel = ReviewPanel(parent, self.state, commands["weightiest_first"])
        self.list = self.panel.changes.list
        self.tracking_bar = TrackingBar(self.state)
        self.decision_bar = DecisionBar(self.state, commands)
        self._answering = Answering(self.state, self)
        self.editor = self._answering.editor
        self._answering.said.connect(self._say)
        self.editor.closed.connect(self._close_editor)
        self.decision_bar.typing_finished.connect(self.typing_finished)
        self.list.chosen.connect(lambda: self._choose(self.list.selected, from_list=True))
        self.panel.pointed.connect(self._follow_pointer)
        self.panel.changes.listed.connect(self._follow_listing)
        self.tracking_bar.change_chosen.connect(self.go_to)
        self.tracking_bar.list_asked.connect(self._list_untracked)
        self.tracking_bar.effects_asked.connect(lambda: self.show_tab(EFFECTS))

    @property
    def is_held(self) -> bool:
        """Whether scrolling the page must leave the highlight where it is."""
        is_typing = self.decision_bar.is_typing or self.editor.is_open
        return is_typing or self.is_pointed_at or len(self.chosen) > 1

    def go_to(self, change: int) -> None:
        self._choose([self.list.entry_for(change)], change)

    def take(self, change: int) -> None:
        """The page is there already."""
        self._choose([self.list.entry_for(change)], change, is_in_view=True)

    def point_at(self, at: TextRange | None, changes: tuple[int, ...] = ()) -> None:
        """A comment, effect or finding is highlighted: keys act on the changes there, if any."""
        changes = changes or (changes_at(self.state.sites, at) if at else ())
        self._choose([ListEntry(changes)] if changes else [], is_in_view=True, is_pointed_at=True)
        self.place = at

    def show_words(self, at: TextRange) -> None:
        self._follow_pointer(("new", at))

    def step(self, step: int) -> None:
        """Through the list as it stands, in its order."""
        if not (entries := self.list.entries):
            return
        if (here := self._here()) in entries:
            wanted = entries.index(here) + step
        elif here is None:
            wanted = 0 if step > 0 else len(entries) - 1
        else:
            wanted = sum(entry.lead < here.lead for entry in entries) - (step < 0)
        self._choose([entries[wanted % len(entries)]])
        if not 0 <= wanted < len(entries):
            which = "point" if self.panel.changes.filter is EVERYTHING else "point listed"
            self.said.emit(
                f"That was the {'last' if step > 0 else 'first'} {which}. Starting over."
            )

    def step_to_undecided(self) -> None:
        entries, here = self.list.entries, self._here()
        after = entries.index(here) + 1 if here in entries else 0
        for entry in entries[after:] + entries[:after]:
            if undecided := self.state.undecided(entry.changes):
                self._choose([entry], undecided[0])
                return
        left = self.state.open_points
        others = f"All that is listed is decided. Not listed and open: {left:,}."
        self.said.emit(others if left else "Every point is decided.")

    def toggle_point(self) -> None:
        if self.current is not None:
            self.list.toggle(self.current)

    def decide(self, decision: Decision) -> None:
        if self._has_something_to_answer():
            self._answering.decide(self.chosen, decision)
            self.decision_bar.setHidden(self.editor.is_open)

    def edit(self, selected: TextRange | None) -> None:
        """The sentence where the reader clicked, or else the one that is highlighted."""
        if not (self.state.can_mark and self.save_typing()):
            return
        if at := selected or self.place:
            self._answering.edit(at)
            self.decision_bar.hide()
        elif self.chosen:
            self.decide(Decision.COUNTER)
        else:
            self.said.emit("Click in a sentence of the revised version, then press E.")

    def write_in(self, field: QLineEdit) -> None:
        if self._has_something_to_answer():
            field.setFocus()
            field.end(False)

    def accept_listed(self) -> None:
        if self.save_typing():
            self._answering.accept_undecided(self.list.points)

    def undo(self, *, redo: bool = False) -> None:
        """Shows the reader which change it was."""
        self.save_typing()
        before, history = self.state.position, self.state.history
        (history.redo if redo else history.undo)()
        after = self.state.position
        if altered := set(PositionChange(before, after).changes):
            if altered.isdisjoint(changes_in(self.chosen)):
                self.go_to(min(altered))
        elif edits := set(before.edits) ^ set(after.edits):
            self.show_words(edits.pop().at)

    def save_typing(self) -> bool:
        """False if a sentence is open that cannot be kept as it is typed."""
        self.saving_typing.emit()
        self.decision_bar.save_words()
        return self.editor.save()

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
        return self.state.unsaved() if self.save_typing() else "A sentence is still being typed."

    def finish(self) -> None:
        self.save_typing()
        self.state.cancel()

    def _choose(
        self,
        entries: Sequence[ListEntry],
        change: int | None = None,
        *,
        from_list: bool = False,
        is_in_view: bool = False,
        is_pointed_at: bool = False,
    ) -> None:
        self.save_typing()
        self.chosen, self.place, self.is_pointed_at = entries, None, is_pointed_at
        self.current = entries[0].lead if entries and change is None else change
        if not from_list:
            self.list.follow(entries)
        if not is_pointed_at:
            self.panel.clear_highlights()
        self.decision_bar.take(entries)
        if entries:
            self._reached = self.current
            self.said.emit(spoken_entry(self.state.changes, entries[0]))
        self.highlighted.emit(not is_in_view)

    def _here(self) -> ListEntry | None:
        if self.chosen and self.chosen[0] in self.list.entries:
            return self.chosen[0]
        return None if self._reached is None else self.list.entry_for(self._reached)

    def _has_something_to_answer(self) -> bool:
        """With nothing highlighted, the first point is shown, and nothing is decided unseen."""
        if self.chosen:
            return self.state.can_mark and self.save_typing()
        if self.is_pointed_at:
            self.said.emit(NOTHING_HERE)
        else:
            self.step(1)
        return False

    def _say(self, words: str) -> None:
        self.said.emit(words)
        announce(self.decision_bar, words)

    def _close_editor(self) -> None:
        self.decision_bar.setVisible(bool(self.state.changes))
        if self.editor.isAncestorOf(self.editor.window().focusWidget()):
            self.typing_finished.emit()

    def _follow_listing(self) -> None:
        if self.current is not None and not self.is_pointed_at:
            self.chosen = [self.list.entry_for(self.current)]
            self.list.follow(self.chosen)
            self.decision_bar.take(self.chosen)
            self.highlighted.emit(False)

    def _follow_pointer(self, target: int | tuple[str, TextRange] | None) -> None:
        if isinstance(target, int):
            self._choose([ListEntry((target,))], is_pointed_at=True)
            return
        self.point_at(target[1] if target and target[0] == "new" else None)
        if target:
            self.place_chosen.emit(*target)

    def _list_untracked(self) -> None:
        self.panel.changes.show_only(UNTRACKED)
        self._choose(self.list.entries[:1])
        self.show_tab(CHANGES)
