"""Clearing the stored reviews, once the reader has said that they mean it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from stetline.document.errors import FileError
from stetline.storage.reviews import clear_reviews
from stetline_app.shell.controls import tell
from stetline_app.shell.task import in_words

QUESTION = (
    "Clear your decisions and notes on every pair of files? This cannot be undone. "
    "Your documents are not touched."
)


def offer_to_clear(parent: QWidget, folder: Path, then: Callable[[int], object]) -> None:
    """`then` is told how many were cleared."""

    def clear() -> None:
        try:
            then(clear_reviews(folder))
        except FileError as refusal:
            tell(parent, "Not cleared", in_words(refusal), warning=True)

    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Clear stored reviews")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(QUESTION)
    box.addButton("Clear Reviews", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(clear)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()
