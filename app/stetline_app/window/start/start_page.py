"""What every job's start page has: recent files, a line for a problem, and the way back."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from stetline_app.window.shell.controls import announce, button, label
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.task import in_words
from stetline_app.window.start.recent_files import RecentFiles


class StartPage(QWidget):
    return_asked = Signal()

    def __init__(self, preferences: Preferences, noun: str) -> None:
        super().__init__()
        self._preferences = preferences
        self.problem = label(role="error", wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.return_button = button(f"Back to the {noun}", self.return_asked.emit, "link")
        self.recent = RecentFiles(preferences)

    def first_control(self) -> QWidget:
        """What takes the keys when the page is shown."""
        return self

    def paste(self) -> None:
        raise NotImplementedError

    def use_attachment(self, email: Path, attachment: Path) -> None:
        raise NotImplementedError

    def show_error(self, error: Exception) -> None:
        self.show_problem(in_words(error))

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        announce(self, text)
