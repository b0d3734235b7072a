"""What is asked before a reply or an issues list is saved."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QWidget

from stetline.document.readable import counted, quoted
from stetline.review.sites import text_of
from stetline.sentences.split_document import TextRange
from stetline_app.window.shell.controls import button, label, literal
from stetline_app.window.shell.dialogs import DIALOG_WIDTH, SmallDialog
from stetline_app.window.shell.layouts import FLUSH, STRETCH, fill, hbox, vbox

if TYPE_CHECKING:
    from stetline.negotiation.consequences import Breakage

TALLEST_LIST = 340  # pixels, so that the dialog fits a small screen
FIXES = "Each fix that is ticked goes into the reply as one more tracked edit."
NO_FIX = "This needs your own wording. Go there, and press E."
ISSUES = (
    "For the client: each open point with our last position, theirs, our answer and the comments."
)


class BreakagesDialog(SmallDialog):
    """`then` is given those whose fixes are wanted, and `go_to` a place to show instead."""

    def __init__(
        self,
        parent: QWidget,
        breakages: Sequence[Breakage],
        then: Callable[[list[Breakage]], object],
        go_to: Callable[[TextRange], object],
    ) -> None:
        title = "What our answers break"
        super().__init__(parent, title, spacing=8)
        self._go_to = go_to
        boxes: list[tuple[QCheckBox, Breakage]] = []
        listed = QWidget()
        rows = vbox(on=listed, margins=FLUSH, spacing=3)
        for each in breakages:
            top = hbox((label(each.clause or "Opening text", "strong", wrap=True), 1))
            if each.at is not None:
                top.addWidget(button("Go There", partial(self._leave_for, each.at), "link"))
            fill(rows, top)
            fill(rows, label(each.message, wrap=True))
            if each.is_fixable:
                rows.addWidget(box := QCheckBox(literal(_fix_in_words(each))))
                box.setAccessibleDescription(f"{each.clause}. {each.message}")
                box.setChecked(True)
                boxes.append((box, each))
            else:
                rows.addWidget(label(NO_FIX, "muted", wrap=True))
            rows.addSpacing(10)
        fill(rows, STRETCH)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(listed)
        scroll.setFixedHeight(min(rows.heightForWidth(DIALOG_WIDTH - 60), TALLEST_LIST))
        self.column.addWidget(label(title, "heading"))
        if boxes:
            self.column.addWidget(label(FIXES, "muted", wrap=True))
        fill(self.column, 6, scroll)
        self.add_buttons("Continue…")[0].setFocus()
        self.accepted.connect(lambda: then([each for box, each in boxes if box.isChecked()]))
        self.fit()

    def _leave_for(self, at: TextRange) -> None:
        self.reject()
        self._go_to(at)


class IssuesDialog(SmallDialog):
    """`then` is told whether the private notes go in. The answer is never remembered."""

    def __init__(self, parent: QWidget, notes: int, then: Callable[[bool], object]) -> None:
        super().__init__(parent, "Issues list", spacing=8)
        box = QCheckBox(f"Include our {counted(notes, '&private note')}")
        heading = label("Issues list", "heading")
        fill(self.column, heading, label(ISSUES, "muted", wrap=True), 6, box, 10)
        self.add_buttons("Save As…")
        self.accepted.connect(lambda: then(box.isChecked()))
        self.fit()


def _fix_in_words(breakage: Breakage) -> str:
    if breakage.fix is None:
        return f"Fix it in our wording: {quoted(breakage.should_be)}"
    old, new = text_of(breakage.fix.at), breakage.fix.wording
    if old.strip() and new.strip():
        return f"Fix it: {quoted(old, 24)} → {quoted(new, 24)}"
    return f"Fix it: add {quoted(new)}" if new.strip() else f"Fix it: delete {quoted(old)}"
