"""Asks, before a static export, about hidden text, comments and a password that it cannot have."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from stetline.api.saving import GUARDED, PROTECTABLE, Release
from stetline_app.window.shell.controls import label
from stetline_app.window.shell.dialogs import SmallDialog

PAPER = ""  # in place of a suffix, for what goes to a printer
KEEP_HIDDEN_TEXT = "Include the &hidden text"
HIDDEN_TEXT = (
    "Word does not show or print some of the text. It is left out unless you include it, and "
    "then whoever gets this can read it."
)
COMMENTS = "It shows the revised file’s comments, and ours to the other side. No private note."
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
    comments: QCheckBox | None = None,
) -> None:
    """`then` is called at once if there is nothing to ask. No answer is remembered."""
    loses_password = is_protected and suffix not in PROTECTABLE
    if loses_password or has_hidden_text or comments:
        ReleaseDialog(parent, suffix, then, loses_password, has_hidden_text, comments).open()
    else:
        then(GUARDED)


class ReleaseDialog(SmallDialog):
    def __init__(
        self,
        parent: QWidget,
        suffix: str,
        then: Callable[[Release], object],
        loses_password: bool,
        has_hidden_text: bool,
        comments: QCheckBox | None,
    ) -> None:
        deed = "Print" if suffix == PAPER else "Save"
        title = "Hidden text" if has_hidden_text else "Comments"
        title = f"{deed} without a password?" if loses_password else title
        super().__init__(parent, title, spacing=8)
        self.hidden_text = QCheckBox(KEEP_HIDDEN_TEXT)
        self.accepted.connect(lambda: then(Release(self.hidden_text.isChecked(), loses_password)))

        column = self.column
        column.addWidget(label(title, "heading"))
        if loses_password:
            what = "what a printer makes" if suffix == PAPER else f"a {suffix} file"
            column.addWidget(label(NO_PASSWORD.format(what), "caution", wrap=True))
        if has_hidden_text:
            column.addWidget(label(HIDDEN_TEXT, "muted", wrap=True))
            column.addWidget(self.hidden_text)
        if comments:
            column.addWidget(label(COMMENTS, "muted", wrap=True))
            column.addWidget(comments)
        column.addSpacing(10)
        onward = "Print…" if suffix == PAPER else "Save As…"
        _, cancel = self.add_buttons(f"{deed} &Unprotected…" if loses_password else onward)
        if loses_password:  # Enter must not give the password up.
            cancel.setDefault(True)
            cancel.setFocus()
        self.fit()
