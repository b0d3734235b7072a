"""What the reader should know before trusting the comparison."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout

from stetline.comparison.result import Diff
from stetline.export.wording import NEVER_COMPARED
from stetline_app.window.shell.controls import button, icon_button, label
from stetline_app.window.shell.layouts import vbox

SHOWN_AT_FIRST = 3


class Notices(QFrame):
    """With no changes to show, it says so, and what it did not look at."""

    close_asked = Signal()

    def __init__(self, diff: Diff) -> None:
        super().__init__()
        equal = not diff.changes
        # "Draft.docx: It holds…" is how an error is worded.
        self.notices = [notice.replace(": It ", " ", 1) for notice in diff.notices]
        self.notices += [NEVER_COMPARED] if equal else []
        tracked = sum(bool(version.document.revisions) for version in (diff.old, diff.new))
        is_routine = len(self.notices) == tracked
        self.setAccessibleName("Notices")
        # Under the bar that reports on tracking, a second coloured one would only compete.
        is_quiet = equal or is_routine or diff.new.document.revisions
        self.setProperty("role", "bar" if is_quiet else "notice")
        self.words = label(role="muted" if is_routine else "", wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._more = button(f"Show all {len(self.notices)}", self._show_all, "link")
        if equal:
            column = vbox(on=self, margins=(48, 40, 48, 40), spacing=12)
            for each in (label("No differences", "title"), self.words):
                each.setAlignment(Qt.AlignmentFlag.AlignCenter)
                column.addWidget(each)
        else:
            row, top = QHBoxLayout(self), Qt.AlignmentFlag.AlignTop
            row.setContentsMargins(14, 1, 8, 1)
            self.words.setContentsMargins(0, 5, 0, 5)
            row.addWidget(self.words, 1)
            row.addWidget(self._more, 0, top)
            row.addWidget(icon_button("close", "Hide the notices", self.close_asked.emit), 0, top)
        self.words.setText("\n".join(self.notices[:SHOWN_AT_FIRST]))
        if equal or len(self.notices) <= SHOWN_AT_FIRST:
            self._show_all()

    def _show_all(self) -> None:
        self.words.setText("\n".join(self.notices))
        self._more.hide()
