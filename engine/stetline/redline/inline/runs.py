"""Writes a line's atoms as runs, inside the marks, links and controls that they belong in."""

from collections.abc import Callable
from copy import deepcopy

from stetline.comparison.result import Op
from stetline.formats.docx.edit.elements import discard, make, spell_as_deleted, text_element
from stetline.formats.docx.markup import RUN, RUN_PROPERTIES, TEXT, Element, W, child, tag_of
from stetline.formats.docx.read.runs import CODE_TEXTS, EQUATIONS
from stetline.redline.inline.atoms import SIMPLE_FIELD, Atom, AtomRole, Bracket, BracketKind
from stetline.redline.inline.fields_and_controls import KEPT
from stetline.redline.write.content_controls import CONTROL, track_control
from stetline.redline.write.context import StoryTarget, WriteContext

_GONE = (Op.DELETE, Op.MOVED_FROM)
_FIELD_SWITCHES = (W + "fldLock", W + "dirty")


class RunWriter:
    """Writes one story's lines in order, since a deleted paragraph mark may cut a link in two."""

    def __init__(
        self, context: WriteContext, place: StoryTarget, write_object: Callable[[Atom], Element]
    ) -> None:
        self._context, self._place, self._write_object = context, place, write_object
        self._open: list[tuple[Bracket, Element]] = []  # each with where its content goes
        self._line = make("p")
        self._mark: tuple[object, Element] | None = None  # what was last written, to add to
        self._run: tuple[object, Element] | None = None
        self._restyled = False

    def changes_nothing(self, atoms: list[Atom], restyled: bool) -> bool:
        """A quick test, which may err by saying no."""
        self._restyled = restyled
        return not self._open and not any(
            (
                atom.op
                and atom.op not in KEPT
                and (atom.role is not AtomRole.SILENT or atom.is_stray)
            )
            or atom.inlines
            or (atom.bracket and (atom.bracket.former or atom.bracket.wraps))
            or self._former_format(atom)
            for atom in atoms
        )

    def write(self, atoms: list[Atom], restyled: bool) -> list[Element]:
        """`restyled` says whether the paragraph's style differs between the versions."""
        self._line, self._restyled = make("p"), restyled
        unclosed, self._open = self._open, []
        self._break_off()
        for bracket, _ in unclosed:
            self._enter(bracket, bracket.own_atoms[0], again=True)
        for atom in atoms:
            if atom.bracket is None or atom.role is AtomRole.STORED:
                self._leaf(atom)
            elif atom.bracket.wraps:
                self._wrapper(atom, atom.bracket)
            else:
                self._field_part(atom, atom.bracket)
        for mark in self._line.iter(W + "del"):
            spell_as_deleted(mark)
        return list(self._line)

    @property
    def _parent(self) -> Element:
        return self._open[-1][1] if self._open else self._line

    def _break_off(self) -> None:
        self._mark = self._run = None

    def _leaf(self, atom: Atom) -> None:
        node = atom.node
        if node is None:
            return
        if atom.role is AtomRole.SILENT and atom.run is None:
            copy = self._context.bookmarks.copy(node) if atom.op in _GONE else deepcopy(node)
            if copy is not None:
                self._parent.append(copy)
                self._break_off()
            return
        if atom.span is not None and (node.tag == TEXT or node.tag in CODE_TEXTS):
            copy = text_element(atom.text, "t" if node.tag == TEXT else "instrText")
        elif atom.inlines:
            copy = self._write_object(atom)
        else:
            copy = self._copy(node, atom)
        if node.tag in EQUATIONS and atom.run is None:
            self._holder(atom.op, atom.change).append(copy)
            self._run = None
        else:
            _add(self._run_for(atom, atom.op), copy)

    def _copy(self, element: Element, atom: Atom) -> Element:
        return self._place.copy_old(element) if atom.op in _GONE else deepcopy(element)

    def _holder(self, op: Op | None, change: int | None) -> Element:
        if op is None or op in KEPT:
            self._mark = None
            return self._parent
        if self._mark is None or self._mark[0] != (op, change):
            self._mark = (op, change), self._context.marks.edit(op, self._place.change(change))
            self._parent.append(self._mark[1])
        return self._mark[1]

    def _run_for(self, atom: Atom, op: Op | None) -> Element:
        former = self._former_format(atom)
        key = atom.run, op, atom.change, former and former.span and former.span.stated
        if self._run is None or self._run[0] != key or atom.role is not AtomRole.CONTENT:
            holder = self._holder(op, atom.change)
            run = holder.makeelement(RUN, {} if atom.run is None else atom.run.attrib)
            holder.append(run)
            if (properties := child(atom.run, RUN_PROPERTIES)) is not None:
                run.append(self._copy(properties, atom))
            if former is not None:
                self._track_format(run, former)
            self._run = key if atom.role is AtomRole.CONTENT else None, run
        return self._run[1]

    def _former_format(self, atom: Atom) -> Atom | None:
        """Its counterpart, if that was formatted otherwise."""
        counterpart, formatter = atom.counterpart, self._context.formatter
        if counterpart is None or counterpart.span is None or atom.span is None:
            return None
        wanted = atom.op is Op.FORMAT or formatter.tracks_run(counterpart.span, atom.span)
        return (
            counterpart
            if wanted and formatter.run_differs(counterpart.span, atom.span, self._restyled)
            else None
        )

    def _track_format(self, run: Element, former: Atom) -> None:
        if not len(run):
            run.append(make("rPr"))
        old = child(former.run, RUN_PROPERTIES)
        was = None if old is None else self._place.copy_old(old)
        self._context.formatter.track(run[0], was, self._place.change(former.change))

    def _field_part(self, atom: Atom, field: Bracket) -> None:
        if field.former is not None and atom.role is AtomRole.CODE and atom.node is not None:
            self._run_for(atom, Op.INSERT).append(deepcopy(atom.node))
            return
        self._leaf(atom)
        if field.former is not None and atom.role is AtomRole.OPEN:
            for old in field.former.own_atoms:
                if old.role is AtomRole.CODE:
                    old.op = Op.DELETE
                    self._leaf(old)

    def _wrapper(self, atom: Atom, bracket: Bracket) -> None:
        if atom.op is not None and bracket.kind is BracketKind.FIELD:
            self._as_field(atom, bracket)
        elif atom.role is AtomRole.OPEN:
            self._enter(bracket, atom)
        else:
            _, inner = self._open.pop()
            self._break_off()
            if bracket.kind is BracketKind.CONTROL:
                self._close_control(inner, atom)

    def _as_field(self, atom: Atom, bracket: Bracket) -> None:
        element = bracket.element
        if atom.role is AtomRole.OPEN:
            parts = [make("fldChar", fldCharType="begin"), text_element(bracket.code, "instrText")]
            parts[0].attrib.update({n: v for n, v in element.items() if n in _FIELD_SWITCHES})
            if element.tag != SIMPLE_FIELD or len(element):
                parts.append(make("fldChar", fldCharType="separate"))
        else:
            parts = [make("fldChar", fldCharType="end")]
        properties = child(next(element.iter(RUN), None), RUN_PROPERTIES)
        for part in parts:
            own = () if properties is None else (self._copy(properties, atom),)
            self._holder(atom.op, atom.change).append(make("r", *own, part))
        self._run = None

    def _enter(self, bracket: Bracket, atom: Atom, again: bool = False) -> None:
        source = bracket.element
        inner = shell = self._parent.makeelement(source.tag, source.attrib)
        self._parent.append(shell)
        shell.extend(self._copy(e, atom) for e in source if tag_of(e).endswith("Pr"))
        if source.tag == CONTROL:
            inner = make("sdtContent")
            shell.append(inner)
            for own_id in list(shell.iter(W + "id")) if again else ():
                discard(own_id)
        self._open.append((bracket, inner))
        self._break_off()

    def _close_control(self, content: Element, atom: Atom) -> None:
        control = content.getparent()
        if atom.op is not None and control is not None:
            name = "customXmlDel" if atom.op in _GONE else "customXmlIns"
            track_control(control, self._context.marks, name, self._place.change(atom.change))


def _add(run: Element, element: Element) -> None:
    if element.tag == TEXT and len(run) and run[-1].tag == TEXT and element.text and run[-1].text:
        run[-1].text += element.text
    else:
        run.append(element)
