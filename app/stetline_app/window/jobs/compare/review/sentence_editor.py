"""Under the page, in place of the decision: one sentence, open for typing."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from stetline.negotiation.answers import Position
from stetline.negotiation.rewording import EditablePassage, RewordingError, reworded, taken_back
from stetline_app.printing.reading_font import reading_font
from stetline_app.window.jobs.compare.review.deciding import countered_alike
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import ElidedLabel, announce, button, label, plain_tip
from stetline_app.window.shell.layouts import STRETCH, hbox, vbox

LINES, TEXT_POINTS = 4, 13
HINT = "What you change goes to them as our tracked edit."


class SentenceEditor(QFrame):
    """What was typed is kept when the reader moves on. Only Cancel and Esc drop it."""

    closed = Signal()
    said = Signal(str)

    def __init__(self, state: ReviewState) -> None:
        super().__init__()
        self.setProperty("role", "vote")  # ruled above
        self.setAccessibleName("Our wording")
        self._state = state
        self._passage: EditablePassage | None = None
        self._countered: dict[int, bool] = {}
        self._title = ElidedLabel(role="strong", is_name=False)
        self.text = _SentenceField(tabChangesFocus=True)
        self.text.setAccessibleName("Our wording")
        self.text.setPlaceholderText("They deleted this. Type what should stand here.")
        font = reading_font()
        font.setPointSize(TEXT_POINTS)
        self.text.setFont(font)
        self.text.setFixedHeight(LINES * self.text.fontMetrics().lineSpacing() + 12)
        self.text.entered.connect(self.save)
        self._refusal = label(role="error", wrap=True)
        self._original = button("Start from What We Sent", self._start_from_original, "link")
        self._take_back = button("Take Back", self._drop_wording, "link")
        self._take_back.setToolTip("Remove our wording from this sentence")
        saving, cancel = button("Save", self.save), button("Cancel", self._close)
        saving.setToolTip("Save (Enter)")
        cancel.setToolTip("Cancel (Esc)")
        top = hbox(self._title, 8, (ElidedLabel(HINT, "muted", is_name=False), 1))
        buttons = hbox(self._original, self._take_back, STRETCH, cancel, saving)
        vbox(top, self.text, self._refusal, buttons, on=self, margins=(16, 8, 12, 7), spacing=5)
        self.hide()

    @property
    def is_open(self) -> bool:
        return self._passage is not None

    def open(self, passage: EditablePassage, title: str, countered: dict[int, bool]) -> None:
        """`countered` has the changes that this answers, and whether by their point."""
        self._passage, self._countered = passage, countered
        position = self._state.followed
        self._title.setText(title)
        self._refusal.hide()
        self._original.setVisible(passage.original != passage.theirs)
        self._original.setToolTip(plain_tip(passage.original))
        self._take_back.setVisible(
            taken_back(self._state.position, passage) != self._state.position
        )
        self.text.setPlainText(ours := passage.ours(position))
        self.show()
        self.text.setFocus()
        self._select(ours, *passage.place_of(next(iter(countered), None), position))
        announce(self, f"{title}. {HINT} Enter saves, and Escape cancels.")

    def save(self) -> bool:
        """False if what was typed cannot be kept. It then stays open, and says why."""
        if self._passage is None:
            return True
        try:
            position = self._typed(self._passage)
        except RewordingError as refusal:
            self._refusal.setText(str(refusal))
            self._refusal.show()
            self.text.setFocus()
            announce(self, str(refusal))
            return False
        is_new = position != self._state.followed
        self._state.change_followed(position)
        self._close()
        self.said.emit("Our wording is saved." if is_new else "The sentence is as it was.")
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _typed(self, passage: EditablePassage) -> Position:
        state, countered = self._state, self._countered
        # Unlike toPlainText, this keeps no-break spaces.
        typed = self.text.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        after = reworded(
            state.followed, passage, typed, countered, by_point=any(countered.values())
        )
        if not countered or after == state.followed:
            return after
        first, *others = countered
        elsewhere = [first, *(at for at in others if at not in passage.changes)]
        return countered_alike(after, elsewhere, state.sites)

    def _select(self, text: str, start: int, end: int) -> None:
        cursor = self.text.textCursor()
        for at, mode in ((start, "MoveAnchor"), (end, "KeepAnchor")):
            units = len(text[:at].encode("utf-16-le", "replace")) // 2
            cursor.setPosition(units, QTextCursor.MoveMode[mode])
        self.text.setTextCursor(cursor)

    def _start_from_original(self) -> None:
        if self._passage is not None:
            self.text.selectAll()
            self.text.insertPlainText(self._passage.original)
            self.text.setFocus()

    def _drop_wording(self) -> None:
        if self._passage is not None:
            self._state.change_to(taken_back(self._state.position, self._passage, self._countered))
            self._close()
            self.said.emit("Our wording is taken back.")

    def _close(self) -> None:
        self._passage = None
        self.closed.emit()
        self.hide()


class _SentenceField(QPlainTextEdit):
    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
