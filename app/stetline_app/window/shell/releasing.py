"""Asks, before a static export, about hidden text and about a password that it cannot have."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from stetline.api.saving import GUARDED, PROTECTABLE, Release
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.saving import DIALOG_WIDTH

PAPER = ""  # in place of a suffix, for what goes to a printer
KEEP_HIDDEN_TEXT = "Include the &hidden text"
HIDDEN_TEXT = (
    "Word does not show or print some of the text. It is left out unless you include it, and "
    "then whoever gets this can read it."
)
NO_PASSWORD = (
    "This comes from a password-protected file, and {} cannot have a password. Whoever gets it "
    "can read it."
)


def ask_to_release(
    parent: QWidget,
    suffix: str,
    then: Callable[[Release], object],
    *,
    is_protected: bool,
    has_hidden_text: bool = False,
) -> None:
    """`then` is called at once if there is nothing to ask. No answer is remembered."""
    loses_password = is_protected and suffix not in PROTECTABLE
    if loses_password or has_hidden_text:
        ReleaseDialog(parent, suffix, then, loses_password, has_hidden_text).open()
    else:
        then(GUARDED)


class ReleaseDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        suffix: str,
        then: Callable[[Release], object],
        loses_password: bool,
        has_hidden_text: bool,
    ) -> None:
        super().__init__(parent)
        deed = "Print" if suffix == PAPER else "Save"
        title = f"{deed} without a password?" if loses_password else "Hidden text"
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(DIALOG_WIDTH)
        self.hidden_text = QCheckBox(KEEP_HIDDEN_TEXT)
        choices = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        onward = "Print…" if suffix == PAPER else "Save As…"
        buttons.button(choices.Ok).setText(f"{deed} &Unprotected…" if loses_password else onward)
        self.accepted.connect(lambda: then(Release(self.hidden_text.isChecked(), loses_password)))

        column = QVBoxLayout(self)
        column.setContentsMargins(22, 20, 22, 16)
        column.setSpacing(8)
        column.addWidget(label(title, "heading"))
        if loses_password:
            what = "what a printer makes" if suffix == PAPER else f"a {suffix} file"
            column.addWidget(label(NO_PASSWORD.format(what), "caution", wrap=True))
        if has_hidden_text:
            column.addWidget(label(HIDDEN_TEXT, "muted", wrap=True))
            column.addWidget(self.hidden_text)
        column.addSpacing(10)
        column.addWidget(buttons)
        if loses_password:  # Enter must not give the password up.
            buttons.button(choices.Cancel).setDefault(True)
            buttons.button(choices.Cancel).setFocus()
        self.resize(DIALOG_WIDTH, self.heightForWidth(DIALOG_WIDTH))
