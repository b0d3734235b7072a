"""Gathers the differences into changes, in reading order, as a person would count them."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from stetline.compare.alignment import Group
from stetline.compare.drafts import NOWHERE, Draft, Nature, Piece
from stetline.compare.looks import LookComparer, Restyling
from stetline.compare.moves import Move
from stetline.compare.result import Op
from stetline.compare.version import Extent, Version
from stetline.compare.word_diff import Stretch
from stetline.contract.clause_numbers import is_bullet
from stetline.contract.outline import Outline
from stetline.document.model import Paragraph

REPAGINATED = Restyling("Page numbers updated")


class _Claim(NamedTuple):
    """Part of a deletion or an insertion that belongs to a move."""

    start: int
    end: int
    op: Op
    draft: Draft
    move: Draft


class Ledger:
    def __init__(
        self, looks: LookComparer, outlines: tuple[Outline, Outline], moves: list[Move]
    ) -> None:
        self.looks, self.old, self.new, self.outlines = looks, looks.old, looks.new, outlines
        self.drafts: list[Draft] = []
        self._open: Draft | None = None  # the edit that the next deletion or insertion may join
        self._whole = ""
        self._restyled: dict[Restyling, Draft] = {}
        self._renumbering: Draft | None = None
        self._sources: list[_Claim] = []
        self._targets: list[_Claim] = []
        for move in moves:
            self._claim(move)
        self._sources.sort(key=lambda claim: claim.start)
        self._targets.sort(key=lambda claim: claim.start)

    def _claim(self, move: Move) -> None:
        moved = Draft(Nature.MOVE, move.old, move.new)
        for stretch in move.stretches:
            for part, restyling in self.looks.parts(stretch) if stretch.kept else [(stretch, None)]:
                old, new = _extents(part)
                draft = moved
                if restyling or not part.kept:
                    nature = Nature.LOOK if restyling else Nature.EDIT
                    draft = Draft(nature, old, new, restyling=restyling)
                    moved.within.append(draft)
                ops = (Op.MOVED_FROM, Op.MOVED_TO) if part.kept else (Op.DELETE, Op.INSERT)
                if old.start < old.end:
                    self._sources.append(_Claim(*old, ops[0], draft, moved))
                if new.start < new.end:
                    self._targets.append(_Claim(*new, ops[1], draft, moved))

    def begin_story(self) -> None:
        self._open = self._renumbering = None
        self._restyled.clear()

    def begin_whole(self, name: str) -> str:
        """What follows is one change, up to `end_whole`, which takes what this returns."""
        outer = self._whole
        if not outer:
            self._open, self._whole = None, name
        return outer

    def end_whole(self, outer: str) -> None:
        if not outer:
            self._open, self._whole = None, ""

    def pieces(self, group: Group) -> Iterator[Piece]:
        if not self._continues(group):
            self._open = None
        for stretch in group.stretches:
            _, a, a_end, b, b_end = stretch
            if stretch.kept:
                self._open = None
                for part, restyling in self.looks.parts(stretch):
                    draft = self.restyled(restyling, *_extents(part)) if restyling else None
                    yield Piece(Op.FORMAT if draft else Op.EQUAL, *part[1:], draft)
                continue
            if _is_page_reference(self.old, a, a_end) and _is_page_reference(self.new, b, b_end):
                draft = self._page_references(*_extents(stretch))
                yield Piece(Op.DELETE, a, a_end, b, b, draft)
                yield Piece(Op.INSERT, a_end, a_end, b, b_end, draft)
                continue
            for start, end, op, draft in self._edit(a, a_end, Op.DELETE):
                yield Piece(op, start, end, b, b, draft)
            for start, end, op, draft in self._edit(b, b_end, Op.INSERT):
                yield Piece(op, a_end, a_end, start, end, draft)

    def _page_references(self, old: Extent, new: Extent) -> Draft:
        """Word recalculates these, so a whole table of contents is one change of form."""
        if REPAGINATED not in self._restyled:
            self._restyled[REPAGINATED] = Draft(Nature.LOOK, old, new, restyling=REPAGINATED)
            self._list(self._restyled[REPAGINATED])
        return self._restyled[REPAGINATED]

    def _continues(self, group: Group) -> bool:
        """A new or deleted clause is one change with its sub-clauses and blank lines."""
        if self._open is None or (group.old and group.new):
            return False
        if self._whole:
            return True
        version, outline, extent, at = (
            (self.old, self.outlines[0], self._open.old, group.old.start)
            if group.old
            else (self.new, self.outlines[1], self._open.new, group.new.start)
        )
        if extent == NOWHERE or extent.end != version.first_offsets[at]:
            return False
        paragraph = version.paragraphs[at]
        if not paragraph.text.strip():
            return True
        first = next((p for p, _, _ in version.slices(*extent) if p.text.strip()), None)
        return first is None or outline[first] in outline[paragraph].ancestors()

    def _edit(self, start: int, end: int, op: Op) -> Iterator[tuple[int, int, Op, Draft]]:
        """A deletion or an insertion, cut where moves claim parts of it."""
        deleting = op is Op.DELETE
        claims, text = (
            (self._sources, self.old.text) if deleting else (self._targets, self.new.text)
        )
        at = bisect_right(claims, start, key=lambda claim: claim.end)
        move: Draft | None = None
        while start < end:
            claim = claims[at] if at < len(claims) and claims[at].start < end else None
            if claim and claim.start <= start:
                stop, move, self._open = min(claim.end, end), claim.move, None
                if not deleting:
                    self._list(move, *move.within)
                yield start, stop, claim.op, claim.draft
                at += 1
            else:
                stop = claim.start if claim else end
                beside = move or (claim.move if claim else None)
                if beside and text[start:stop].isspace():
                    yield start, stop, op, beside
                else:
                    draft = self._open = self._open or Draft(Nature.EDIT, whole=self._whole)
                    extent = Extent(start, stop)
                    draft.cover(*((extent, NOWHERE) if deleting else (NOWHERE, extent)))
                    self._list(draft)
                    yield start, stop, op, draft
            start = stop

    def restyled(self, restyling: Restyling, old: Extent, new: Extent) -> Draft:
        """The same difference in paragraph after paragraph is one change."""
        draft = self._restyled.get(restyling)
        if draft is None or not self._runs_on(draft, old, new):
            draft = self._restyled[restyling] = Draft(Nature.LOOK, restyling=restyling)
            self._list(draft)
        draft.cover(old, new)
        return draft

    def _runs_on(self, draft: Draft, old: Extent, new: Extent) -> bool:
        if draft.restyling and draft.restyling.old_link:  # A link may be edited in its middle.
            between = self.new.spans(draft.new.end, new.start)
            return all(span.link == draft.restyling.new_link for span in between)
        texts = self.old.text[draft.old.end : old.start], self.new.text[draft.new.end : new.start]
        return not "".join(texts).strip()

    def numbers(self, old: Paragraph, new: Paragraph) -> Draft | None:
        """Clauses that are renumbered one after another are one change."""
        if old.number == new.number:
            if old.number and self.outlines[0][old].clause == self.outlines[1][new].clause:
                self._renumbering = None
            return None
        bullets = is_bullet(old.number) and is_bullet(new.number)
        if bullets and not self.looks.formatting:
            return None
        in_run = bool(old.number and new.number)
        draft = self._renumbering if in_run else None
        if draft is None or all(is_bullet(p.number) for p in draft.numbered[0]) != bullets:
            draft = Draft(Nature.NUMBERS)
            self._list(draft)
        draft.numbered.append((old, new))
        if in_run:
            self._renumbering = draft
        return draft

    def _list(self, *drafts: Draft) -> None:
        if drafts[0].index is None:
            for draft in drafts:
                draft.index = len(self.drafts)
                self.drafts.append(draft)


def _is_page_reference(version: Version, start: int, end: int) -> bool:
    return version.text[start:end].isdecimal() and all(
        span.field_code.lstrip().upper().startswith("PAGEREF") for span in version.spans(start, end)
    )


def _extents(stretch: Stretch) -> tuple[Extent, Extent]:
    return Extent(stretch.old_start, stretch.old_end), Extent(stretch.new_start, stretch.new_end)
