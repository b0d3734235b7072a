"""Says whether two people's edits can both go in, and where an edit goes with a move."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product

from rapidfuzz.distance import Indel

from stetline.document.model import PARAGRAPH_MARK, Paragraph
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.markup import Element, W
from stetline.formats.docx.read.tables import CELL, ROW, TABLE
from stetline.negotiation.merge.copies import TeamCopy
from stetline.negotiation.merge.edits import CopyEdit, EditStep, StepKind
from stetline.sentences.split_document import TextRange

_STOPS = (".", "!", "?", "。")
_WORD = re.compile(r"\w+")
_SENTENCE = re.compile(r"[^.!?。]*[.!?。]")


class MovedText:
    """Where each letter of a move arrives."""

    def __init__(self, edit: CopyEdit, copy: TeamCopy) -> None:
        ids = {change.id for change in edit.changes.values() if change.kind == "move"}
        own = [s for s in edit.steps if s.mark is not None and s.mark.get(ID) in ids]
        self.arriving = [s for s in own if s.kind is StepKind.INSERT and s.element.tag != TABLE]
        letters = _deleted(own)
        left = "".join(copy.anchored.base_text(paragraph).text[at] for paragraph, at in letters)
        arrived = "".join(step.text for step in self.arriving)
        self._offsets = {
            letters[block.a + at]: block.b + at
            for block in Indel.opcodes(left, arrived).as_matching_blocks()
            for at in range(block.size)
        }
        self._edited = {(c.old, c.new) for c in edit.changes.values() if c.kind != "format"}
        self._gone = set(_deleted(edit.steps))
        self._inserted: defaultdict[int, str] = defaultdict(str)  # by the mover, at each place
        at, arriving = 0, set(self.arriving)
        for step in edit.steps:
            if step in arriving:
                at += len(step.text)
            else:
                self._inserted[at] += step.text
        self._first = next(iter(letters), None)
        self._letters = len(left.replace(PARAGRAPH_MARK, ""))

    def stretch(self, at: TextRange) -> tuple[int, int] | None:
        """Where these letters of the base arrive, if they all do, and together."""
        found = [self._offsets.get((at.paragraph, each)) for each in range(at.start, at.end)]
        if not found or (first := found[0]) is None:
            return None
        return (first, first + len(found)) if found == [*range(first, first + len(found))] else None

    def place(self, step: EditStep, edit: CopyEdit) -> tuple[int, int] | None:
        """Of another's step, in the text that arrives. None unless it lies within the move."""
        paragraph, start, end = step.paragraph, step.start, step.end
        if step.owner is not None:
            return None
        if start < end:
            return self.stretch(TextRange(paragraph, start, end))
        first, before = (self._offsets.get((paragraph, at)) for at in (start, start - 1))
        if before is not None and (first is not None or replaces(edit, step)):
            return before + 1, before + 1
        # At a paragraph's start, words belong to it. A whole paragraph only stands before it.
        is_before = (paragraph, start) == self._first and _added_at(edit, step)[-1].is_break
        return (first, first) if first is not None and not start and not is_before else None

    def repeats(self, edit: CopyEdit) -> bool:
        """Whether the person who moved the words made this edit to them too."""
        own = [(change.old, change.new) for change in edit.changes.values()]
        if len(own) != 1 or own[0] not in self._edited or edit.objects or not edit.steps:
            return False
        if gone := _deleted(edit.steps):
            return self._gone.issuperset(gone)
        # The letters on either side of an insertion arrive with just its words between them.
        first, words = edit.steps[0], "".join(step.text for step in edit.steps)
        before = self._offsets.get((first.paragraph, first.start - 1))
        return before is not None and self._inserted.get(before + 1) == words

    def is_wiped_by(self, edit: CopyEdit) -> bool:
        inside = (s for s in edit.steps if s.kind is StepKind.DELETE and self.place(s, edit))
        return sum(step.end - step.start for step in inside) >= self._letters


def _deleted(steps: list[EditStep]) -> list[tuple[Paragraph, int]]:
    own = (step for step in steps if step.kind is StepKind.DELETE)
    return [(step.paragraph, at) for step in own for at in range(step.start, step.end)]


def is_move(edit: CopyEdit) -> bool:
    return any(change.kind == "move" for change in edit.changes.values())


def replaces(edit: CopyEdit, insertion: EditStep) -> bool:
    """Whether the edit deletes the letter before the insertion."""
    own = edit.steps_in(StepKind.DELETE, insertion.paragraph)
    return any(step.start < insertion.start <= step.end for step in own)


