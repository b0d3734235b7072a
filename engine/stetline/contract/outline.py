"""Which clause each paragraph belongs to, from automatic numbers, typed ones and headings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import regex

from stetline.contract.clause_numbers import Rank, Series, is_bullet, series_of, typed_number
from stetline.document.model import OBJECT, Document, Paragraph, StoryKind, paragraphs_in

CAPTION_WORDS = 10  # More takes in short sentences; fewer loses long headings.

_DEFINED_TERM = regex.compile(r"""[“"‘]([^“”"]{1,60}?)[”"’]\s*(?::|means|shall|has|have|incl)""")
_RUN_IN = regex.compile(r"([^.:;\n\t]{1,100}?)\s*(?:[.:](?=\s|$)|[\n\t]|$)")
_LONG_LOWER_CASE = regex.compile(r"(?<![\w’'-])(?!with|from|upon|under)\p{Ll}{4}")


@dataclass(frozen=True, eq=False)
class Place:
    """A paragraph's place in the outline."""

    paragraph: Paragraph
    parent: Place | None
    series: Series
    number: str  # automatic or typed
    clause: str  # "7.2(a)", "Schedule 1, 3", "Footnote 2"
    text_start: int = 0  # after a typed number

    @property
    def is_item(self) -> bool:
        return self.series.rank is Rank.ITEM

    def ancestors(self) -> Iterator[Place]:
        place = self.parent
        while place is not None:
            yield place
            place = place.parent

    @cached_property
    def heading(self) -> str:
        """The paragraph's own heading, whole or run in, or the term that it defines."""
        paragraph = self.paragraph
        text = paragraph.text[self.text_start : self.text_start + 200]
        text = text.replace(OBJECT, "").lstrip(" \t\n\f\xa0-–—:")
        if term := _DEFINED_TERM.match(text):
            return term[1]
        if self.series.rank is Rank.LEAD_IN or not (match := _RUN_IN.match(text)):
            return ""
        words = match[1]
        start = paragraph.text.find(words)
        bold = all(
            s.format.bold for s in paragraph.spans if s.end > start and s.start < start + len(words)
        )
        alone = not text[match.end(1) :].strip() and not self.is_item
        titled = words[0].isupper() and not _LONG_LOWER_CASE.search(words) and not self.is_item
        return words if len(words.split()) <= CAPTION_WORDS and (bold or alone or titled) else ""

    @property
    def caption(self) -> str:
        """The nearest heading at or above the paragraph."""
        return next((p.heading for p in (self, *self.ancestors()) if p.heading), "")


class Outline:
    def __init__(self, document: Document) -> None:
        self._document = document

    def __getitem__(self, paragraph: Paragraph) -> Place:
        return self._places[paragraph]

    @cached_property
    def _places(self) -> dict[Paragraph, Place]:
        places = {}
        for story in self._document.stories:
            latest: Place | None = None
            for paragraph in paragraphs_in(story.blocks):
                if story.kind is not StoryKind.BODY:
                    place = Place(paragraph, None, Series(Rank.LEAD_IN), "", story.title)
                else:
                    place = _placed(paragraph, latest)
                    latest = place if paragraph.number or paragraph.text.strip() else latest
                places[paragraph] = place
        return places


def _placed(paragraph: Paragraph, latest: Place | None) -> Place:
    number, text_start = (paragraph.number, 0) if paragraph.number else typed_number(paragraph.text)
    number = " ".join(number.split())
    chain = [] if latest is None else [latest, *latest.ancestors()]
    if number:
        letters = (p.number.strip("().") for p in chain if p.series.shape in ("a", "A"))
        level = paragraph.format.list_level if paragraph.number else None
        series = series_of(number, level, next(letters, ""))
    elif (
        paragraph.format.heading_level is not None and len(paragraph.text.split()) <= CAPTION_WORDS
    ):
        series = Series(Rank.HEADING, paragraph.format.heading_level)
    else:
        series = Series(Rank.LEAD_IN)
    parent = _parent(paragraph, series, chain)
    return Place(paragraph, parent, series, number, _clause(number, series, parent), text_start)


def _parent(paragraph: Paragraph, series: Series, chain: list[Place]) -> Place | None:
    if series.rank is Rank.LEAD_IN:
        # Text set back from a list's items belongs to the clause, not to the last item.
        indent = paragraph.format.indent
        return next(
            (
                place
                for place in chain
                if place.series.rank is not Rank.LEAD_IN
                and (not place.is_item or 0 < place.paragraph.format.indent <= indent)
            ),
            None,
        )
    for place in chain:
        if place.series == series:
            return place.parent
        if place.series.rank.value < series.rank.value:
            return place if series.rank is not Rank.ITEM else chain[0]
        if place.series.rank is series.rank is not Rank.ITEM and place.series.depth <= series.depth:
            return place
    return chain[0] if chain and series.rank is Rank.ITEM else None


def _clause(number: str, series: Series, parent: Place | None) -> str:
    above = "" if parent is None else parent.clause
    if not number or is_bullet(number):
        return above
    label = number.rstrip(".:")
    if series.rank is Rank.ITEM:
        return f"{above}({label.strip('()')})" if above else label
    chain = [] if parent is None else [parent, *parent.ancestors()]
    outer = next((p.clause for p in chain if p.series.rank is Rank.ATTACHMENT), "")
    return f"{outer}, {label}" if outer else label
