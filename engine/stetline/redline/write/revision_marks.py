"""The marks of tracked changes: who made them and when, their ids, and the ranges of moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import count, islice

from stetline.comparison.result import Op
from stetline.formats.docx.edit.elements import ID, make, spell_as_deleted
from stetline.formats.docx.markup import (
    PARAGRAPH,
    PARAGRAPH_PROPERTIES,
    RUN_PROPERTIES,
    TEXT_BOXES,
    Element,
    W,
    integer,
)
from stetline.formats.docx.read.tracking import KINDS

NAMES = {Op.DELETE: "del", Op.INSERT: "ins", Op.MOVED_FROM: "moveFrom", Op.MOVED_TO: "moveTo"}
REVISIONS = (*KINDS, W + "tblGridChange")
_PLAIN = {W + "moveFrom": W + "del", W + "moveTo": W + "ins"}
_RANGES = ("moveFrom", "moveTo", *(f"customXml{n}" for n in ("Ins", "Del", "MoveFrom", "MoveTo")))
RANGE_EDGES = tuple(f"{W}{name}Range{edge}" for name in _RANGES for edge in ("Start", "End"))
_OTHERS_WITH_IDS = (W + "bookmarkStart", W + "commentReference", W + "permStart")


class MoveMarks:
    """The marks at each end of a move, in order, with those of the edits inside it."""

    def __init__(self) -> None:
        self.source: list[Element] = []
        self.target: list[Element] = []


class RevisionMarks:
    """Until `number` is called, a mark's id is the index of the change that it belongs to."""

    def __init__(self, author: str, moves: Mapping[int, int]) -> None:
        self.author = "".join(filter(str.isprintable, author))
        # Word takes this for the local time, in spite of the Z.
        self.date = datetime.now().astimezone().strftime("%Y-%m-%dT%H:%M:00Z")
        self.count = 0
        self.moves: defaultdict[int, MoveMarks] = defaultdict(MoveMarks)
        self._move_of = moves

    def mark(self, name: str, change: int | None) -> Element:
        self.count += 1
        key = "" if change is None else str(change)
        return make(name, id=key, author=self.author, date=self.date)

    def edit(self, op: Op, change: int | None) -> Element:
        """A w:ins, w:del, w:moveFrom or w:moveTo, for runs or for a paragraph's mark."""
        element = self.mark(NAMES[op], change)
        if change is not None and change in self._move_of:
            move = self.moves[self._move_of[change]]
            (move.source if op.in_old else move.target).append(element)
        return element

    def range(self, name: str, change: int | None) -> tuple[Element, Element]:
        start = self.mark(name + "RangeStart", change)
        return start, make(name + "RangeEnd", id=start.get(ID, ""))

    @contextmanager
    def outside_moves(self) -> Iterator[None]:
        """For a note or text box that comes or goes with its anchor, which alone is moved."""
        move_of, self._move_of = self._move_of, {}
        yield
        self._move_of = move_of

    def name_moves(self, body: Element) -> None:
        """Word pairs the ends of a move by name, and follows one only within the main text."""
        for number, move in enumerate(self.moves.values(), 1):
            ends = {"moveFrom": move.source, "moveTo": move.target}
            if all(_can_move(marks, W + name, body) for name, marks in ends.items()):
                for name, marks in ends.items():
                    start, end = self.range(name, None)
                    start.set(W + "name", f"move{number}")
                    _enclose(marks, start, end)
            else:
                for mark in (*move.source, *move.target):
                    mark.tag = _PLAIN.get(str(mark.tag), mark.tag)
                    if mark.tag == W + "del":
                        spell_as_deleted(mark)

    def number(self, roots: Iterable[Element]) -> None:
        """Give every mark an id from one counter, clear of the bookmarks' and comments'."""
        roots = list(roots)
        taken = (integer(e.get(ID), 0) for root in roots for e in root.iter(*_OTHERS_WITH_IDS))
        ids = count(max((each for each in taken if each < 2**30), default=0) + 1)
        for root in roots:
            opened: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
            for element in root.iter(*REVISIONS, *RANGE_EDGES):
                name, _, edge = str(element.tag).partition("Range")
                starts = opened[name, element.get(ID, "")]
                key = starts.pop() if edge == "End" and starts else str(next(ids))
                element.set(ID, key)
                if edge == "Start":
                    starts.append(key)


def _can_move(marks: list[Element], tag: str, body: Element) -> bool:
    return any(mark.tag == tag for mark in marks) and all(
        next(mark.iterancestors(W + "body", *TEXT_BOXES), None) is body for mark in marks
    )


def marked_paragraph(mark: Element) -> Element | None:
    """The paragraph whose mark this tracks; None if it holds runs."""
    owners = list(islice(mark.iterancestors(), 3))
    is_its_mark = [each.tag for each in owners] == [RUN_PROPERTIES, PARAGRAPH_PROPERTIES, PARAGRAPH]
    return owners[-1] if is_its_mark else None


def _enclose(marks: list[Element], start: Element, end: Element) -> None:
    if (first := marked_paragraph(marks[0])) is None:
        marks[0].addprevious(start)
    else:
        first.append(start)
    last = marked_paragraph(marks[-1])
    (marks[-1] if last is None else last).addnext(end)
