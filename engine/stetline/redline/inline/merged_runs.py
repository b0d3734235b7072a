"""Merges the atoms of both versions into one sequence for each line of a comparison."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby

from stetline.comparison.result import Line, Op, Segment, StoryPair, lines_in
from stetline.document.model import OBJECT, Paragraph, Story
from stetline.formats.docx.markup import W
from stetline.formats.docx.read.fields import FIELD_MARK, MARK_TYPE
from stetline.redline.inline.atoms import LINK, NOTE_MARKS, SIMPLE_FIELD, Atom, AtomRole, Splitter
from stetline.redline.inline.fields_and_controls import KEPT, AreAlike, match_brackets
from stetline.redline.write.content_controls import CONTROL
from stetline.redline.write.formatting import Formatter

_CODE = W + "instrText"
_BRACKETS = (FIELD_MARK, _CODE, LINK, SIMPLE_FIELD, CONTROL, W + "ruby", *NOTE_MARKS)


def merged_lines(
    pair: StoryPair,
    formatter: Formatter,
    redirects: Callable[[int], bool],
    are_alike: AreAlike,
    *,
    by_change: bool,
) -> dict[Line, list[Atom]]:
    """A line is left out if its text and formatting are plainly the same in both versions.

    `redirects` says whether a change is to where a reference leads. With `by_change`, each of
    several neighbouring changes has its deletion and its insertion side by side.
    """
    old, new = _Side(pair.old, is_old=True), _Side(pair.new, is_old=False)
    lines = [line for line in lines_in(pair.blocks) if not _is_same(line, formatter)]
    sides = [_paired(old.take(line), new.take(line)) for line in lines]
    before, after = [each for each, _ in sides], [each for _, each in sides]
    for atom in (atom for atoms in after for atom in atoms if atom.op is Op.FORMAT):
        atom.is_redirected = atom.change is not None and redirects(atom.change)
    match_brackets(lines, before, after, are_alike)
    return {
        line: list(_merged(*atoms, by_change)) for line, atoms in zip(lines, sides, strict=True)
    }


def _is_same(line: Line, formatter: Formatter) -> bool:
    old, new = line.old, line.new
    if old is None or new is None or old.text != new.text or line.mark not in KEPT:
        return False
    whole = (Segment(Op.EQUAL, 0, len(new.text), 0, len(new.text)),) if new.text else ()
    if line.segments != whole or OBJECT in new.text or not formatter.same_runs(old, new):
        return False
    brackets = _brackets(old)
    return brackets is not None and brackets == _brackets(new)


def _brackets(paragraph: Paragraph) -> list[object] | None:
    """Its fields, links and controls, in brief. None if one runs on into another paragraph."""
    found: list[object] = []
    depth = 0
    for mark in (mark for source in paragraph.sources for mark in source.iter(*_BRACKETS)):
        kind = mark.get(MARK_TYPE)
        if not depth and kind != "begin" and mark.tag in (FIELD_MARK, _CODE):
            return None
        depth += (kind == "begin") - (kind == "end")
        found.append(kind or mark.text or mark.get(W + "instr") or mark.get(W + "anchor"))
    if found:
        results = groupby(paragraph.spans, lambda span: (span.field_code, span.link))
        found += [(next(spans).start, result) for result, spans in results]
    return None if depth else found


class _Side:
    """Gives each line one version's atoms, labelled as the comparison found them."""

    def __init__(self, story: Story | None, *, is_old: bool) -> None:
        self._splitter = None if story is None else Splitter(story)
        self._is_old = is_old
        self._paragraph: Paragraph | None = None
        self._left: deque[Atom] = deque()

    def take(self, line: Line) -> list[Atom]:
        paragraph = line.old if self._is_old else line.new
        if paragraph is None or self._splitter is None:
            return []
        if paragraph is not self._paragraph:
            self._paragraph, self._left = paragraph, self._splitter.atoms(paragraph)
        taken: list[Atom] = []
        for rank, segment in enumerate(line.segments):
            if self._has(segment.op):
                for atom in (*self._segment(line, segment), *self._closers()):
                    atom.segment = rank
                    taken.append(atom)
        if self._has(line.mark):
            taken += self._left
            self._left.clear()
        return taken

    def _has(self, op: Op) -> bool:
        return op.in_old if self._is_old else op.in_new

    def _segment(self, line: Line, segment: Segment) -> Iterable[Atom]:
        op, a, a_end, b, b_end, change = segment
        up_to = partial(self._up_to, a_end if self._is_old else b_end, change)
        if op is Op.EQUAL and a_end - a != b_end - b:
            # An ignored difference: the new text stands, between two points that are kept.
            return [_kept_point(), *up_to(None), _kept_point()]
        old, new = line.old, line.new
        if op is Op.FORMAT and old and new and old.text[a:a_end] != new.text[b:b_end]:
            return up_to(Op.DELETE if self._is_old else Op.INSERT)
        return up_to(op)

    def _up_to(self, end: int, change: int | None, op: Op | None) -> Iterator[Atom]:
        left = self._left
        while left and left[0].start < end:
            atom = left.popleft()
            if atom.role is AtomRole.CONTENT:
                if atom.end > end:
                    left.appendleft(atom.cut(end))
                atom.op, atom.change = op, change
            yield atom

    def _closers(self) -> Iterator[Atom]:
        while self._left and self._left[0].role is AtomRole.CLOSE:
            yield self._left.popleft()


