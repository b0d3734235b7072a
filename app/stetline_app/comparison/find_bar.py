"""Find: whole words and phrases, counted in each version."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit

from stetline_app.page.matches import Matches, find, folds_hiding
from stetline_app.page.page_view import PageView
from stetline_app.page.sheet import Foldable
from stetline_app.shell.controls import ElidedLabel, announce, icon_button

TYPING_PAUSE_MS = 180  # so that the page does not unfold for “a” on the way to “assignment”


class FindBar(QFrame):
    def __init__(self, page: PageView) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._page = page
        self._unfolded: set[Foldable] = set()  # what the search opened, and will close again
        self._at = 0
        self.phrase = QLineEdit(placeholderText="Find whole words or a phrase")
        self.phrase.setAccessibleName("Find")
        self.phrase.setMaximumWidth(340)
        self.tally = ElidedLabel(role="muted", is_name=False)
        self._pause = QTimer(self, interval=TYPING_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self.search)
        self.phrase.textChanged.connect(lambda: self._pause.start())
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 8, 6)
        row.setSpacing(2)
        row.addWidget(self.phrase, 1)
        row.addWidget(icon_button("previous", "Previous match", lambda: self.step(-1)))
        row.addWidget(icon_button("next", "Next match", lambda: self.step(1)))
        row.addSpacing(8)
        row.addWidget(self.tally, 1)
        row.addWidget(icon_button("close", "Close Find", self.dismiss))

    def summon(self) -> None:
        was_hidden = self.isHidden()
        self.show()
        self.phrase.setFocus()
        self.phrase.selectAll()
        if was_hidden:
            self.search()

    def dismiss(self) -> None:
        """The match that the reader stopped at stays open."""
        self._pause.stop()
        page, match = self._page, self._page.emphasis.match
        self._show(Matches(), folds_hiding(page.sheet, match) if match else set())
        self._unfolded = set()
        if match is not None:
            page.reveal(match.start)
        self.hide()
        page.setFocus()

    def search(self) -> None:
        self._pause.stop()
        page = self._page
        here = next((box.line for _, box in page.visible_boxes()), 0) if page.position else 0
        matches = find(page.sheet, self.phrase.text())
        found = matches.in_order
        self._show(matches, {fold for match in found for fold in folds_hiding(page.sheet, match)})
        self._go(next((at for at, match in enumerate(found) if match.start.line >= here), 0))

    def step(self, step: int) -> None:
        if self.isHidden():
            self.summon()
        elif self._pause.isActive():
            self.search()
        else:
            self._go(self._at + step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _show(self, matches: Matches, needed: set[Foldable]) -> None:
        page = self._page
        opened = page.sheet.opened
        closing, opening = (self._unfolded & opened) - needed, needed - opened
        self._unfolded = (self._unfolded & needed) | opening
        page.emphasis.matches, page.emphasis.match = matches, None
        page.toggle_folds(closing | opening)
        page.viewport().update()

    def _go(self, at: int) -> None:
        matches, diff = self._page.emphasis.matches, self._page.sheet.diff
        has_versions = diff.old is not diff.new
        if not matches.in_order:
            missing = "Not found as whole words" + " in either version" * has_versions
            self.tally.setText(missing if self.phrase.text().strip() else "")
        else:
            self._at = at % len(matches.in_order)
            match = self._page.emphasis.match = matches.in_order[self._at]
            self._page.reveal(match.start)
            each = f"   ·   {matches.in_old:,} in the original, {matches.in_new:,} in the revised"
            self.tally.setText(
                f"{self._at + 1:,} of {len(matches.in_order):,}{each * has_versions}"
            )
        announce(self, self.tally.text())
