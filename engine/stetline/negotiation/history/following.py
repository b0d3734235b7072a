"""Builds a deal's history from its rounds, one after another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from pathlib import PurePath

from stetline.comparison.result import Change, Diff
from stetline.contract.clauses.outline import Outline
from stetline.document.model import HEADER_KINDS, Document, Paragraph, RevisionStamp, paragraphs_in
from stetline.document.progress import Progress
from stetline.negotiation.history.change_records import ChangeRecord, sides_of
from stetline.negotiation.history.clauses import FollowedClause, VersionClauses, with_the_deleted
from stetline.negotiation.history.numbered_text import (
    NumberedText,
    kept_in_other_form,
    kept_in_round,
)
from stetline.negotiation.history.result import ClauseHistory, HistoryChange
from stetline.negotiation.history.reversals import PHRASE, EarlierChanges, Reversal, ReversalFinder
from stetline.review.sites import Site, Sites
from stetline.review.tags import Tag


def id_in_history(round_number: int, change: Change) -> str:
    return f"{round_number}-{change.id}"


class DealFollower:
    """It holds only the latest version, however many there are."""

    def __init__(self) -> None:
        self.changes: list[HistoryChange] = []
        self._round = 0
        self._latest: tuple[NumberedText, VersionClauses] | None = None
        self._earlier = EarlierChanges()
        self._order: list[FollowedClause] = []
        self._clause_of: dict[str, FollowedClause] = {}  # by a change's id

    def add_round(
        self,
        diff: Diff,
        tagged: Sequence[Change],
        revisions: Sequence[Sequence[RevisionStamp]],
        progress: Progress,
    ) -> list[HistoryChange]:
        """`tagged` are the reviewed changes, and `revisions` the marks that track each."""
        old, old_clauses = self._as_compared(diff.old.document, diff.old_outline)
        old_clauses.record(self._round)
        self._order = with_the_deleted(self._order, old_clauses.clauses.values())
        self._round += 1
        sites, new = Sites(diff), NumberedText(diff.new.document, old.next_number)
        kept = list(kept_in_round(sites, old, new))
        new.inherit(old, kept)
        new_clauses = VersionClauses(new, diff.new_outline)
        new_clauses.inherit(old_clauses, kept)

        finder, name = ReversalFinder(self._earlier, old, new), PurePath(new.document.name).stem
        heads = (story for story in new.document.stories if story.kind in HEADER_KINDS)
        running = {paragraph for story in heads for paragraph in paragraphs_in(story.blocks)}
        records, made = [], []
        for change, site, stamps in zip(tagged, sites.all, revisions, strict=True):
            progress.check()
            key, found = id_in_history(self._round, change), list[Reversal]()
            if not _only_renumbers(change):
                records.append(
                    ChangeRecord(key, self._round, change, *sides_of(change, site, old, new))
                )
                found = finder.reversals(records[-1], site)
            if site.new and site.new[0].paragraph in running:  # "Buyer’s draft" comes and goes.
                found = [_if_long(each) for each in found]
            for each in found:
                if each.undoes and each.restored and site.new and not site.old:
                    new_clauses.revive(_main_paragraph(site), self._clause_of[each.earlier.id])
            authors = dict.fromkeys(stamp.author or "Unknown author" for stamp in stamps)
            by = (*authors, *[name] * (change.untracked and name not in authors)) or (name,)
            made.append(_in_history(change, key, self._round, by, found))
        for change, site in zip(made, sites.all, strict=True):
            if not _only_renumbers(change):
                self._clause_of[change.id] = _clause(site, old_clauses, new_clauses) or _WHOLE
        new_clauses.record(self._round)
        self._order = with_the_deleted(self._order, new_clauses.clauses.values())
        self._earlier.add(records)
        self._latest = new, new_clauses
        self.changes += made
        return made

    def clauses(self) -> tuple[ClauseHistory, ...]:
        changes = defaultdict(list)
        for change in self.changes:
            changes[self._clause_of.get(change.id)].append(change)
        return tuple(
            self._history_of(clause, changes[clause])
            for clause in (_WHOLE, *self._order)
            if clause in changes
        )

    def _history_of(self, clause: FollowedClause, changes: list[HistoryChange]) -> ClauseHistory:
        names = [clause.names.get(version) for version in range(self._round + 1)]
        number, caption = next(filter(None, reversed(names)), ("", "Whole document"))
        numbers = tuple(name[0] if name else "" if clause is _WHOLE else None for name in names)
        return ClauseHistory(
            clause=number, caption=caption, numbers=numbers, changes=tuple(changes)
        )

    def _as_compared(
        self, document: Document, outline: Outline
    ) -> tuple[NumberedText, VersionClauses]:
        if self._latest and self._latest[0].document is document:
            return self._latest
        text = NumberedText(document, self._latest[0].next_number if self._latest else 0)
        clauses = VersionClauses(text, outline)
        if self._latest:
            kept = list(kept_in_other_form(self._latest[0], text))
            text.inherit(self._latest[0], kept)
            clauses.inherit(self._latest[1], kept)
        return text, clauses


_WHOLE = FollowedClause()  # holds the changes of layout that lie in no clause


def _only_renumbers(change: Change) -> bool:
    return change.tags == (Tag.RENUMBERING,) and not change.untracked


def _if_long(found: Reversal) -> Reversal:
    return found if len(found.earlier.core[0]) >= PHRASE else found._replace(restored="")


def _main_paragraph(site: Site) -> Paragraph:
    return next((at for at in site.new if at.start < len(at.paragraph.text)), site.new[0]).paragraph


def _clause(site: Site, old: VersionClauses, new: VersionClauses) -> FollowedClause | None:
    if site.new:
        return new[_main_paragraph(site)]
    if site.old:
        worded = (at for at in site.old if at.start < len(at.paragraph.text))
        return old[next(worded, site.old[0]).paragraph]
    if site.numbered:
        return new[site.numbered[0][1]]
    return new[site.new_point.paragraph] if site.new_point else None


def _in_history(
    change: Change, key: str, round_number: int, by: tuple[str, ...], found: list[Reversal]
) -> HistoryChange:
    restoring = next((each for each in found if each.restored), None)
    own = {field.name: getattr(change, field.name) for field in fields(change)}
    own["id"] = key
    return HistoryChange(
        **own,
        round=round_number,
        by=by,
        undoes=next((each.earlier.id for each in found if each.undoes), None),
        restores=restoring.earlier.id if restoring else None,
        restored=restoring.restored if restoring else "",
    )
