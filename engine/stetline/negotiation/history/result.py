"""What following a deal yields. It holds no document."""

from dataclasses import dataclass

from stetline.comparison.result import Change


@dataclass(frozen=True, slots=True, kw_only=True)
class HistoryChange(Change):
    """A change in one round. Its `id` is unique in the whole history."""

    round: int  # 1 is from the first version to the second
    by: tuple[str, ...]  # those who tracked it, or else the version's name
    undoes: str | None = None  # the id of the latest earlier change that it reverses
    restores: str | None = None  # the id of the change that took out wording which this brings back
    restored: str = ""  # that wording


@dataclass(frozen=True, slots=True, kw_only=True)
class Round:
    """One version against the one before it."""

    round: int
    old: str  # the files' names
    new: str
    summary: str  # "3 changes: 1 insertion, 2 replacements"
    by: tuple[str, ...]
    untracked: int  # how many changes, with those that a tracked change conceals
    concealed: tuple[Change, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ClauseHistory:
    """A clause that was changed, followed through renumbering and moves."""

    clause: str  # its number in the last version that has it
    caption: str
    numbers: tuple[str | None, ...]  # in each version; None in one that lacks it
    changes: tuple[HistoryChange, ...]  # the earliest round first


@dataclass(frozen=True, slots=True, kw_only=True)
class History:
    versions: tuple[str, ...]  # the files' names
    rounds: tuple[Round, ...]
    changes: tuple[HistoryChange, ...]  # round by round, and in reading order
    clauses: tuple[ClauseHistory, ...]  # in reading order; renumbering alone lists none

    @property
    def came_back(self) -> tuple[HistoryChange, ...]:
        """The changes that bring back wording: the latest round first, and in it the untracked."""
        found = (change for change in self.changes if change.restores)
        return tuple(sorted(found, key=lambda change: (-change.round, not change.untracked)))
