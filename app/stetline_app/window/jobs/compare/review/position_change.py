"""The difference between two positions, which can be made to a third. Nothing here touches Qt."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from stetline.negotiation.answers import UNMARKED, Answer, Position

T = TypeVar("T")


class PositionChange(NamedTuple):
    """It leaves alone whatever else has changed since, in another window for instance."""

    before: Position
    after: Position

    @property
    def changes(self) -> list[int]:
        """Those whose answers differ."""
        was, now = self.before.answers, self.after.answers
        return [at for at in {*was, *now} if was.get(at, UNMARKED) != now.get(at, UNMARKED)]

    def reversed(self) -> "PositionChange":
        return PositionChange(self.after, self.before)

    def made_to(self, position: Position) -> Position:
        before, after = self
        answers = dict(position.answers)
        for at in self.changes:
            was, now, held = (each.answers.get(at, UNMARKED) for each in (before, after, position))
            fields = zip(was, now, held, strict=True)
            answers[at] = Answer._make(kept if old == new else new for old, new, kept in fields)
        return Position(
            {at: answer for at, answer in answers.items() if answer != UNMARKED},
            _exchanged(position.edits, before.edits, after.edits),
            _exchanged(position.comments, before.comments, after.comments),
            _exchanged(position.threads, before.threads, after.threads),
        )


def _exchanged(held: Sequence[T], before: Sequence[T], after: Sequence[T]) -> tuple[T, ...]:
    if held == before:
        return tuple(after)
    kept = [each for each in held if each in after or each not in before]
    return (*kept, *(each for each in after if each not in before and each not in kept))
