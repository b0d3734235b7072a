"""One thread of comments, with what can be done to it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen, QTextCursor
from PySide6.QtWidgets import QFrame, QWidget

from stetline.comparison.changes.comments import CommentThread, Remark
from stetline.document.readable import quoted
from stetline.export.comparison_comments import signature, thread_heading
from stetline_app.window.jobs.compare.comments.editor import CommentEditor
from stetline_app.window.jobs.compare.comments.threads import ThreadKey, our_words
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import ElidedLabel, button, label
from stetline_app.window.shell.layouts import FLUSH, STRETCH, hbox, vbox

TO_THEM = "To the other side"
ONLY_IN_ORIGINAL = "Only in the original"
OPENING = 240  # letters of each comment that show until its thread is chosen
ANSWER_INDENT = 12
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_SLIDES = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class ThreadCard(QFrame):
    chosen = Signal()
    stepped = Signal(int)
    slid = Signal(int)  # by screens, to read a thread that is taller than the pane
    dismissed = Signal()
    written = Signal(str)  # our words; empty to take them out
    resolution_turned = Signal()
    resized = Signal()

    def __init__(self, parent: QWidget, key: ThreadKey, thread: CommentThread) -> None:
        super().__init__(parent)
        self.key, self.shown_thread = key, thread
        self.is_chosen = self.is_open = False
        self._before = ""  # our words when the editor opened
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._remarks = QWidget()
        self.editor = CommentEditor()
        self.editor.finished.connect(self._finish)
        self.editor.cancelled.connect(self._cancel)
        self.editor.left.connect(self.keep_typing)
        self._writing = QWidget()
        ends = button("Save", self._finish, "link"), button("Cancel", self._cancel, "link")
        parts = label(TO_THEM, "outgoing"), self.editor, hbox(*ends, STRETCH)
        vbox(*parts, on=self._writing, margins=FLUSH, spacing=3)
        self._write = button("", self.open_editor, "link")
        self._delete = button("Delete", lambda: self.written.emit(""), "link")
        self._resolve = button("", self.resolution_turned.emit, "link")
        self._actions = QWidget()
        buttons = self._write, self._delete, self._resolve
        hbox(*buttons, STRETCH, on=self._actions, margins=FLUSH, spacing=0)
        self._column = vbox(on=self, margins=(10, 7, 8, 7), spacing=4)
        for part in (self._remarks, self._writing, self._actions):
            self._column.addWidget(part)
        self._fill()

    def take(self, thread: CommentThread, *, is_chosen: bool) -> None:
        if (thread, is_chosen) != (self.shown_thread, self.is_chosen):
            self.shown_thread, self.is_chosen = thread, is_chosen
            self._fill()

    def open_editor(self) -> None:
        if self.key.kind != "original" and not self.is_open:
            self._before, self.is_open = our_words(self.shown_thread), True
            self.editor.setPlainText(self._before)
            self.editor.moveCursor(QTextCursor.MoveOperation.End)
            self._fill()
            self.editor.setFocus()
            self.resized.emit()

    def keep_typing(self) -> None:
        """Stores what is typed so far, and leaves the editor open."""
        if self.is_open and (text := self.editor.toPlainText().strip()):
            self.written.emit(text)

    def close_editor(self, text: str | None = None) -> None:
        """Our words become `text`, or else what is typed."""
        if self.is_open:
            self.is_open = False
            if self.isAncestorOf(self.focusWidget()) and self.focusWidget().hasFocus():
                self.setFocus()
            self._fill()
            self.written.emit(self.editor.toPlainText().strip() if text is None else text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.is_chosen and event.reason() == Qt.FocusReason.MouseFocusReason:
            self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS:
            self.stepped.emit(_STEPS[key])
        elif key in _SLIDES:
            self.slid.emit(_SLIDES[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_editor()
        elif key == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        is_past = self.shown_thread.is_resolved or self.key.kind == "original"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = QColor(colours.accent if self.is_chosen else colours.grid)
            painter.setPen(QPen(edge, 2 if self.is_chosen else 1))
            painter.setBrush(QColor(colours.panel if is_past else colours.paper))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1, 1, -1, -1), 7, 7)

    def _finish(self) -> None:
        self.close_editor()

    def _cancel(self) -> None:
        self.close_editor(self._before)

    def _fill(self) -> None:
        thread, kind = self.shown_thread, self.key.kind
        earlier, self._remarks = self._remarks, QWidget(self)
        self._column.replaceWidget(earlier, self._remarks)
        earlier.hide()
        earlier.deleteLater()
        column = vbox(on=self._remarks, margins=FLUSH, spacing=6)
        if state := ONLY_IN_ORIGINAL if kind == "original" else "Resolved" * thread.is_resolved:
            column.addWidget(label(state, "muted"))
        for at, remark in enumerate(thread.remarks):
            if not (remark.is_ours and self.is_open):
                column.addWidget(self._remark(remark, is_answer=at > 0))
        self._remarks.setVisible(column.count() > 0)
        has_ours = bool(our_words(thread))
        self._write.setText("Edit" if has_ours else "Reply")
        self._resolve.setText("Reopen" if thread.is_resolved else "Resolve")
        if not has_ours and self._delete.hasFocus():
            self.setFocus()
        self._delete.setVisible(has_ours)
        self._resolve.setVisible(kind == "revised")
        self._actions.setVisible(self.is_chosen and not self.is_open and kind != "original")
        self._writing.setVisible(self.is_open)
        said = (f"{TO_THEM if r.is_ours else signature(r)}: {r.text}" for r in thread.remarks)
        self.setAccessibleName(". ".join([thread_heading(thread), *said]))
        self._column.invalidate()
        self.update()

    def _remark(self, remark: Remark, *, is_answer: bool) -> QWidget:
        made, text = QWidget(), remark.text
        if len(text) > OPENING and not self.is_chosen:
            text = quoted(text, OPENING)[1:-1]
        by = (
            label(TO_THEM, "outgoing")
            if remark.is_ours
            else ElidedLabel(signature(remark), "strong")
        )
        margins = (ANSWER_INDENT * is_answer, 0, 0, 0)
        vbox(by, label(text, wrap=True), on=made, margins=margins, spacing=1)
        return made
