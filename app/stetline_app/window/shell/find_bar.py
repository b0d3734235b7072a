"""The bar that Find opens above a page. Each kind of page does its own searching."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from stetline_app.window.shell.controls import ElidedLabel, announce, icon_button
from stetline_app.window.shell.layouts import fill, hbox


class FindBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.phrase = QLineEdit(placeholderText="Find whole words or a phrase")
        self.phrase.setAccessibleName("Find")
        self.phrase.setMaximumWidth(340)
        self.tally = ElidedLabel(role="muted", is_name=False)
        row = hbox((self.phrase, 1), on=self, margins=(12, 6, 8, 6), spacing=2)
        row.addWidget(icon_button("previous", "Previous match", lambda: self.step(-1)))
        fill(row, icon_button("next", "Next match", lambda: self.step(1)), 8, (self.tally, 1))
        row.addWidget(icon_button("close", "Close Find", self.dismiss))

    def search(self) -> None:
        raise NotImplementedError

    def step(self, step: int) -> None:
        raise NotImplementedError

    def dismiss(self) -> None:
        raise NotImplementedError

    def summon(self) -> None:
        was_hidden = self.isHidden()
        self.show()
        self.phrase.setFocus()
        self.phrase.selectAll()
        if was_hidden:
            self.search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _report(self, at: int, count: int, *, each: str = "", nowhere: str = "") -> None:
        """`each` follows a count, and `nowhere` the words that say there is no match."""
        if count:
            self.tally.setText(f"{at + 1:,} of {count:,}{each}")
        else:
            missing = f"Not found as whole words{nowhere}"
            self.tally.setText(missing if self.phrase.text().strip() else "")
        announce(self, self.tally.text())
