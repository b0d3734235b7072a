"""Works out a clause's number once some of the clauses that came, went or moved are undone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from stetline.comparison.result import Line
from stetline.contract.clauses.outline import OutlinePlace
from stetline.document.model import Paragraph
from stetline.numbering.grammar import is_bullet
from stetline.numbering.numerals import roman_value, spell
from stetline.numbering.series import Rank, Series
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange

_COUNT = re.compile(r"\d{1,6}|\b(?:[ivxl]+|[IVXL]+|([a-zA-Z])\1?)\b")


@dataclass(eq=False)
class Siblings:
    """The changes that add a clause to one list (1) or take one from it (-1), in reading order."""

    steps: list[tuple[int, int]] = field(default_factory=list)


class ClauseCount(NamedTuple):
    """One level of a clause's number."""

    siblings: Siblings
    before: int  # how many of their steps come before the clause
    is_lettered: bool  # so "i" is the ninth letter


class CountedNumber(NamedTuple):
    """What a paragraph's number depends on."""

    new: tuple[ClauseCount, ...] | None  # its own level first; None if that version lacks it
    old: tuple[ClauseCount, ...] | None
    placed_by: int | None  # the change that moved it, or put it at another level or under a heading


class CitedClause(NamedTuple):
    """A number as it is written, in a reference or at the head of its clause."""

    number: CountedNumber
    old: str  # the clause's number in full, in each version
    new: str
    old_written: str
    new_written: str


class Recount:
    """The numbers with these changes undone, and all others standing."""

    def __init__(self, undone: Set[int]) -> None:
        self.undone = undone
        self._sums: dict[tuple[Siblings, bool], list[int]] = {}

    def is_back(self, number: CountedNumber) -> bool:
        """Whether the clause stands where the original has it, and not where the turn does."""
        return number.new is None or number.placed_by in self.undone

    def shifted(self, text: str, counts: tuple[ClauseCount, ...], *, is_old: bool) -> str:
        """`text` is the number in one version, and ends in the clause's own count."""
        found = list(_COUNT.finditer(text))
        for match, count in zip(reversed(found), counts, strict=False):
            steps = self.steps(count, undone=not is_old)
            if steps:
                counted = _stepped(match[0], steps if is_old else -steps, count.is_lettered)
                text = text[: match.start()] + counted + text[match.end() :]
        return text

    def written(self, cited: CitedClause) -> str:
        number = cited.number
        if self.is_back(number):
            now = self.shifted(cited.old, number.old or (), is_old=True)
            return _in_same_form(cited.old_written, cited.old, now)
        now = self.shifted(cited.new, number.new or (), is_old=False)
        return _in_same_form(cited.new_written, cited.new, now)

    def steps(self, count: ClauseCount, *, undone: bool = True) -> int:
        """By how much the undone changes before a clause had moved it, or the others do."""
        key = count.siblings, undone
        if key not in self._sums:
            steps = (step * ((c in self.undone) == undone) for c, step in count.siblings.steps)
            self._sums[key] = list(accumulate(steps, initial=0))
        return self._sums[key][count.before]


def _in_same_form(written: str, was: str, now: str) -> str:
    """Changes the counts of `written`, which may hold only the last of them, or items beyond."""
    found = list(_COUNT.finditer(written))
    own, before, after = ([m[0] for m in _COUNT.finditer(text)] for text in (written, was, now))
    starts = (0, *range(len(before) - 1, 0, -1))
    first = next((at for at in starts if before[at:] == own[: len(before) - at]), None)
    if first is None and before[: len(own)] != own:
        return written
    for match, count in reversed(list(zip(found, after[first or 0 :], strict=False))):
        written = written[: match.start()] + count + written[match.end() :]
    return written


def _stepped(count: str, steps: int, is_lettered: bool) -> str:
    if count.isdecimal():
        return str(max(int(count) + steps, 0)).zfill(len(count) * count.startswith("0"))
    case = "upper" if count.isupper() else "lower"
    is_letter = len(set(count)) == 1 and is_lettered
    if not is_letter and (value := roman_value(count)):
        return spell(max(value + steps, 1), f"{case}Roman")
    value = 26 * (len(count) - 1) + ord(count[0].lower()) - ord("a") + 1
    return spell(max(value + steps, 1), f"{case}Letter")


