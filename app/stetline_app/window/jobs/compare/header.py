"""The bar above the comparison, and the captions above its two columns."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from stetline.comparison.result import Diff
from stetline.document.model import Document
from stetline.document.readable import counted
from stetline_app.window.document_view.scrolling_page import ScrollingPage
from stetline_app.window.jobs.compare.ignoring import IgnoreButton, IgnoreChoices
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import (
    ElidedLabel,
    action_button,
    button,
    label,
    menu_button,
    plain_tip,
)
from stetline_app.window.shell.layouts import STRETCH, fill, hbox
from stetline_app.window.shell.menus import Commands


def version_names(diff: Diff) -> tuple[str, str]:
    """Two files of one name are told apart by their folders."""
    old, new = diff.old.document, diff.new.document

    def name(document: Document) -> str:
        if old.name == new.name and old.path != new.path and document.path is not None:
            return f"{document.path.absolute().parent.name}/{document.name}"
        return document.name

    return name(old), name(new)


class CompareHeader(QFrame):
    def __init__(
        self, parent: QWidget, diff: Diff, commands: Commands, ignoring: IgnoreChoices
    ) -> None:
        super().__init__(parent)
        self.setProperty("role", "bar")
        self._changes = len(diff.changes)
        self._commands = commands
        row = hbox(on=self, margins=(8, 7, 12, 7), spacing=0)
        fill(row, action_button(commands["documents"], "back"), 4)
        old, new = (ElidedLabel(name, "strong") for name in version_names(diff))
        for name, version in ((old, diff.old.document), (new, diff.new.document)):
            name.setToolTip(plain_tip(str(version.path or version.name)))
        fill(row, old, label("  →  ", "muted"), new)
        if diff.old.document.path is not None:
            fill(row, 4, action_button(commands["several"], "add"))
        fill(row, STRETCH, 12)

        self._redline = button("Redline", commands["redline"].trigger, "left")
        self._side_by_side = button("Side by side", commands["side_by_side"].trigger, "right")
        for mode in (self._redline, self._side_by_side):
            mode.setCheckable(True)
            mode.setAutoExclusive(True)
            row.addWidget(mode)
        row.addSpacing(16)
        self._changes_only = QCheckBox("Changes only")
        self._changes_only.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._changes_only.clicked.connect(commands["changes_only"].trigger)
        fill(row, self._changes_only, 10)
        fill(row, IgnoreButton(self, ignoring), 10)  # Tab reaches it in the order of its making.

        self.count = label()
        self.count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        widest = f" {self._changes:,} of {self._changes:,} ", counted(self._changes, "change")
        self.count.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, widest)) + 8)
        if diff.changes:
            fill(row, action_button(commands["previous"], "previous"), self.count)
            fill(row, action_button(commands["next"], "next"), 12)
        fill(row, action_button(commands["find"], "find"), 8)
        row.addWidget(menu_button("Export", commands.submenus["export"]))
        commands["side_by_side"].toggled.connect(self._mirror)
        commands["changes_only"].toggled.connect(self._mirror)
        self._mirror()
        self.show_position(None, 0)

    def show_position(self, point: int | None, points: int) -> None:
        words = (
            counted(self._changes, "change") if point is None else f"{point + 1:,} of {points:,}"
        )
        self.count.setText(words)

    def _mirror(self) -> None:
        beside = self._commands["side_by_side"].isChecked()
        (self._side_by_side if beside else self._redline).setChecked(True)
        self._changes_only.setChecked(self._commands["changes_only"].isChecked())


class ColumnCaptions(QWidget):
    def __init__(self, page: ScrollingPage) -> None:
        super().__init__()
        self._page = page
        old, new = version_names(page.rows.diff)
        self._captions = (f"Original: {old}", f"Revised: {new}")
        self.setAccessibleName(". ".join(self._captions))
        self.setFixedHeight(2 * self.fontMetrics().height())
        page.moved.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colours.rule))
            painter.setPen(QColor(colours.muted))
            columns = self._page.row_layout.builder.columns
            for column, caption in zip(columns, self._captions, strict=False):
                elide = Qt.TextElideMode.ElideMiddle
                text = self.fontMetrics().elidedText(caption, elide, int(column.width))
                area = QRectF(column.left, 0, column.width, self.height())
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
