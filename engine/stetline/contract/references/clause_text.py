"""The words of each clause, from its number to the next, wherever the paragraphs break.

Text converted from print may hold a whole page in one paragraph. The outline places paragraphs, so
it cannot say where such a clause ends, or which items it has.
"""

import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from stetline.contract.clauses.index import MOST_RIVALS, ClauseIndex
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.lists.markers import MarkerUse, markers_in
from stetline.document.model import Paragraph
from stetline.numbering.series import Rank, counts_of
from stetline.sentences.split_document import TextRange

LONGEST_CLAUSE = 300  # numbers within one clause; past that it is taken to end
RUN_IN_SHARE = 0.2
MOST_LINE_ENDS = 12  # wide gaps within sentences that a typist may leave
MOST_PAGE_ENDS = 2
WIDEST_STEP = 2  # from one clause's count to the next, so that one unread number loses no more

_NUMBER = re.compile(
    r"""(?: (?P<label> ARTICLE|Article|SECTION|Section ) \s{1,9} )?
        (?P<count> \d{1,3}(?:\.\d{1,3})* | (?(label)[IVXL]+|(?!)) ) (?P<stop>\.{0,2})
        (?= \s{0,40}(?:[-–—:]\s{0,40})? (?:[A-Z][\w ]|[“"\[]|\(\w\)\s) | [ \t]{0,40}(?:\n|$)
          | \s{1,9}(?P<small>[a-z\d]) )
        (?![IVXL]|\d)""",
    re.VERBOSE,
)
_NUMBER_START = re.compile(r"[\dAS](?<![\w.$/-].)(?:(?<=\d)|RTICLE|rticle|ECTION|ection)")
_LOOSE_NUMBER = re.compile(r"(?<![\d.$])(\d{1,3}(?:\.\d{1,3})+|\d\d?(?=[.)] {1,9}[A-Z]))")
_CITING = re.compile(
    r"""(?: \b(?: (?:sub-?)?(?:section|clause|paragraph|article|schedule|exhibit)s? | version | no\.
      | this | and | or | to | through | of | in | under | with | by | see ) | [,&§] ) $""",
    re.VERBOSE | re.IGNORECASE,
)
_SET_APART = re.compile(r"(?:^|\n|\s\s|[.:;][\"”)]?\s|;\s(?:and|or)\s|[A-Z]{4}\s)$")
_LINE_END = re.compile(r"  (?<=[a-z]  ) {0,80}[a-z]")
_PAGE_END = re.compile(r"\n(?:(?<= the\n)|(?<= (?:of|to|in|by)\n))[\s\d-]{0,20}[A-Za-z]{2}")
REDACTED = re.compile(r"\*\s?\*|\[\s?(?:\*|(?i:redacted))")
_SQUARE_MARKER = re.compile(r"\[(?<!\S\[)([a-zA-Z]|[ivx]{2,5}|\d\d?)\]\s")
_TITLE = re.compile(r"[\s.:–—-]{0,40}([A-Z][^.:\n]{0,90}?)\s*(?:[.:](?:\s|$)|\n|$|\s\s|\s\d+\.\d)")


class ClauseHead(NamedTuple):
    """A clause's number. Offsets are within `ClauseText.text`."""

    start: int
    end: int
    counts: tuple[int, ...]
    is_article: bool

    @property
    def name(self) -> str:
        return ".".join(map(str, self.counts))