class ClauseCounts:
    """For each numbered paragraph, the changes before it that bear on its number."""

    def __init__(self, sites: Sites) -> None:
        self.sites = sites
        self._old, self._new = sites.diff.old_outline, sites.diff.new_outline
        self._lists: dict[tuple[Paragraph | None, Series], Siblings] = defaultdict(Siblings)
        self._counts: dict[OutlinePlace, ClauseCount] = {}
        self.twins: dict[Paragraph, Paragraph] = {}  # the same paragraph in the other version
        for new, (old, *_) in sites.origins.items():
            if sites.successors[old] is new:
                self.twins |= {old: new, new: old}
        self._placed_by: dict[OutlinePlace, int] = {}
        for line in sites.lines:
            if line.old:
                self._enter(self._old[line.old], line, -1)
            if line.new:
                self._enter(self._new[line.new], line, 1)

    def of(self, old: Paragraph | None, new: Paragraph | None) -> CountedNumber:
        """Give the paragraph in each version that has it."""
        before = tuple(self._levels(self._old[old])) if old else None
        after = tuple(self._levels(self._new[new])) if new else None
        ends = (self._new[new], self._old[old]) if old and new else ()
        movers = (self._placed_by.get(p) for end in ends for p in (end, *end.ancestors()))
        return CountedNumber(after, before, next((c for c in movers if c is not None), None))

    def _levels(self, place: OutlinePlace) -> Iterator[ClauseCount]:
        return (self._counts[p] for p in (place, *place.ancestors()) if p in self._counts)

    def _enter(self, place: OutlinePlace, line: Line, step: int) -> None:
        if place in self._counts or not place.number or is_bullet(place.number):
            return
        siblings = self._lists[self._list_of(place, step)]
        is_lettered = _is_lettered(place)
        self._counts[place] = ClauseCount(siblings, len(siblings.steps), is_lettered)
        change = self._owner(place, line, step)
        if change is not None:
            self._placed_by[place] = change
            siblings.steps.append((change, step))

    def _list_of(self, place: OutlinePlace, step: int) -> tuple[Paragraph | None, Series]:
        """A list is known by the paragraph above it, in the new version if that has it."""
        is_local = place.series.rank is Rank.ITEM
        above = next((p.paragraph for p in place.ancestors() if is_local or p.number), None)
        if above and step < 0:
            above = self.twins.get(above, above)
        return above, place.series

    def _owner(self, place: OutlinePlace, line: Line, step: int) -> int | None:
        """The change by which the paragraph joined or left its list. None if it stayed."""
        sites, paragraph = self.sites, place.paragraph
        owners = sites.in_new if step > 0 else sites.in_old
        twin, beside = self.twins.get(paragraph), line.old if step > 0 else line.new
        if beside is None and line.mark_change is not None:
            return sites.diff.moves.get(line.mark_change, line.mark_change)
        if twin is None or twin is not beside:
            start = len(paragraph.text) - len(paragraph.text[place.text_start :].lstrip())
            opening = owners.of(TextRange(paragraph, start, start + 1))
            if not opening:
                return self._split_before(paragraph, step)
            return sites.diff.moves.get(opening[0], opening[0])
        other = (self._old if step > 0 else self._new)[twin]
        if other.number and other.series == place.series:
            return None
        typed = owners.of(TextRange(paragraph, 0, place.text_start)) if place.text_start else []
        return typed[0] if typed else line.number_change

    def _split_before(self, paragraph: Paragraph, step: int) -> int | None:
        """The change of the paragraph mark that made this a paragraph of its own."""
        sites = self.sites
        document = (sites.diff.new if step > 0 else sites.diff.old).document
        previous = document.paragraphs[document.positions[paragraph] - 1]
        mark = TextRange(previous, len(previous.text), len(previous.text) + 1)
        return next(iter((sites.in_new if step > 0 else sites.in_old).of(mark)), None)


def _is_lettered(place: OutlinePlace) -> bool:
    """An automatic list does not say, but its numerals stand under letters, or start at (i)."""
    if place.series.shape.lower() != "a":
        return place.series.rank is Rank.ATTACHMENT and place.number[-1] not in "IVX"
    if not place.paragraph.number or roman_value(place.number.strip("().")) is None:
        return True
    return not any(p.is_item and p.number.islower() for p in place.ancestors())
