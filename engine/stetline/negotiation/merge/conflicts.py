"""The places where copies disagree, and which edits go in once each has a winner."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from stetline.comparison.result import Change, Line, Op
from stetline.document.model import PARAGRAPH_MARK, Paragraph
from stetline.document.readable import quoted, readable
from stetline.negotiation.merge.compatibility import MovedText, clashing, is_move
from stetline.negotiation.merge.copies import TeamCopy
from stetline.negotiation.merge.edits import CopyEdit

Choices = Mapping[int, str | None]  # from a conflict's number to an author, or None for the base


@dataclass(frozen=True, slots=True)
class ConflictVersion:
    """What one person wants at a conflict."""

    author: str
    text: str  # their wording; empty if they delete the words
    summary: str  # "thirty (30) → sixty (60)", "Moved to 14: …"
    merged: bool  # whether it is in the file. If not, it stands in a comment.


@dataclass(frozen=True, slots=True)
class Conflict:
    """A place where copies disagree, or an edit that cannot go in."""

    number: int  # from 1, in reading order
    clause: str
    sentence: str  # as the base has it
    versions: tuple[ConflictVersion, ...]  # in the order of the files
    obstacle: str = ""  # why its only version cannot go in


class MarkedWords(NamedTuple):
    op: Op
    text: str


class Disagreements:
    def __init__(self, copies: Sequence[TeamCopy]) -> None:
        self._copies = copies
        self.edits, rivals = _once_each(copies)
        self.moves = {e: MovedText(e, copies[e.copy]) for e in self.edits if is_move(e)}
        self._clashes = clashing([e for e in self.edits if not e.obstacle], self.moves, copies)
        for edit in list(filter(self._is_in_a_move, self._clashes)):
            self.edits.remove(edit)
            (move,) = self._clashes.pop(edit)
            self._clashes[move].remove(edit)
        self._clashes = {edit: others for edit, others in self._clashes.items() if others}
        for a, b in (pair for pair in rivals if not (pair[0].obstacle or pair[1].obstacle)):
            self._clashes.setdefault(a, set()).add(b)
            self._clashes.setdefault(b, set()).add(a)
        positions = copies[0].base.positions

        def place(group: list[CopyEdit]) -> tuple[int, int]:
            return min((positions[e.paragraph], e.steps[0].start if e.steps else 0) for e in group)

        groups = [*self._connected(), *([edit] for edit in self.edits if edit.obstacle)]
        # For each conflict, the edits of each copy that takes part in it.
        self.sides = [
            [list(own) for _, own in groupby(group, lambda edit: edit.copy)]
            for group in sorted(groups, key=place)
        ]

    def chosen(self, choices: Choices) -> set[CopyEdit]:
        """The edits that go in. Where there is no choice, the earlier file wins."""
        self._check(choices)
        found = {edit for edit in self.edits if not edit.obstacle and edit not in self._clashes}
        for number, sides in enumerate(self.sides, 1):
            winner = choices.get(number, "")
            named = dict(zip(self._names(sides), sides, strict=True))
            ranked = [named[name] for name in sorted(named, key=lambda name: name != winner)]
            for edit in (edit for own in ranked for edit in own if winner is not None):
                if not edit.obstacle and found.isdisjoint(self._clashes[edit]):
                    found.add(edit)
        return found

    def conflicts(self, choices: Choices) -> list[Conflict]:
        chosen = self.chosen(choices)
        return [
            Conflict(
                number,
                *self._place(sides[0][0]),
                tuple(
                    _version(name, own, chosen.issuperset(own))
                    for name, own in zip(self._names(sides), sides, strict=True)
                ),
                sides[0][0].obstacle,
            )
            for number, sides in enumerate(self.sides, 1)
        ]

    def marked(self, edits: Sequence[CopyEdit]) -> list[MarkedWords]:
        """The paragraphs that one side's edits lie in, with only those edits shown."""
        copy = self._copies[edits[0].copy]
        changes = {change for edit in edits for change in edit.changes}
        lines = dict.fromkeys(line for at in sorted(changes) for line in copy.lines.get(at, ()))
        found = [each for line in lines for each in _marked(line, changes)]
        return [
            MarkedWords(op, "".join(each.text for each in same))
            for op, same in groupby(found[:-1], lambda each: each.op)
        ]

    def _check(self, choices: Choices) -> None:
        for number, author in choices.items():
            if not 1 <= number <= len(self.sides):
                raise ValueError(f"There is no conflict {number}. There are {len(self.sides)}.")
            sides = self.sides[number - 1]
            if author is not None and (obstacle := sides[0][0].obstacle):
                raise ValueError(f"Conflict {number} leaves no choice. {obstacle}")
            if author is not None and author not in (names := self._names(sides)):
                raise ValueError(
                    f"Conflict {number} is between {' and '.join(names)}, not {author}."
                )

    def _names(self, sides: list[list[CopyEdit]]) -> list[str]:
        """Word may sign everyone “Author”, and then the place of the file tells them apart."""
        authors = [own[0].by.author for own in sides]
        return [
            author if authors.count(author) == 1 else f"{author} (copy {own[0].copy + 1})"
            for author, own in zip(authors, sides, strict=True)
        ]

    def _is_in_a_move(self, edit: CopyEdit) -> bool:
        """Whether someone who moved these words made the same edit to them."""
        move, *others = self._clashes[edit]
        is_alone = not others and edit not in self.moves
        return is_alone and move in self.moves and self.moves[move].repeats(edit)

    def _connected(self) -> Iterator[list[CopyEdit]]:
        order = {edit: at for at, edit in enumerate(self.edits)}
        seen: set[CopyEdit] = set()
        for first in self._clashes:
            group, waiting = [], [first]
            while waiting:
                if (edit := waiting.pop()) not in seen:
                    seen.add(edit)
                    group.append(edit)
                    waiting += self._clashes[edit]
            if group:
                yield sorted(group, key=order.__getitem__)

    def _place(self, edit: CopyEdit) -> tuple[str, str]:
        """Its clause and its sentence in the base."""
        copy = self._copies[edit.copy]
        lines = (line for change in edit.changes for line in copy.lines.get(change, ()))
        starts = (
            (line.old, segment.old_start)
            for line in lines
            for segment in line.segments
            if line.old and segment.change in edit.changes
        )
        paragraph, start = next(starts, (copy.in_comparison(edit.paragraph), 0))
        clause = copy.diff.old_outline[paragraph].clause
        if not edit.steps:
            return next(change.clause for change in edit.changes.values()), ""
        return clause, self._sentence(copy, paragraph, start)

    def _sentence(self, copy: TeamCopy, paragraph: Paragraph, at: int) -> str:
        own = copy.in_base(paragraph) or paragraph
        sentences = self._copies[0].base_split.sentences(own)
        found = next((each for each in sentences if at <= each[1]), (0, len(own.text)))
        return readable(own, *found).strip()


