"""Which parts of the deleted and inserted text belong to moves, and to the edits inside them."""

from typing import NamedTuple

from stetline.compare.drafts import Draft, Nature
from stetline.compare.looks import LookComparer, Restyling
from stetline.compare.moves import Move
from stetline.compare.result import Op
from stetline.compare.word_diff import Stretch
from stetline.document.model import PARAGRAPH_MARK


class Claim(NamedTuple):
    start: int
    end: int
    op: Op
    draft: Draft
    move: Draft


class Claims:
    """Each list ascends."""

    def __init__(self, moves: list[Move], looks: LookComparer) -> None:
        self.looks = looks
        self.sources: list[Claim] = []
        self.targets: list[Claim] = []
        for move in moves:
            self._add(move)
        self.sources.sort(key=lambda claim: claim.start)
        self.targets.sort(key=lambda claim: claim.start)

    def _add(self, move: Move) -> None:
        moved = Draft(Nature.MOVE, move.old, move.new)
        parts: list[tuple[Stretch, Restyling | None]] = []
        for stretch in move.stretches:
            parts += self.looks.parts(stretch) if stretch.kept else [(stretch, None)]
        # With no text that only moved, the move itself must own some, or nothing leads to it.
        orphaned = all(restyling or not part.kept for part, restyling in parts)
        for part, restyling in parts:
            old, new = part.extents()
            draft = moved
            is_kept = part.kept and not (restyling and restyling.replaces and not orphaned)
            if restyling and orphaned:
                _remark(moved, restyling)
            elif restyling or not (part.kept or self.looks.overlooks(part)):
                draft = Draft(
                    Nature.LOOK if restyling else Nature.EDIT, old, new, restyling=restyling
                )
                moved.within.append(draft)
            if part.kept and (restyled := self._restyled_paragraph(part)):
                _remark(moved, restyled)
            ops = (Op.MOVED_FROM, Op.MOVED_TO) if is_kept else (Op.DELETE, Op.INSERT)
            if old.start < old.end:
                self.sources.append(Claim(*old, ops[0], draft, moved))
            if new.start < new.end:
                self.targets.append(Claim(*new, ops[1], draft, moved))

    def _restyled_paragraph(self, part: Stretch) -> Restyling | None:
        """A moved stretch holds at most one mark, at its end."""
        old, new = self.looks.old, self.looks.new
        if old.text[part.old_end - 1] != PARAGRAPH_MARK:
            return None
        before = old.paragraphs[old.paragraph_at(part.old_end - 1)]
        after = new.paragraphs[new.paragraph_at(part.new_end - 1)]
        return self.looks.restyling(self.looks.paragraph(before, after))


def _remark(move: Draft, restyling: Restyling) -> None:
    move.remarks.append(restyling.description)
    move.tags = tuple(dict.fromkeys(move.tags + restyling.tags))
