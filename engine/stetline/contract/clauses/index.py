"""Finds a clause by its number, where several lists in one document may each have that number."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import regex

from stetline.contract.clauses.outline import CONTENTS, Outline, OutlinePlace
from stetline.document.model import Document, Paragraph, paragraphs_in
from stetline.numbering.labels import labelled
from stetline.numbering.languages import ENGLISH
from stetline.numbering.numerals import roman_value
from stetline.numbering.series import Rank, counts_of
from stetline.sentences.split_document import TextRange

# In text converted from print, a clause may start in mid-paragraph, after a stop or a heading.
_RUN_IN = regex.compile(
    r"""\b(?=[S\d])
    (?: (?<= (?:\p{Ll}{2}|\p{Lu}{2}|\d{4}|[)\]”"])[.:;]["”]?\s{1,99} )
      | (?<= (?:---|;\s(?:and|or))\s{1,99} )
      | (?<= \p{Lu}{4}\s{1,99} ) (?! \d+\.\s\p{Lu}\p{Ll}+\s\p{Ll} )  # not “of APCN 2. The terms”
      | (?<= \d\.\s | [^\s,]\s{3,99} ) (?= \d+\.\d ) )
    (?<! (?i:sections?|articles?|clauses?|paragraphs?|exhibit|schedule|sec\.|no\.|art\.)\s{1,40} )
    (?<! \b(?i:this|with|under|that|from|such|said|to|of|in|and(?<!;\sand)|or(?<!;\sor))\s{1,99} )
    (?: (?:Section|SECTION)\s+\d{1,3}(?:\.\d{1,3})*\.? | \d{1,3}(?:\.\d{1,3})+\.? | \d{1,2}\. )
    (?= \.?\s+\p{Ll}?[\p{Lu}“"] | (?<=[;:](?:\s(?:and|or))?\s{2,99}\d+\.[\d.]+)\s\p{Ll} )""",
    regex.VERBOSE,
)
_STRAY_NUMBER = regex.compile(
    r"""(?<![\w.$])(?=\d)(?<!(?:[\p{Ll},]|(?i:section|clause|paragraph|article)s?|&)\s{1,40})
        (\d{1,3}(?:\.\d{1,3})+) \.?\s{0,40}[\p{Lu}“"\[]""",
    regex.VERBOSE,
)
_MAY_RUN_IN = regex.compile(r"""\d\.{0,2}\s+[a-z]?[A-Z“"]|[;:dr]\s\s+\d""")
_NAME = regex.compile(r"""(?:(\p{L}{4,})\s+)?["“]?(.*?)["”.:)]*""", regex.DOTALL)
_LEADING_ZERO = regex.compile(r"(?<!\d)0+(?=\d)")
# An item's marker, but not a mention of it as in “4(b)” or “clause (b)”.
_RUN_IN_ITEM = regex.compile(
    r"\((?<!(?:\d|\d\(\w{1,4}\)|(?i:section|clause|paragraph)s?\s)\()(\w{1,6})\)"
)
MOST_RIVALS = 60  # clauses of one number that are weighed; more are a form repeated many times


class Numbered(NamedTuple):
    """A clause's number, at the head of a paragraph or run in."""

    place: OutlinePlace
    number: str
    start: int  # of a typed number; an automatic one is empty and at 0
    end: int

    @property
    def is_run_in(self) -> bool:
        return self.start > self.place.text_start


def name_of(number: str) -> tuple[str, str]:
    """("article", "4") for “ARTICLE IV.”, so that the ways of writing one number are equal."""
    if found := labelled(number):
        return found.label, found.name
    if not number.isascii() and (counts := counts_of(number)):
        return "", ".".join(map(str, counts))
    match = _NAME.fullmatch(number)
    label, name = ((match[1] or "").lower(), match[2]) if match else ("", number)
    is_roman = label in ("article", "section", "clause") or len(name) > 1
    value = roman_value(name) if is_roman else None
    return label, str(value) if value else _LEADING_ZERO.sub("", name).upper()


class ClauseIndex:
    def __init__(self, document: Document, outline: Outline) -> None:
        self._outline = outline
        places = (outline[paragraph] for paragraph in paragraphs_in(document.body.blocks))
        self.places = [place for place in places if place.clause != CONTENTS]
        self._positions = {place: at for at, place in enumerate(self.places)}
        self._extents: dict[OutlinePlace, Sequence[OutlinePlace]] = {}

    @cached_property
    def numbers(self) -> list[Numbered]:
        """Every number of the body, items' too, in reading order."""
        numbers = []
        for place in self.places:
            text = place.paragraph.text
            if place.number:
                start = min(len(text) - len(text.lstrip()), place.text_start)
                numbers.append(Numbered(place, place.number, start, place.text_start))
            if _MAY_RUN_IN.search(text, place.text_start) and self._outline.language is ENGLISH:
                found = _RUN_IN.finditer(text, place.text_start)
                numbers += (Numbered(place, " ".join(m[0].split()), *m.span()) for m in found)
        return numbers

    @cached_property
    def clauses(self) -> dict[str, list[Numbered]]:
        clauses = defaultdict(list)
        for each in self.numbers:
            series = each.place.series
            if each.is_run_in or series.rank is Rank.CLAUSE or series.shape == "article":
                clauses[name_of(each.number)[1]].append(each)
            elif series.rank is Rank.ITEM and each.number[0].isdigit() and not each.place.article:
                clauses[name_of(each.number)[1]].append(each)  # a list that Word calls nested
        return dict(clauses)

    @cached_property
    def attachments(self) -> dict[tuple[str, str], list[OutlinePlace]]:
        """Schedules, exhibits and parts, by label and name."""
        attachments = defaultdict(list)
        for place in self.places:
            if place.series.rank is Rank.ATTACHMENT or place.series.shape == "part":
                attachments[name_of(place.number)].append(place)
        return dict(attachments)

    @cached_property
    def stray_numbers(self) -> set[str]:
        """Decimal numbers that stand uncited before a capital, as a mangled heading does."""
        return {found for p in self.places for found in _STRAY_NUMBER.findall(p.paragraph.text)}

    def number_at(self, at: TextRange) -> str:
        """The name of the clause that the words stand in, be it run in. It may be empty."""
        place = self._outline[at.paragraph]
        here = self._positions.get(place, -1), at.start
        latest = bisect_right(self._in_order, here, key=lambda each: each[:2]) - 1
        return self._in_order[latest][2] if latest >= 0 else ""

    def clause(
        self, name: str, origin: OutlinePlace, prefer_main: bool = False
    ) -> OutlinePlace | None:
        """The clause of that number which a reference at `origin` most likely means."""
        rivals = [each.place for each in self.clauses.get(name, ())[:MOST_RIVALS]]
        if not rivals:
            return self._first_below.get(name)
        attachment, run = origin.attachment, self._runs.get(origin)

        def likelihood(place: OutlinePlace) -> tuple[int, ...]:
            home, own_run = place.attachment, self._runs[place]
            is_main = home is None
            return (
                is_main and prefer_main,
                own_run == run,
                home is attachment,
                is_main,
                not place.is_item,
                self._run_sizes[own_run],
            )

        return max(rivals, key=likelihood)

    def clause_within(self, name: str, holder: OutlinePlace) -> OutlinePlace | None:
        places = (each.place for each in self.clauses.get(name, ())[:MOST_RIVALS])
        return next((place for place in places if holder in place.ancestors()), None)

    def item(self, clause: OutlinePlace, markers: Sequence[str]) -> OutlinePlace | None:
        """The paragraph that holds item (b)(ii) of the clause, as its number or run in."""
        found = clause
        for cited in markers:
            marker = cited if any(cited in each for each in self._items) else cited.swapcase()
            numbered, run_in = (
                self._later(each.get(marker, []), found, clause) for each in self._items
            )
            # The shallowest is meant: (i) of the clause, not (i) of its item (a).
            match = min(numbered, key=lambda place: len(list(place.ancestors())), default=None)
            if run_in and (match is None or (match.parent is not found and run_in[0] is found)):
                match = run_in[0]
            if match is None:
                return None
            found = match
        return found

    def holds(self, clause: OutlinePlace, paragraph: Paragraph) -> bool:
        position = self._positions.get(self._outline[paragraph], -1)
        return 0 <= position - self._positions[clause] < len(self.extent(clause))

    def extent(self, clause: OutlinePlace) -> Sequence[OutlinePlace]:
        """The paragraph and all that stand under it."""
        if clause not in self._extents:
            first = self._positions[clause]
            end = first + 1
            while end < len(self.places) and self._is_under(self.places[end], clause):
                end += 1
            self._extents[clause] = self.places[first:end]
        return self._extents[clause]

    def _later(
        self, positions: list[int], start: OutlinePlace, clause: OutlinePlace
    ) -> list[OutlinePlace]:
        """Those at the positions that are within the clause, from `start` on."""
        first = bisect_left(positions, self._positions[start])
        end = bisect_left(positions, self._positions[clause] + len(self.extent(clause)))
        return [self.places[at] for at in positions[first : min(end, first + MOST_RIVALS)]]

    @cached_property
    def _items(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        """The positions at which each marker is a paragraph's number, and is run in."""
        numbered, run_in = defaultdict(list), defaultdict(list)
        for at, place in enumerate(self.places):
            if place.is_item:
                numbered[place.number.strip("().")].append(at)
            text = place.paragraph.text[place.text_start :]
            for marker in set(_RUN_IN_ITEM.findall(text)):
                run_in[marker].append(at)
        return numbered, run_in

    @staticmethod
    def _is_under(place: OutlinePlace, clause: OutlinePlace) -> bool:
        if clause in place.ancestors():
            return True
        # Converted text loses indents, so a clause keeps whatever precedes the next clause.
        return not clause.is_item and place.series.rank >= Rank.LEAD_IN

    @cached_property
    def _in_order(self) -> list[tuple[int, int, str]]:
        return sorted(
            (self._positions[each.place], each.start, name)
            for name, clauses in self.clauses.items()
            for each in clauses
            if each.is_run_in or not each.place.is_item
        )

    @cached_property
    def _first_below(self) -> dict[str, OutlinePlace]:
        """Clause 7 exists if 7.1 does, even where its heading was not recognised."""
        first: dict[str, OutlinePlace] = {}
        for name, clauses in self.clauses.items():
            for above in _names_above(name):
                first.setdefault(above, clauses[0].place)
        return first

    @cached_property
    def _runs(self) -> dict[OutlinePlace, int]:
        """Paragraphs have one run while the top-level numbers count on and no attachment begins."""
        runs, run, count, top = {}, 0, 0, 0
        waiting: dict[int, int] = {}  # interrupted runs, by the top-level number they had reached
        for place in self.places:
            series = place.series
            is_clause = series.rank is Rank.CLAUSE or series.shape == "article"
            counts = counts_of(place.number) if is_clause else ()
            if series.rank is Rank.ATTACHMENT or (counts in ((1,), (1, 1)) and top > 1):
                waiting[top], count = run, count + 1
                run, top = count, 0
            elif counts and counts[0] - top not in (0, 1):
                run = waiting.get(counts[0], waiting.get(counts[0] - 1, run))
            top = counts[0] if counts else top
            runs[place] = run
        return runs

    @cached_property
    def _run_sizes(self) -> Counter[int]:
        return Counter(self._runs.values())


def _names_above(name: str) -> Iterator[str]:
    while "." in name:
        name = name.rpartition(".")[0]
        yield name