def clashing(
    edits: Sequence[CopyEdit], moves: dict[CopyEdit, MovedText], copies: Sequence[TeamCopy]
) -> dict[CopyEdit, set[CopyEdit]]:
    """For each edit that has any, the edits of other copies that cannot go in with it."""
    places: defaultdict[Hashable, dict[CopyEdit, list[EditStep]]] = defaultdict(dict)
    for edit in edits:
        for step in edit.steps:
            for key in _places(step):
                places[key].setdefault(edit, []).append(step)
    found: defaultdict[CopyEdit, set[CopyEdit]] = defaultdict(set)
    for here in places.values():
        for a, b in combinations(here, 2):
            if a.copy != b.copy and any(
                _clash(a, x, b, y, moves)
                or _clash(b, y, a, x, moves)
                or _doubles(a, x, b, y, copies)
                for x, y in product(_distinct(here[a]), _distinct(here[b]))
            ):
                found[a].add(b)
                found[b].add(a)
    for a, b in (*_within_removed(edits, moves), *_within_joins(edits, copies)):
        found[a].add(b)
        found[b].add(a)
    return dict(found)


def _within_removed(
    edits: Sequence[CopyEdit], moves: dict[CopyEdit, MovedText]
) -> Iterator[tuple[CopyEdit, CopyEdit]]:
    """Each edit that takes out a row, cell, note, box or section, with another's edit in it."""
    removers: defaultdict[Element | None, list[CopyEdit]] = defaultdict(list)
    for edit in edits:
        for element in edit.removed:
            removers[element].append(edit)
    for edit, step in ((each, step) for each in edits if removers for step in each.steps):
        inner = step.paragraph.sources[-1] if step.owner is None else step.owner
        holders = [*inner.iterancestors(), *[inner] * (step.kind is StepKind.ADD_HEADER)]
        for other in (other for holder in holders for other in removers.get(holder, ())):
            is_carried = any(moved.place(step, edit) for moved in moves.values())
            if other.copy != edit.copy and not is_carried and step.kind is not StepKind.FORMAT:
                yield other, edit


def _within_joins(
    edits: Sequence[CopyEdit], copies: Sequence[TeamCopy]
) -> Iterator[tuple[CopyEdit, CopyEdit]]:
    """Each edit that joins two paragraphs, with another's that moves the first, or parts them.

    To delete the last paragraph of a cell or story is to join it to the one before.
    """
    positions = copies[0].base.positions
    joiners: defaultdict[int, list[CopyEdit]] = defaultdict(list)
    for edit in edits:
        for paragraph, left in _ends_deleted(edit, copies).items():
            if left:
                joiners[positions[paragraph] + 1].append(edit)
    for edit in edits if joiners else ():
        seconds = {positions[s.paragraph] for s in edit.steps if s.is_break and not s.start}
        if is_move(edit):
            seconds |= {positions[paragraph] + 1 for paragraph in _ends_deleted(edit, copies)}
        others = (other for at in sorted(seconds) for other in joiners.get(at, ()))
        yield from ((other, edit) for other in others if other.copy != edit.copy)


def _ends_deleted(edit: CopyEdit, copies: Sequence[TeamCopy]) -> dict[Paragraph, int]:
    """The paragraphs whose marks it deletes, each with the count of letters that it leaves."""
    found = {}
    for paragraph in {s.paragraph for s in edit.steps if s.kind is StepKind.DELETE}:
        size = len(copies[edit.copy].anchored.base_text(paragraph).text)
        own = edit.steps_in(StepKind.DELETE, paragraph)
        if max(step.end for step in own) == size:
            found[paragraph] = size - sum(step.end - step.start for step in own)
    return found


def _distinct(steps: list[EditStep]) -> list[EditStep]:
    """Of all that is inserted at one place, which may be a whole schedule, the first will do."""
    firsts = {s.start: s for s in reversed(steps) if s.kind is StepKind.INSERT}
    return [*firsts.values(), *(step for step in steps if step.kind is not StepKind.INSERT)]


def _places(step: EditStep) -> Iterator[Paragraph | Hashable]:
    if step.owner is None:
        yield step.paragraph
    else:
        is_in_table = step.owner.tag in (ROW, CELL)
        yield next(step.owner.iterancestors(TABLE)) if is_in_table else step.owner


