"""What becomes of each of their changes in the reply."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import IntEnum

from stetline.comparison.result import Diff, lines_in
from stetline.document.model import Story
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.markup import Element, W
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS
from stetline.negotiation.answers import Answer, Decision

_OWN_MARKS = {W + "tr": f"{W}trPr/*", W + "tc": f"{W}tcPr/*"}
_OBJECTS = ("{*}footnoteReference", "{*}endnoteReference", "{*}drawing", "{*}pict", "{*}object")


class ChangeOutcome(IntEnum):
    """The later concede less."""

    AGREED = 0  # clean text
    OPEN = 1  # still tracked
    UNDONE = 2  # still tracked, with our mark against it


class Outcomes:
    """Those of one comparison's changes, by index."""

    def __init__(self, diff: Diff, answers: Mapping[int, Iterable[Answer]]) -> None:
        """A change has several answers if it was listed as several."""
        self._diff = diff
        self._index = {change.id: at for at, change in enumerate(diff.changes)}
        self.all = [
            max(
                (_asked(each, bool(change.new)) for each in answers.get(at, ())),
                default=ChangeOutcome.OPEN,
            )
            for at, change in enumerate(diff.changes)
        ]
        self.asked = tuple(self.all)
        self._follow_moves()

    def those(self, outcome: ChangeOutcome) -> set[int]:
        return {at for at, own in enumerate(self.all) if own is outcome}

    def change_of(self, mark: Element) -> int | None:
        return self._index.get(mark.get(ID, ""))

    def of(self, mark: Element) -> ChangeOutcome:
        """What no listed change accounts for, such as a style's definition, goes only with all."""
        change = self.change_of(mark)
        if change is not None:
            return self.all[change]
        return self.all[0] if self.all and len(set(self.all)) == 1 else ChangeOutcome.OPEN

    def are_alike(self, changes: Iterable[int | None]) -> bool:
        """Whether these, with any moves that they belong to, can be written as one change."""
        moves, own = self._diff.moves, {change for change in changes if change is not None}
        families = {moves[change] for change in own if change in moves}
        own.update(change for change in (moves if families else ()) if moves[change] in families)
        return len({self.all[change] for change in own}) < 2

    def bind(self, roots: Iterable[Element], one_ended: Collection[int]) -> None:
        """Change the outcomes by which text would be lost with its row, cell or note.

        `one_ended` moves have an end in a note or text box that came or went whole, so that no
        edit can be carried there.
        """
        pairs = set(self._in_whole_stories()) if self._diff.moves else set()
        for edit, move in self._diff.moves.items():
            if move in one_ended and edit != move:
                self.all[edit] = min(self.all[edit], max(self.all[move], ChangeOutcome.OPEN))
                pairs |= {(move, edit), (edit, move)}
        for root in roots:
            pairs.update(self._in_containers(root))
            for mark in root.iter(W + "ins"):
                change = self.change_of(mark)
                # A note or a picture cannot stand at both ends of a move.
                if change is None or change not in self._diff.moves:
                    continue
                if next(mark.iter(*_OBJECTS), None) is not None:
                    pairs.add((self._diff.moves[change], change))
        before = None
        while before != self.all:
            before = self.all.copy()
            for first, second in pairs:
                self.all[second] = max(self.all[first], self.all[second])
            self._follow_moves()

    def _in_whole_stories(self) -> Iterator[tuple[int, int]]:
        """Pairs as below, of a move and the note or text box that it leaves or enters."""
        diff, anchors = self._diff, dict[Story, int | None]()
        for line in lines_in(block for pair in diff.stories for block in pair.blocks):
            for op, a, a_end, b, b_end, change in line.segments:
                paragraph, start, end = (line.new, b, b_end) if op.in_new else (line.old, a, a_end)
                if paragraph and change is not None:
                    inlines = (span.inline for span in paragraph.spans_within(start, end))
                    anchors |= {story: change for each in inlines if each for story in each.stories}
        for pair in diff.stories:
            story = pair.old or pair.new
            if story is None or (pair.old and pair.new) or (anchor := anchors.get(story)) is None:
                continue
            inside = {each.change for line in lines_in(pair.blocks) for each in line.segments}
            for move in {
                diff.moves[each] for each in inside if each is not None and each in diff.moves
            }:
                yield (move, anchor) if pair.old else (anchor, move)

    def _in_containers(self, root: Element) -> Iterator[tuple[int, int]]:
        """Pairs of changes, of which the second can be conceded no further than the first."""
        for container in root.iter(*_OWN_MARKS):
            for own in container.iterfind(_OWN_MARKS[str(container.tag)]):
                outer = self.change_of(own)
                if outer is None or (own.tag not in ADDITIONS and own.tag not in REMOVALS):
                    continue
                for mark in container.iter(*ADDITIONS, *REMOVALS):
                    inner = self.change_of(mark)
                    if inner is not None:
                        yield (inner, outer) if own.tag in REMOVALS else (outer, inner)

    def _follow_moves(self) -> None:
        """Text that goes back takes back its open edits. Its formatting has no mark of its own."""
        for change, move in self._diff.moves.items():
            goes_back = (
                self.all[move] is ChangeOutcome.UNDONE and self.all[change] is ChangeOutcome.OPEN
            )
            if goes_back or self._diff.changes[change].kind == "format":
                self.all[change] = self.all[move]


def _asked(answer: Answer, has_new_text: bool) -> ChangeOutcome:
    """Our wording goes over their new text, or else over their old text once that is put back."""
    if answer.decision is Decision.COUNTER:
        return ChangeOutcome.UNDONE if answer.wording and not has_new_text else ChangeOutcome.OPEN
    outcomes = {Decision.ACCEPTED: ChangeOutcome.AGREED, Decision.REJECT: ChangeOutcome.UNDONE}
    return (
        outcomes.get(answer.decision, ChangeOutcome.OPEN) if answer.decision else ChangeOutcome.OPEN
    )
