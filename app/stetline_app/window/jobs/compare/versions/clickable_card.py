"""A card for one file, which a click or Enter opens."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame

from stetline_app.window.shell.controls import ElidedLabel, icon, label, plain_tip
from stetline_app.window.shell.layouts import hbox


def distinct_names(paths: Sequence[Path]) -> list[str]:
    """Files that share a name are told apart by their folders."""
    alike = Counter(path.name for path in paths)
    return [f"{p.parent.name}/{p.name}" if alike[p.name] > 1 else p.name for p in paths]


class ClickableCard(QFrame):
    """Its subclass arranges `title`, and `verdict`, which is `line` with a `sign` of caution."""

    clicked = Signal()

    def __init__(self, path: Path, name: str, title_role: str) -> None:
        super().__init__()
        self.path = path
        self.setProperty("role", "card")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.title = ElidedLabel(name, title_role)
        self.title.setToolTip(plain_tip(str(path)))
        self.sign, self.line = label(), label(wrap=True)
        self.sign.setPixmap(icon("caution").pixmap(15, 15))
        self.verdict = hbox()
        self.verdict.addWidget(self.sign, 0, Qt.AlignmentFlag.AlignTop)
        self.verdict.addWidget(self.line, 1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_inside = self.rect().contains(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and is_inside:
            self.clicked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.clicked.emit()
        else:
            super().keyPressEvent(event)
