"""Decides which fields, links and controls are kept, and which come or go whole.

Word cannot track half a field. So one with no counterpart takes its content with it, even where
the words themselves stayed. A counter-draft must not do that, or the changes inside one field
could not be undone apart.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping

from stetline.comparison.result import Line, Op
from stetline.formats.docx.markup import W
from stetline.formats.docx.read.fields import MARK_TYPE
from stetline.redline.inline.atoms import LINK, Atom, AtomRole, Bracket, BracketKind
from stetline.redline.inline.field_codes import meaning
from stetline.redline.write.content_controls import is_incidental

KEPT = (Op.EQUAL, Op.FORMAT)
_DELIMITERS = (AtomRole.OPEN, AtomRole.SEPARATE, AtomRole.CLOSE)
_BOOKMARKS = (W + "bookmarkStart", W + "bookmarkEnd")

AreAlike = Callable[[Iterable[int | None]], bool]  # whether changes are decided as one


class _BracketSpan:
    """Where a bracket starts and ends: on which line, and after how much kept text."""

    def __init__(
        self,
        bracket: Bracket,
        start: tuple[int, int],
        outer: list["_BracketSpan"],
        whole_fields: bool,
    ) -> None:
        self.bracket, self.start, self.end = bracket, start, start
        is_solid = bracket.indivisible or (whole_fields and bracket.kind is BracketKind.FIELD)
        self._takes_content = is_solid and not bracket.spans_paragraphs
        self.outer = outer.copy()
        self.content: list[Atom] = []
        self.partner: _BracketSpan | None = None
        self.code_lines = 0  # how many lines its code runs on for, after the first

    @property
    def has_kept_text(self) -> bool:
        return self.start[1] < self.end[1]

    @property
    def is_lost(self) -> bool:
        """Whether it has no counterpart, and must take its content with it."""
        return self._takes_content and self.partner is None

    @property
    def is_long(self) -> bool:
        """Whether its result, and not its code, runs on into another paragraph."""
        return self.bracket.spans_paragraphs and not self.code_lines

    def key(self) -> Hashable | None:
        """Equal for counterparts. None if it can have none."""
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
    lines: list[Line], old: list[list[Atom]], new: list[list[Atom]], are_alike: AreAlike
) -> None:
    """Give the atoms of each line's brackets their counterparts, or their marks."""
    whole_fields = True
    while True:
        before, after = _bracket_spans(old, whole_fields), _bracket_spans(new, whole_fields)
        _pair(before, after)
        lost = [(each, True) for each in before if each.is_lost and each.has_kept_text]
        lost += [(each, False) for each in after if each.is_lost and each.has_kept_text]
        if not lost:
            break
        if whole_fields and not all(are_alike(a.change for a in s.content) for s, _ in lost):
            whole_fields = False  # Edits inside a changed link are decided apart from its address.
            continue
        for span, is_old in lost:
            _unkeep(span.content, is_old)
    # A stray mark of one version could close a field of the other, or be closed by it.
    has_strays = any(_strays(atoms) for atoms in (*old, *new))
    if not has_strays:
        _pair_long_fields(before, [each for each in after if not _may_go_with_cell(each, lines)])
    gone, come = _unmatched(before, after, is_old=True), _unmatched(after, before, is_old=False)
    for span in gone:
        _mark(span, Op.DELETE, lines)
    for span in come:
        _mark(span, Op.INSERT, lines)
    for span in after:
        if span.partner and (span.start, span.end) == (span.partner.start, span.partner.end):
            _join(span.partner.bracket, span.bracket)
    crossed = any(each.bracket.spans_paragraphs for each in (*gone, *come))
    for sides in zip(lines, old, new, strict=True):
        _mark_silent(*sides)
        if has_strays:
            _mark_strays(*sides, always=crossed)


def _bracket_spans(lines: list[list[Atom]], whole_fields: bool) -> list[_BracketSpan]:
    found: list[_BracketSpan] = []
    around: list[_BracketSpan] = []
    kept = 0
    for number, atoms in enumerate(lines):
        for atom in atoms:
            if atom.role is AtomRole.CONTENT:
                if atom.counterpart:
                    kept += atom.end - atom.start
                for span in around:
                    span.content.append(atom)
            elif atom.role is AtomRole.OPEN and atom.bracket:
                found.append(_BracketSpan(atom.bracket, (number, kept), around, whole_fields))
                around.append(found[-1])
            elif atom.role in (AtomRole.SEPARATE, AtomRole.CLOSE):
                span = next(each for each in reversed(around) if each.bracket is atom.bracket)
                if atom.role is AtomRole.SEPARATE or not _has_result(span.bracket):
                    span.code_lines = number - span.start[0]
                if atom.role is AtomRole.CLOSE:
                    span.end = number, kept
                    around.remove(span)
    return found


