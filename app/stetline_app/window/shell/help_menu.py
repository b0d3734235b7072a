"""The Help menu's commands."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from stetline_app.window.shell.controls import label, tell
from stetline_app.window.shell.menus import Keys, MenuBuilder
from stetline_resources import resource

OTHER_KEYS = "Every other command is in the menus, with its keys."
PROMISE = "It works offline: your documents never leave this computer."


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, key_help: str) -> None:
        """Each line is a heading, or “keys: what they do”."""
        super().__init__(parent)
        self.setWindowTitle("Keyboard")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        grid = QGridLayout(self)
        grid.setContentsMargins(22, 20, 22, 16)
        grid.setHorizontalSpacing(20)
        for row, line in enumerate(key_help.splitlines()):
            keys, _, does = line.partition(": ")
            if does:
                grid.addWidget(label(keys, "strong"), row, 0)
                grid.addWidget(label(does[0].upper() + does[1:]), row, 1)
            else:
                grid.addWidget(label(line, "muted"), row, 0, 1, 2)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        grid.setRowMinimumHeight(grid.rowCount(), 6)
        for each in (label(OTHER_KEYS, "muted"), buttons):
            grid.addWidget(each, grid.rowCount(), 0, 1, 2)


def add_help(menu: MenuBuilder[None], window: QWidget, key_help: Callable[[], str]) -> None:
    menu.add("&Keyboard", lambda: KeysDialog(window, key_help()).open(), Keys.HelpContents)
    licences = resource("THIRD-PARTY-NOTICES.txt")  # Only a bundle has it.
    url = QUrl.fromLocalFile(licences)
    notices = menu.add("&Third-Party Notices", lambda: QDesktopServices.openUrl(url))
    notices.setVisible(licences.exists())
    menu.add("&About Stetline", lambda: _about(window)).setMenuRole(QAction.MenuRole.AboutRole)


def _about(window: QWidget) -> None:
    from importlib.metadata import version  # slow to import, and needed only here

    tell(window, "About Stetline", f"Stetline {version('stetline')}\n\n{PROMISE}")
