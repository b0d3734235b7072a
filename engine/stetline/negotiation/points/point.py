"""What a lawyer decides once."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from stetline.negotiation.points.numbers import CitedClause, CountedNumber


class PointKind(StrEnum):
    WORDING = "wording"  # within a sentence
    THROUGHOUT = "throughout"  # the same replacement in several places
    CLAUSE = "clause"  # a paragraph, row, table or header that came or went whole
    MOVE = "move"
    NOTE = "note"  # a footnote, endnote or text box with its mark
    NUMBERING = "numbering"  # that stands apart from its cause
    FORMAT = "format"
    COSMETIC = "cosmetic"

    @property
    def is_spread(self) -> bool:
        """Whether such a point gathers changes from all over the document."""
        return self in ("throughout", "numbering", "format", "cosmetic")


class Follower(NamedTuple):
    """A change of numbers that clauses which came, went or moved account for in full."""

    change: int
    cause: int  # the nearest of the changes that it follows from
    numbers: tuple[CountedNumber, ...]  # all that it depends on
    old: str = ""  # both are empty where Word counts the numbers by itself
    new: tuple[str | CitedClause, ...] = ()
    move: int | None = None  # that it lies in


@dataclass(frozen=True, slots=True)
class Point:
    id: str  # the same whenever this pair is compared
    title: str
    changes: tuple[int, ...]  # indices into `Diff.changes`: the one to show first, then in order
    kind: PointKind = PointKind.WORDING
    clause: str = ""  # empty before the first clause, and where it concerns several
    caption: str = ""
    tag: str = ""  # the weightiest, if any
    untracked: bool = False  # whether any of its changes is
    followers: tuple[Follower, ...] = field(default=(), repr=False, compare=False)
    deletions: tuple[int, ...] = field(default=(), repr=False, compare=False)  # among its changes

    @property
    def place(self) -> str:
        if self.clause or self.caption:
            return " ".join(f"{self.clause} {self.caption}".split())
        is_spread = self.kind.is_spread and len(self.changes) > 1
        return "Throughout" if is_spread else "Opening text"
