"""The commands that answer what is highlighted: deciding it, and retyping its sentence."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QObject, Signal

from stetline.document.readable import counted
from stetline.negotiation.answers import UNMARKED, Decision
from stetline.negotiation.rewording import PassageFinder, RewordingError
from stetline.sentences.split_document import TextRange
from stetline_app.window.jobs.compare.review.deciding import decided, reached
from stetline_app.window.jobs.compare.review.listing import ListEntry, changes_in, spoken_entry
from stetline_app.window.jobs.compare.review.sentence_editor import SentenceEditor
from stetline_app.window.jobs.compare.review.state import ReviewState


class Answering(QObject):
    said = Signal(str)

    def __init__(self, state: ReviewState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.editor = SentenceEditor(state)
        self.editor.said.connect(self.said)

    @cached_property
    def _passages(self) -> PassageFinder:
        return PassageFinder(self._state.sites)

    def decide(self, entries: Sequence[ListEntry], decision: Decision) -> None:
        """The same decision again takes it back."""
        state = self._state
        changes = reached(entries, state.marks)
        if decision is Decision.COUNTER:
            self._counter(entries, changes)
            return
        is_held = all(state.marks.get(at, UNMARKED).decision is decision for at in changes)
        taken, edits = None if is_held else decision, state.position.edits
        state.change_to(decided(state.position, changes, taken, state.sites))
        many = f"{len(entries):,} selected"
        what = many if entries[1:] else spoken_entry(state.changes, entries[0])
        words = [f"{taken.label if taken else 'Undecided'}: {what.rstrip('.,…')}."]
        if apart := len(changes_in(entries)) - len(changes):
            words.append(f"Left as decided one by one: {counted(apart, 'change')}.")
        if dropped := len(edits) - len(state.position.edits):
            words.append(f"Gone with those words: {counted(dropped, 'edit')} of ours.")
        touched = {at.paragraph for change in changes if (at := state.sites[change].new_point)}
        if near := sum(edit.at.paragraph in touched for edit in state.position.edits):
            words.append(f"Still standing beside it: {counted(near, 'edit')} of ours.")
        self.said.emit(" ".join(words))

    def accept_undecided(self, points: Sequence[ListEntry]) -> None:
        state = self._state
        changes = {at: each.is_group for each in points for at in state.undecided(each.changes)}
        if changes and state.can_mark:
            state.change_to(decided(state.position, changes, Decision.ACCEPTED, state.sites))
            self.said.emit(f"Accepted {counted(len(changes), 'change')}. Undo takes that back.")

    def edit(self, at: TextRange) -> None:
        """The sentences there, whether or not they changed."""
        place = self._state.diff.new_outline[at.paragraph]
        title = f"Edit {place.clause} {place.caption}".strip()
        self.editor.open(self._passages.around(at, self._state.position), title, {})

    def _counter(self, entries: Sequence[ListEntry], changes: dict[int, bool]) -> None:
        if entries[1:]:
            self.said.emit("Choose one point to counter.")
            return
        first = next(iter(changes))
        try:
            passage = self._passages.of_change(first, self._state.position)
        except RewordingError as refusal:
            self.said.emit(str(refusal))
            return
        change = self._state.changes[first]
        self.editor.open(passage, f"Counter {change.clause} {change.caption}".strip(), changes)