class ClauseText:
    def __init__(self, clauses: ClauseIndex) -> None:
        self._clauses = clauses
        self._ends: dict[ClauseHead, int] = {}

    @cached_property
    def text(self) -> str:
        """The body, a paragraph to a line, with Word's automatic numbers."""
        return "\n".join(_prefix(place) + place.paragraph.text for place in self._clauses.places)

    def offset(self, at: TextRange) -> int | None:
        """None outside the body, and in a table of contents."""
        start = self._paragraph_starts.get(at.paragraph)
        return None if start is None else start + at.start

    def place_at(self, offset: int) -> OutlinePlace:
        return self._clauses.places[bisect_right(self._starts, offset) - 1]

    def heads_named(self, name: str, near: OutlinePlace | None = None) -> list[ClauseHead]:
        """With `near`, only those in the same attachment as it, or in the main terms with it."""
        heads = self._by_name.get(name, [])[:MOST_RIVALS]
        if near is None:
            return heads
        return [each for each in heads if self.place_at(each.start).attachment is near.attachment]

    def head_before(self, offset: int) -> ClauseHead | None:
        at = bisect_right(self.heads, offset, key=lambda head: head.start) - 1
        return self.heads[at] if at >= 0 and offset < self.end_of(self.heads[at]) else None

    def end_of(self, head: ClauseHead) -> int:
        if head not in self._ends:
            first = bisect_right(self.heads, head)
            later = self.heads[first : first + LONGEST_CLAUSE]
            last = later[-1].start if len(later) == LONGEST_CLAUSE else len(self.text)
            end = next((each.start for each in later if _ends(head, each)), last)
            at = bisect_right(self._attachment_starts, head.start)
            self._ends[head] = min([end, *self._attachment_starts[at : at + 1]])
        return self._ends[head]

    @cached_property
    def is_converted(self) -> bool:
        """Whether so many clauses are run in that the paragraphs must have been lost."""
        return sum(map(self.is_run_in, self.heads)) > max(2, len(self.heads) * RUN_IN_SHARE)

    @cached_property
    def is_from_print(self) -> bool:
        """Whether line or page ends show. Then a number or a mark may be lost, and not missing."""
        return (
            self.is_converted
            or len(_LINE_END.findall(self.text)) > MOST_LINE_ENDS
            or len(_PAGE_END.findall(self.text)) > MOST_PAGE_ENDS
        )

    @cached_property
    def uncited_numbers(self) -> set[str]:
        """Those that may head a clause, however oddly they are set."""
        return {
            match[1]
            for match in _LOOSE_NUMBER.finditer(self.text)
            if not _is_citing(self.text[max(match.start() - 50, 0) : match.start()])
        }

    def is_run_in(self, head: ClauseHead) -> bool:
        """Whether it stands after the start of its paragraph."""
        start = self._starts[bisect_right(self._starts, head.start) - 1]
        return head.start - start > 200 or bool(self.text[start : head.start].strip())

    def holds(self, head: ClauseHead, offset: int) -> bool:
        return head.start <= offset < self.end_of(head)

    def words_of(self, head: ClauseHead) -> str:
        return self.text[head.end : self.end_of(head)]

    def title_of(self, head: ClauseHead) -> str:
        """The few words up to the first stop, which may be a heading."""
        title = _TITLE.match(self.text, head.end)
        return title[1] if title else ""

    def is_redacted(self, head: ClauseHead) -> bool:
        """Whether any of it is withheld, so that nothing can be said to be missing from it."""
        at = bisect_left(self._redactions, head.end)
        return any(each < self.end_of(head) for each in self._redactions[at : at + 1])

    def item_in(self, head: ClauseHead, names: Sequence[str]) -> int | None:
        """Where item (b)(ii) of the clause starts, be it marked “(b)”, “[b]” or “B.”."""
        at, end = head.start, self.end_of(head)
        for name in names:
            if not (found := self.items_between(name, at + 1, end)):
                return None
            at = found[0]
        return at

    def has_items(self, start: int, end: int) -> bool:
        return any(self.items_between(first, start, end) for first in "ai1")

    def items_between(self, name: str, start: int, end: int) -> list[int]:
        offsets = self._items.get(name.lower(), [])
        first = bisect_left(offsets, start)
        return offsets[first : min(bisect_left(offsets, end), first + MOST_RIVALS)]

    @cached_property
    def _starts(self) -> list[int]:
        lengths = (
            len(_prefix(each)) + len(each.paragraph.text) + 1 for each in self._clauses.places
        )
        return [0, *accumulate(lengths)][:-1]

    @cached_property
    def _paragraph_starts(self) -> dict[Paragraph, int]:
        pairs = zip(self._clauses.places, self._starts, strict=True)
        return {place.paragraph: start + len(_prefix(place)) for place, start in pairs}

    @cached_property
    def _attachment_starts(self) -> list[int]:
        pairs = zip(self._clauses.places, self._starts, strict=True)
        return [start for place, start in pairs if place.series.rank is Rank.ATTACHMENT]

    @cached_property
    def _redactions(self) -> list[int]:
        return [match.start() for match in REDACTED.finditer(self.text)]

    @cached_property
    def _items(self) -> dict[str, list[int]]:
        items = defaultdict(list)
        for marker in markers_in(self.text):
            if marker.use is not MarkerUse.CITES:
                items[marker.name.lower()].append(marker.start)
        for match in _SQUARE_MARKER.finditer(self.text):
            insort(items[match[1].lower()], match.start())
        return items

    @cached_property
    def _by_name(self) -> dict[str, list[ClauseHead]]:
        by_name = defaultdict(list)
        for head in self.heads:
            by_name[head.name].append(head)
        return by_name

    @cached_property
    def heads(self) -> list[ClauseHead]:
        """The outline's, and those others that the count has reached."""
        heads: list[ClauseHead] = []
        reached: dict[bool, tuple[int, ...]] = {False: ()}  # by whole and by decimal numbers
        found = [*((head, True) for head in self._known_heads()), *self._possible_heads()]
        for head, is_sure in sorted(found, key=lambda each: (each[0].start, not each[1])):
            is_near = any(_is_near(counts, head.counts) for counts in reached.values())
            if (is_sure or is_near) and not (heads and head.start < heads[-1].end):
                heads.append(head)
                reached[len(head.counts) > 1] = head.counts
        return heads

    def _known_heads(self) -> Iterator[ClauseHead]:
        for name, numbers in self._clauses.clauses.items():
            if not (counts := counts_of(name)):
                continue
            for each in numbers:
                origin, place = self._paragraph_starts[each.place.paragraph], each.place
                start = origin + each.start - (0 if each.is_run_in else len(_prefix(place)))
                if each.is_run_in and _is_citing(self.text[max(start - 50, 0) : start]):
                    continue
                if each.is_run_in or not place.is_item:
                    is_article = not each.is_run_in and place.series.shape == "article"
                    yield ClauseHead(start, origin + each.end, counts, is_article)

    def _possible_heads(self) -> Iterator[tuple[ClauseHead, bool]]:
        """Each with whether it is a head wherever the count stands."""
        end = 0
        for start in _NUMBER_START.finditer(self.text):
            if start.start() < end or not (match := _NUMBER.match(self.text, start.start())):
                continue
            end = match.end()
            label, counts = match["label"] or "", counts_of(match["count"])
            if not counts or not (label or match["stop"] or len(counts) > 1):
                continue
            before = self.text[max(match.start() - 50, 0) : match.start()]
            is_apart = _SET_APART.search(before[-6:]) is not None
            if not before.endswith("\n") and _is_citing(before):
                continue
            is_decimal = len(counts) > 1 and not label
            may_head = is_apart and is_decimal if match["small"] else is_apart or is_decimal
            if may_head and not self._is_item(match.start()):
                head = ClauseHead(*match.span(), counts, label.lower() == "article")
                yield head, label == "ARTICLE"

    def _is_item(self, offset: int) -> bool:
        place = self.place_at(offset)
        return (
            place.is_item and offset <= self._paragraph_starts[place.paragraph] + place.text_start
        )


def _is_citing(before: str) -> bool:
    words = before.rsplit(None, 1)
    if before.endswith("   ") and words and words[-1].endswith((",", "and", "or")):
        return False  # the end of an item, and a lost paragraph mark
    return bool(words and _CITING.search(words[-1]))


def _prefix(place: OutlinePlace) -> str:
    return f"{place.paragraph.number} " if place.paragraph.number else ""


def _is_near(previous: tuple[int, ...], counts: tuple[int, ...]) -> bool:
    """Whether the count can go from 2.1 straight to this, as it can to 2.2, 2.1.1, 3 or 3.1."""
    for level, count in enumerate(counts):
        step = count - (previous[level] if level < len(previous) else 0)
        if step:
            return 0 < step <= WIDEST_STEP and all(n <= WIDEST_STEP for n in counts[level + 1 :])
    return False


def _ends(head: ClauseHead, later: ClauseHead) -> bool:
    if later.is_article:
        return True
    if head.is_article and len(later.counts) == 1:
        return False  # Paragraphs may count from 1 in each article.
    is_later = later.counts[: len(head.counts)] > head.counts
    return is_later and later.counts[0] - head.counts[0] <= WIDEST_STEP + 1
