"""The kinds of change. A tag ranks a change, and never hides it."""

from enum import StrEnum

from stetline.compare.numbers import RENUMBERING
from stetline.compare.result import Change


class Tag(StrEnum):
    """The weightiest first."""

    NEGATION = "negation"
    AMOUNT = "amount"
    TIME = "time"
    OBLIGATION = "obligation"
    PARTY = "party"
    DEFINITION = "definition"
    REFERENCE = "reference"
    RENUMBERING = RENUMBERING
    COSMETIC = "cosmetic"

    @property
    def label(self) -> str:
        return self.capitalize()


MINOR = frozenset({Tag.RENUMBERING, Tag.COSMETIC})

# Wording that fits no tag may still matter, so it ranks above what is known to be minor.
_RANKS = ["untracked", *(t for t in Tag if t not in MINOR), "", *(t for t in Tag if t in MINOR)]


def rank(change: Change) -> int:
    """Low for what should be read first. An untracked edit comes before all else."""
    return 0 if change.untracked else min(map(_RANKS.index, change.tags or [""]))