def _has_result(bracket: Bracket) -> bool:
    return bracket.wraps or any(atom.role is AtomRole.SEPARATE for atom in bracket.own_atoms)


def _pair(before: list[_BracketSpan], after: list[_BracketSpan]) -> None:
    waiting: defaultdict[Hashable, deque[_BracketSpan]] = defaultdict(deque)
    for span in before:
        waiting[span.start, span.end].append(span)
    for span in after:
        alike, key = waiting[span.start, span.end], span.key()
        partner = next((each for each in alike if each.key() == key), None) if key else None
        if partner:
            alike.remove(partner)
            span.partner, partner.partner = partner, span


def _pair_long_fields(before: list[_BracketSpan], after: list[_BracketSpan]) -> None:
    """A table of contents is still the same field when its first or last entries change."""
    left = [each for each in before if each.is_long and not each.partner]
    for span in after:
        if span.is_long and not span.partner:
            name = meaning(span.bracket.code)[0]
            for other in left:
                overlap = other.start[0] <= span.end[0] and span.start[0] <= other.end[0]
                if overlap and not other.partner and meaning(other.bracket.code)[0] == name:
                    span.partner, other.partner = other, span
                    if meaning(other.bracket.code) != meaning(span.bracket.code):
                        span.bracket.former = other.bracket
                    break


def _may_go_with_cell(span: _BracketSpan, lines: list[Line]) -> bool:
    """Whether an end of it lies in what may be a new cell, which rejecting takes away whole."""
    ends = (lines[span.start[0]], lines[span.end[0]])
    sources = (each for line in ends if line.new and not line.old for each in line.new.sources)
    return any(next(source.iterancestors(W + "tc"), None) is not None for source in sources)


def _is_unchanged(atom: Atom) -> bool:
    if atom.counterpart is None or atom.span is None or atom.counterpart.span is None:
        return False
    if atom.span.inline is not None:
        return not atom.span.inline.stories and atom.op is not Op.FORMAT
    return atom.span.stated == atom.counterpart.span.stated


def _unkeep(content: list[Atom], is_old: bool) -> None:
    change = next((atom.change for atom in content if atom.change is not None), None)
    for atom in content:
        if atom.counterpart is not None:
            old, new = (atom, atom.counterpart) if is_old else (atom.counterpart, atom)
            old.op, new.op, old.counterpart, new.counterpart = Op.DELETE, Op.INSERT, None, None
            old.change = new.change = change


def _join(old: Bracket, new: Bracket) -> None:
    delimiters = {atom.role: atom for atom in old.own_atoms if atom.role in _DELIMITERS}
    for atom in new.own_atoms:
        if counterpart := delimiters.pop(atom.role, None):
            atom.counterpart, counterpart.counterpart = counterpart, atom


def _unmatched(
    own: list[_BracketSpan], others: list[_BracketSpan], *, is_old: bool
) -> list[_BracketSpan]:
    """Those with no counterpart, less the controls whose tags cannot be tracked."""
    wrappers: defaultdict[int, list[_BracketSpan]] = defaultdict(list)  # by line
    for other in others:
        for line in range(other.start[0], other.end[0] + 1) if other.bracket.wraps else ():
            wrappers[line].append(other)
    return [
        span
        for span in own
        if span.partner is None
        and (span.bracket.kind is not BracketKind.CONTROL or _can_track(span, wrappers, is_old))
    ]


def _can_track(
    control: _BracketSpan, wrappers: Mapping[int, list[_BracketSpan]], is_old: bool
) -> bool:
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


def _mark(span: _BracketSpan, op: Op, lines: list[Line]) -> None:
    bracket, content = span.bracket, span.content
    if bracket.kind is BracketKind.WRAPPER or (bracket.element.tag == LINK and not content):
        return
    # Of a long field, the paragraphs that stayed as they were are not among the content.
    ops = set() if bracket.spans_paragraphs else {atom.op for atom in content}
    moved = ops in ({Op.MOVED_FROM}, {Op.MOVED_TO})
    changes = (atom.change for atom in content if atom.change is not None)
    change = next(changes, lines[span.start[0]].mark_change)
    for atom in bracket.own_atoms:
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
