"""Gathers the differences into changes, in reading order, as a person would count them."""

from bisect import bisect_right
from collections.abc import Iterator

from stetline.comparison.align.moves import Move
from stetline.comparison.align.stories import ParagraphGroup
from stetline.comparison.align.word_diff import Stretch
from stetline.comparison.changes.move_spans import MoveSpans
from stetline.comparison.changes.pending import NOWHERE, MergedPiece, PendingChange, PendingKind
from stetline.comparison.changes.renumbering import NumberChange, number_change
from stetline.comparison.formatting.differences import Difference
from stetline.comparison.formatting.format_changes import FormatChange, FormatComparer
from stetline.comparison.formatting.layout import LayoutChange
from stetline.comparison.prepare.version import Extent, Version
from stetline.comparison.result import Op
from stetline.contract.clauses.outline import Outline
from stetline.document.model import Paragraph

REPAGINATED = FormatChange("Page numbers updated")
RETYPED = FormatChange("The same numbers, typed in one version and automatic in the other")


class ChangeBuilder:
    def __init__(
        self, looks: FormatComparer, outlines: tuple[Outline, Outline], moves: list[Move]
    ) -> None:
        self.looks, self.old, self.new, self.outlines = looks, looks.old, looks.new, outlines
        self.drafts: list[PendingChange] = []
        self._open: PendingChange | None = (
            None  # the edit that the next deletion or insertion may join
        )
        self._whole = ""
        self._restyled: dict[FormatChange, PendingChange] = {}
        self._renumbering: PendingChange | None = None
        self._retyped: set[Paragraph] = set()
        self._laid_out: set[LayoutChange] = set()
        self._claims = MoveSpans(moves, looks)

    @property
    def moves(self) -> dict[int, int]:
        return {
            each.index: draft.index
            for draft in self.drafts
            if draft.nature is PendingKind.MOVE and draft.index is not None
            for each in (draft, *draft.within)
            if each.index is not None
        }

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

    def pieces(self, group: ParagraphGroup) -> Iterator[MergedPiece]:
        if not self._continues(group):
            self._open = None
        for stretch in group.stretches:
            _, a, a_end, b, b_end = stretch
            if stretch.kept:
                self._open = None
                for part, restyling in self.looks.parts(stretch):
                    draft = self.restyled(restyling, *part.extents()) if restyling else None
                    if restyling and restyling.replaces:
                        yield from _replaced(part, draft)
                    else:
                        yield MergedPiece(Op.FORMAT if draft else Op.EQUAL, *part[1:], draft)
                continue
            if self.looks.overlooks(stretch):
                self._open = None
                yield MergedPiece(Op.EQUAL, a, a_end, b, b_end, None)
                continue
            if group.old and group.new and (draft := self._mechanical(stretch)):
                yield from _replaced(stretch, draft)
                continue
            for start, end, op, draft in self._edit(a, a_end, Op.DELETE):
                yield MergedPiece(op, start, end, b, b, draft)
            for start, end, op, draft in self._edit(b, b_end, Op.INSERT):
                yield MergedPiece(op, a_end, a_end, start, end, draft)

    def _mechanical(self, stretch: Stretch) -> PendingChange | None:
        """An edit that leaves the page reading as it did. All of one sort are one change."""
        _, a, a_end, b, b_end = stretch
        if _is_page_reference(self.old, a, a_end) and _is_page_reference(self.new, b, b_end):
            restyling = REPAGINATED
        elif paragraph := self._with_retyped_number(stretch):
            restyling = RETYPED
            self._retyped.add(paragraph)
        else:
            return None
        draft = PendingChange(PendingKind.LOOK, *stretch.extents(), restyling=restyling)
        draft = self._restyled.setdefault(restyling, draft)
        self._list(draft)
        return draft

    def _with_retyped_number(self, stretch: Stretch) -> Paragraph | None:
        """The new paragraph, if the edit only types out the automatic number or the reverse."""
        _, a, a_end, b, b_end = stretch
        p, q = self.old.paragraph_at(a), self.new.paragraph_at(b)
        if (a == a_end) == (b == b_end):
            return None
        old, new = self.old.paragraphs[p], self.new.paragraphs[q]
        gone, come = self.old.text[a:a_end], self.new.text[b:b_end]
        at_start = (a, b) == (self.old.first_offsets[p], self.new.first_offsets[q])
        same = (gone.strip(" \t\xa0"), come.strip(" \t\xa0")) == (new.number, old.number)
        return new if at_start and same and old.number != new.number else None

    def _continues(self, group: ParagraphGroup) -> bool:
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

    def _edit(self, start: int, end: int, op: Op) -> Iterator[tuple[int, int, Op, PendingChange]]:
        """A deletion or an insertion, cut where moves claim parts of it."""
        deleting = op is Op.DELETE
        claims = self._claims.sources if deleting else self._claims.targets
        text = (self.old if deleting else self.new).text
        at = bisect_right(claims, start, key=lambda claim: claim.end)
        move: PendingChange | None = None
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
                    draft = self._open = self._open or PendingChange(
                        PendingKind.EDIT, whole=self._whole
                    )
                    extent = Extent(start, stop)
                    draft.cover(*((extent, NOWHERE) if deleting else (NOWHERE, extent)))
                    self._list(draft)
                    yield start, stop, op, draft
            start = stop

    def restyled(self, restyling: FormatChange, old: Extent, new: Extent) -> PendingChange:
        """The same difference in paragraph after paragraph is one change."""
        draft = self._restyled.get(restyling)
        if draft is None or not self._runs_on(draft, old, new):
            draft = self._restyled[restyling] = PendingChange(PendingKind.LOOK, restyling=restyling)
            self._list(draft)
        draft.cover(old, new)
        return draft

    def _runs_on(self, draft: PendingChange, old: Extent, new: Extent) -> bool:
        if draft.restyling and draft.restyling.old_link:  # A link may be edited in its middle.
            between = self.new.spans(draft.new.end, new.start)
            return all(span.link == draft.restyling.new_link for span in between)
        texts = self.old.text[draft.old.end : old.start], self.new.text[draft.new.end : new.start]
        return not "".join(texts).strip()

    def numbers(self, old: Paragraph, new: Paragraph) -> PendingChange | None:
        """Clauses that are renumbered one after another are one change."""
        if old.number == new.number:
            if old.number and self.outlines[0][old].clause == self.outlines[1][new].clause:
                self._renumbering = None
            return None
        if new in self._retyped:
            return self._restyled[RETYPED]
        kind = number_change(old, new)
        if kind is NumberChange.BULLET:
            bullet = Difference("bullet", f"bullet {old.number} → {new.number}", False)
            restyling = self.looks.restyling(self.looks.apart([bullet], new))
            extents = (v.offsets(v.positions[p]) for v, p in ((self.old, old), (self.new, new)))
            return self.restyled(restyling, *extents) if restyling else None
        draft = self._renumbering if kind is NumberChange.RECOUNTED else None
        draft = draft or PendingChange(PendingKind.NUMBERS)
        self._list(draft)
        draft.numbered.append((old, new))
        if kind is NumberChange.RECOUNTED:
            self._renumbering = draft
        return draft

    def layout_at(self, paragraph: Paragraph | None) -> list[PendingChange]:
        """The changes of layout that are first met at a new paragraph, or in the whole document."""
        drafts = []
        for change in self.looks.layout.take(paragraph):
            if change not in self._laid_out:
                self._laid_out.add(change)
                drafts.append(PendingChange(PendingKind.LAYOUT, layout=change))
                self._list(drafts[-1])
        return drafts

    @property
    def places(self) -> dict[int, tuple[Paragraph, ...]]:
        return {
            index: tuple(sorted(draft.layout.places, key=self.new.positions.__getitem__))
            for index, draft in enumerate(self.drafts)
            if draft.layout
        }

    def _list(self, *drafts: PendingChange) -> None:
        if drafts[0].index is None:
            for draft in drafts:
                draft.index = len(self.drafts)
                self.drafts.append(draft)


def _replaced(stretch: Stretch, draft: PendingChange | None) -> Iterator[MergedPiece]:
    _, a, a_end, b, b_end = stretch
    yield MergedPiece(Op.DELETE, a, a_end, b, b, draft)
    yield MergedPiece(Op.INSERT, a_end, a_end, b, b_end, draft)


def _is_page_reference(version: Version, start: int, end: int) -> bool:
    return version.text[start:end].isdecimal() and all(
        span.field_code.lstrip().upper().startswith("PAGEREF") for span in version.spans(start, end)
    )
