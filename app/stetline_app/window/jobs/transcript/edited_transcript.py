"""A transcript as the reader has set it so far: the gaps, the threshold and their own breaks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from stetline.api.transcript_stream import OpenedTranscript
from stetline.api.transcripts import Transcript, transcript_of
from stetline.paragraphs.transcript.breaks import Cause, breaks_in, paragraph_of, paragraphs_of
from stetline.paragraphs.transcript.gaps import Gap
from stetline.paragraphs.transcript.paragraph import TranscriptParagraph
from stetline.paragraphs.transcript.spoken_sentences import LONGEST_PARAGRAPH
from stetline.paragraphs.transcript.stops import with_stops
from stetline.paragraphs.windows import THRESHOLD
from stetline_app.window.shell.stored_choices import WriteQueue
from stetline_app.window.shell.undoing import UndoStep

_BREAKS = {
    Cause.SPEAKER: "The speaker changes here, so a paragraph always ends.",
    Cause.SOURCE: "The transcript has a break of its own here.",
    Cause.MODEL: "A paragraph ends here.",
    Cause.LENGTH: f"A paragraph ends here, or it would pass {LONGEST_PARAGRAPH} words.",
    Cause.USER: "You added this break.",
}


class EditedTranscript(QObject):
    changed = Signal()
    edited = Signal(int)  # the gap that was just changed, by the reader or by Undo
    not_saved = Signal(str)

    def __init__(self, opened: OpenedTranscript) -> None:
        super().__init__()
        self.speech, self.notices = opened.speech, opened.notices
        self.gaps: list[Gap] = []  # as shown
        self.adds_stops = False
        self._heard: list[Gap] = []
        self.breaks: dict[int, Cause] = {}
        self.history = QUndoStack(self)
        self.threshold = opened.stored.threshold or THRESHOLD
        self._file, self._stored = opened.file, opened.stored.choices
        self._writes = WriteQueue("The breaks that you changed")
        self._ends: list[int] = []  # of each gap, in characters other than spaces
        self._choices: dict[int, bool] = {}
        self._exported: dict[int, bool] = {}

    @property
    def edits(self) -> int:
        return len(self._choices)

    def unsaved(self) -> str:
        trouble = self._writes.retry()
        if self._choices in ({}, self._exported):
            return ""
        if self.speech.path is None:
            return "Pasted text is not stored, and the breaks that you changed are in no copy."
        return trouble

    def note_export(self) -> None:
        self._exported = dict(self._choices)

    def extend(self, gaps: list[Gap]) -> None:
        for gap in gaps:
            end = sum(self._ends[-1:]) + len(gap.sentence.text.replace(" ", ""))
            if end in self._stored:
                self._choices[len(self._ends)] = self._stored[end]
            self._ends.append(end)
        self._heard += gaps
        self.gaps += with_stops(gaps) if self.adds_stops else gaps
        self._reset()

    def toggle_stops(self) -> None:
        wanted = not self.adds_stops
        self.history.push(UndoStep(lambda on: self._set_stops(wanted == on)))

    def set_threshold(self, threshold: float) -> None:
        self.threshold = threshold
        self._reset()
        self._store(partial(self._file.set_threshold, threshold))

    def toggle(self, gap: int) -> str:
        """Add or remove the break there, or else say why it must stay."""
        wanted = gap not in self.breaks
        tried = breaks_in(self._heard, self.threshold, self._choices | {gap: wanted})
        if tried.get(gap) is Cause.SPEAKER:
            return "This break stays: the speaker changes here."
        if tried.get(gap) is Cause.LENGTH:
            return f"This break stays, or the paragraph would pass {LONGEST_PARAGRAPH} words."
        earlier = self._choices.get(gap)
        self.history.push(UndoStep(lambda on: self.choose(gap, wanted if on else earlier)))
        return ""

    def choose(self, gap: int, choice: bool | None) -> None:
        """None leaves the gap to the model."""
        self._choices.pop(gap, None)
        if choice is not None:
            self._choices[gap] = choice
        self._reset()
        self.edited.emit(gap)
        self._store(partial(self._file.set, {self._ends[gap]: choice}))

    def verdict(self, gap: int) -> str:
        if gap in self.breaks:
            return _BREAKS[self.breaks[gap]]
        if gap in self._choices:
            return "You removed this break."
        if self.gaps[gap].probability > self.threshold:
            return "The paragraph goes on here, as so few words should not stand alone."
        return "The paragraph goes on here."

    def percent(self, gap: int) -> str:
        return f"{self.gaps[gap].probability:.0%}"

    def in_words(self, gap: int) -> str:
        return f"{self.verdict(gap)} The model’s probability of a break is {self.percent(gap)}."

    def paragraph(self, first: int, last: int) -> TranscriptParagraph:
        return paragraph_of([gap.sentence for gap in self.gaps[first : last + 1]])

    def result(self) -> Transcript:
        paragraphs = paragraphs_of(self.gaps, self.breaks)
        return transcript_of(self.speech, paragraphs, added_stops=self.adds_stops)

    def _set_stops(self, adds_stops: bool) -> None:
        self.adds_stops = adds_stops
        self.gaps = with_stops(self._heard) if adds_stops else self._heard.copy()
        self.changed.emit()

    def _store(self, write: Callable[[], object]) -> None:
        if trouble := self._writes.add(write):
            self.not_saved.emit(trouble)

    def _reset(self) -> None:
        self.breaks = breaks_in(self._heard, self.threshold, self._choices)
        self.changed.emit()
