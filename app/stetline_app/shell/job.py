"""What the main window asks of each of the jobs that it holds."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget

MenuEntry = QAction | QMenu | None  # None is a separator


class Job(QStackedWidget):
    """It lives as long as the window, so switching between jobs loses nothing."""

    name = ""
    subject_changed = Signal(str)  # for the title bar
    said = Signal(str)  # for the status bar

    def menus(self) -> Mapping[str, Sequence[MenuEntry]]:
        """Its commands, under the titles of the menus that take them."""
        raise NotImplementedError

    def take_files(self, paths: list[Path]) -> None:
        """Files were dropped on the window."""
        raise NotImplementedError

    def finish(self) -> None:
        """The window is closing: stop work, and save what should be remembered."""
        raise NotImplementedError


def local_files(data: QMimeData) -> list[Path]:
    """Addresses on the web are left out: nothing is ever fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
