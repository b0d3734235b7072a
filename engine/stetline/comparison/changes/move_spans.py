"""Which parts of the deleted and inserted text belong to moves, and to the edits inside them."""

from typing import NamedTuple

from stetline.comparison.align.moves import Move
from stetline.comparison.align.word_diff import Stretch
from stetline.comparison.changes.pending import PendingChange, PendingKind
from stetline.comparison.formatting.format_changes import FormatChange, FormatComparer
from stetline.comparison.result import Op
from stetline.document.model import PARAGRAPH_MARK


class MoveSpan(NamedTuple):
    start: int
    end: int
    op: Op
    pending: PendingChange
    move: PendingChange


class MoveSpans:
    """Each list ascends."""

    def __init__(self, moves: list[Move], formats: FormatComparer) -> None:
        self.formats = formats
        self.sources: list[MoveSpan] = []
        self.targets: list[MoveSpan] = []
        for move in moves:
            self._add(move)
        self.sources.sort(key=lambda span: span.start)
        self.targets.sort(key=lambda span: span.start)

    def _add(self, move: Move) -> None:
        moved = PendingChange(PendingKind.MOVE, move.old, move.new)
        parts: list[tuple[Stretch, FormatChange | None]] = []
        for stretch in move.stretches:
            parts += self.formats.parts(stretch) if stretch.kept else [(stretch, None)]
        # With no text that only moved, the move itself must own some, or nothing leads to it.
        orphaned = all(restyling or not part.kept for part, restyling in parts)
        for part, restyling in parts:
            old, new = part.extents()
            pending = moved
            is_kept = part.kept and not (restyling and restyling.replaces and not orphaned)
            if restyling and orphaned:
                _remark(moved, restyling)
            elif restyling or not (part.kept or self.formats.overlooks(part)):
                pending = PendingChange(
                    PendingKind.FORMAT if restyling else PendingKind.EDIT,
                    old,
                    new,
                    restyling=restyling,
                )
                moved.within.append(pending)
            if part.kept and (restyled := self._restyled_paragraph(part)):
                _remark(moved, restyled)
            ops = (Op.MOVED_FROM, Op.MOVED_TO) if is_kept else (Op.DELETE, Op.INSERT)
            if old.start < old.end:
                self.sources.append(MoveSpan(*old, ops[0], pending, moved))
            if new.start < new.end:
                self.targets.append(MoveSpan(*new, ops[1], pending, moved))

    def _restyled_paragraph(self, part: Stretch) -> FormatChange | None:
        """A moved stretch holds at most one mark, at its end."""
        old, new = self.formats.old, self.formats.new
        if old.text[part.old_end - 1] != PARAGRAPH_MARK:
            return None
        before = old.paragraphs[old.paragraph_at(part.old_end - 1)]
        after = new.paragraphs[new.paragraph_at(part.new_end - 1)]
        return self.formats.restyling(self.formats.paragraph(before, after))


def _remark(move: PendingChange, restyling: FormatChange) -> None:
    move.remarks.append(restyling.description)
    move.tags = tuple(dict.fromkeys(move.tags + restyling.tags))
