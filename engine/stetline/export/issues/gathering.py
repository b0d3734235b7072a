"""Finds the open issues, and gives each edit and comment to the one that it concerns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from stetline.comparison.changes.comments import CommentThread, Remark
from stetline.document.model import Paragraph
from stetline.export.hidden_text.own_words import ShownPosition
from stetline.export.issues.passages import sentences_around
from stetline.negotiation.answers import (
    UNMARKED,
    Answer,
    Decision,
    OwnEdit,
    Position,
    ThreadAnswer,
)
from stetline.negotiation.points import Point, PointKind
from stetline.review.result import Review
from stetline.sentences.split_document import TextRange


@dataclass(eq=False)
class OpenIssue:
    """An open point or, without one, a sentence that we edit or that somebody comments on."""

    at: TextRange | None  # as it is shown; in the original only for a comment on deleted words
    point: Point | None = None
    changes: Sequence[int] = ()  # the point's, without the numbers that only follow from them
    edits: list[OwnEdit] = field(default_factory=list)
    threads: list[CommentThread] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


class IssueGatherer:
    """`review` is the one that is shown, and `answers` has those of the followers too."""

    def __init__(self, review: Review, points: Sequence[Point], answers: Mapping[int, Answer]):
        self._review = review
        self._issues: list[OpenIssue] = []
        # For each change its stretches, and its issue unless it was accepted.
        self._changed = defaultdict[Paragraph, list[tuple[TextRange, OpenIssue | None]]](list)
        self._sentences: dict[tuple[Paragraph, int], OpenIssue] = {}
        for point in points:
            self._enter(point, answers)

    def issues(self, position: Position, shown: ShownPosition) -> list[OpenIssue]:
        """In reading order, with those that run through the document last."""
        for edit in map(shown.edit, position.edits):
            self._issue_at(edit.at).edits.append(edit)
        for at, text in position.comments:
            self._issue_at(shown.range(at)).comments.append(text)
        answers = defaultdict(list)
        for answer in position.threads:
            answers[answer.comment].append(answer)
        for thread in self._review.diff.threads:
            (_, at), *_ = thread.places
            thread = _answered(thread, answers[thread.id])
            is_over = thread.is_resolved or self._is_on_accepted(at)
            if issue := self._found_at(at) if is_over else self._issue_at(at):
                issue.threads.append(thread)
        return self._in_order()

    def _enter(self, point: Point, answers: Mapping[int, Answer]) -> None:
        def is_only_following(change: int) -> bool:
            answer = answers.get(change, UNMARKED)
            return change in followers and (answer.by_point or not answer.decision)

        followers = {each.change for each in point.followers}
        changes = [each for each in point.changes if not is_only_following(each)] or point.changes
        issue = None
        if any(answers.get(each, UNMARKED).decision is not Decision.ACCEPTED for each in changes):
            issue = OpenIssue(next(self._stretches(changes[0]), None), point, changes)
            self._issues.append(issue)
        if not point.kind.is_spread or (len(changes) == 1 and point.kind is not PointKind.COSMETIC):
            for each in changes:
                for at in (*self._stretches(each), *self._review.sites[each].old):
                    self._changed[at.paragraph].append((at, issue))

    def _stretches(self, change: int) -> Iterator[TextRange]:
        site = self._review.sites[change]
        yield from site.new or filter(None, [site.new_point])
        yield from (TextRange(new, 0, 0) for _, new in site.numbered)

    def _sentences_around(self, at: TextRange) -> tuple[int, int]:
        diff = self._review.diff
        is_new = at.paragraph in diff.new.document.positions
        return sentences_around(diff.new if is_new else diff.old, at)

    def _found_at(self, at: TextRange) -> OpenIssue | None:
        """That of a change which it touches, or else of one in its sentence."""
        sentence = self._sentences_around(at)
        for start, end in at[1:], sentence:
            for changed, issue in self._changed[at.paragraph]:
                if issue and changed.start <= end and start <= changed.end:
                    return issue
        return self._sentences.get((at.paragraph, sentence[0]))

    def _is_on_accepted(self, at: TextRange) -> bool:
        near = self._changed[at.paragraph]
        return any(
            not issue and each.start <= at.end and at.start <= each.end for each, issue in near
        )

    def _issue_at(self, at: TextRange) -> OpenIssue:
        if not (issue := self._found_at(at)):
            start, _ = self._sentences_around(at)
            issue = self._sentences[at.paragraph, start] = OpenIssue(at)
            self._issues.append(issue)
        return issue

    def _in_order(self) -> list[OpenIssue]:
        positions = self._review.diff.new.document.positions
        # A deleted paragraph has no place in the revised version, so it follows the one before.
        standing, last = {}, -1
        for line in self._review.sites.lines:
            last = positions[line.new] if line.new else last
            standing[line.old] = last

        def order(issue: OpenIssue) -> tuple[int, float, int]:
            point = issue.point
            if point and point.kind.is_spread and len(issue.changes) > 1:
                return 1 + (point.kind is PointKind.COSMETIC), 0, 0
            if issue.at and issue.at.paragraph in positions:
                return 0, positions[issue.at.paragraph], issue.at.start
            gone = issue.at or self._review.sites[issue.changes[0]].old_point
            return 0, standing.get(gone and gone.paragraph, last) + 0.5, 0

        return sorted(self._issues, key=order)


def _answered(thread: CommentThread, answers: Sequence[ThreadAnswer]) -> CommentThread:
    ours = (Remark("", "", each.text, is_ours=True) for each in answers if each.text)
    states = [thread.is_resolved, *(each.resolved for each in answers if each.resolved is not None)]
    return thread._replace(remarks=(*thread.remarks, *ours), is_resolved=states[-1])
