"""One version's summary. A click opens its comparison."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout

from stetline.api.versions import VersionSummary
from stetline.export.review_wording import tag_tally
from stetline.review.tags import rank
from stetline_app.window.jobs.compare.review.listing import spoken
from stetline_app.window.shell.controls import (
    ElidedLabel,
    button,
    icon,
    icon_button,
    label,
    plain_tip,
)
from stetline_app.window.shell.layouts import fill, hbox, vbox

WEIGHTIEST = 3  # changes quoted


class VersionCard(QFrame):
    open_asked = Signal(Path)
    base_asked = Signal(Path)
    removal_asked = Signal(Path)

    def __init__(self, path: Path, name: str) -> None:
        super().__init__()
        self.path = path
        self.setProperty("role", "card")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        title = ElidedLabel(name, "heading")
        title.setToolTip(plain_tip(str(path)))
        self._sign = label()
        self._sign.setPixmap(icon("caution").pixmap(15, 15))
        self.line = label(wrap=True)
        self._tags = label(role="muted", wrap=True)
        self._changes = [ElidedLabel(role="muted", is_name=False) for _ in range(WEIGHTIEST)]
        self._notices = label(role="muted", wrap=True)
        top = hbox((title, 1))
        for words, asked, role in (
            ("Make it the original", self.base_asked, "link"),
            ("Open", self.open_asked, ""),
        ):
            top.addWidget(made := button(words, partial(asked.emit, path), role))
            made.setAccessibleName(f"{words}: {name}")
        fill(top, icon_button("close", f"Leave out {name}", partial(self.removal_asked.emit, path)))
        verdict = QHBoxLayout()
        verdict.addWidget(self._sign, 0, Qt.AlignmentFlag.AlignTop)
        verdict.addWidget(self.line, 1)
        column = vbox(top, verdict, on=self, margins=(18, 10, 10, 14), spacing=4)
        fill(column, self._tags, *self._changes, self._notices)

    def show_summary(self, summary: VersionSummary) -> None:
        changes = summary.changes
        ranked = sorted(range(len(changes)), key=lambda index: rank(changes[index]))
        quoted = [f"•  {spoken(changes, (index,))}" for index in ranked[:WEIGHTIEST]]
        tags = tag_tally(changes)
        self.line.setText(f"Not compared. {summary.error}" if summary.error else summary.line)
        self._tags.setText(tags and f"By kind: {tags}")
        # A notice is on the comparison too; here it matters most where nothing else is said.
        self._notices.setText("" if changes else "\n".join(summary.notices))
        for each, words in zip(self._changes, [*quoted, *[""] * WEIGHTIEST], strict=False):
            each.setText(words)
        for part in (self._tags, *self._changes, self._notices):
            part.setVisible(bool(part.text()))
        self._sign.setVisible(bool(summary.error or summary.untracked))
        self.setAccessibleDescription(self.line.text())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_inside = self.rect().contains(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and is_inside:
            self.open_asked.emit(self.path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.open_asked.emit(self.path)
        else:
            super().keyPressEvent(event)
