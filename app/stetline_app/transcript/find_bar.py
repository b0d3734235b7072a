"""Find in a transcript: whole words and phrases, whatever breaks lie among them."""

from bisect import bisect_left

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QTextEdit

from stetline_app.shell import theme
from stetline_app.shell.controls import ElidedLabel, announce, icon_button
from stetline_app.transcript.page import TranscriptPage

MOST_TINTED = 300  # matches round the current one; Qt goes through them all at each paint


class FindBar(QFrame):
    def __init__(self, page: TranscriptPage) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._page = page
        self.phrase = QLineEdit(placeholderText="Find whole words or a phrase")
        self.phrase.setMaximumWidth(340)
        self.phrase.setAccessibleName("Find")
        self.phrase.textChanged.connect(lambda: self.step(0))
        self.tally = ElidedLabel(role="muted")
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 8, 6)
        for part, stretch in (
            (self.phrase, 1),
            (icon_button("previous", "Previous match", lambda: self.step(-1)), 0),
            (icon_button("next", "Next match", lambda: self.step(1)), 0),
            (self.tally, 1),
            (icon_button("close", "Close Find", self.dismiss), 0),
        ):
            row.addWidget(part, stretch)

    def summon(self) -> None:
        self.show()
        self.phrase.setFocus()
        self.phrase.selectAll()

    def dismiss(self) -> None:
        self._page.setExtraSelections([])
        self.hide()
        self._page.setFocus()

    def step(self, step: int) -> None:
        """A step of 0 stays at the selection if that still matches."""
        if self.isHidden():
            self.summon()
        matches = self._page.galley.find(self.phrase.text())
        here = self._page.textCursor()
        at = bisect_left(matches, (here.selectionStart() + (step > 0 and here.hasSelection()), 0))
        at = (at - (step < 0)) % max(len(matches), 1)
        near = matches[max(at - MOST_TINTED, 0) : at + MOST_TINTED]
        self._page.setExtraSelections([self._tinted(match) for match in near])
        if matches:
            self._page.setTextCursor(self._selection(matches[at]))
            self.tally.setText(f"{at + 1:,} of {len(matches):,}")
        else:
            self.tally.setText("Not found as whole words" if self.phrase.text().strip() else "")
        announce(self, self.tally.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _selection(self, match: tuple[int, int]) -> QTextCursor:
        cursor = QTextCursor(self._page.document())
        cursor.setPosition(match[0])
        cursor.setPosition(match[1], QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _tinted(self, match: tuple[int, int]) -> QTextEdit.ExtraSelection:
        tinted = QTextEdit.ExtraSelection()
        tinted.cursor = self._selection(match)
        tinted.format.setBackground(QColor(theme.colours().found))
        return tinted
