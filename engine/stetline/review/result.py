"""The result of reviewing a comparison."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from stetline.comparison.result import Change, Diff
from stetline.contract.analysis import Contract
from stetline.document.model import RevisionStamp
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange

if TYPE_CHECKING:
    from stetline.proofreading.finding import LocatedFinding

UNTRACKED_AUTHOR = "Untracked change"  # under which a reply tracks what they did not


class AffectedClause(NamedTuple):
    """Words that stand as they did, but rest on a definition that changed."""

    clause: str
    caption: str
    sentence: str
    through: tuple[str, ...]  # the terms in between, ending in the one used; empty if direct
    at: TextRange  # in the new version


class ChangedDefinition(NamedTuple):
    term: str
    changes: tuple[int, ...]  # indices into `Diff.changes`
    uses: tuple[AffectedClause, ...]  # in reading order
    is_deleted: bool = False  # the new version uses the term, and does not define it


class StaleReference(NamedTuple):
    """A reference whose words did not change, but which leads elsewhere or nowhere."""

    clause: str
    sentence: str
    text: str  # the number as written
    suggestion: str  # the number that its clause has now; empty if the clause is gone
    message: str
    at: TextRange  # in the new version


class OpenChange(NamedTuple):
    """A change of theirs from an earlier turn, which the original left tracked and unanswered."""

    clause: str
    caption: str
    old: str
    new: str
    sentence: str  # round the new words; empty if there are none
    is_move: bool
    is_tracked: bool  # still, in the new version
    at: TextRange  # in the new version: its words, or those beside what it struck


@dataclass(frozen=True, eq=False)
class Review:
    diff: Diff  # with each change's tags, summary and `untracked` filled in
    contract: Contract  # the new version
    original: Contract
    sites: Sites  # where each change lies
    is_tracked: bool  # whether the revised file carries tracked changes
    revisions: tuple[tuple[RevisionStamp, ...], ...]  # for each change, those that track it
    concealed: tuple[Change, ...]  # untracked edits that a tracked change undoes
    definitions: tuple[ChangedDefinition, ...]
    references: tuple[StaleReference, ...]
    new_findings: tuple[LocatedFinding, ...]  # both are of the new version
    earlier_findings: tuple[LocatedFinding, ...]
    # Changes with no mark that are not called untracked: the file was made from a later version.
    unmarked: tuple[int, ...] = ()
    left_open: tuple[OpenChange, ...] = ()

    @property
    def untracked(self) -> list[int]:
        return [index for index, change in enumerate(self.diff.changes) if change.untracked]
