"""A comparison's review and the reader's decisions, which are stored as they are made."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QUndoStack

from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.export.review_wording import tracked_by
from stetline.negotiation.answers import UNMARKED, Answer, Decision
from stetline.review.tags import entries_of
from stetline.storage.reviews import Marks, ReviewFile
from stetline_app.window.jobs.compare.review import work
from stetline_app.window.jobs.compare.review.listing import Entry
from stetline_app.window.shell.stored_choices import WriteQueue
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.shell.undoing import UndoStep


class ReviewState(QObject):
    """The stored decisions arrive first and the review after, so that neither needs the other."""

    marked = Signal(list)  # the changes whose marks are other than they were
    reviewed = Signal()  # with `outcome`, or else with `failure`

    def __init__(self, diff: Diff, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.diff, self.changes = diff, diff.changes
        self.outcome: work.Reviewed | None = None
        self.failure = ""
        self.marks: dict[int, Answer] = {}
        self.unmatched: tuple[Answer, ...] = ()
        self.trouble = ""  # with storing the decisions
        self.carried = ""  # what came from an earlier save of the files, and what did not
        self.history = QUndoStack(self)
        self._folder = folder
        self._file: ReviewFile | None = None
        self._writes = WriteQueue("Your decisions")
        self._gather()
        self._loading, self._reviewing = Task(self), Task(self)
        self._loading.finished.connect(self._take_stored)
        self._loading.failed.connect(self._report_unloaded)
        self._reviewing.finished.connect(self._take_review)
        self._reviewing.failed.connect(self._report_failure)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.focusWindowChanged.connect(self._catch_up)

    @property
    def can_mark(self) -> bool:
        return self._file is not None

    @property
    def decided(self) -> int:
        return sum(mark.decision is not None for mark in self.marks.values())

    def begin(self) -> None:
        self._loading.start(partial(work.stored, self.diff, self._folder))

    def cancel(self) -> None:
        self._loading.cancel()
        self._reviewing.cancel()

    def mark_of(self, entry: Entry) -> Answer:
        """A run has a decision only if all its changes have that one."""
        marks = [self.marks.get(index, UNMARKED) for index in entry]
        decisions = {mark.decision for mark in marks}
        note = "\n".join(dict.fromkeys(mark.note for mark in marks if mark.note))
        return Answer(decisions.pop() if len(decisions) == 1 else None, note)

    def tracking_of(self, entry: Entry) -> str:
        if self.changes[entry[0]].untracked:
            return "Not tracked"
        revisions = self.outcome.review.revisions if self.outcome else ()
        signed = tracked_by(each for at in entry if revisions for each in revisions[at])
        return f"Tracked by {signed}" if signed else ""

    def decide(self, changes: Iterable[int], decision: Decision | None) -> None:
        before = {index: self.marks.get(index, UNMARKED).decision for index in changes}
        after = dict.fromkeys(before, decision)
        self.history.push(UndoStep(lambda on: self._set_decisions(after if on else before)))

    def annotate(self, entry: Entry, note: str) -> None:
        """A run's note is kept on its first change."""
        self._catch_up()
        notes = dict.fromkeys(entry, "") | {entry[0]: note}
        self._store({at: self.marks.get(at, UNMARKED)._replace(note=n) for at, n in notes.items()})

    def forget(self) -> None:
        """The stored reviews have been cleared."""
        self.history.clear()
        self._writes.clear()
        self.trouble = self.carried = ""
        self._take_marks(Marks({}, ()))

    def unsaved(self) -> str:
        if self._writes.trouble:
            self.trouble = self._writes.retry()
            self.marked.emit([])
        return self._writes.trouble

    def _catch_up(self) -> None:
        """A decision is stored with its note, so neither may be staler than another window's."""
        if self._file is not None and not self._writes.trouble and self._file.records.has_changed():
            with suppress(FileError):
                self._take_marks(self._file.load())

    def _set_decisions(self, decisions: Mapping[int, Decision | None]) -> None:
        self._catch_up()
        self._store(
            {at: Answer(each, self.marks.get(at, UNMARKED).note) for at, each in decisions.items()}
        )

    def _store(self, marks: dict[int, Answer]) -> None:
        """What the disk refuses still holds in the window, and is offered again with the next."""
        file, stored = self._file, list[Marks]()
        assert file is not None
        if marks := {at: m for at, m in marks.items() if m != self.marks.get(at, UNMARKED)}:
            self.trouble = self._writes.add(lambda: stored.append(file.set(marks)))
            self._take_marks(stored[0] if stored else Marks(self.marks | marks, self.unmatched))

    def _take_marks(self, marks: Marks) -> None:
        before, self.marks, self.unmatched = self.marks, marks.by_change, marks.unmatched
        self.marked.emit([at for at in before | self.marks if before.get(at) != self.marks.get(at)])

    def _take_stored(self, stored: work.Stored) -> None:
        self._file, self.carried = stored.file, stored.marks.carried
        if stored.refusal is not None:
            self.trouble = f"Your decisions could not be read. {in_words(stored.refusal)}"
        elif aside := stored.file.records.set_aside:
            self.trouble = f"Your earlier decisions could not be read. They are now in {aside}."
        self._take_marks(stored.marks)
        self._reviewing.start(partial(work.reviewed, self.diff))

    def _report_unloaded(self, error: Exception) -> None:
        self.trouble = f"No decisions can be kept. {in_words(error)}"
        self.marked.emit([])
        self._reviewing.start(partial(work.reviewed, self.diff))

    def _take_review(self, outcome: work.Reviewed) -> None:
        self.outcome, self.changes = outcome, outcome.review.diff.changes
        self._gather()
        self.reviewed.emit()

    def _report_failure(self, error: Exception) -> None:
        self.failure = f"The changes could not be reviewed. {in_words(error)}"
        self.reviewed.emit()

    def _gather(self) -> None:
        self.entries = list(entries_of(self.changes))
        self.entry_of = {index: entry for entry in self.entries for index in entry}
