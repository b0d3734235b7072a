"""Our side's answers to a turn: decisions, wording, comments and private notes."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from stetline.sentences.split_document import TextRange


class Decision(StrEnum):
    """The values are stored."""

    ACCEPTED = "accepted"
    REJECT = "reject"
    COUNTER = "counter"
    DISCUSS = "discuss"

    @property
    def label(self) -> str:
        return {"accepted": "Accepted", "counter": "Countered"}.get(self, f"To {self}")


class Answer(NamedTuple):
    """To one of their changes."""

    decision: Decision | None = None
    note: str = ""  # for us alone
    wording: str = ""  # takes the place of the change's `new`, if it is countered
    comment: str = ""  # for the other side
    by_point: bool = False  # decided with its whole point, and so changed with it


UNMARKED = Answer()


class OwnEdit(NamedTuple):
    """Our wording for any stretch of the revised version."""

    at: TextRange
    wording: str


class OwnComment(NamedTuple):
    """A new comment for the other side, on a stretch of the revised version."""

    at: TextRange
    text: str


class ThreadAnswer(NamedTuple):
    """To a comment that the revised file holds."""

    comment: str  # the id of the thread's first comment
    text: str = ""
    resolved: bool | None = None  # None leaves it as it is


class Position(NamedTuple):
    """All that we say in reply to one turn."""

    answers: Mapping[int, Answer]  # by index into `Diff.changes`
    edits: tuple[OwnEdit, ...] = ()
    comments: tuple[OwnComment, ...] = ()
    threads: tuple[ThreadAnswer, ...] = ()

    @property
    def is_for_them(self) -> bool:
        """Whether it says anything but private notes."""
        answered = any(each.decision or each.comment for each in self.answers.values())
        return answered or bool(self.edits or self.comments or self.threads)


def rejected(marks: Mapping[int, Answer]) -> set[int]:
    return {change for change, mark in marks.items() if mark.decision is Decision.REJECT}
