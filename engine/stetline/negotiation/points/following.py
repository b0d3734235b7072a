"""The renumbering and references that follow from clauses that came, went or moved."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate

from stetline.contract.analysis import Contract
from stetline.contract.references.cross_references import Reference
from stetline.negotiation.answers import UNMARKED, Answer, Decision
from stetline.negotiation.points.numbers import (
    CitedClause,
    ClauseCounts,
    CountedNumber,
    Recount,
    Siblings,
)
from stetline.negotiation.points.point import Follower, Point
from stetline.review.result import Review
from stetline.review.sites import text_of, trimmed
from stetline.review.stale_references import clause_number
from stetline.review.tags import Tag
from stetline.sentences.split_document import TextRange


def with_followers(points: Sequence[Point], answers: Mapping[int, Answer]) -> dict[int, Answer]:
    """The answers, with each number made to agree with the clauses that then stand.

    A number that was decided by itself, and not with its point, is left as it was decided.
    """
    extended = dict(answers)
    deletions = {change for point in points for change in point.deletions}
    recount, agreed = Recount(undone_by(answers, deletions)), _Agreed(answers)
    for follower in (each for point in points for each in point.followers):
        answer = answers.get(follower.change, UNMARKED)
        if answer.decision and not answer.by_point:
            continue
        decision, wording = _consequence(follower, recount)
        if decision is None and all(map(agreed.covers, follower.numbers)):
            decision = Decision.ACCEPTED
        elif decision is None and answer.decision not in (Decision.REJECT, Decision.COUNTER):
            continue
        extended[follower.change] = answer._replace(
            decision=decision, wording=wording, by_point=decision is not None
        )
    return extended


def undone_by(answers: Mapping[int, Answer], deletions: Container[int] = ()) -> set[int]:
    """The changes whose new wording goes, and those of `deletions` that we put back reworded."""
    return {
        change
        for change, answer in answers.items()
        if answer.decision is Decision.REJECT
        or (
            answer.decision is Decision.COUNTER
            and bool(answer.wording.strip()) == (change in deletions)
        )
    }


def _consequence(follower: Follower, recount: Recount) -> tuple[Decision | None, str]:
    if not follower.new:
        return Decision.REJECT if follower.cause in recount.undone else None, ""
    if follower.move in recount.undone:  # Text that goes back takes no wording of ours.
        return Decision.REJECT, ""
    wording = _wording(follower, recount)
    if wording == "".join(p if isinstance(p, str) else p.new_written for p in follower.new):
        return None, ""
    return (Decision.REJECT, "") if wording == follower.old else (Decision.COUNTER, wording)


def _wording(follower: Follower, recount: Recount) -> str:
    return "".join(p if isinstance(p, str) else recount.written(p) for p in follower.new)


class _Agreed:
    def __init__(self, answers: Mapping[int, Answer]) -> None:
        self._accepted = {c for c, each in answers.items() if each.decision is Decision.ACCEPTED}
        self._open: dict[Siblings, list[int]] = {}

    def covers(self, number: CountedNumber) -> bool:
        """Whether every change that bears on the number was accepted."""
        if number.placed_by is not None and number.placed_by not in self._accepted:
            return False
        for siblings, before, _ in number.new or ():
            if siblings not in self._open:
                is_open = (change not in self._accepted for change, _ in siblings.steps)
                self._open[siblings] = list(accumulate(is_open, initial=0))
            if self._open[siblings][before]:
                return False
        return True


class FollowerFinder:
    def __init__(self, review: Review) -> None:
        self.review, self.sites = review, review.sites
        self.counts = ClauseCounts(self.sites)
        self._all_undone = Recount(set(range(len(review.diff.changes))))

    def followers(self) -> Iterator[Follower]:
        for index, change in enumerate(self.review.diff.changes):
            if change.tags == (Tag.RENUMBERING,) and (follower := self._follower(index)):
                yield follower

    def _follower(self, index: int) -> Follower | None:
        site = self.sites[index]
        if site.numbered:
            number = self.counts.of(*site.numbered[0])
            cause = self._cause(number)
            return None if cause is None else Follower(index, cause, (number,))
        if not len(site.old) == len(site.new) == 1:
            return None
        old, new = trimmed(site.old[0]), trimmed(site.new[0])
        pieces = self._references(old, new) or self._own_number(old, new)
        numbers = tuple(piece.number for piece in pieces if not isinstance(piece, str))
        cause = next((c for c in map(self._cause, numbers) if c not in (None, index)), None)
        if cause is None:
            return None
        move = self.review.diff.moves.get(index)
        follower = Follower(index, cause, numbers, text_of(old), tuple(pieces), move)
        return follower if _wording(follower, self._all_undone) == follower.old else None

    def _references(self, old: TextRange, new: TextRange) -> list[str | CitedClause]:
        before, after = _within(self.review.original, old), _within(self.review.contract, new)
        if not after or len(before) != len(after):
            return []
        pieces, at, text = list[str | CitedClause](), new.start, new.paragraph.text
        for was, now in zip(before, after, strict=True):
            if was.target is None or now.target is None:
                return []
            number = self.counts.of(was.target.paragraph, now.target.paragraph)
            full = clause_number(was.target), clause_number(now.target)
            cited = CitedClause(number, *full, _part(was.at, old), _part(now.at, new))
            pieces += text[at : max(at, now.at.start)], cited
            at = min(now.at.end, new.end)
        return [*pieces, text[at : new.end]]

    def _own_number(self, old: TextRange, new: TextRange) -> list[str | CitedClause]:
        diff = self.review.diff
        if new.end > diff.new_outline[new.paragraph].text_start:
            return []
        number = self.counts.of(old.paragraph, new.paragraph)
        full = diff.old_outline[old.paragraph].number, diff.new_outline[new.paragraph].number
        return [CitedClause(number, *full, text_of(old), text_of(new))]

    def _cause(self, number: CountedNumber) -> int | None:
        """The move of the clause itself, or the last change before it at the outermost level."""
        if number.placed_by is not None:
            return number.placed_by
        shifted = (count for count in reversed(number.new or ()) if self._all_undone.steps(count))
        count = next(shifted, None)
        return count.siblings.steps[count.before - 1][0] if count else None


def _within(contract: Contract, at: TextRange) -> list[Reference]:
    found = contract.references_in(at.paragraph)
    return [each for each in found if each.at.start < at.end and at.start < each.at.end]


def _part(whole: TextRange, at: TextRange) -> str:
    return at.paragraph.text[max(whole.start, at.start) : min(whole.end, at.end)]
