"""Copies in the old version's bookmarks that deleted fields lead to."""

from collections.abc import Iterable
from itertools import count

from stetline.comparison.result import Op
from stetline.formats.docx.edit.elements import ID, discard, make, prepend
from stetline.formats.docx.markup import Element, W, integer
from stetline.formats.docx.read.fields import code_words
from stetline.redline.inline.atoms import Atom, AtomRole

START, END, NAME = W + "bookmarkStart", W + "bookmarkEnd", W + "name"


class Bookmarks:
    def __init__(self, old: Element, new: Element) -> None:
        """Each is a version's main text."""
        present = {mark.get(NAME): integer(mark.get(ID), 0) for mark in new.iter(START)}
        self._missing = {
            mark.get(NAME, ""): mark.get(ID, "")
            for mark in old.iter(START)
            if mark.get(NAME) not in present
        }
        self._ids = count(max(present.values(), default=0) + 1000)  # clear of those in the notes
        self._wanted: dict[str, str] = {}  # from the old id to the new
        self._placed: dict[tuple[object, str], Element] = {}

    def note_references(self, atoms: Iterable[Atom]) -> None:
        for atom in atoms:
            if (
                atom.role is AtomRole.OPEN
                and atom.op in (Op.DELETE, Op.MOVED_FROM)
                and atom.bracket
            ):
                for word in code_words(atom.bracket.code):
                    if word in self._missing:
                        self._wanted[self._missing.pop(word)] = str(next(self._ids))

    def copy(self, mark: Element) -> Element | None:
        """Of one end of an old bookmark, if it is wanted."""
        key = self._wanted.get(mark.get(ID, ""))
        if key is None:
            return None
        name = mark.get(NAME, "")
        copy = (
            make("bookmarkEnd", id=key)
            if mark.tag == END
            else make("bookmarkStart", id=key, name=name)
        )
        if (earlier := self._placed.get((mark.tag, key))) is not None:
            discard(earlier)
        self._placed[mark.tag, key] = copy
        return copy

    def carry(self, old: Element, new: Element) -> None:
        """Into a paragraph that is otherwise left alone, round the whole of it."""
        if self._wanted:
            for mark in old.iter(START, END):
                if (copy := self.copy(mark)) is not None:
                    prepend(new, [copy]) if copy.tag == START else new.append(copy)

    def finish(self) -> None:
        """An end that stood between paragraphs was not brought along."""
        for (tag, key), mark in self._placed.items():
            if tag == START and (END, key) not in self._placed:
                mark.addnext(make("bookmarkEnd", id=key))
            elif tag == END and (START, key) not in self._placed:
                discard(mark)
