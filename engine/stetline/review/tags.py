"""The tags that a change can have, and their ranks. A tag never hides a change.

To add a tag, give it a member of `Tag`, and the words that earn it in `tag_words.py`.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.result import REFERENCE, VISIBILITY, Change


class Tag(StrEnum):
    """The weightiest first."""

    VISIBILITY = VISIBILITY
    NEGATION = "negation"
    AMOUNT = "amount"
    TIME = "time"
    OBLIGATION = "obligation"
    PARTY = "party"
    DEFINITION = "definition"
    REFERENCE = REFERENCE
    RENUMBERING = RENUMBERING
    COSMETIC = "cosmetic"

    @property
    def label(self) -> str:
        return self.capitalize()


MINOR = frozenset({Tag.RENUMBERING, Tag.COSMETIC})

# Wording that fits no tag may still matter, so it ranks above what is known to be minor.
_RANKS = ["untracked", *(t for t in Tag if t not in MINOR), "", *(t for t in Tag if t in MINOR)]


def rank(change: Change, *, by_tracking: bool = True) -> int:
    """Low for what should be read first. An untracked edit comes before all else."""
    if change.untracked and by_tracking:
        return 0
    return min(map(_RANKS.index, change.tags or [""]))


def entries_of(changes: Sequence[Change]) -> Iterator[tuple[int, ...]]:
    """The changes for each line of a list. Typed numbers are a change each, but a run is one line.

    What was tracked never shares a line with what was not.
    """

    def likeness(index: int) -> object:
        change = changes[index]
        return (change.untracked,) if change.tags == (Tag.RENUMBERING,) else index

    return (tuple(run) for _, run in groupby(range(len(changes)), likeness))
