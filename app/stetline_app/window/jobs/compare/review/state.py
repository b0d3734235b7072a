"""A comparison's review and our position on it, which is stored as it is changed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QUndoStack

from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.readable import counted
from stetline.export.review_wording import LEFT_OPEN, NO_LONGER_TRACKED, tracked_by
from stetline.negotiation.answers import (
    UNMARKED,
    Answer,
    Decision,
    OwnComment,
    Position,
    ThreadAnswer,
)
from stetline.negotiation.points import with_followers
from stetline.review.sites import Sites
from stetline.review.tags import Tag
from stetline.storage.reviews import Marks, ReviewFile
from stetline_app.window.jobs.compare.review import work
from stetline_app.window.jobs.compare.review.deciding import edited
from stetline_app.window.jobs.compare.review.listing import ListEntry
from stetline_app.window.jobs.compare.review.position_change import PositionChange
from stetline_app.window.shell.stored_choices import WriteQueue
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.shell.undoing import UndoStep


class ReviewState(QObject):
    """The stored decisions arrive first and the review after, so that neither needs the other."""

    marked = Signal(list)  # the changes whose marks are other than they were
    position_changed = Signal()  # any part of it, after `marked`
    reviewed = Signal()  # with `outcome`, or else with `failure`

    def __init__(self, diff: Diff, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.diff, self.changes = diff, diff.changes
        self.outcome: work.Reviewed | None = None
        self.failure = ""
        self.position = Position({})
        self.followed = self.position  # with the renumbering that follows from it
        self.shown_marks: Mapping[
            int, Answer
        ] = {}  # with that, and with what our own edits counter
        self.left_behind: list[str] = []  # our words in answers that fit nothing that is listed
        self.trouble = ""  # with storing the decisions
        self.carried = ""  # what came from an earlier save of the files, and what did not
        self.history = QUndoStack(self)
        self._folder = folder
        self._file: ReviewFile | None = None
        self._writes = WriteQueue("Your decisions")
        self.entries = [ListEntry((change,)) for change in range(len(self.changes))]
        self._typing: tuple[object, list[PositionChange]] = None, []
        self._loading, self._reviewing = Task(self), Task(self)
        self._loading.finished.connect(self._take_stored)
        self._loading.failed.connect(self._report_unloaded)
        self._reviewing.finished.connect(self._take_review)
        self._reviewing.failed.connect(self._report_failure)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.focusWindowChanged.connect(self._catch_up)

    @property
    def marks(self) -> Mapping[int, Answer]:
        return self.position.answers

    @property
    def can_mark(self) -> bool:
        return self._file is not None

    @property
    def open_points(self) -> int:
        return sum(bool(self.undecided(entry.changes)) for entry in self.entries)

    @cached_property
    def sites(self) -> Sites:
        return Sites(self.diff)

    def begin(self) -> None:
        self._loading.start(partial(work.stored, self.diff, self._folder))

    def cancel(self) -> None:
        self._loading.cancel()
        self._reviewing.cancel()

    def undecided(self, changes: Iterable[int]) -> list[int]:
        return [at for at in changes if self.shown_marks.get(at, UNMARKED).decision is None]

    def mark_of(self, changes: Sequence[int]) -> Answer:
        """Several have a decision if all have that one, or all are decided and one is countered."""
        marks = [self.shown_marks.get(index, UNMARKED) for index in changes]
        decisions = {mark.decision for mark in marks}
        if Decision.COUNTER in decisions and None not in decisions:
            decisions = {Decision.COUNTER}
        return Answer(
            decisions.pop() if len(decisions) == 1 else None,
            note="\n".join(dict.fromkeys(mark.note for mark in marks if mark.note)),
            comment="\n".join(dict.fromkeys(mark.comment for mark in marks if mark.comment)),
        )

    def standing_of(self, changes: Sequence[int]) -> str:
        """Their decision, or how many have each: "52 accepted, 1 to reject"."""
        counts = Counter(self.shown_marks.get(at, UNMARKED).decision for at in changes)
        if len(counts) == 1:
            return next((each.label for each in counts if each), "")
        return ", ".join(
            f"{n:,} {d.label.lower() if d else 'undecided'}" for d, n in counts.items()
        )

    def overview(self) -> str:
        """Whole sentences on what a reply would settle, and what it would leave open."""
        counts = Counter(self.mark_of(entry.changes).decision for entry in self.entries)
        parts = [f"{counts[each]:,} {each.label.lower()}" for each in Decision if counts[each]]
        if mixed := counts[None] - self.open_points:
            parts.append(f"{mixed:,} decided change by change")
        words = [f"Of {counted(len(self.entries), 'point')}: {', '.join(parts)}."] * bool(parts)
        if edits := len(self.position.edits):
            words.append(f"We add {counted(edits, 'edit')} of our own.")
        if self.open_points:
            words.append(f"Still open: {counted(self.open_points, 'point')}.")
        if self.open_points or counts[Decision.DISCUSS]:
            words.append("What is open or to discuss stays tracked as theirs, and is not agreed.")
        if still := self.outcome.review.left_open if self.outcome else ():
            words.append(f"{LEFT_OPEN}: {counted(len(still), 'change')}, listed under Effects.")
        if cleaned := sum(not each.is_tracked for each in still):
            words.append(f"{NO_LONGER_TRACKED}, and so clean text unless we edit it: {cleaned:,}.")
        return " ".join(words)

    def tracking_of(self, changes: Sequence[int]) -> str:
        if untracked := sum(self.changes[at].untracked for at in changes):
            return "Not tracked" if untracked == len(changes) else f"{untracked:,} not tracked"
        revisions = self.outcome.review.revisions if self.outcome else ()
        signed = tracked_by(each for at in changes if revisions for each in revisions[at])
        return f"Tracked by {signed}" if signed else ""

    def change_to(self, position: Position, typing_in: object = None) -> None:
        """One step for Undo, or more of the last one if that was typing in the same place.

        Nothing happens until the stored position has been read.
        """
        step = PositionChange(self.position, position)
        if not self.can_mark or step.made_to(self.position) == self.position:
            return
        place, steps = self._typing
        if typing_in is not None and place == (typing_in, self.history.index()):
            steps[0] = PositionChange(steps[0].before, step.made_to(steps[0].after))
            self._make(step)
            return
        steps = [step]
        self.history.push(UndoStep(lambda on: self._make(steps[0] if on else steps[0].reversed())))
        self._typing = (typing_in, self.history.index()), steps

    def change_followed(self, position: Position) -> None:
        """Like `change_to`, for a position that was made from `followed`."""
        answers = dict(self.marks)
        for at in PositionChange(self.followed, position).changes:
            answers[at] = position.answers.get(at, UNMARKED)
            if Tag.RENUMBERING in self.changes[at].tags:  # or it would be counted afresh
                answers[at] = answers[at]._replace(by_point=False)
        self.change_to(position._replace(answers=answers))

    def annotate(self, change: int, **words: Any) -> None:
        """Sets its `note` or its `comment`."""
        answer = self.marks.get(change, UNMARKED)._replace(**words)
        position = self.position._replace(answers={**self.marks, change: answer})
        self.change_to(position, typing_in=(change, *words))

    def set_comment(self, old: OwnComment | None, new: OwnComment | None) -> None:
        """Adds one of our comments, rewords it in its place, or removes it."""
        held = self.position.comments
        comments = [new if each == old else each for each in held] if old in held else [*held, new]
        self.change_to(self.position._replace(comments=tuple(filter(None, comments))))

    def answer_thread(self, answer: ThreadAnswer) -> None:
        """In place of any earlier answer to that thread. An empty one takes that back."""
        threads = [each for each in self.position.threads if each.comment != answer.comment]
        threads += [answer] * (answer != ThreadAnswer(answer.comment))
        self.change_to(self.position._replace(threads=tuple(threads)))

    def forget(self) -> None:
        """The stored reviews have been cleared."""
        self.history.clear()
        self._writes.clear()
        self.trouble = self.carried = ""
        self._take_marks(Marks({}, ()))

    def unsaved(self) -> str:
        if self._writes.trouble:
            self.trouble = self._writes.retry()
            self.position_changed.emit()
        return self._writes.trouble

    def _catch_up(self) -> None:
        """A decision is stored with its note, so neither may be staler than another window's."""
        if self._file is not None and not self._writes.trouble and self._file.records.has_changed():
            with suppress(FileError):
                self._take_marks(self._file.load())

    def _make(self, step: PositionChange) -> None:
        """What the disk refuses still holds in the window, and is offered again with the next."""
        file, stored = self._file, list[Marks]()
        assert file is not None
        self.trouble = self._writes.add(lambda: stored.append(file.update(*step)))
        if stored:
            self._take_marks(stored[0])
        else:
            self._take(step.made_to(self.position))

    def _take_marks(self, marks: Marks) -> None:
        said = (" ".join(filter(None, (m.wording, m.comment, m.note))) for m in marks.unmatched)
        self.left_behind = [*said, *marks.unplaced]
        self._take(marks.position)

    def _take(self, position: Position) -> None:
        shown = with_followers(self.outcome.points if self.outcome else (), position.answers)
        before, self.followed = self.shown_marks, position._replace(answers=dict(shown))
        for change in (each for edit in position.edits for each in edited(self.sites, edit.at)):
            if (answer := shown.get(change, UNMARKED)).decision in (None, Decision.DISCUSS):
                shown[change] = answer._replace(decision=Decision.COUNTER)
        self.position, self.shown_marks = position, shown
        self.marked.emit([at for at in {*before, *shown} if before.get(at) != shown.get(at)])
        self.position_changed.emit()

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
        self.position_changed.emit()
        self._reviewing.start(partial(work.reviewed, self.diff))

    def _take_review(self, outcome: work.Reviewed) -> None:
        self.outcome, self.changes = outcome, outcome.review.diff.changes
        self.entries = [ListEntry(point.changes, point) for point in outcome.points]
        self._take(self.position)
        self.reviewed.emit()

    def _report_failure(self, error: Exception) -> None:
        self.failure = f"The changes could not be reviewed. {in_words(error)}"
        self.reviewed.emit()
