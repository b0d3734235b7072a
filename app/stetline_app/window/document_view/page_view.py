"""Adds the mouse and keyboard to the page: opening folds, selecting and copying."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QHelpEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from stetline.comparison.display.runs import Side
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view import selection as selecting
from stetline_app.window.document_view.painting import Target
from stetline_app.window.document_view.row_builder import LaidOutRow
from stetline_app.window.document_view.rows import NUMBER, TextPosition, ViewRows
from stetline_app.window.document_view.scrolling_page import ScrollingPage
from stetline_app.window.document_view.selection import Selection
from stetline_app.window.document_view.styled_line import Boundary, MoveLink, StyledPiece
from stetline_app.window.document_view.targets import Spot, describe, nearest_box, next_spot, spots
from stetline_app.window.shell.controls import announce, plain_tip

DRAG_SCROLL_MS = 30
WHEEL_NOTCH = 120
HIDDEN_TEXT_OMITTED = "Copied, without the text that Word hides. Select that alone to copy it."
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class PageView(ScrollingPage):
    boundary_chosen = Signal()  # it is `emphasis.inspected`
    change_chosen = Signal(int)
    zoom_asked = Signal(int)
    said = Signal(str)

    def __init__(self, rows: ViewRows) -> None:
        super().__init__(rows)
        self.setAccessibleName("Comparison")
        self.setAccessibleDescription(
            "Left and Right go to folds and moves; Enter opens them. Shift and an arrow selects."
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        self._pressed: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self._wheel = 0
        self._drag_timer = QTimer(self, interval=DRAG_SCROLL_MS)
        self._drag_timer.timeout.connect(self._drag)

    def select_all(self) -> None:
        if self.rows.lines:
            self._select(selecting.everything(self.rows, self._selecting_side()))

    def copy(self, *, marked: bool = False) -> None:
        selection = self.emphasis.selection
        if selection is None or selection.anchor == selection.head:
            return
        if marked:
            plain, html = selecting.marked_text(self.rows, selection)
            data = QMimeData()
            data.setText(plain)
            data.setHtml(html)
            QGuiApplication.clipboard().setMimeData(data)
        else:
            QGuiApplication.clipboard().setText(selecting.plain_text(self.rows, selection))
        hidden = selecting.omits_hidden_text(self.rows, selection)
        self.said.emit(HIDDEN_TEXT_OMITTED if hidden else "Copied.")

    def step_boundary(self, step: int) -> None:
        if spot := self._next(self.emphasis.inspected, step, boundaries=True):
            self.reveal_rect(spot.row, spot.rect)
            self._activate(spot)

    def spots_in_view(self, *, boundaries: bool) -> list[Spot]:
        if not self.rows.shown:
            return []
        first = self.row_layout.index_at(self.position)
        last = self.row_layout.index_at(self.position + self.viewport().height())
        rows = range(first, last + 1)
        return [spot for row in rows for spot in spots(self.row_layout, row, boundaries=boundaries)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pressed, self._dragged_to = event.position(), None
        self.emphasis.focused = None
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self.emphasis.selection:
            self._dragged_to = event.position()
            self._drag()
        elif found := nearest_box(list(self.visible()), event.position()):
            y, box = found
            place = box.place_at(event.position() - QPointF(0, y))
            self._select(Selection(place, place, box.side))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed is None:
            spot = self._spot_at(point)
            self._hover(spot.target if spot else None)
        elif (
            self._dragged_to is not None
            or (point - self._pressed).manhattanLength() >= QApplication.startDragDistance() / 2
        ):
            self._dragged_to = point
            self._drag()
            if not self._drag_timer.isActive():
                self._drag_timer.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed is not None and self._dragged_to is None
        self._pressed = self._dragged_to = None
        self._drag_timer.stop()
        if clicked:
            self._click(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        selection = self.emphasis.selection
        if selection is None or (spot and not isinstance(spot.target, Boundary)):
            return
        line, offset = selection.head
        words = selecting.words(self.rows.lines[line], selection.side)
        if touching := [(start, end) for start, end in words if start <= offset <= end]:
            start, end = max(touching, key=lambda word: word[1] - word[0])
            self._select(
                Selection(TextPosition(line, start), TextPosition(line, end), selection.side)
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._wheel += event.angleDelta().y()
        if notches := int(self._wheel / WHEEL_NOTCH):
            self._wheel -= notches * WHEEL_NOTCH
            self.zoom_asked.emit(notches)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, bar = Qt.Key(event.key()), self.verticalScrollBar()
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        sideways = key in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        focused = self._in_view(self.emphasis.focused, boundaries=False)
        if key in _STEPS and shifted:
            self._extend(_STEPS[key], by_word=sideways)
        elif sideways:
            if spot := self._next(self.emphasis.focused, _STEPS[key], boundaries=False):
                self.emphasis.focused = spot.target
                self.reveal_rect(spot.row, spot.rect)
                announce(self, describe(self.rows, spot.target))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and focused:
            self._activate(focused)
        elif key == Qt.Key.Key_Space:
            bar.setValue(bar.value() + bar.pageStep() * (-1 if shifted else 1))
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if key == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def tip_at(self, point: QPointF) -> str:
        if spot := self._spot_at(point):
            return describe(self.rows, spot.target)
        if (piece := self._piece_at(point)) is None:
            return ""
        notes = [] if piece.change is None else [self.rows.diff.changes[piece.change].summary]
        if piece.format.hidden:
            notes.append("Hidden text: Word does not show or print it.")
        if piece.run and piece.run.link:
            notes.append(f"Link to {piece.run.link}")
        return "\n".join(notes)

    def letter_at(self, point: QPointF) -> tuple[Side, TextRange] | None:
        found = nearest_box(list(self.visible()), point)
        return found[1].letter_at(point - QPointF(0, found[0])) if found else None

    def _click(self, point: QPointF) -> None:
        if spot := self._spot_at(point):
            self._activate(spot)
        elif (piece := self._piece_at(point)) and piece.change is not None:
            self.change_chosen.emit(piece.change)

    def _activate(self, spot: Spot) -> None:
        target = spot.target
        if isinstance(target, Boundary):
            self.emphasis.inspected = target
            self.boundary_chosen.emit()
        elif isinstance(target, MoveLink):
            self.reveal(target.leads_to)
            if self.emphasis.focused is not None:
                ends = {self.rows.arrivals[target.change], self.rows.departures[target.change]}
                self.emphasis.focused = MoveLink(target.change, (ends - {target.leads_to}).pop())
            self.change_chosen.emit(target.change)
        else:
            self.toggle_folds([target], steady=spot.row)
        self.viewport().update()

    def _in_view(self, target: Target | None, *, boundaries: bool) -> Spot | None:
        if target is None:
            return None
        found = self.spots_in_view(boundaries=boundaries)
        return next((spot for spot in found if spot.target == target), None)

    def _next(self, after: Target | None, step: int, *, boundaries: bool) -> Spot | None:
        if not self.rows.shown:
            return None
        spot = self._in_view(after, boundaries=boundaries)
        row = spot.row if spot else self._starting_row(step, at_change=boundaries)
        return next_spot(self.row_layout, row, after, step, boundaries=boundaries)

    def _starting_row(self, step: int, *, at_change: bool) -> int:
        """That of the current change if it is in view, or else the one at the window's edge."""
        change = self.emphasis.change
        place = self.rows.arrivals.get(change) if at_change and change is not None else None
        if place and any(box.line == place.line for _, box in self.visible_boxes()):
            return self.rows.row_at(place.line)
        return self.row_layout.index_at(
            self.position + (0 if step > 0 else self.viewport().height())
        )

    def _spot_at(self, point: QPointF) -> Spot | None:
        if not self.rows.shown:
            return None
        row = self.row_layout.index_at(self.position + point.y())
        inside = point + QPointF(0, self.position - self.row_layout.top(row))
        found = list(spots(self.row_layout, row, boundaries=False, level=inside.y()))
        if self.emphasis.show_boundaries:
            found += spots(self.row_layout, row, boundaries=True, level=inside.y())
        return next((spot for spot in found if spot.rect.contains(inside)), None)

    def _piece_at(self, point: QPointF) -> StyledPiece | None:
        found = nearest_box(list(self.visible()), point)
        return found[1].piece_at(point - QPointF(0, found[0])) if found else None

    def _hover(self, target: Target | None) -> None:
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if target else shapes.IBeamCursor)
        if target != self.emphasis.hovered:
            self.emphasis.hovered = target
            self.viewport().update()

    def _select(self, selection: Selection) -> None:
        self.emphasis.selection = selection
        self.viewport().update()

    def _selecting_side(self) -> Side | None:
        if self.emphasis.selection is not None:
            return self.emphasis.selection.side
        return "new" if self.side_by_side else None

    def _drag(self) -> None:
        point, selection = self._dragged_to, self.emphasis.selection
        if point is None or selection is None:
            return
        beyond = min(point.y(), 0) + max(point.y() - self.viewport().height(), 0)
        self.verticalScrollBar().setValue(self.position + int(beyond / 2))
        own = [
            (y, LaidOutRow(boxes=[box for box in laid_out.boxes if box.side == selection.side]))
            for y, laid_out in self.visible()
        ]
        if found := nearest_box(own, point):
            self._select(selection._replace(head=found[1].place_at(point - QPointF(0, found[0]))))

    def _extend(self, step: int, *, by_word: bool) -> None:
        """Select a word or a paragraph more, starting from the current change if nothing is."""
        selection, side = self.emphasis.selection, self._selecting_side()
        if selection is None:
            change = self.emphasis.change
            start = None if change is None else self.rows.arrivals.get(change)
            start = start or next(
                (TextPosition(b.line, NUMBER) for _, b in self.visible_boxes()), None
            )
            if start is None:
                return
            selection = Selection(start, start, side)
        head = selecting.stepped(self.rows, selection.head, step, side, by_word=by_word)
        self._select(selection._replace(head=head))
        self.reveal(TextPosition(head.line, head.offset - (step > 0 and head.offset > 0)))
        announce(self, selecting.marked_text(self.rows, Selection(selection.head, head, side))[0])
