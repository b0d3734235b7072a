"""Decides which fields, links and controls are kept, and which come or go whole.

Word cannot track half a field. So one that has no twin takes its content with it, even where the
words themselves stayed. A redline that is settled change by change must not do that, or the changes
inside one field could not be undone apart.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping

from stetline.comparison.result import Line, Op
from stetline.formats.docx.markup import W
from stetline.formats.docx.read.fields import MARK_TYPE
from stetline.redline.inline.atoms import LINK, Atom, AtomRole, Bracket, BracketKind
from stetline.redline.inline.field_codes import meaning
from stetline.redline.write.content_controls import is_incidental

KEPT = (Op.EQUAL, Op.FORMAT)
_JOINTS = (AtomRole.OPEN, AtomRole.SEPARATE, AtomRole.CLOSE)
_BOOKMARKS = (W + "bookmarkStart", W + "bookmarkEnd")


class _Reach:
    """Where a bracket starts and ends: on which line, and after how much kept text."""

    def __init__(
        self, bracket: Bracket, start: tuple[int, int], outer: list["_Reach"], whole_fields: bool
    ) -> None:
        self.bracket, self.start, self.end = bracket, start, start
        is_solid = bracket.indivisible or (whole_fields and bracket.kind is BracketKind.FIELD)
        self._takes_content = is_solid and not bracket.spans_paragraphs
        self.outer = outer.copy()
        self.content: list[Atom] = []
        self.partner: _Reach | None = None
        self.code_lines = 0  # how many lines its code runs on for, after the first

    @property
    def has_kept_text(self) -> bool:
        return self.start[1] < self.end[1]

    @property
    def is_lost(self) -> bool:
        """Whether it has no twin, and must take its content with it."""
        return self._takes_content and self.partner is None

    @property
    def is_long(self) -> bool:
        """Whether its result, and not its code, runs on into another paragraph."""
        return self.bracket.spans_paragraphs and not self.code_lines

    def key(self) -> Hashable | None:
        """Equal for twins. None if it can have none."""
        bracket = self.bracket
        if bracket.kind is BracketKind.FIELD and any(atom.is_redirected for atom in self.content):
            return None
        if bracket.kind is BracketKind.WRAPPER or any(outer.is_lost for outer in self.outer):
            return None
        if bracket.indivisible and not all(map(_is_unchanged, self.content)):
            return None
        if bracket.kind is BracketKind.FIELD and self.content and not self.has_kept_text:
            return None
        return bracket.kind, meaning(bracket.code), self.code_lines, self.start, self.end


def match_brackets(
    lines: list[Line], old: list[list[Atom]], new: list[list[Atom]], *, whole_fields: bool
) -> None:
    """Give the atoms of each line's brackets their twins, or their marks."""
    while True:
        before, after = _reaches(old, whole_fields), _reaches(new, whole_fields)
        _pair(before, after)
        lost = [(each, True) for each in before if each.is_lost and each.has_kept_text]
        lost += [(each, False) for each in after if each.is_lost and each.has_kept_text]
        if not lost:
            break
        for reach, is_old in lost:
            _unkeep(reach.content, is_old)
    # A stray mark of one version could close a field of the other, or be closed by it.
    has_strays = any(_strays(atoms) for atoms in (*old, *new))
    if not has_strays:
        _pair_long_fields(before, [each for each in after if not _may_go_with_cell(each, lines)])
    gone, come = _unmatched(before, after, is_old=True), _unmatched(after, before, is_old=False)
    for reach in gone:
        _mark(reach, Op.DELETE, lines)
    for reach in come:
        _mark(reach, Op.INSERT, lines)
    for reach in after:
        if reach.partner and (reach.start, reach.end) == (reach.partner.start, reach.partner.end):
            _join(reach.partner.bracket, reach.bracket)
    crossed = any(each.bracket.spans_paragraphs for each in (*gone, *come))
    for sides in zip(lines, old, new, strict=True):
        _mark_silent(*sides)
        if has_strays:
            _mark_strays(*sides, always=crossed)


def _reaches(lines: list[list[Atom]], whole_fields: bool) -> list[_Reach]:
    found: list[_Reach] = []
    around: list[_Reach] = []
    kept = 0
    for number, atoms in enumerate(lines):
        for atom in atoms:
            if atom.role is AtomRole.CONTENT:
                if atom.twin:
                    kept += atom.end - atom.start
                for reach in around:
                    reach.content.append(atom)
            elif atom.role is AtomRole.OPEN and atom.bracket:
                found.append(_Reach(atom.bracket, (number, kept), around, whole_fields))
                around.append(found[-1])
            elif atom.role in (AtomRole.SEPARATE, AtomRole.CLOSE):
                reach = next(each for each in reversed(around) if each.bracket is atom.bracket)
                if atom.role is AtomRole.SEPARATE or not _has_result(reach.bracket):
                    reach.code_lines = number - reach.start[0]
                if atom.role is AtomRole.CLOSE:
                    reach.end = number, kept
                    around.remove(reach)
    return found


def _has_result(bracket: Bracket) -> bool:
    return bracket.wraps or any(atom.role is AtomRole.SEPARATE for atom in bracket.skeleton)


def _pair(before: list[_Reach], after: list[_Reach]) -> None:
    waiting: defaultdict[Hashable, deque[_Reach]] = defaultdict(deque)
    for reach in before:
        waiting[reach.start, reach.end].append(reach)
    for reach in after:
        alike, key = waiting[reach.start, reach.end], reach.key()
        partner = next((each for each in alike if each.key() == key), None) if key else None
        if partner:
            alike.remove(partner)
            reach.partner, partner.partner = partner, reach


