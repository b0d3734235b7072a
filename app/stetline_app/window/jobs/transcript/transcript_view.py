"""One transcript on screen: the page, and the bars and the inspector that follow it."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMenu, QSplitter, QVBoxLayout, QWidget

from stetline.document.readable import counted
from stetline.export.transcript_text import plain_text
from stetline.formats.transcripts.clock import clock
from stetline_app.window.jobs.transcript.bars import HINT, GapBar, NoticeBar, TranscriptHeader
from stetline_app.window.jobs.transcript.commands import TranscriptCommands
from stetline_app.window.jobs.transcript.edited_transcript import EditedTranscript
from stetline_app.window.jobs.transcript.find_bar import TranscriptFindBar
from stetline_app.window.jobs.transcript.page import TranscriptPage
from stetline_app.window.sentence_rules.inspector import Inspector
from stetline_app.window.shell.controls import announce

FIRST_WIDTHS = (950, 330)


class TranscriptView(QWidget):
    said = Signal(str)
    changed = Signal()  # in a way that may allow or forbid a command

    def __init__(self, draft: EditedTranscript, commands: TranscriptCommands) -> None:
        super().__init__()
        self.draft, self._commands = draft, commands
        draft.setParent(self)
        self.is_whole = False
        self.page = TranscriptPage(draft)
        self.header = TranscriptHeader(draft.speech.name, draft.threshold, commands)
        self.gap_bar = GapBar(commands)
        self.find_bar = TranscriptFindBar(self.page)
        self.inspector = Inspector()
        self._arrange()
        self.setFocusProxy(self.page)
        self.find_bar.hide()
        self.inspector.hide()
        self.header.threshold_changed.connect(draft.set_threshold)
        self.inspector.close_asked.connect(self._close_inspector)
        self.page.gap_chosen.connect(self._follow_gap)
        self.page.toggle_asked.connect(self.toggle)
        self.page.selectionChanged.connect(self.changed)
        self.page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.page.customContextMenuRequested.connect(self._offer_menu)
        draft.changed.connect(self._follow_draft)
        draft.not_saved.connect(self.said)
        draft.edited.connect(self.page.choose)
        draft.history.indexChanged.connect(self.changed)

    @property
    def subject(self) -> str:
        return self.draft.speech.name

    def set_zoom(self, factor: float) -> None:
        self.page.set_zoom(factor)

    def finish(self) -> None:
        self.is_whole = True
        self.header.finish()
        self.changed.emit()
        announce(self, " ".join([f"{self.header.count.text()}.", *self.draft.notices]))

    def allowed(self) -> dict[QAction, bool]:
        commands, has_gap = self._commands, self.page.current is not None
        has_selection = self.page.textCursor().hasSelection()
        return dict.fromkeys(commands.exports.values(), self.is_whole) | {
            commands.copy_all: self.is_whole,
            commands.copy: has_selection,
            commands.copy_cited: has_selection,
            commands.undo: self.draft.history.canUndo(),
            commands.redo: self.draft.history.canRedo(),
            commands.toggle: has_gap,
            commands.inspect: has_gap,
        }

    def toggle(self) -> None:
        if (gap := self.page.current) is not None and (refusal := self.draft.toggle(gap)):
            self.gap_bar.words.setText(refusal)
            announce(self, refusal)

    def inspect(self) -> None:
        if (gap := self.page.current) is None:
            return
        self.inspector.explain(self.draft.gaps[gap].sentence.explain())
        self.inspector.show()
        self.page.ensureCursorVisible()  # the page has narrowed, and the gap may have left it

    def copy_all(self) -> None:
        paragraphs = self.draft.transcript().paragraphs
        QGuiApplication.clipboard().setText(plain_text(paragraphs))
        self.draft.note_export()
        self.said.emit(f"Copied {counted(len(paragraphs), 'paragraph')}.")

    def copy_cited(self) -> None:
        cursor = self.page.textCursor()
        speakers, place = self.page.galley.source_of(cursor.selectionStart(), cursor.selectionEnd())
        when = "" if place.start is None else clock(place.start)
        source = ", ".join(filter(None, (" and ".join(speakers), place.cite or when)))
        quoted = f"“{self.page.selected_text().strip()}”"
        QGuiApplication.clipboard().setText(f"{quoted} ({source})" if source else quoted)
        self.said.emit(f"Copied, citing {source}." if source else "Copied. It has no cite or time.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.inspector.isVisible():
            self._close_inspector()
        elif self.find_bar.isVisible():
            self.find_bar.dismiss()
        elif self.page.current is not None:
            self.page.choose(None)
        elif not self.is_whole:
            self.header.cancel_asked.emit()

    def _arrange(self) -> None:
        reading = QWidget()
        reading.setMinimumWidth(320)
        above = QVBoxLayout(reading)
        notices = [NoticeBar(self.draft.notices)] if self.draft.notices else []
        for part in (*notices, self.find_bar, self.page, self.gap_bar):
            above.addWidget(part, part is self.page)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(reading)
        splitter.addWidget(self.inspector)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes(FIRST_WIDTHS)
        column = QVBoxLayout(self)
        column.addWidget(self.header)
        column.addWidget(splitter, 1)
        for layout in (above, column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)

    def _follow_draft(self) -> None:
        self.header.count.setText(
            counted(len(self.draft.breaks) + bool(self.draft.gaps), "paragraph")
        )
        if (gap := self.page.current) is not None:
            self.gap_bar.words.setText(self.draft.in_words(gap))

    def _follow_gap(self) -> None:
        gap = self.page.current
        self.gap_bar.words.setText(HINT if gap is None else self.draft.in_words(gap))
        if gap is not None:
            announce(self, f"{self.draft.gaps[gap].sentence.text} {self.draft.in_words(gap)}")
        if self.inspector.isVisible():
            self.inspect()
        self.changed.emit()

    def _close_inspector(self) -> None:
        self.inspector.hide()
        self.page.setFocus()

    def _offer_menu(self, point: QPoint) -> None:
        commands, menu = self._commands, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (gap := self.page.gap_at(point)) is not None:
            self.page.choose(gap)
            menu.addActions([commands.toggle, commands.inspect])
            menu.addSeparator()
        menu.addActions([commands.copy, commands.copy_cited, commands.select_all, commands.find])
        menu.popup(self.page.viewport().mapToGlobal(point))
