"""What shows while documents are being compared or checked."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from stetline_app.window.shell.controls import button, label


class WorkingPage(QWidget):
    cancel_asked = Signal()

    def __init__(self, steps: Sequence[tuple[float, str]]) -> None:
        """Each step is where it ends as a share of the whole, and its words."""
        super().__init__()
        self._steps, self._told = steps, ""
        self.step = label(role="heading")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(360)
        cancel = button("Cancel", self.cancel_asked.emit)
        self.setFocusProxy(cancel)
        column = QVBoxLayout(self)
        column.setSpacing(18)
        column.addStretch(2)
        for widget in (self.step, self.bar, cancel):
            column.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(3)

    def tell(self, words: str) -> None:
        """They stand in place of the step's own, from the next report of progress."""
        self._told = words

    def show_progress(self, fraction: float) -> None:
        self.bar.setValue(round(100 * fraction))
        ahead = (words for end, words in self._steps if fraction < end)
        self.step.setText(self._told or next(ahead, self._steps[-1][1]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel_asked.emit()
        else:
            super().keyPressEvent(event)
