"""One transcript on screen: the page, and the bars and the inspector that follow it."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from stetline.document.readable import counted
from stetline.export.transcript_text import plain_text
from stetline.formats.transcripts.clock import clock
from stetline.paragraphs.transcript.stops import lacks_stops
from stetline_app.window.jobs.life_cycle import JobView
from stetline_app.window.jobs.transcript.bars import (
    HINT,
    GapBar,
    NoticeBar,
    StopsBar,
    TranscriptHeader,
)
from stetline_app.window.jobs.transcript.edited_transcript import EditedTranscript
from stetline_app.window.jobs.transcript.find_bar import TranscriptFindBar
from stetline_app.window.jobs.transcript.page import TranscriptPage
from stetline_app.window.sentence_rules.inspector import Inspector
from stetline_app.window.shell.controls import announce
from stetline_app.window.shell.layouts import FLUSH, vbox
from stetline_app.window.shell.menus import Commands

FIRST_WIDTHS = (950, 330)


class TranscriptView(JobView):
    def __init__(self, transcript: EditedTranscript, commands: Commands) -> None:
        super().__init__()
        self.transcript, self._commands = transcript, commands
        transcript.setParent(self)
        self.subject, self.history = transcript.speech.name, transcript.history
        self.is_whole = False
        self.page = TranscriptPage(transcript)
        self.header = TranscriptHeader(transcript.speech.name, transcript.threshold, commands)
        self.gap_bar = GapBar(commands)
        self._stops_bar, self._lacks_stops = StopsBar(commands), lacks_stops(transcript.speech)
        self.find_bar = TranscriptFindBar(self.page)
        self.inspector = Inspector()
        self._arrange()
        self.setFocusProxy(self.page)
        self.find_bar.hide()
        self.inspector.hide()
        self._stops_bar.hide()
        self.header.threshold_changed.connect(transcript.set_threshold)
        self.inspector.close_asked.connect(self._close_inspector)
        self.page.show_marks(commands["marks"].isChecked())
        commands["marks"].toggled.connect(self.page.show_marks)
        self.page.zoom_asked.connect(self.zoom_asked)
        self.page.gap_chosen.connect(self._follow_gap)
        self.page.toggle_asked.connect(self.toggle)
        self.page.selectionChanged.connect(self.changed)
        self.page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.page.customContextMenuRequested.connect(self._offer_menu)
        transcript.changed.connect(self._follow_transcript)
        transcript.not_saved.connect(self.said)
        transcript.edited.connect(self.page.choose)
        transcript.history.indexChanged.connect(self.changed)

    def unsaved(self) -> str:
        return self.transcript.unsaved()

    def set_zoom(self, factor: float) -> None:
        self.page.set_zoom(factor)

    def complete(self) -> None:
        self.is_whole = True
        self.header.finish()
        self.changed.emit()
        announce(self, " ".join([f"{self.header.count.text()}.", *self.transcript.notices]))

    def toggle(self) -> None:
        if (gap := self.page.current) is not None and (refusal := self.transcript.toggle(gap)):
            self.gap_bar.words.setText(refusal)
            announce(self, refusal)

    def inspect(self) -> None:
        if (gap := self.page.current) is None:
            return
        self.inspector.explain(self.transcript.gaps[gap].sentence.explain())
        self.inspector.show()
        self.page.ensureCursorVisible()  # the page has narrowed, and the gap may have left it

    def copy_all(self) -> None:
        paragraphs = self.transcript.result().paragraphs
        QGuiApplication.clipboard().setText(plain_text(paragraphs))
        self.transcript.note_export()
        self.said.emit(f"Copied {counted(len(paragraphs), 'paragraph')}.")

    def copy_cited(self) -> None:
        cursor = self.page.textCursor()
        speakers, place = self.page.text.source_of(cursor.selectionStart(), cursor.selectionEnd())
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
        above = vbox(on=reading, margins=FLUSH, spacing=0)
        notices = [NoticeBar(self.transcript.notices)] if self.transcript.notices else []
        for part in (*notices, self._stops_bar, self.find_bar, self.page, self.gap_bar):
            above.addWidget(part, part is self.page)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(reading)
        splitter.addWidget(self.inspector)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes(FIRST_WIDTHS)
        vbox(self.header, (splitter, 1), on=self, margins=FLUSH, spacing=0)

    def _follow_transcript(self) -> None:
        paragraphs = len(self.transcript.breaks) + bool(self.transcript.gaps)
        self.header.count.setText(counted(paragraphs, "paragraph"))
        self._stops_bar.follow(is_offered=self._lacks_stops, is_on=self.transcript.adds_stops)
        if (gap := self.page.current) is not None:
            self.gap_bar.words.setText(self.transcript.in_words(gap))

    def _follow_gap(self) -> None:
        gap = self.page.current
        self.gap_bar.words.setText(HINT if gap is None else self.transcript.in_words(gap))
        if gap is not None:
            sentence = self.transcript.gaps[gap].sentence
            announce(self, f"{sentence.text} {self.transcript.in_words(gap)}")
        if self.inspector.isVisible():
            self.inspect()
        self.changed.emit()

    def _close_inspector(self) -> None:
        self.inspector.hide()
        self.page.setFocus()

    def _offer_menu(self, point: QPoint) -> None:
        names = ["copy", "copy_cited", "select_all", "find"]
        if (gap := self.page.gap_at(point)) is not None:
            self.page.choose(gap)
            names = ["toggle", "inspect", "", *names]
        actions = [self._commands[name] if name else None for name in names]
        self.offer_menu(actions, self.page.viewport().mapToGlobal(point))
