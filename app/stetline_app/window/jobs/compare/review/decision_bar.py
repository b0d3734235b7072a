"""Under the page: what is known of the current change, and the reader's decision and note."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton

from stetline.export.wording import place_name
from stetline.negotiation.answers import UNMARKED, Decision
from stetline_app.window.jobs.compare.review.listing import Entry, tag_names
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import ElidedLabel, button, icon, plain_tip
from stetline_app.window.shell.layouts import hbox, vbox
from stetline_app.window.shell.menus import Commands

TYPING_PAUSE_MS = 500  # after which a note is saved, so that a crash loses a few letters at most
HINT = "J and K step through the changes. A, R and D decide."
NOTE_TIP = "Notes go into the table of changes, and never into a redline or a counter-draft."


class DecisionBar(QFrame):
    note_finished = Signal()

    def __init__(self, state: ReviewState, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "vote")  # ruled above
        self.setAccessibleName("Decision")
        self._state = state
        self._entry: Entry | None = None
        self.place = ElidedLabel(role="strong", is_name=False)
        self.facts = ElidedLabel(role="muted", is_name=False)
        self.note = QLineEdit(placeholderText="Note, for your side")
        self.note.setAccessibleName("Note")
        self._pause = QTimer(self, interval=TYPING_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self.save_note)
        self.note.textEdited.connect(lambda: self._pause.start())
        self.note.editingFinished.connect(self.save_note)
        self.note_finished.connect(lambda: self.note.home(False))
        words = vbox(self.place, self.facts, spacing=1)
        row = hbox((words, 5), on=self, margins=(16, 7, 12, 7))
        self._buttons: dict[Decision, QPushButton] = {}
        for decision in (Decision.ACCEPTED, Decision.REJECT, Decision.DISCUSS):
            action = commands[decision]
            made = self._buttons[decision] = button(f" {action.iconText()}", action.trigger)
            made.setAccessibleName(action.iconText())
            made.setCheckable(True)
            made.setIcon(icon(decision))
            made.setToolTip(f"{action.iconText()} ({action.shortcut().toString()}). Again to undo.")
            row.addWidget(made)
        row.addWidget(self.note, 4)
        state.marked.connect(self.refresh)
        self.refresh()

    def take(self, entry: Entry) -> None:
        if entry != self._entry:
            self.save_note()
            self._entry = entry
        self.refresh()

    def save_note(self) -> None:
        self._pause.stop()
        if self.note.isModified() and self._entry is not None:
            self.note.setModified(False)
            self._state.annotate(self._entry, self.note.text().strip())

    def refresh(self) -> None:
        state, entry = self._state, self._entry
        mark = state.mark_of(entry) if entry else UNMARKED
        for decision, each in self._buttons.items():
            each.setChecked(decision is mark.decision)
        for control in (*self._buttons.values(), self.note):
            control.setEnabled(entry is not None and state.can_mark)
        if not self.note.isModified() and self.note.text().strip() != mark.note:
            self.note.setText(mark.note)
            self.note.setCursorPosition(0)
        self.note.setToolTip(plain_tip(mark.note or NOTE_TIP))
        if entry is None:
            self.place.setText("Choose a change")
            self.facts.setText(HINT)
            return
        change = state.changes[entry[0]]
        run = f"{len(entry):,} changes together" if entry[1:] else ""
        facts = (run, ", ".join(tag_names(change)), state.tracking_of(entry))
        self.place.setText(place_name(change))
        self.facts.setText("  ·  ".join(filter(None, facts)))
        self.facts.setToolTip(plain_tip(self.facts.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaving = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
        if event.key() in leaving and self.note.hasFocus():
            self.save_note()
            self.note_finished.emit()
        else:
            super().keyPressEvent(event)
