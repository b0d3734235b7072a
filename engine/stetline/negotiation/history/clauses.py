"""Follows each clause from version to version by its letters, whatever its number and place."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from stetline.contract.clauses.outline import Outline
from stetline.document.model import Paragraph
from stetline.negotiation.history.numbered_text import Kept, NumberedText

ClauseName = tuple[str, str]  # its number and caption, so that each definition is a clause


@dataclass(eq=False)
class FollowedClause:
    names: dict[int, ClauseName] = field(default_factory=dict)  # by version, from 0


class VersionClauses:
    """The clauses of one version. Each is new until it is found to have an earlier self."""

    def __init__(self, text: NumberedText, outline: Outline) -> None:
        self._starts = list(text.starts.values())
        self._names = {p: (outline[p].clause, outline[p].caption) for p in text.starts}
        self._in_order = list(self._names.values())
        self.clauses = {name: FollowedClause() for name in self._in_order}

    def __getitem__(self, paragraph: Paragraph) -> FollowedClause:
        return self.clauses[self._names[paragraph]]

    def inherit(self, earlier: "VersionClauses", kept: Iterable[Kept]) -> None:
        """A clause is the one with which it shares most. One wholly rewritten goes by its name."""
        shared = Counter[tuple[ClauseName, ClauseName]]()
        for old, new, length in kept:
            if length > 1:  # A paragraph's mark or a stop says nothing of whose heir it is.
                shared[earlier._name_at(old), self._name_at(new)] += length
        by_name = [(name, name) for name in self.clauses if name in earlier.clauses]
        taken, found = set(), set()
        for was, now in [*(pair for pair, _ in shared.most_common()), *by_name]:
            if was not in taken and now not in found:
                self.clauses[now] = earlier.clauses[was]
                taken.add(was)
                found.add(now)

    def revive(self, paragraph: Paragraph, deleted: FollowedClause) -> None:
        """A new clause is one that an earlier round took out."""
        if not self[paragraph].names and deleted not in self.clauses.values():
            self.clauses[self._names[paragraph]] = deleted

    def record(self, version: int) -> None:
        for name, clause in self.clauses.items():
            clause.names.setdefault(version, name)

    def _name_at(self, offset: int) -> ClauseName:
        return self._in_order[bisect_right(self._starts, offset) - 1]


def with_the_deleted(
    earlier: Iterable[FollowedClause], now: Iterable[FollowedClause]
) -> list[FollowedClause]:
    """In today's order, each clause that is gone standing after the one that it followed."""
    present = dict.fromkeys(now)
    after = defaultdict[FollowedClause | None, list[FollowedClause]](list)
    last = None
    for clause in earlier:
        if clause in present:
            last = clause
        else:
            after[last].append(clause)
    return after[None] + [each for clause in present for each in (clause, *after[clause])]
