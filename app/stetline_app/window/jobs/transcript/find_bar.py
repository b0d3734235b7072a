"""Find in a transcript: whole words and phrases, whatever breaks lie among them."""

from bisect import bisect_left

from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QTextEdit

from stetline_app.window.jobs.transcript.page import TranscriptPage
from stetline_app.window.shell import theme
from stetline_app.window.shell.find_bar import FindBar

MOST_TINTED = 300  # matches round the current one; Qt goes through them all at each paint


class TranscriptFindBar(FindBar):
    def __init__(self, page: TranscriptPage) -> None:
        super().__init__()
        self._page = page
        self.phrase.textChanged.connect(lambda: self.search())

    def search(self) -> None:
        self.step(0)

    def dismiss(self) -> None:
        self._page.setExtraSelections([])
        self.hide()
        self._page.setFocus()

    def step(self, step: int) -> None:
        """A step of 0 stays at the selection if that still matches."""
        if self.isHidden():
            self.summon()
            return
        matches = self._page.text.find(self.phrase.text())
        here = self._page.textCursor()
        at = bisect_left(matches, (here.selectionStart() + (step > 0 and here.hasSelection()), 0))
        at = (at - (step < 0)) % max(len(matches), 1)
        near = matches[max(at - MOST_TINTED, 0) : at + MOST_TINTED]
        self._page.setExtraSelections([self._tinted(match) for match in near])
        if matches:
            self._page.setTextCursor(self._selection(matches[at]))
        self._report(at, len(matches))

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
