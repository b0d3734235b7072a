"""Draws a transcript and its margin, and keeps the reader's place while the breaks change."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from stetline_app.window.document_view.typeface import Typeface
from stetline_app.window.jobs.transcript.edited_transcript import EditedTranscript
from stetline_app.window.jobs.transcript.margin import TranscriptMargin
from stetline_app.window.jobs.transcript.text_document import GAP_WIDENING, TranscriptDocument
from stetline_app.window.shell import theme
from stetline_app.window.shell.focus_ring import FocusRing

TOP_MARGIN = 30
CLICK_SLACK = 3  # pixels on each side of a gap


class TypesetPage(QTextEdit):
    def __init__(self, transcript: EditedTranscript) -> None:
        super().__init__(readOnly=True)
        self._transcript = transcript
        self.text = TranscriptDocument(transcript, self.document())
        self._shows_marks = True
        self._typeface = Typeface(theme.colours(), 1, 0)
        self._margin = TranscriptMargin(transcript.speech, self._typeface, self.viewport().width())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        FocusRing(self)
        transcript.changed.connect(self._follow_transcript)

    def show_marks(self, shown: bool) -> None:
        self._shows_marks = shown
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for block in self._visible_blocks() if self.text.positions else ():
                self._paint_block(painter, block)

    def set_zoom(self, zoom: float) -> None:
        with self._holding_place():
            self._typeface = Typeface(theme.colours(), zoom, 0)
            self.text.set_font(self._typeface.font)
            self._set_margins()

    def gap_rect(self, gap: int) -> QRectF:
        caret = QRectF(self.cursorRect(self._cursor(self.text.positions[gap])))
        width = self._typeface.em * (0.85 if gap in self._transcript.breaks else 0.25)
        width += GAP_WIDENING * (gap not in self._transcript.breaks)
        return QRectF(caret.left(), caret.top(), width, caret.height())

    def gap_at(self, point: QPoint) -> int | None:
        near = self.text.sentence_at(self.cursorForPosition(point).position() - 2)
        for gap in range(max(near, 0), min(near + 2, len(self.text.positions) - 1)):
            if self.gap_rect(gap).adjusted(-CLICK_SLACK, -2, CLICK_SLACK, 2).contains(point):
                return gap
        return None

    def resizeEvent(self, event: QResizeEvent) -> None:
        with self._holding_place():
            super().resizeEvent(event)
            if event.size().width() != event.oldSize().width():
                self._set_margins()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # Qt gives the document the widget's font again when the style sheet changes.
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self.set_zoom(self._typeface.zoom)

    def showEvent(self, event: QShowEvent) -> None:
        self.set_zoom(self._typeface.zoom)
        super().showEvent(event)

    def _cursor(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        return cursor

    def _follow_transcript(self) -> None:
        cursor = self.textCursor()
        anchor, position = cursor.anchor(), cursor.position()
        with self._holding_place():
            self.text.follow_transcript()
            # Or the caret would ride along at the end of the text that arrives.
            last = self.document().characterCount() - 1
            cursor.setPosition(min(anchor, last))
            cursor.setPosition(min(position, last), QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
        self.viewport().update()

    @contextmanager
    def _holding_place(self) -> Iterator[None]:
        """The line at the top stays there, however the text above it is set anew."""
        bar = self.verticalScrollBar()
        position = self.cursorForPosition(QPoint(self._margin.left, 1)).position()
        held = self._cursor(position)
        top, is_at_start = self.cursorRect(held).top(), bar.value() == 0
        held.setKeepPositionOnInsert(True)
        yield
        if is_at_start:
            bar.setValue(0)
        else:
            self.document().size()  # finishes the layout, and so sets the bar's range
            bar.setValue(bar.value() + self.cursorRect(held).top() - top)

    def _set_margins(self) -> None:
        width = self.viewport().width()
        self._margin = TranscriptMargin(self._transcript.speech, self._typeface, width)
        frame = self.document().rootFrame().frameFormat()
        frame.setLeftMargin(self._margin.left)
        frame.setRightMargin(max(width - self._margin.right, 0))
        frame.setTopMargin(TOP_MARGIN)
        frame.setBottomMargin(2 * TOP_MARGIN)
        self.document().rootFrame().setFrameFormat(frame)
        self.viewport().update()

    def _visible_blocks(self) -> Iterator[QTextBlock]:
        block = self.cursorForPosition(QPoint(self._margin.left, 0)).block()
        while block.isValid() and self.cursorRect(QTextCursor(block)).top() < self.height():
            yield block
            block = block.next()

    def _paint_block(self, painter: QPainter, block: QTextBlock) -> None:
        sentences = self.text.sentences_in(block)
        top = self.cursorRect(QTextCursor(block)).top()
        paragraph = self._transcript.paragraph(sentences[0], sentences[-1])
        self._margin.paint_labels(painter, paragraph, top + block.layout().lineAt(0).ascent())
        for gap in sentences if self._shows_marks else ():
            if gap < len(self.text.positions) - 1:
                cause = self._transcript.breaks.get(gap)
                self._margin.paint_mark(painter, self.gap_rect(gap), cause)
