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
        self, formats: FormatComparer, outlines: tuple[Outline, Outline], moves: list[Move]
    ) -> None:
        self.formats, self.old, self.new, self.outlines = (
            formats,
            formats.old,
            formats.new,
            outlines,
        )
        self.pending_changes: list[PendingChange] = []
        self._open: PendingChange | None = (
            None  # the edit that the next deletion or insertion may join
        )
        self._whole = ""
        self._restyled: dict[FormatChange, PendingChange] = {}
        self._renumbering: PendingChange | None = None
        self._retyped: set[Paragraph] = set()
        self._laid_out: set[LayoutChange] = set()
        self._move_spans = MoveSpans(moves, formats)

    @property
    def moves(self) -> dict[int, int]:
        return {
            each.index: pending.index
            for pending in self.pending_changes
            if pending.kind is PendingKind.MOVE and pending.index is not None
            for each in (pending, *pending.within)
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
                for part, restyling in self.formats.parts(stretch):
                    pending = self.restyled(restyling, *part.extents()) if restyling else None
                    if restyling and restyling.replaces:
                        yield from _replaced(part, pending)
                    else:
                        yield MergedPiece(Op.FORMAT if pending else Op.EQUAL, *part[1:], pending)
                continue
            if self.formats.overlooks(stretch):
                self._open = None
                yield MergedPiece(Op.EQUAL, a, a_end, b, b_end, None)
                continue
            if group.old and group.new and (pending := self._mechanical(stretch)):
                yield from _replaced(stretch, pending)
                continue
            for start, end, op, pending in self._edit(a, a_end, Op.DELETE):
                yield MergedPiece(op, start, end, b, b, pending)
            for start, end, op, pending in self._edit(b, b_end, Op.INSERT):
                yield MergedPiece(op, a_end, a_end, start, end, pending)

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
        pending = PendingChange(PendingKind.FORMAT, *stretch.extents(), restyling=restyling)
        pending = self._restyled.setdefault(restyling, pending)
        self._list(pending)
        return pending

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
        """A deletion or an insertion, cut where parts of it belong to moves."""
        deleting = op is Op.DELETE
        spans = self._move_spans.sources if deleting else self._move_spans.targets
        text = (self.old if deleting else self.new).text
        at = bisect_right(spans, start, key=lambda span: span.end)
        move: PendingChange | None = None
        while start < end:
            span = spans[at] if at < len(spans) and spans[at].start < end else None
            if span and span.start <= start:
                stop, move, self._open = min(span.end, end), span.move, None
                if not deleting:
                    self._list(move, *move.within)
                yield start, stop, span.op, span.pending
                at += 1
            else:
                stop = span.start if span else end
                beside = move or (span.move if span else None)
                if beside and text[start:stop].isspace():
                    yield start, stop, op, beside
                else:
                    pending = self._open = self._open or PendingChange(
                        PendingKind.EDIT, whole=self._whole
                    )
                    extent = Extent(start, stop)
                    pending.cover(*((extent, NOWHERE) if deleting else (NOWHERE, extent)))
                    self._list(pending)
                    yield start, stop, op, pending
            start = stop

    def restyled(self, restyling: FormatChange, old: Extent, new: Extent) -> PendingChange:
        """The same difference in paragraph after paragraph is one change."""
        pending = self._restyled.get(restyling)
        if pending is None or not self._runs_on(pending, old, new):
            pending = self._restyled[restyling] = PendingChange(
                PendingKind.FORMAT, restyling=restyling
            )
            self._list(pending)
        pending.cover(old, new)
        return pending

    def _runs_on(self, pending: PendingChange, old: Extent, new: Extent) -> bool:
        if pending.restyling and pending.restyling.old_link:  # A link may be edited in its middle.
            between = self.new.spans(pending.new.end, new.start)
            return all(span.link == pending.restyling.new_link for span in between)
        texts = (
            self.old.text[pending.old.end : old.start],
            self.new.text[pending.new.end : new.start],
        )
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
            restyling = self.formats.restyling(self.formats.apart([bullet], new))
            extents = (v.offsets(v.positions[p]) for v, p in ((self.old, old), (self.new, new)))
            return self.restyled(restyling, *extents) if restyling else None
        pending = self._renumbering if kind is NumberChange.RECOUNTED else None
        pending = pending or PendingChange(PendingKind.NUMBERS)
        self._list(pending)
        pending.numbered.append((old, new))
        if kind is NumberChange.RECOUNTED:
            self._renumbering = pending
        return pending

    def layout_at(self, paragraph: Paragraph | None) -> list[PendingChange]:
        """The changes of layout that are first met at a new paragraph, or in the whole document."""
        pending_changes = []
        for change in self.formats.layout.take(paragraph):
            if change not in self._laid_out:
                self._laid_out.add(change)
                pending_changes.append(PendingChange(PendingKind.LAYOUT, layout=change))
                self._list(pending_changes[-1])
        return pending_changes

    @property
    def places(self) -> dict[int, tuple[Paragraph, ...]]:
        return {
            index: tuple(sorted(pending.layout.places, key=self.new.positions.__getitem__))
            for index, pending in enumerate(self.pending_changes)
            if pending.layout
        }

    def _list(self, *pending_changes: PendingChange) -> None:
        if pending_changes[0].index is None:
            for pending in pending_changes:
                pending.index = len(self.pending_changes)
                self.pending_changes.append(pending)


def _replaced(stretch: Stretch, pending: PendingChange | None) -> Iterator[MergedPiece]:
    _, a, a_end, b, b_end = stretch
    yield MergedPiece(Op.DELETE, a, a_end, b, b, pending)
    yield MergedPiece(Op.INSERT, a_end, a_end, b, b_end, pending)


def _is_page_reference(version: Version, start: int, end: int) -> bool:
    return version.text[start:end].isdecimal() and all(
        span.field_code.lstrip().upper().startswith("PAGEREF") for span in version.spans(start, end)
    )
