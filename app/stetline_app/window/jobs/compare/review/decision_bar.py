"""Under the page: what is highlighted, our decision on it, our comment and our private note."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton

from stetline.document.readable import counted
from stetline.negotiation.answers import UNMARKED, Decision
from stetline_app.window.jobs.compare.review.listing import (
    ListEntry,
    changes_in,
    entry_place,
    entry_summary,
    tag_names,
)
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import ElidedLabel, button, icon, label, plain_tip
from stetline_app.window.shell.layouts import hbox, vbox
from stetline_app.window.shell.menus import Commands

TYPING_PAUSE_MS = 500  # after which it is saved, so that a crash loses a few letters at most
HINT = "J and K step through the points. A, R, O and D decide."
COMMENT_TIP = "The other side reads this: it becomes a Word comment in the reply."
NOTE_TIP = "This never enters a file for the other side."


class DecisionBar(QFrame):
    typing_finished = Signal()

    def __init__(self, state: ReviewState, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "vote")  # ruled above
        self.setAccessibleName("Decision")
        self._state = state
        self._entries: Sequence[ListEntry] = ()
        self.place = ElidedLabel(role="strong", is_name=False)
        self.facts = ElidedLabel(role="muted", is_name=False)
        top = hbox((vbox(self.place, self.facts, spacing=1), 1))
        self._buttons: dict[Decision, QPushButton] = {}
        for decision in Decision:
            action = commands[decision]
            made = self._buttons[decision] = button(f" {action.iconText()}", action.trigger)
            made.setAccessibleName(action.iconText())
            made.setCheckable(True)
            made.setIcon(icon(decision))
            made.setToolTip(f"{action.iconText()} ({action.shortcut().toString()})")
            made.clicked.connect(self.refresh)  # The tick shows the decision, and not the click.
            top.addWidget(made)
        self._buttons[Decision.COUNTER].setText(" Counter…")
        self.comment = _AnswerField(state, "comment", "outgoing", COMMENT_TIP)
        self.comment.setPlaceholderText("The other side will read this")
        self.comment.setAccessibleName("To them: a comment for the other side")
        self.note = _AnswerField(state, "note", "private", NOTE_TIP)
        self.note.setPlaceholderText("Private, never sent")
        self.note.setAccessibleName("Ours: a private note")
        to_them, ours = label("To them", "outgoing"), label("Ours", "private")
        words = hbox(to_them, (self.comment, 1), 10, ours, (self.note, 1))
        vbox(top, words, on=self, margins=(16, 7, 12, 8), spacing=6)
        state.position_changed.connect(self.refresh)
        self.refresh()

    @property
    def is_typing(self) -> bool:
        return self.comment.hasFocus() or self.note.hasFocus()

    def take(self, entries: Sequence[ListEntry]) -> None:
        self.save_words()
        self._entries = entries
        self.refresh()

    def save_words(self) -> None:
        self.comment.save()
        self.note.save()

    def refresh(self) -> None:
        state, entries, changes = self._state, self._entries, changes_in(self._entries)
        decision = state.mark_of(changes).decision
        for each, made in self._buttons.items():
            made.setChecked(each is decision)
            made.setEnabled(bool(changes) and state.can_mark)
        for field in (self.comment, self.note):
            field.show_for(changes if len(entries) == 1 else ())
        facts = [counted(len(changes), "change")] * (len(changes) > 1)
        if not entries:
            place, facts = "Choose a point", [HINT]
        elif entries[1:]:
            place = f"{len(entries):,} selected"
        else:
            place = entry_place(state.diff, entries[0])
            if entries[0].point and entries[0].point.kind.is_spread:
                place = entry_summary(state.changes, entries[0])
            facts += [", ".join(tag_names(state.changes, changes)), state.tracking_of(changes)]
        if decision is None:
            facts.insert(0, state.standing_of(changes))
        for shown, words in ((self.place, place), (self.facts, "  ·  ".join(filter(None, facts)))):
            shown.setText(words)
            shown.setToolTip(plain_tip(words))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaving = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
        if event.key() in leaving and self.is_typing:
            self.save_words()
            self.typing_finished.emit()
        else:
            super().keyPressEvent(event)


class _AnswerField(QLineEdit):
    """A point's words are kept on the first of its changes that has any, or else on its first."""

    def __init__(self, state: ReviewState, name: str, role: str, tip: str) -> None:
        super().__init__()
        self.setProperty("role", role)
        self._state, self._name, self._tip = state, name, tip
        self._change: int | None = None
        self._pause = QTimer(self, interval=TYPING_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self.save)
        self.textEdited.connect(lambda: self._pause.start())
        self.editingFinished.connect(self.save)
        self.editingFinished.connect(lambda: self.home(False))

    def show_for(self, changes: Sequence[int]) -> None:
        if not (self._change in changes and (self.hasFocus() or self.isModified())):
            self._change = next(iter([*filter(self._words_of, changes), *changes]), None)
        words = "" if self._change is None else self._words_of(self._change)
        self.setEnabled(bool(changes) and self._state.can_mark)
        if not self.isModified() and self.text().strip() != words:
            self.setText(words)
            self.setCursorPosition(0)
        self.setToolTip(plain_tip(f"{words}\n\n{self._tip}".strip()))

    def save(self) -> None:
        self._pause.stop()
        if self.isModified() and self._change is not None:
            self.setModified(False)
            self._state.annotate(self._change, **{self._name: self.text().strip()})

    def _words_of(self, change: int) -> str:
        return str(getattr(self._state.marks.get(change, UNMARKED), self._name))
