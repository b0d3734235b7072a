"""Gives each mark of a redline the id, the author and the date of its change."""

from collections.abc import Mapping

from stetline.comparison.result import Diff, Op
from stetline.formats.docx.edit.elements import ID, make
from stetline.formats.docx.edit.revision_marks import Attribution, new_mark, now_by
from stetline.formats.docx.markup import Element, W
from stetline.redline.write.moves import MoveWriter

_NAMES = {Op.DELETE: "del", Op.INSERT: "ins", Op.MOVED_FROM: "moveFrom", Op.MOVED_TO: "moveTo"}


class ChangeMarks:
    def __init__(self, diff: Diff, by: Attribution, authors: Mapping[str, Attribution]) -> None:
        """`by` is for every mark whose change's id is not among `authors`."""
        self._changes, self._by, self._authors = diff.changes, by, authors
        self.count = 0
        self.moves = MoveWriter(diff.moves)

    def mark(self, name: str, change: int | None) -> Element:
        self.count += 1
        key = "" if change is None else self._changes[change].id
        return new_mark(name, self._authors.get(key, self._by), key)

    def give(self, mark: Element, change: int) -> None:
        """Make a mark that is already written one of this change's."""
        own = self.mark("ins", change)
        if W + "author" in mark.attrib:
            mark.attrib.pop(W + "date", None)
            mark.attrib.update(own.items())
        mark.set(ID, own.get(ID, ""))

    def edit(self, op: Op, change: int | None) -> Element:
        """A w:ins, w:del, w:moveFrom or w:moveTo, for runs or for a paragraph's mark."""
        element = self.mark(_NAMES[op], change)
        self.moves.note(element, op, change)
        return element

    def range(self, name: str, change: int | None) -> tuple[Element, Element]:
        start = self.mark(name + "RangeStart", change)
        if name.startswith("move") and not start.get(W + "date"):  # These alone must have one.
            start.set(W + "date", now_by("").date)
        return start, make(name + "RangeEnd", id=start.get(ID, ""))
