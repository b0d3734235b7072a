"""The transcript's page: words that can be selected, and gaps that can be chosen."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from stetline_app.window.jobs.transcript.edited_transcript import EditedTranscript
from stetline_app.window.jobs.transcript.typeset_page import TypesetPage
from stetline_app.window.shell.controls import plain_tip

WHEEL_NOTCH = 120

_Scroll = QAbstractSlider.SliderAction
SCROLLING = {
    Qt.Key.Key_Up: _Scroll.SliderSingleStepSub,
    Qt.Key.Key_Down: _Scroll.SliderSingleStepAdd,
    Qt.Key.Key_PageUp: _Scroll.SliderPageStepSub,
    Qt.Key.Key_PageDown: _Scroll.SliderPageStepAdd,
    Qt.Key.Key_Home: _Scroll.SliderToMinimum,
    Qt.Key.Key_End: _Scroll.SliderToMaximum,
}


class TranscriptPage(TypesetPage):
    gap_chosen = Signal()
    toggle_asked = Signal()
    zoom_asked = Signal(int)

    def __init__(self, transcript: EditedTranscript) -> None:
        super().__init__(transcript)
        self.current: int | None = None  # the chosen gap
        self._hovered: int | None = None
        self._pressed: int | None = None
        self._wheel = 0
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setAccessibleName("Transcript")
        self.setCursorWidth(0)
        self.setMouseTracking(True)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)

    def choose(self, gap: int | None) -> None:
        self.current = gap
        if gap is not None:
            self.setTextCursor(self._cursor(self.text.positions[gap]))
        self.viewport().update()
        self.gap_chosen.emit()

    def step(self, step: int) -> None:
        """To the next or previous gap, starting from those in view."""
        count, current = len(self.text.positions) - 1, self.current
        if count < 1:
            return
        if current is None or not self._is_in_view(current):
            corner = QPoint(self._margin.left, 0 if step > 0 else self.viewport().height())
            current = self.text.sentence_at(self.cursorForPosition(corner).position()) - (step > 0)
        self.choose(min(max(current + step, 0), count - 1))

    def selected_text(self) -> str:
        return self.textCursor().selectedText().replace("\u2029", "\n\n")

    def createMimeDataFromSelection(self) -> QMimeData:
        """Plain text, since Qt's HTML would bring this page's margins and type into Word."""
        data = QMimeData()
        data.setText(self.selected_text())
        return data

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for gap in dict.fromkeys((self._hovered, self.current)):
                if gap is not None:
                    rect, percent = self.gap_rect(gap), self._transcript.percent(gap)
                    self._margin.paint_focus(painter, rect, percent, gap == self.current)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        QToolTip.showText(event.globalPos(), plain_tip(self._tip(event.pos())), self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed = self.gap_at(event.position().toPoint()) if is_plain else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(None if event.buttons() else self.gap_at(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        if pressed is not None and pressed == self.gap_at(event.position().toPoint()):
            self.choose(pressed)
            self.toggle_asked.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel += event.angleDelta().y()
            if steps := int(self._wheel / WHEEL_NOTCH):
                self._wheel = 0
                self.zoom_asked.emit(steps)
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif key in SCROLLING:
            self.verticalScrollBar().triggerAction(SCROLLING[key])
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(1 if key == Qt.Key.Key_Right else -1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.toggle_asked.emit()
        else:
            super().keyPressEvent(event)

    def _is_in_view(self, gap: int) -> bool:
        return self.gap_rect(gap).intersects(QRectF(self.viewport().rect()))

    def _hover(self, gap: int | None) -> None:
        if gap != self._hovered:
            self._hovered = gap
            shapes = Qt.CursorShape
            self.viewport().setCursor(
                shapes.IBeamCursor if gap is None else shapes.PointingHandCursor
            )
            self.viewport().update()

    def _tip(self, point: QPoint) -> str:
        if (gap := self.gap_at(point)) is not None:
            return self._transcript.in_words(gap)
        if point.x() >= self._margin.left or not self.text.positions:
            return ""
        sentence = self.text.sentence_at(self.cursorForPosition(point).position())
        return self._transcript.gaps[sentence].sentence.passage.speaker or ""