def _pair_long_fields(before: list[_Reach], after: list[_Reach]) -> None:
    """A table of contents is still the same field when its first or last entries change."""
    left = [each for each in before if each.is_long and not each.partner]
    for reach in after:
        if reach.is_long and not reach.partner:
            name = meaning(reach.bracket.code)[0]
            for other in left:
                overlap = other.start[0] <= reach.end[0] and reach.start[0] <= other.end[0]
                if overlap and not other.partner and meaning(other.bracket.code)[0] == name:
                    reach.partner, other.partner = other, reach
                    if meaning(other.bracket.code) != meaning(reach.bracket.code):
                        reach.bracket.former = other.bracket
                    break


def _may_go_with_cell(reach: _Reach, lines: list[Line]) -> bool:
    """Whether an end of it lies in what may be a new cell, which rejecting takes away whole."""
    ends = (lines[reach.start[0]], lines[reach.end[0]])
    sources = (each for line in ends if line.new and not line.old for each in line.new.sources)
    return any(next(source.iterancestors(W + "tc"), None) is not None for source in sources)


def _is_unchanged(atom: Atom) -> bool:
    if atom.twin is None or atom.span is None or atom.twin.span is None:
        return False
    if atom.span.inline is not None:
        return not atom.span.inline.stories and atom.op is not Op.FORMAT
    return atom.span.stated == atom.twin.span.stated


def _unkeep(content: list[Atom], is_old: bool) -> None:
    change = next((atom.change for atom in content if atom.change is not None), None)
    for atom in content:
        if atom.twin is not None:
            old, new = (atom, atom.twin) if is_old else (atom.twin, atom)
            old.op, new.op, old.twin, new.twin = Op.DELETE, Op.INSERT, None, None
            old.change = new.change = change


def _join(old: Bracket, new: Bracket) -> None:
    joints = {atom.role: atom for atom in old.skeleton if atom.role in _JOINTS}
    for atom in new.skeleton:
        if twin := joints.pop(atom.role, None):
            atom.twin, twin.twin = twin, atom


def _unmatched(own: list[_Reach], others: list[_Reach], *, is_old: bool) -> list[_Reach]:
    """Those with no twin, less the controls whose tags cannot be tracked."""
    wrappers: defaultdict[int, list[_Reach]] = defaultdict(list)  # by line
    for other in others:
        for line in range(other.start[0], other.end[0] + 1) if other.bracket.wraps else ():
            wrappers[line].append(other)
    return [
        reach
        for reach in own
        if reach.partner is None
        and (reach.bracket.kind is not BracketKind.CONTROL or _can_track(reach, wrappers, is_old))
    ]


def _can_track(control: _Reach, wrappers: Mapping[int, list[_Reach]], is_old: bool) -> bool:
    """Round kept text, its tags must not cross the other version's, nor stand in for them."""
    start, end = control.start, control.end
    if start == end:
        return bool(control.content) or not is_incidental(control.bracket.element)
    if start[0] != end[0] or is_incidental(control.bracket.element):
        return False
    near = [each for each in wrappers[start[0]] if each.start <= end and start <= each.end]
    if is_old:
        return len(near) < 2 and all(each.partner for each in near)
    rivals = (
        each for each in near if each.bracket.kind is BracketKind.CONTROL and each.has_kept_text
    )
    return all(each.partner for each in rivals)


def _mark(reach: _Reach, op: Op, lines: list[Line]) -> None:
    bracket, content = reach.bracket, reach.content
    if bracket.kind is BracketKind.WRAPPER or (bracket.element.tag == LINK and not content):
        return
    # Of a long field, the paragraphs that stayed as they were are not among the content.
    ops = set() if bracket.spans_paragraphs else {atom.op for atom in content}
    moved = ops in ({Op.MOVED_FROM}, {Op.MOVED_TO})
    changes = (atom.change for atom in content if atom.change is not None)
    change = next(changes, lines[reach.start[0]].mark_change)
    for atom in bracket.skeleton:
        atom.op, atom.change = content[0].op if moved else op, change


def _mark_silent(line: Line, old: list[Atom], new: list[Atom]) -> None:
    """An old bookmark may be needed by a deleted field. A new paragraph's runs are all new."""
    for atom in old:
        if atom.role is AtomRole.SILENT and atom.node is not None and atom.node.tag in _BOOKMARKS:
            atom.op = Op.DELETE
    if line.old is None and line.mark is Op.INSERT:
        for atom in new:
            if atom.role is AtomRole.SILENT and atom.run is not None:
                atom.op, atom.change = Op.INSERT, line.mark_change


def _strays(atoms: list[Atom]) -> list[Atom]:
    return [atom for atom in atoms if atom.role is AtomRole.SILENT and atom.is_stray]


def _mark_strays(line: Line, old: list[Atom], new: list[Atom], *, always: bool) -> None:
    before, after = _strays(old), _strays(new)
    if always or list(map(_spelling, before)) != list(map(_spelling, after)):
        for atoms, op in ((before, Op.DELETE), (after, Op.INSERT)):
            for atom in atoms:
                atom.op, atom.change = op, line.mark_change


def _spelling(stray: Atom) -> str | None:
    return None if stray.node is None else stray.node.get(MARK_TYPE, stray.node.text)
