"""What the reader decided about a change."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Decision(StrEnum):
    """The values are stored."""

    ACCEPTED = "accepted"
    REJECT = "reject"
    DISCUSS = "discuss"

    @property
    def label(self) -> str:
        return "Accepted" if self is Decision.ACCEPTED else f"To {self}"


class Answer(NamedTuple):
    decision: Decision | None = None
    note: str = ""


UNMARKED = Answer()


def rejected(marks: Mapping[int, Answer]) -> set[int]:
    return {change for change, mark in marks.items() if mark.decision is Decision.REJECT}
