"""A step of the reader's work that Undo can take back."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand


class UndoStep(QUndoCommand):
    def __init__(self, does: Callable[[bool], object], words: str = "") -> None:
        """`does` is given True to take the step, and False to take it back."""
        super().__init__(words)
        self._does = does

    def redo(self) -> None:
        self._does(True)

    def undo(self) -> None:
        self._does(False)
