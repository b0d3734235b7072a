"""Writes a move: the named ranges round its two ends, or else a deletion and an insertion."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from stetline.comparison.result import Op
from stetline.formats.docx.edit.elements import spell_as_deleted
from stetline.formats.docx.edit.revision_marks import marked_paragraph
from stetline.formats.docx.markup import TEXT_BOXES, Element, W

_PLAIN = {W + "moveFrom": W + "del", W + "moveTo": W + "ins"}


class MoveMarks:
    """The marks at each end of a move, in order, with those of the edits inside it."""

    def __init__(self) -> None:
        self.source: list[Element] = []
        self.target: list[Element] = []
        self.moved: set[Element] = set()  # those that are not of an edit


class MoveWriter:
    def __init__(self, move_of: Mapping[int, int]) -> None:
        self.by_change: defaultdict[int, MoveMarks] = defaultdict(MoveMarks)
        self._move_of = move_of

    def note(self, mark: Element, op: Op, change: int | None) -> None:
        if change is not None and change in self._move_of:
            move = self.by_change[self._move_of[change]]
            (move.source if op.in_old else move.target).append(mark)
            if op in (Op.MOVED_FROM, Op.MOVED_TO):
                move.moved.add(mark)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For a note or text box that comes or goes with its anchor, which alone is moved."""
        move_of, self._move_of = self._move_of, {}
        yield
        self._move_of = move_of

    def write_ranges(
        self, body: Element, new_range: Callable[[str, int], tuple[Element, Element]]
    ) -> None:
        """Word pairs the ends of a move by name, and follows one only within the main text."""
        for number, (change, move) in enumerate(self.by_change.items(), 1):
            ends = {"moveFrom": move.source, "moveTo": move.target}
            if all(_can_move(marks, W + name, body) for name, marks in ends.items()):
                for name, marks in ends.items():
                    start, end = new_range(name, change)
                    start.set(W + "name", f"move{number}")
                    _enclose(marks, start, end)
            else:
                for mark in (*move.source, *move.target):
                    mark.tag = _PLAIN.get(str(mark.tag), mark.tag)
                    if mark.tag == W + "del":
                        spell_as_deleted(mark)


def _can_move(marks: list[Element], tag: str, body: Element) -> bool:
    return any(mark.tag == tag for mark in marks) and all(
        next(mark.iterancestors(W + "body", *TEXT_BOXES), None) is body for mark in marks
    )


def _enclose(marks: list[Element], start: Element, end: Element) -> None:
    if (first := marked_paragraph(marks[0])) is None:
        marks[0].addprevious(start)
    else:
        first.append(start)
    last = marked_paragraph(marks[-1])
    (marks[-1] if last is None else last).addnext(end)
