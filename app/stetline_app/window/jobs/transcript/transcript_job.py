"""The Transcript job: from the start page, through paragraphs as they arrive, to their export."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QShowEvent

from stetline.api.saving import Release
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.formats.transcripts.reading import SUFFIXES
from stetline_app.window.jobs.one_file_job import OneFileJob
from stetline_app.window.jobs.transcript import work
from stetline_app.window.jobs.transcript.commands import TranscriptCommands
from stetline_app.window.jobs.transcript.edited_transcript import EditedTranscript
from stetline_app.window.jobs.transcript.transcript_view import TranscriptView
from stetline_app.window.sentence_rules.stored_rules import StoredRules
from stetline_app.window.shell.job import MenuEntry
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.releasing import ask_to_release
from stetline_app.window.shell.saving import Outcome
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.start.one_file_page import Invitation
from stetline_app.window.start.source import Source
from stetline_resources import resource

SAMPLE = resource("samples", "Hearing transcript.vtt")
INVITATION = Invitation(
    "transcript",
    "Set a transcript in paragraphs",
    "Only breaks are added, and nothing leaves this computer.",
    "From a court reporter, Zoom, Teams, Otter, Whisper or captions",
    SAMPLE,
    SUFFIXES,
)


class TranscriptJob(OneFileJob[TranscriptView]):
    key_help = (
        "Up, Down, Page Up, Page Down, Home, End: scroll\n"
        "Left, Right: go to the previous or next gap between sentences\n"
        "Enter: add or remove the break there\n"
        "Shift and an arrow: select from there"
    )

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, INVITATION)
        self.commands = TranscriptCommands(self, preferences)
        self._earlier: TranscriptView | None = None  # kept, with its edits, until the next is whole
        self._source: Source = SAMPLE
        self._arrived: deque[work.Arrival] = deque()
        self._setting, self._warming = Task(self), Task(self)
        self.start.cancel_asked.connect(self.cancel)
        self._setting.progressed.connect(self._take_arrivals)
        self._setting.finished.connect(self._complete)
        self._setting.failed.connect(self._report_failure)
        self._take_commands(self.commands, self._view_commands())

    @property
    def busy(self) -> bool:
        return self._setting.running or self._saving.task.running

    def menus(self) -> dict[str, list[MenuEntry]]:
        return self.commands.menus()

    def unsaved(self, *, closing: bool = False) -> str:
        return self.view.transcript.unsaved() if self.view else ""

    def finish(self) -> None:
        self._setting.cancel()
        self._saving.task.wait()

    def open(self, source: Source) -> None:
        self._abandon()
        self._source, self._arrived = source, deque()
        self._show(self.start)
        self.start.show_reading(True)
        folder = self.preferences.folder
        passwords, rules = self._passwords.known, StoredRules(folder).rules
        self._setting.start(
            partial(work.set_paragraphs, source, passwords, rules, folder, self._arrived.append)
        )

    def cancel(self) -> None:
        self._abandon()
        self._show(self.start)
        self.said.emit("Cancelled.")

    def showEvent(self, event: QShowEvent) -> None:
        """The model loads while the reader chooses a file."""
        super().showEvent(event)
        if not self._warming.running:
            self._warming.start(lambda _: work.loaded_model())

    def _view_commands(self) -> dict[QAction, Callable[[TranscriptView], object]]:
        commands = self.commands
        return {
            **{action: partial(self._export, kind) for kind, action in commands.exports.items()},
            commands.undo: lambda view: view.transcript.history.undo(),
            commands.redo: lambda view: view.transcript.history.redo(),
            commands.toggle: TranscriptView.toggle,
            commands.copy: lambda view: view.page.copy(),
            commands.copy_cited: TranscriptView.copy_cited,
            commands.copy_all: TranscriptView.copy_all,
            commands.select_all: lambda view: view.page.selectAll(),
            commands.find: lambda view: view.find_bar.summon(),
            commands.find_next: lambda view: view.find_bar.step(1),
            commands.find_previous: lambda view: view.find_bar.step(-1),
            commands.shorter: lambda view: view.header.slide(-1),
            commands.longer: lambda view: view.header.slide(1),
            commands.marks: lambda view: view.page.show_marks(commands.marks.isChecked()),
            commands.inspect: TranscriptView.inspect,
            commands.next_gap: lambda view: view.page.step(1),
            commands.previous_gap: lambda view: view.page.step(-1),
        }

    def _take_arrivals(self, fraction: float) -> None:
        gaps = []
        while self._arrived:
            if isinstance(arrival := self._arrived.popleft(), work.OpenedTranscript):
                self._present(EditedTranscript(arrival))
                self.said.emit(arrival.trouble)
            else:
                gaps += arrival
        if (view := self.view) is not None and not view.is_whole:
            view.header.progress.setValue(round(100 * fraction))
            if gaps:
                view.transcript.extend(gaps)

    def _present(self, transcript: EditedTranscript) -> None:
        self._earlier = self.view
        self.view = view = TranscriptView(transcript, self.commands)
        view.set_zoom(self._zoom.factor)
        view.page.show_marks(self.commands.marks.isChecked())
        view.page.zoom_asked.connect(self._zoom.step)
        view.header.cancel_asked.connect(self.cancel)
        view.changed.connect(self._enable_commands)
        view.said.connect(self.said)
        self.addWidget(view)
        self.start.show_reading(False)
        self._show(view)

    def _complete(self) -> None:
        self._take_arrivals(1)
        self._discard(self._earlier)
        self._earlier = None
        if self.view is not None:
            self.view.finish()
            if edits := self.view.transcript.edits:
                self.said.emit(f"Kept {counted(edits, 'break')} that you added or removed.")
        self._remember(self._source)

    def _abandon(self) -> None:
        """Part of a transcript must not pass for the whole, so it goes."""
        self._setting.cancel()
        self.start.show_reading(False)
        if self.view is not None and not self.view.is_whole:
            self._discard(self.view)
            self.view, self._earlier = self._earlier, None

    def _discard(self, view: TranscriptView | None) -> None:
        if view is not None:
            self.removeWidget(view)
            view.deleteLater()

    def _report_failure(self, error: Exception) -> None:
        self._abandon()
        self._show(self.start)
        if not self._passwords.ask(error, retry=partial(self.open, self._source)):
            self.start.show_problem(in_words(error))

    def _export(self, suffix: str, view: TranscriptView) -> None:
        transcript, source = view.transcript.result(), view.transcript.speech.path

        def write(release: Release, path: Path, _: Progress) -> Outcome:
            notes = transcript.save(path, unprotected=release.unprotected)
            view.transcript.note_export()
            detail = f"It holds {counted(len(transcript.paragraphs), 'paragraph')}."
            return Outcome(detail=detail, notices=(*transcript.notices, *notes))

        folder = Path.home() if source is None or source == SAMPLE else source.absolute().parent
        suggested = folder / f"{Path(view.transcript.speech.name).stem} in paragraphs{suffix}"

        def ask_where(release: Release) -> None:
            title = "Export the transcript"
            self._saving.ask_where(title, suggested, partial(write, release), [source])

        ask_to_release(self, suffix, ask_where, is_protected=bool(view.transcript.speech.password))
