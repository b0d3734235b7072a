"""Splits a paragraph into atoms: pieces of text, and the ends of fields, links and controls."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from math import inf

from stetline.comparison.result import Op
from stetline.document.model import Inline, Paragraph, Span, Story
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    PARAGRAPH_PROPERTIES,
    RUN,
    RUN_PROPERTIES,
    TEXT,
    Element,
    W,
    child,
    chosen,
    tag_of,
)
from stetline.formats.docx.read.fields import FIELD_MARK, MARK_TYPE, unfinished_fields
from stetline.formats.docx.read.runs import CODE_TEXTS, EQUATIONS
from stetline.formats.docx.read.tracking import TrackedView
from stetline.redline.inline.field_codes import link_code
from stetline.redline.write.content_controls import CONTROL

LINK, SIMPLE_FIELD = W + "hyperlink", W + "fldSimple"
NOTE_MARKS = (W + "footnoteRef", W + "endnoteRef")  # a note's own number, at its start


class AtomRole(Enum):
    CONTENT = auto()  # text or an object, which the comparison has judged
    OPEN = auto()
    CODE = auto()  # a field's code
    SEPARATE = auto()
    STORED = auto()  # a result that Word works out afresh, such as a page number
    CLOSE = auto()
    SILENT = auto()  # shows nothing: a bookmark, a comment's anchor


class BracketKind(Enum):
    FIELD = auto()  # a link too
    CONTROL = auto()
    WRAPPER = auto()  # a smart tag, say
    UNIT = auto()  # several letters in one element that cannot be cut, such as ruby


class Bracket:
    """Something round a stretch of content."""

    def __init__(self, kind: BracketKind, element: Element, code: str = "") -> None:
        self.kind, self.element, self.code = kind, element, code
        self.own_atoms: list[Atom] = []  # its own atoms, as against its content
        self.indivisible = kind is BracketKind.UNIT
        self.spans_paragraphs = False
        # Its element, and not marks in runs, holds its content.
        self.wraps = kind is not BracketKind.UNIT and element.tag not in (FIELD_MARK, *NOTE_MARKS)
        self.former: Bracket | None = None  # the old field, where only its code is replaced


class Atom:
    """`op` is None for what is neither compared nor marked: kept if new, left out if old."""

    __slots__ = (
        "bracket",
        "change",
        "counterpart",
        "end",
        "inlines",
        "is_redirected",
        "node",
        "op",
        "role",
        "run",
        "segment",
        "span",
        "start",
    )  # fmt: skip

    def __init__(
        self, role: AtomRole, node: Element | None, run: Element | None, start: int, end: int
    ) -> None:
        self.role, self.node, self.run, self.start, self.end = role, node, run, start, end
        self.span: Span | None = None
        self.inlines: tuple[Inline, ...] = ()
        self.bracket: Bracket | None = None
        self.op: Op | None = None
        self.change: int | None = None
        self.segment: float = inf  # its place among its line's segments; last if it is in none
        self.counterpart: Atom | None = None  # its counterpart in the other version
        self.is_redirected = False  # whether it shows a reference that now leads elsewhere

    def cut(self, offset: int) -> Atom:
        """End at `offset`, and return the rest."""
        divisible = self.node is not None and self.node.tag in (TEXT, *CODE_TEXTS)
        rest = Atom(self.role, self.node if divisible else None, self.run, offset, self.end)
        rest.span, rest.op, rest.change, self.end = self.span, self.op, self.change, offset
        return rest

    @property
    def is_stray(self) -> bool:
        """Whether it is a mark or code of a field that is not whole."""
        is_field_part = self.node is not None and self.node.tag in (FIELD_MARK, *CODE_TEXTS)
        return is_field_part and self.bracket is None and self.run is not None

    @property
    def text(self) -> str:
        assert self.node is not None
        assert self.span is not None
        return (self.node.text or "")[self.start - self.span.start : self.end - self.span.start]


class Splitter:
    """Takes one story's paragraphs in order, since a field may run from one into the next."""

    def __init__(self, story: Story) -> None:
        assert story.source is not None
        assert story.part is not None
        self._part = story.part
        self._unfinished = unfinished_fields(story.source, TrackedView(accept=True))
        self._fields: list[Bracket] = []
        self._in_code = 0  # how many fields deep within a field's code, itself included
        self._atoms: deque[Atom] = deque()
        self._spans: deque[Span] = deque()
        self._offset = 0

    def atoms(self, paragraph: Paragraph) -> deque[Atom]:
        self._atoms, self._spans, self._offset = deque(), deque(paragraph.spans), 0
        for source in paragraph.sources:
            self._inline(source)
        while self._spans:
            self._content(None, None)
        for field in self._fields:
            field.spans_paragraphs = True
        return self._atoms

    def _inline(self, elements: Iterable[Element]) -> None:
        for element in elements:
            tag = element.tag
            if tag == RUN:
                for node in element:
                    if node.tag != RUN_PROPERTIES:
                        self._leaf(node, element)
            elif tag == PARAGRAPH_PROPERTIES:
                continue
            elif tag == ALTERNATE_CONTENT:
                self._inline(chosen(element))
            elif tag in (LINK, SIMPLE_FIELD, CONTROL) or _holds_runs(element):
                self._wrapper(element)
            else:
                self._leaf(element, None)

    def _wrapper(self, element: Element) -> None:
        content: Iterable[Element] = (e for e in element if not tag_of(e).endswith("Pr"))
        if element.tag == CONTROL:
            bracket, inner = Bracket(BracketKind.CONTROL, element), child(element, W + "sdtContent")
            content = () if inner is None else inner
        elif element.tag == LINK:
            bracket = Bracket(BracketKind.FIELD, element, link_code(element, self._part))
        elif element.tag == SIMPLE_FIELD:
            bracket = Bracket(BracketKind.FIELD, element, element.get(W + "instr", ""))
        else:
            bracket = Bracket(BracketKind.WRAPPER, element)
        self._add_own(AtomRole.OPEN, bracket, None, None)
        if element.tag == SIMPLE_FIELD:
            self._fields.append(bracket)
        self._inline(content)
        self._close(bracket, None, None)

    def _leaf(self, node: Element, run: Element | None) -> None:
        tag = node.tag
        if tag == FIELD_MARK:
            self._field_mark(node, run)
        elif self._spans and self._spans[0].source is node:
            self._content(node, run)
        elif self._spans and len(node) and _is_within(self._spans[0], node):
            self._unit(node, run)
        elif self._in_code and run is not None and tag != W + "commentReference":
            if tag in CODE_TEXTS or tag == TEXT:
                self._fields[-1].code += node.text or ""
            self._add_own(AtomRole.CODE, self._fields[-1], node, run)
        elif self._fields and tag == TEXT and node.text:
            self._add_own(AtomRole.STORED, self._fields[-1], node, run)
        elif tag in NOTE_MARKS:
            bracket = Bracket(BracketKind.FIELD, node, "note mark")
            self._add_own(AtomRole.OPEN, bracket, node, run)
            self._close(bracket, None, None)
        else:
            self._atoms.append(Atom(AtomRole.SILENT, node, run, self._offset, self._offset))

    def _field_mark(self, mark: Element, run: Element | None) -> None:
        kind = mark.get(MARK_TYPE)
        is_stray = kind != "begin" and not (self._in_code if kind == "separate" else self._fields)
        if mark in self._unfinished or is_stray:
            self._atoms.append(Atom(AtomRole.SILENT, mark, run, self._offset, self._offset))
        elif kind == "begin" and not self._in_code:
            self._fields.append(Bracket(BracketKind.FIELD, mark))
            self._add_own(AtomRole.OPEN, self._fields[-1], mark, run)
            self._in_code = 1
        elif kind == "begin" or self._in_code > 1:
            self._in_code += (kind == "begin") - (kind == "end")
            self._add_own(AtomRole.CODE, self._fields[-1], mark, run)
        else:
            self._in_code = 0
            if kind == "end":
                self._close(self._fields[-1], mark, run)
            else:
                self._add_own(AtomRole.SEPARATE, self._fields[-1], mark, run)

    def _unit(self, node: Element, run: Element | None) -> None:
        bracket = Bracket(BracketKind.UNIT, node)
        self._add_own(AtomRole.OPEN, bracket, None, None)
        first = self._content(node, run)
        while self._spans and _is_within(self._spans[0], node):
            first.inlines += self._content(None, None).inlines
        self._close(bracket, None, None)

    def _close(self, bracket: Bracket, node: Element | None, run: Element | None) -> None:
        # What a page number or a tick box shows has no element of its own.
        while self._spans and self._spans[0].source is bracket.element:
            bracket.indivisible = True
            self._content(None, None)
        if bracket in self._fields:
            self._fields.remove(bracket)
        self._add_own(AtomRole.CLOSE, bracket, node, run)

    def _content(self, node: Element | None, run: Element | None) -> Atom:
        span = self._spans.popleft()
        atom = Atom(AtomRole.CONTENT, node, run, span.start, span.end)
        atom.span, self._offset = span, span.end
        if span.inline is not None:
            atom.inlines = (span.inline,)
        self._atoms.append(atom)
        return atom

    def _add_own(
        self, role: AtomRole, bracket: Bracket, node: Element | None, run: Element | None
    ) -> None:
        atom = Atom(role, node, run, self._offset, self._offset)
        atom.bracket = bracket
        bracket.own_atoms.append(atom)
        self._atoms.append(atom)


def _holds_runs(element: Element) -> bool:
    return (
        bool(len(element)) and element.tag not in EQUATIONS and any(True for _ in element.iter(RUN))
    )


def _is_within(span: Span, node: Element) -> bool:
    return span.source is not None and node in span.source.iterancestors()
