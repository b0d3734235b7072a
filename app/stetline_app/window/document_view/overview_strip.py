"""The strip beside the scroll bar that shows where the changes lie."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from stetline.comparison.result import Op
from stetline_app.window.document_view.rows import NUMBER, TextPosition, ViewRow
from stetline_app.window.document_view.scrolling_page import ScrollingPage
from stetline_app.window.document_view.typeface import change_colours
from stetline_app.window.shell import theme

WIDTH = 16
TICK = 3
SNAP = 8  # pixels within which a click means the nearest change
# Left edge and width: the position tells the kinds apart where the colour cannot.
_TICKS = {
    Op.FORMAT: (6, 4),
    Op.MOVED_FROM: (2, 12),
    Op.MOVED_TO: (2, 12),
    Op.DELETE: (2, 5),
    Op.INSERT: (9, 5),
}


class Strip(QWidget):
    """A page's whole length, beside its scroll bar."""

    def __init__(self, page: ScrollingPage, name: str) -> None:
        super().__init__()
        self._page = page
        self.setFixedWidth(WIDTH)
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        page.moved.connect(self.update)

    def _scroll_to(self, y: float) -> None:
        middle = self._page.viewport().height() / 2
        self._page.verticalScrollBar().setValue(int(y / self._scale() - middle))

    def _scale(self) -> float:
        return self.height() / max(self._page.row_layout.height, self.height(), 1)


class OverviewStrip(Strip):
    change_chosen = Signal(int)

    def __init__(self, page: ScrollingPage) -> None:
        super().__init__(page, "Where the changes lie")
        self._indexed: list[ViewRow] | None = None

    def ticks(self) -> NDArray[np.int64]:
        """The height on the strip of each of `ViewRows.touched`."""
        rows, row_layout = self._page.rows, self._page.row_layout
        if self._indexed is not rows.shown:
            self._indexed = rows.shown
            lines = [line for line, _, _ in rows.touched]
            self._row_indices = np.array([rows.row_at(line) for line in lines], np.int64)
            self._depths = np.array([rows.depth_in_row(line) for line in lines])
            self._ops = np.array([op.value for _, op, _ in rows.touched], np.int64)
            self._changes = np.array([change for _, _, change in rows.touched], np.int64)
        tops, bottoms = row_layout.tops[self._row_indices], row_layout.tops[self._row_indices + 1]
        return np.asarray((tops + (bottoms - tops) * self._depths) * self._scale(), np.int64)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, ticks = theme.colours(), self.ticks()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            for op, (left, width) in _TICKS.items():
                colour = QColor(change_colours(colours, op)[0])
                for y in set(ticks[self._ops == op.value].tolist()):
                    painter.fillRect(left, y, width, TICK, colour)
            painter.setPen(QColor(colours.text))
            for y in ticks[self._changes == self._page.emphasis.change][:1].tolist():
                painter.drawRect(0, y - 2, WIDTH - 1, TICK + 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = event.position().y()
        distances = np.abs(self.ticks() - y)
        if distances.size and distances.min() <= SNAP:
            line, _, change = self._page.rows.touched[distances.argmin()]
            self.change_chosen.emit(change)
            # A long change, or a move, has ticks far from its beginning.
            if self._page.rows.arrivals.get(change, TextPosition(line, 0)).line != line:
                self._page.reveal(TextPosition(line, NUMBER))
        else:
            self._scroll_to(y)
