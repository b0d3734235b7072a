"""A paragraph's XML as a row of letters, so that one place can be found in two files.

Unlike a paragraph's text, it spells out the marks and codes of fields, and the paragraph's mark.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stetline.document.model import OBJECT, PARAGRAPH_MARK
from stetline.formats.docx.edit.elements import DELETED_NAMES, isolate, run_like, text_element
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    PARAGRAPH,
    RUN,
    RUN_PROPERTIES,
    SPACE,
    Element,
    W,
    chosen,
    local_name,
    tag_of,
)
from stetline.formats.docx.read.fields import FIELD_MARK, MARK_TYPE
from stetline.formats.docx.read.runs import EQUATIONS
from stetline.formats.docx.read.tracking import ADDITIONS, REMOVALS

FIELD_BEGIN, FIELD_END = "\x13", "\x15"
_FIELD_MARKS = {"begin": FIELD_BEGIN, "separate": "\x14", "end": FIELD_END}
_TEXTS = frozenset({*DELETED_NAMES, *DELETED_NAMES.values()})
_UNSPELT = frozenset({RUN_PROPERTIES, W + "lastRenderedPageBreak", W + "commentReference"})
_LETTERS = {PARAGRAPH: PARAGRAPH_MARK, W + "tab": "\t", W + "br": "\n"}


def leaves(
    holder: Element, mark: Element | None = None
) -> Iterator[tuple[Element, Element | None]]:
    """What its runs hold, each with the mark that tracks it. A deletion outranks an insertion."""
    for element in chosen(holder) if holder.tag == ALTERNATE_CONTENT else holder:
        tag = element.tag
        if tag == RUN:
            yield from ((leaf, mark) for leaf in element if leaf.tag not in _UNSPELT)
        elif tag in EQUATIONS:
            yield element, mark
        elif tag in REMOVALS or (tag in ADDITIONS and mark is None):
            yield from leaves(element, element)
        elif len(element) and not tag_of(element).endswith("Pr"):
            yield from leaves(element, mark)


def spelling(leaf: Element) -> str:
    if leaf.tag in _TEXTS:
        return leaf.text or ""
    if leaf.tag == FIELD_MARK:
        return _FIELD_MARKS.get(leaf.get(MARK_TYPE, ""), OBJECT)
    return _LETTERS.get(tag_of(leaf), OBJECT)


def run_of(leaf: Element) -> Element:
    """An equation and a paragraph's mark are in no run, and stand for themselves."""
    parent = leaf.getparent()
    return parent if parent is not None and parent.tag == RUN else leaf


class SpeltPiece(NamedTuple):
    start: int
    end: int
    leaf: Element  # a w:p stands for its mark


class SpeltText:
    def __init__(self, content: Iterable[Element]) -> None:
        self.pieces: list[SpeltPiece] = []
        spelt, at = [], 0
        for leaf in content:
            if letters := spelling(leaf):
                self.pieces.append(SpeltPiece(at, at + len(letters), leaf))
                spelt.append(letters)
                at += len(letters)
        self.text = "".join(spelt)

    def within(self, start: int, end: int) -> list[SpeltPiece]:
        first = bisect_right(self.pieces, start, key=lambda piece: piece.end)
        return self.pieces[first : bisect_right(self.pieces, end - 1, key=lambda p: p.start)]

    def cut_out(self, start: int, end: int) -> list[Element]:
        """Runs that hold just this stretch. The XML is changed to make them."""
        self._cut(start)
        self._cut(end)
        return [_alone(piece.leaf) for piece in self.within(start, end)]

    def around(self, at: int) -> tuple[Element | None, Element | None]:
        """The runs that end and start here."""
        self._cut(at)
        sides = self.within(at - 1, at), self.within(at, at + 1)
        before, after = (_alone(pieces[0].leaf) if pieces else None for pieces in sides)
        return before, after

    def _cut(self, at: int) -> None:
        index = bisect_right(self.pieces, at, key=lambda piece: piece.end)
        if index < len(self.pieces) and self.pieces[index].start < at:
            start, end, leaf = self.pieces[index]
            rest = text_element(self.text[at:end], local_name(leaf))
            leaf.text = self.text[start:at]
            leaf.set(SPACE, "preserve")
            run = _alone(leaf)
            run.addnext(run_like(run, rest))
            self.pieces[index : index + 1] = SpeltPiece(start, at, leaf), SpeltPiece(at, end, rest)


def standing_text(sources: list[Element]) -> SpeltText:
    """Of one paragraph, as it reads with its tracked changes accepted."""
    found = (each for source in sources for each in leaves(source))
    standing = [leaf for leaf, mark in found if mark is None or mark.tag not in REMOVALS]
    return SpeltText([*standing, sources[-1]])


def _alone(leaf: Element) -> Element:
    run = run_of(leaf)
    if run is not leaf:
        isolate(leaf, run)
    return run
