"""Clearing the stored reviews, once the reader has said that they mean it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from stetline.document.errors import FileError
from stetline.storage.records import clear_work
from stetline_app.window.shell.controls import confirm, tell
from stetline_app.window.shell.task import in_words

QUESTION = (
    "Clear your answers and notes on every pair of files, your deals, the fixes that you chose in "
    "proofreading, and your breaks in transcripts? This cannot be undone. "
    "Your documents are not touched."
)


def offer_to_clear(parent: QWidget, folder: Path, then: Callable[[int], object]) -> None:
    """`then` is told how many were cleared."""

    def clear() -> None:
        try:
            then(clear_work(folder))
        except FileError as refusal:
            tell(parent, "Not cleared", in_words(refusal), warning=True)

    confirm(parent, "Clear stored reviews", QUESTION, "Clear &Reviews", clear)
