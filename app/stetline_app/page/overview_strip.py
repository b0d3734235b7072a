"""The strip beside the scroll bar that shows where the changes lie."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from stetline.compare.result import Op
from stetline_app.page.scrolling_page import ScrollingPage
from stetline_app.page.sheet import Band
from stetline_app.page.typeface import inks
from stetline_app.shell import theme

WIDTH = 16
TICK = 3
SNAP = 8  # pixels within which a click means the nearest change
# Kinds, then left edge and width: the position tells them apart where the colour cannot.
_TICKS = {
    Op.FORMAT: (("format",), 6, 4),
    Op.MOVED_TO: (("move",), 2, 12),
    Op.DELETE: (("delete", "replace"), 2, 5),
    Op.INSERT: (("insert", "replace"), 9, 5),
}


class OverviewStrip(QWidget):
    change_chosen = Signal(int)

    def __init__(self, page: ScrollingPage) -> None:
        super().__init__()
        self._page = page
        self._indexed: list[Band] | None = None
        self.setFixedWidth(WIDTH)
        self.setAccessibleName("Where the changes lie")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        page.moved.connect(self.update)

    def ticks(self) -> NDArray[np.int64]:
        """The height on the strip of each change, and then of each move's old place."""
        sheet, galley = self._page.sheet, self._page.galley
        if self._indexed is not sheet.bands:
            self._indexed = sheet.bands
            places = [*sorted(sheet.arrivals.items()), *sheet.departures.items()]
            self._changes = np.array([change for change, _ in places], np.int64)
            self._bands = np.array([sheet.band_at(place.line) for _, place in places], np.int64)
            self._kinds = np.array([sheet.diff.changes[change].kind for change, _ in places], str)
        middles = (galley.tops[self._bands] + galley.tops[self._bands + 1]) / 2
        return (middles * self._scale()).astype(np.int64)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, ticks = theme.colours(), self.ticks()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            for op, (kinds, left, width) in _TICKS.items():
                colour = QColor(inks(colours, op)[0])
                for y in np.unique(ticks[np.isin(self._kinds, kinds)]).tolist():
                    painter.fillRect(left, y, width, TICK, colour)
            painter.setPen(QColor(colours.ink))
            for y in ticks[self._changes == self._page.emphasis.change].tolist():
                painter.drawRect(0, y - 2, WIDTH - 1, TICK + 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = event.position().y()
        distances = np.abs(self.ticks() - y)
        if distances.size and distances.min() <= SNAP:
            self.change_chosen.emit(int(self._changes[distances.argmin()]))
        else:
            middle = self._page.viewport().height() / 2
            self._page.verticalScrollBar().setValue(int(y / self._scale() - middle))

    def _scale(self) -> float:
        return self.height() / max(self._page.galley.height, self.height(), 1)