def _kept_point() -> Atom:
    atom = Atom(AtomRole.CONTENT, None, None, 0, 1)
    atom.op = Op.EQUAL
    return atom


def _paired(old: list[Atom], new: list[Atom]) -> tuple[list[Atom], list[Atom]]:
    """Both again, with the kept text cut alike, so that each piece has its counterpart."""
    waiting = deque(old), deque(new)
    done: tuple[list[Atom], list[Atom]] = [], []
    while True:
        for atoms, result in zip(waiting, done, strict=True):
            while atoms and atoms[0].op not in KEPT:
                result.append(atoms.popleft())
        if not all(waiting):
            return done
        a, b = waiting[0].popleft(), waiting[1].popleft()
        a.counterpart, b.counterpart = b, a
        length = min(a.end - a.start, b.end - b.start)
        for atom, atoms, result in zip((a, b), waiting, done, strict=True):
            if atom.start + length < atom.end:
                atoms.appendleft(atom.cut(atom.start + length))
            result.append(atom)
        if a.is_stray != b.is_stray:  # Not every program shows a stray code as text.
            a.op, b.op, a.counterpart, b.counterpart = Op.DELETE, Op.INSERT, None, None


def _merged(old: list[Atom], new: list[Atom], by_change: bool) -> Iterator[Atom]:
    """Between two kept atoms, what was deleted comes before what was inserted."""
    places = {atom: at for at, atom in enumerate(old) if atom.counterpart}
    gap: list[Atom] = []
    reached = 0
    for atom in (*new, None):
        if atom is not None and atom.counterpart is None:
            gap.append(atom)
            continue
        place = len(old) if atom is None or atom.counterpart is None else places[atom.counterpart]
        if gap or reached < place:
            unmarked = next((at for at, each in enumerate(gap) if each.op), len(gap))
            yield from gap[:unmarked]
            gone = [each for each in old[reached:place] if each.op and each.counterpart is None]
            come = gap[unmarked:]
            yield from _in_compared_order(gone, come) if by_change else (*gone, *come)
            gap = []
        reached = max(reached, place + 1)
        if atom is not None:
            yield atom


def _in_compared_order(gone: list[Atom], come: list[Atom]) -> Iterator[Atom]:
    """So that the words stay in order when only some of the changes are accepted."""
    for unit in heapq.merge(_units(gone), _units(come), key=lambda unit: unit[0].segment):
        yield from unit


def _units(atoms: list[Atom]) -> list[list[Atom]]:
    """Each by itself, but a field or link with all that it holds."""
    units: list[list[Atom]] = []
    depth = 0
    for atom in atoms:
        if depth <= 0:
            units.append([])
            depth = 0
        units[-1].append(atom)
        depth += (atom.role is AtomRole.OPEN) - (atom.role is AtomRole.CLOSE)
    return units