def _version(author: str, edits: list[CopyEdit], merged: bool) -> ConflictVersion:
    changes = [change for edit in edits for change in edit.changes.values()]
    text = " … ".join(change.new for change in changes if change.new)
    unlisted = "".join(step.text for edit in edits for step in edit.steps)
    summary = "; ".join(filter(None, map(_summary, changes)))
    text = text if changes else "".join(filter(str.isprintable, unlisted))
    return ConflictVersion(author, text, summary or text or "Formatting", merged)


def _summary(change: Change) -> str:
    """Rival moves start at one place, and differ in where they end."""
    is_placed_move = change.kind == "move" and change.clause
    return f"Moved to {change.clause}: {quoted(change.new)}" if is_placed_move else change.summary


def _once_each(
    copies: Sequence[TeamCopy],
) -> tuple[list[CopyEdit], list[tuple[CopyEdit, CopyEdit]]]:
    """The edits less those that repeat an earlier file's, and pairs that differ only in format."""
    alike: defaultdict[Hashable, list[CopyEdit]] = defaultdict(list)
    edits, rivals = [], []
    for edit in (edit for copy in copies for edit in copy.edits):
        earlier = [each for each in alike[edit.wording] if each.copy != edit.copy]
        if all(each.formatting != edit.formatting for each in earlier):
            edits.append(edit)
            alike[edit.wording].append(edit)
            rivals += [(each, edit) for each in earlier]
    return edits, rivals


def _marked(line: Line, changes: set[int]) -> Iterator[MarkedWords]:
    for op, a, a_end, b, b_end, change in line.segments:
        if change in changes and op.in_new and line.new:
            yield MarkedWords(op, readable(line.new, b, b_end))
        elif op.in_old and line.old:
            yield MarkedWords(op if change in changes else Op.EQUAL, readable(line.old, a, a_end))
    yield MarkedWords(Op.EQUAL, PARAGRAPH_MARK)
