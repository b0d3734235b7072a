"""Asking for a protected file's password."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from stetline.document.errors import PasswordError
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.dialogs import SmallDialog


class PasswordPrompt:
    """A job's passwords. They stay in memory, and each is tried on every file before asking."""

    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self._answered: Path | None = None  # the file that the latest password was typed for
        self.known: tuple[str, ...] = ()

    def ask(self, error: Exception, retry: Callable[[], object]) -> bool:
        """Open the dialog if a password would mend this error, and say whether it would."""
        if not isinstance(error, PasswordError):
            return False
        was_wrong = error.path == self._answered
        if was_wrong:
            self.known = self.known[1:]
        self._answered = None
        dialog = PasswordDialog(self._parent, error.path, was_wrong)

        def take() -> None:
            self._answered = error.path
            self.known = (dialog.password.text(), *self.known)
            retry()

        dialog.accepted.connect(take)
        dialog.open()
        return True


class PasswordDialog(SmallDialog):
    def __init__(self, parent: QWidget, path: Path, was_wrong: bool) -> None:
        super().__init__(parent, "Password", spacing=10)
        modes = QLineEdit.EchoMode
        self.password = QLineEdit(echoMode=modes.Password, placeholderText="Password")
        self.password.setAccessibleName(f"Password for {path.name}")
        show = QCheckBox("&Show the password")
        show.toggled.connect(
            lambda on: self.password.setEchoMode(modes.Normal if on else modes.Password)
        )

        column = self.column
        column.addWidget(label(f"{path.name} is password-protected.", "strong", wrap=True))
        column.addWidget(self.password)
        if was_wrong:
            wrong = "That password does not open it. Check its spelling and its capitals."
            self.password.setAccessibleDescription(wrong)
            column.addWidget(label(wrong, "error", wrap=True))
        column.addWidget(show)
        kept = "The password is never saved, and is forgotten when Stetline closes."
        column.addWidget(label(kept, "muted", wrap=True))
        opening, _ = self.add_buttons("Open")
        opening.setEnabled(False)
        self.password.textChanged.connect(lambda text: opening.setEnabled(bool(text)))
