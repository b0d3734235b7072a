"""The Transcript job: from the start page, through paragraphs as they arrive, to their export."""

from collections import deque
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent

from stetline.api.reading import Source
from stetline.api.saving import Release
from stetline.api.transcript_stream import Arrival, OpenedTranscript, stream_transcript
from stetline.api.transcripts import SUFFIXES, paragraph_model
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline_app.samples import is_sample
from stetline_app.window.jobs.one_file_job import OneFileJob
from stetline_app.window.jobs.transcript.edited_transcript import EditedTranscript
from stetline_app.window.jobs.transcript.transcript_view import TranscriptView
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.saving import Outcome
from stetline_app.window.shell.static_export_dialog import ask_to_release
from stetline_app.window.shell.task import Task
from stetline_app.window.start.one_file_page import Invitation
from stetline_resources import resource

SAMPLE = resource("samples", "Hearing transcript.vtt")
INVITATION = Invitation(
    "transcript",
    "Set a transcript in paragraphs",
    "No word is changed, and nothing leaves this computer.",
    "From a court reporter, Zoom, Teams, Otter, Whisper or captions",
    SAMPLE,
    SUFFIXES,
    (("Try one in Mandarin", resource("samples", "Mandarin hearing.vtt")),),
)


class TranscriptJob(OneFileJob[TranscriptView]):
    """It needs no progress page: the start page shows the reading, and the view the rest."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, INVITATION)
        self._earlier: TranscriptView | None = None  # kept, with its edits, until the next is whole
        self._source: Source = SAMPLE
        self._arrived: deque[Arrival] = deque()
        self._warming = Task(self)
        self.task.told.connect(self.start.step.setText)
        self.start.cancel_asked.connect(self.cancel)

    def open(self, source: Source) -> None:
        self._source, self._arrived = source, deque()
        choices = self.passwords.known, self.preferences.rules.refresh(), self.preferences.folder
        setting = partial(stream_transcript, source, *choices, self._arrived.append)
        self.run(setting, retry=partial(self.open, source))

    def present(self, _: None) -> None:
        self._show_progress(1)
        self.discard(self._earlier)
        self._earlier = None
        if self.view is not None:
            self.view.complete()
            if edits := self.view.transcript.edits:
                self.said.emit(f"Kept {counted(edits, 'break')} that you added or removed.")
        self.remember_files(self._source)

    def export(self, suffix: str, view: TranscriptView) -> None:
        transcript, source = view.transcript.result(), view.transcript.speech.path

        def write(release: Release, path: Path, _: Progress) -> Outcome:
            notes = transcript.save(path, unprotected=release.unprotected)
            view.transcript.note_export()
            detail = f"It holds {counted(len(transcript.paragraphs), 'paragraph')}."
            return Outcome(detail=detail, notices=(*transcript.notices, *notes))

        folder = Path.home() if source is None or is_sample(source) else source.absolute().parent
        suggested = folder / f"{Path(view.transcript.speech.name).stem} in paragraphs{suffix}"

        def ask_where(release: Release) -> None:
            title = "Export the transcript"
            self.saving.ask_where(title, suggested, partial(write, release), [source])

        ask_to_release(self, suffix, ask_where, is_protected=bool(view.transcript.speech.password))

    def showEvent(self, event: QShowEvent) -> None:
        """The model loads while the reader chooses a file."""
        super().showEvent(event)
        if not self._warming.running:
            self._warming.start(lambda _: paragraph_model())

    def _enter_work(self) -> None:
        self._leave_work()
        self.start.show_reading(True)

    def _show_progress(self, fraction: float) -> None:
        gaps = []
        while self._arrived:
            if isinstance(arrival := self._arrived.popleft(), OpenedTranscript):
                view = TranscriptView(EditedTranscript(arrival), self.commands)
                view.header.cancel_asked.connect(self.cancel)
                self._earlier = self.view
                self.start.show_reading(False)
                self.show_view(view)
                self.said.emit(arrival.trouble)
            else:
                gaps += arrival
        if self.view is not None and not self.view.is_whole:
            self.view.header.progress.setValue(round(100 * fraction))
            if gaps:
                self.view.transcript.extend(gaps)

    def _leave_work(self, *, failed: bool = False) -> None:
        """Part of a transcript must not pass for the whole, so it goes."""
        self.task.cancel()
        self.start.show_reading(False)
        if self.view is not None and not self.view.is_whole:
            self.discard(self.view)
            self.view, self._earlier = self._earlier, None
        self.show_page(self.start)