def _clash(
    a: CopyEdit, x: EditStep, b: CopyEdit, y: EditStep, moves: dict[CopyEdit, MovedText]
) -> bool:
    """Whether step `y` of edit `b` cannot be made once step `x` of edit `a` is."""
    if x.owner is not None:
        return _owners_clash(x, y)
    if x.kind is StepKind.INSERT:
        return y.kind is StepKind.INSERT and x.start == y.start and _insertions_clash(a, x, b, y)
    overlaps = max(x.start, y.start) < min(x.end, y.end)
    if x.kind is StepKind.FORMAT:
        return overlaps and y.kind is StepKind.FORMAT and x.element.tag == y.element.tag
    if y.kind is StepKind.INSERT:
        overlaps = x.start <= y.start < x.end and _is_inside(a, b, y)
        overlaps = overlaps or (y.start == x.end and _is_left_alone(a, b, y))
    if not overlaps:
        return False
    if a in moves:
        is_lost = b in moves and y.kind is StepKind.DELETE
        return is_lost or moves[a].place(y, b) is None or moves[a].is_wiped_by(b)
    # Deleted words may be formatted, and both marks are kept. A move answers for itself.
    return y.kind is not StepKind.FORMAT and not (b in moves and y.kind is StepKind.DELETE)


def _is_inside(deleting: CopyEdit, edit: CopyEdit, insertion: EditStep) -> bool:
    """Given that the letter after the insertion is deleted."""
    if insertion.start:
        return replaces(deleting, insertion)
    if _added_at(edit, insertion)[-1].is_break:
        return False
    # Words at the start of a paragraph are left behind if all the rest of it goes.
    own = deleting.steps_in(StepKind.DELETE, insertion.paragraph)
    return sum(step.end - step.start for step in own) >= len(insertion.paragraph.text)


def _is_left_alone(deleting: CopyEdit, edit: CopyEdit, insertion: EditStep) -> bool:
    """Whether it adds words to a last paragraph that goes, though its mark has to stay."""
    own = deleting.steps_in(StepKind.DELETE, insertion.paragraph)
    is_emptied = (
        sum(s.end - s.start for s in own) == insertion.start >= len(insertion.paragraph.text)
    )
    is_replaced = bool(deleting.steps_in(StepKind.INSERT, insertion.paragraph))
    is_joined = any(s.kind is StepKind.DELETE and s not in own for s in deleting.steps)
    return (
        is_emptied and is_joined and not is_replaced and not _added_at(edit, insertion)[0].is_break
    )


def _added_at(edit: CopyEdit, insertion: EditStep) -> list[EditStep]:
    own = edit.steps_in(StepKind.INSERT, insertion.paragraph)
    return [step for step in own if step.start == insertion.start]


def _insertions_clash(a: CopyEdit, x: EditStep, b: CopyEdit, y: EditStep) -> bool:
    """Words at one place are rivals. Different sentences and paragraphs follow each other."""
    sides = _added_at(a, x), _added_at(b, y)
    if replaces(a, x) != replaces(b, y):
        return False
    first, second = ("".join(step.text for step in side).strip() for side in sides)
    if first and first in second:
        return True
    has_break = any(step.is_break for side in sides for step in side)
    return not has_break and not (first.endswith(_STOPS) and second.endswith(_STOPS))


def _doubles(
    a: CopyEdit, x: EditStep, b: CopyEdit, y: EditStep, copies: Sequence[TeamCopy]
) -> bool:
    """Whether two insertions would stand side by side and repeat words: “shall not” and “not”."""
    if x.kind is not StepKind.INSERT or y.kind is not StepKind.INSERT:
        return False
    sides = _added_at(a, x), _added_at(b, y)
    if any(step.is_break for side in sides for step in side):
        return False
    texts = ["".join(step.text for step in side).casefold() for side in sides]
    first, second = map(_WORD.findall, texts[:: 1 if x.start <= y.start else -1])
    sizes = range(1, min(len(first), len(second)) + 1)
    sentences = [{each.strip() for each in _SENTENCE.findall(text)} for text in texts]
    is_shared = any(len(each.split()) > 1 for each in sentences[0] & sentences[1])
    if not is_shared and not any(first[-size:] == second[:size] for size in sizes):
        return False
    gone = {at for each in (a, b) for p, at in _deleted(each.steps) if p is x.paragraph}
    text = copies[a.copy].anchored.base_text(x.paragraph).text
    return all(at in gone or text[at].isspace() for at in range(*sorted((x.start, y.start))))


def _owners_clash(x: EditStep, y: EditStep) -> bool:
    assert x.owner is not None
    if x.kind in (StepKind.SET, StepKind.ADD_HEADER):
        return _setting(x) == _setting(y)
    # A new row would lack another's new column, or keep the one that they took out.
    return x.owner.tag == CELL and (
        y.element.tag == ROW or (x.owner is y.owner and x.kind is y.kind)
    )


def _setting(step: EditStep) -> Hashable:
    return step.kind, step.owner, str(step.element.tag), step.element.get(W + "type")
