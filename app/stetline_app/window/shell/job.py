"""What the main window asks of each of the jobs that it holds."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from stetline_app.window.shell.controls import confirm

Keys = QKeySequence.StandardKey
MenuEntry = QAction | QMenu | None  # None is a separator


class Job(QStackedWidget):
    """It lives as long as the window, so switching between jobs loses nothing."""

    key_help = ""  # for Help > Keyboard: the keys that no menu shows, a line for each
    subject_changed = Signal(str)  # for the title bar
    said = Signal(str)  # for the status bar
    _to_focus: QWidget | None = None

    def menus(self) -> Mapping[str, list[MenuEntry]]:
        """Its commands, under the titles of the menus that take them."""
        raise NotImplementedError

    def take_files(self, paths: list[Path]) -> None:
        """Files were dropped on the window."""
        raise NotImplementedError

    def finish(self) -> None:
        """The window is closing: stop work, and save what should be remembered."""
        raise NotImplementedError

    def unsaved(self, *, closing: bool = False) -> str:
        """Sentences on the work that would be lost with the document on show, or on `closing`.

        Whatever the disk refused before is first offered to it again.
        """
        return ""

    def ask_if_unsaved(self, replace_document: Callable[[], object]) -> None:
        if at_stake := self.unsaved():
            question = f"{at_stake}\n\nGo on, and lose that work?"
            confirm(self, "Not saved", question, "&Go On Anyway", replace_document)
        else:
            replace_document()

    def focus_on(self, widget: QWidget) -> None:
        """Work that ends out of sight must not take the keys from the job that is on show."""
        self._to_focus = None if self.isVisible() else widget
        if self.isVisible():
            widget.setFocus()

    def come_forward(self, *, with_focus: bool) -> None:
        waiting, self._to_focus = self._to_focus, None
        if waiting is not None and with_focus:
            waiting.setFocus()


def make_action(owner: QObject, words: str, *keys: Keys | str) -> QAction:
    action = QAction(words, owner)
    bound = ([QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys)
    action.setShortcuts(list(dict.fromkeys(each for found in bound for each in found)))
    return action


def grouped(*groups: Sequence[MenuEntry]) -> list[MenuEntry]:
    """With a separator between each two groups."""
    return [entry for group in groups for entry in (None, *group)][1:]


def fill_menu(menu: QMenu, entries: Sequence[MenuEntry]) -> None:
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)


def local_files(data: QMimeData) -> list[Path]:
    """Addresses on the web are left out: nothing is ever fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
