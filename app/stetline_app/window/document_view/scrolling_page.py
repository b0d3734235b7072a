"""The part of the page that scrolls and paints, and keeps its place while heights change."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from stetline_app.window.document_view.painting import Emphasis, RowPainter
from stetline_app.window.document_view.row_builder import LaidOutRow, RowBuilder
from stetline_app.window.document_view.row_layout import RowLayout
from stetline_app.window.document_view.rows import Foldable, TextPosition, ViewRows
from stetline_app.window.document_view.text_box import TextBox
from stetline_app.window.document_view.typeface import Typeface
from stetline_app.window.shell import theme
from stetline_app.window.shell.focus_ring import FocusRing

READING_LINE = 0.3  # how far down the window a place is put when the page must move to show it
CLEARANCE = 40  # pixels; a place nearer the edge than this does not count as in view


class ScrollingPage(QAbstractScrollArea):
    moved = Signal()  # for whatever reason
    scrolled = Signal()  # by the reader

    def __init__(self, rows: ViewRows) -> None:
        super().__init__()
        self.rows = rows
        self.emphasis = Emphasis()
        self.side_by_side = False
        self.zoom = 1.0
        self._adjusting = False
        self._overshoot = 0  # lets the end of the page stay put when a fold near it closes
        self.row_layout = self._new_layout()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        FocusRing(self)

    @property
    def position(self) -> int:
        return self.verticalScrollBar().value()

    def show_rows(self, rows: ViewRows) -> None:
        """Show the same comparison folded another way, without losing the reader's place."""
        line, y = self._reading_place()
        line = rows.positions.get(self.rows.lines[line].line, 0) if self.rows.lines else 0
        self.rows = rows
        self.emphasis = Emphasis(
            self.emphasis.change, self.emphasis.also, show_boundaries=self.emphasis.show_boundaries
        )
        self.row_layout = self._new_layout()
        self._return_to(line, y)

    def arrange(self, side_by_side: bool, zoom: float) -> None:
        line, y = self._reading_place()
        if side_by_side != self.side_by_side:
            self.emphasis.selection = None
        self.side_by_side, self.zoom = side_by_side, zoom
        self.row_layout = self._new_layout()
        self._return_to(line, y)
        if self.emphasis.inspected is not None:
            # The inspector narrows the page as it opens; what was clicked must stay in view.
            row = self.rows.row_at(line)
            boxes = self.row_layout.laid_out(row).boxes
            stops = (stop for box in boxes if box.line == line for stop in box.stops)
            for rect, boundary in stops:
                if boundary == self.emphasis.inspected:
                    self.reveal_rect(row, rect)

    def toggle_folds(self, folds: Iterable[Foldable], *, steady: int | None = None) -> None:
        """Open or close these. The row `steady`, or else the one at the top, does not move."""
        if not (folds := set(folds)):
            return
        index = self.row_layout.index_at(self.position) if steady is None else steady
        row, y = self.rows.shown[index], self.row_layout.top(index) - self.position
        line = self.rows.first_line(row)
        self.row_layout.toggle(folds)
        shown = self.rows.shown
        if row in shown:
            self._pin(shown.index(row), y, overshoot=steady is not None)
        else:
            self._pin(self.rows.row_at(line), max(y, 0))

    def reveal(self, place: TextPosition) -> None:
        hiding = self.rows.folds_over(place, place.offset + 1) - self.rows.opened
        self.toggle_folds(hiding)
        index = self.rows.row_at(place.line)
        boxes = [box for box in self.row_layout.laid_out(index).boxes if box.line == place.line]
        showing = [box for box in boxes if box.stretches(place.offset, place.offset + 1)] or boxes
        self.reveal_rect(index, showing[0].rect_at(place.offset) if showing else QRectF())

    def reveal_rect(self, index: int, rect: QRectF) -> None:
        height = self.viewport().height()
        tops = (y for y, laid_out in self.visible() if laid_out is self.row_layout.laid_out(index))
        y = next(tops, None)
        if y is None or y + rect.top() < 0 or y + rect.bottom() > height - CLEARANCE:
            y = int(height * READING_LINE - rect.top())
        self._pin(index, y)

    def visible(self) -> Iterator[tuple[int, LaidOutRow]]:
        """Each row in view, after the height of its top in the viewport."""
        position = self.position
        for top, laid_out in self.row_layout.between(position, position + self.viewport().height()):
            yield top - position, laid_out

    def visible_boxes(self) -> Iterator[tuple[int, TextBox]]:
        height = self.viewport().height()
        for y, laid_out in self.visible():
            for box in laid_out.boxes:
                if y + box.rect.bottom() > 0 and y + box.rect.top() < height:
                    yield y, box

    def visible_changes(self) -> list[int]:
        height = self.viewport().height()
        return [
            piece.change
            for y, box in self.visible_boxes()
            for start, end, piece in box.spans()
            if piece.change is not None
            and y + box.layout.lineForTextPosition(end - 1).rect().bottom() > 0
            and y + box.layout.lineForTextPosition(start).y() < height
        ]

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._adjusting or not self.rows.shown:
            return
        if self.position == self.verticalScrollBar().maximum() and not self._overshoot:
            self._pin(len(self.rows.shown) - 1, -self.row_layout.height)
        else:
            index = self.row_layout.index_at(self.position)
            self._pin(index, self.row_layout.top(index) - self.position)
        self.scrolled.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange(self.side_by_side, self.zoom)
        elif self.rows.shown:
            index = self.row_layout.index_at(self.position)
            self._pin(index, self.row_layout.top(index) - self.position)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.row_layout.builder.face.colours is not theme.colours():
            self.arrange(self.side_by_side, self.zoom)
        builder, area = self.row_layout.builder, QRectF(self.viewport().rect())
        colours = builder.face.colours
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, QColor(colours.paper))
            if self.side_by_side:
                seam = QRectF(area.width() // 2 - 4, 0, 1, area.height())
                painter.fillRect(seam, QColor(colours.rule))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            row_painter = RowPainter(painter, builder, self.emphasis)
            for y, laid_out in self.visible():
                painter.translate(0, y)
                row_painter.paint(laid_out, area.translated(0, -y))
                painter.translate(0, -y)

    def _new_layout(self) -> RowLayout:
        face = Typeface(theme.colours(), self.zoom, self.rows.body_size)
        return RowLayout(RowBuilder(self.rows, face, self.viewport().width(), self.side_by_side))

    def _reading_place(self) -> tuple[int, int | None]:
        """The line that the reader is at, and its height in the viewport; None at the very top."""
        inspected = self.emphasis.inspected
        if self.position == 0 and inspected is None:
            return 0, None
        boxes = [(int(y + box.rect.top()), box) for y, box in self.visible_boxes()]
        if inspected is not None:
            lines = self.rows.drawing_on[inspected.side, inspected.paragraph]
            boxes = [(y, box) for y, box in boxes if box.line in lines] or boxes
        change = self.emphasis.change
        current = [(y, box) for y, box in boxes if any(p.change == change for p in box.pieces)]
        whole = [(y, box) for y, box in boxes if y >= 0]
        for y, box in (current if change is not None else []) or whole or boxes:
            return box.line, y
        return self.rows.first_line(self.rows.shown[self.row_layout.index_at(self.position)]), 0

    def _return_to(self, line: int, y: int | None) -> None:
        self._overshoot = 0
        if not self.rows.shown:
            return
        if y is None:
            self._pin(0, self.row_layout.top(0))
            return
        index = self.rows.row_at(line)
        tops = (box.rect.top() for box in self.row_layout.laid_out(index).boxes if box.line == line)
        self._pin(index, y - int(next(tops, 0)))

    def _pin(self, index: int, y: int, *, overshoot: bool = False) -> None:
        """Put a row's top at this height in the viewport.

        A screen more is laid out on each side, so that the next scroll moves by its exact distance.
        """
        height, bar = self.viewport().height(), self.verticalScrollBar()
        self.row_layout.lay_out_around(index, max(y, 0) + 2 * height, 2 * height - y)
        position = self.row_layout.top(index) - y
        limit = max(self.row_layout.height - height, 0)
        self._overshoot = position if overshoot else min(self._overshoot, position)
        if self._overshoot <= limit:
            self._overshoot = 0
        self._adjusting = True
        bar.setRange(0, max(limit, self._overshoot))
        bar.setPageStep(max(height - CLEARANCE, 1))
        bar.setSingleStep(int(self.row_layout.builder.face.em * 2))
        bar.setValue(position)
        bar.setEnabled(bar.maximum() > 0)
        self._adjusting = False
        self.viewport().update()
        self.moved.emit()
