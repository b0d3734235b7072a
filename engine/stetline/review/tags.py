"""The tags that a change can have, and their ranks. A tag never hides a change.

To add a tag, give it a member of `Tag`, and the words that earn it in `tag_words.py`, or
in `matters/wording.py` if it says what a change is about.
"""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.result import REFERENCE, VISIBILITY, Change


class Tag(StrEnum):
    """The weightiest first."""

    VISIBILITY = VISIBILITY
    DOUBTFUL = "doubtful"
    LIABILITY = "liability"
    INDEMNITY = "indemnity"
    GOVERNING_LAW = "governing-law"
    FORUM = "forum"
    EXCLUSIVITY = "exclusivity"
    TERRITORY = "territory"
    NEGATION = "negation"
    AMOUNT = "amount"
    TERMINATION = "termination"
    ASSIGNMENT = "assignment"
    LOGIC = "logic"
    KNOWLEDGE = "knowledge"
    EFFORTS = "efforts"
    TIME = "time"
    OBLIGATION = "obligation"
    PARTY = "party"
    DEFINITION = "definition"
    REFERENCE = REFERENCE
    RENUMBERING = RENUMBERING
    COSMETIC = "cosmetic"

    @property
    def label(self) -> str:
        return self.capitalize().replace("-", " ")


MINOR = frozenset({Tag.RENUMBERING, Tag.COSMETIC})
MATTERS = frozenset(
    {Tag.LIABILITY, Tag.INDEMNITY, Tag.GOVERNING_LAW, Tag.FORUM, Tag.EXCLUSIVITY, Tag.TERRITORY}
    | {Tag.TERMINATION, Tag.ASSIGNMENT, Tag.LOGIC, Tag.KNOWLEDGE, Tag.EFFORTS}
)

# Wording that fits no tag may still matter, so it ranks above what is known to be minor.
_WEIGHTY = [tag for tag in Tag if tag not in MINOR]
_RANKS = ["untracked", *_WEIGHTY, "", "margin", Tag.RENUMBERING, Tag.COSMETIC]
_MARGIN = re.compile(r"(?:[\w-]+ ){0,2}(?:[Hh]ead|[Ff]oot)er\b")


def rank(change: Change, *, by_tracking: bool = True) -> tuple[int, ...]:
    """Low for what should be read first. An untracked edit comes before all else."""
    if change.untracked and by_tracking:
        return (0,)
    # A date or a name in a header or footer dates or labels the draft.
    if {Tag.TIME, Tag.PARTY}.issuperset(change.tags) and _MARGIN.match(change.clause):
        return (_RANKS.index("margin"),)
    return (*sorted(map(_RANKS.index, change.tags)), _RANKS.index(""))


def entries_of(changes: Sequence[Change]) -> Iterator[tuple[int, ...]]:
    """The changes for each line of a list. Typed numbers are a change each, but a run is one line.

    What was tracked never shares a line with what was not.
    """

    def likeness(index: int) -> object:
        change = changes[index]
        return (change.untracked,) if change.tags == (Tag.RENUMBERING,) else index

    return (tuple(run) for _, run in groupby(range(len(changes)), likeness))
