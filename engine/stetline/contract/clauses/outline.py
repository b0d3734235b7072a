"""Which clause each paragraph belongs to, from automatic numbers, typed ones and headings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import regex

from stetline.contract.clauses.captions import (
    IN_BRACKETS,
    UNSPACED,
    captions_above,
)
from stetline.contract.clauses.front_matter import front_matter
from stetline.document.model import OBJECT, Block, Paragraph, Row, StoryKind, paragraphs_in
from stetline.formats.transcripts.cited import CitedTranscript
from stetline.numbering.grammar import (
    doubtful_number,
    is_bullet,
    line_marker,
    number_within_clause,
    typed_number,
)
from stetline.numbering.labels import LONGEST_CAPTION, labelled
from stetline.numbering.languages import ENGLISH, Language
from stetline.numbering.series import (
    LABELLED_CLAUSE,
    Rank,
    Series,
    comes_next,
    counts_of,
    is_next_marker,
    item_marker,
    series_of,
)
from stetline.sentences.split_document import SplitDocument

CONTENTS = "Contents"  # the clause of an entry in a table of contents
CAPTION_WORDS = 10  # More takes in short sentences; fewer loses long headings.
HIGHEST_BARE_COUNT = 40  # of the paragraphs in one clause
LIST_REACH = 40  # paragraphs from a list's first item to the clause after it

_DEFINED_TERM = regex.compile(r"""[“"‘]([^“”"]{1,60}?)[”"’]\s*(?::|means|shall|has|have|incl)""")
_UNNUMBERED = Series(Rank.LEAD_IN)
_LOCAL = (Rank.HEADING, Rank.LEAD_IN)
_DIGITS = regex.compile(r"\d+")
_LONE_ROMAN = regex.compile(r"\s*([IVX]\.)(?=\s+\p{Ll})")
_RUN_IN = regex.compile(r"([^.:;\n\t]{1,100}?)\s*(?:[.:](?=\s|$)|[\n\t]|$)")
_LONG_LOWER_CASE = regex.compile(r"(?<![\w’'-])(?!with|from|upon|under)\p{Ll}{4}")

_UNSPACED_CAPTION = regex.compile(rf"([^\s。，；：:]{{2,{LONGEST_CAPTION}}})(?:[\s：:]|$)")


@dataclass(frozen=True, eq=False)
class OutlinePlace:
    """A paragraph's place in the outline."""

    paragraph: Paragraph
    parent: OutlinePlace | None
    series: Series
    number: str  # automatic or typed
    clause: str  # "7.2(a)", "Schedule 1, 3", "Footnote 2"
    split: SplitDocument = field(repr=False)
    text_start: int = 0  # after a typed number
    row_label: str = ""  # the first cell of its table row, where that is a few words
    line_above: str = ""  # a caption in brackets, which Japanese sets above the number

    @property
    def is_item(self) -> bool:
        return self.series.rank is Rank.ITEM

    @property
    def attachment(self) -> OutlinePlace | None:
        """The schedule or exhibit that the paragraph lies in, or heads."""
        chain = (self, *self.ancestors())
        return next((place for place in chain if place.series.rank is Rank.ATTACHMENT), None)

    @property
    def article(self) -> OutlinePlace | None:
        """The clause with a label such as “第2条” or “§ 4” that the paragraph lies in, or heads."""
        chain = (self, *self.ancestors())
        return next((place for place in chain if place.series == LABELLED_CLAUSE), None)

    def ancestors(self) -> Iterator[OutlinePlace]:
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
        if self.series == LABELLED_CLAUSE:
            text = text.lstrip(" .\u3000、．：\n")
            if match := IN_BRACKETS.match(text):
                return match[1]
            if self.line_above:
                return self.line_above
        if self.series.rank is not Rank.LEAD_IN and UNSPACED.match(text.lstrip()):
            match = None if self.is_item else _UNSPACED_CAPTION.match(text.lstrip())
            return match[1] if match else ""
        if self.series.rank is Rank.LEAD_IN or not (match := _RUN_IN.match(text)):
            return ""
        words = match[1]
        start = paragraph.text.find(words)
        if any(stop == start + len(words) for stop, _ in self.split.stops(paragraph)):
            return ""  # The dot is an abbreviation's, as in "Acme, Inc. shall".
        bold = all(s.format.bold for s in paragraph.spans_within(start, start + len(words)))
        alone = not text[match.end(1) :].strip() and not self.is_item
        titled = words[0].isupper() and not _LONG_LOWER_CASE.search(words) and not self.is_item
        return words if len(words.split()) <= CAPTION_WORDS and (bold or alone or titled) else ""

    @property
    def caption(self) -> str:
        """The nearest heading or row label at or above the paragraph."""
        labels = (p.heading or p.row_label for p in (self, *self.ancestors()))
        return next(filter(None, labels), "")


class Outline:
    def __init__(self, split: SplitDocument) -> None:
        self._split = split

    def __getitem__(self, paragraph: Paragraph) -> OutlinePlace:
        return self._places[paragraph]

    @cached_property
    def language(self) -> Language:
        from stetline.contract.languages.detection import language_of

        return language_of(self._split)

    @cached_property
    def _places(self) -> dict[Paragraph, OutlinePlace]:
        places, split = list[OutlinePlace](), self._split
        if isinstance(split.document, CitedTranscript):  # in which “A.” numbers no clause
            return {
                p: OutlinePlace(p, None, _UNNUMBERED, "", turn.cite or f"Turn {count}", split)
                for count, (p, turn) in enumerate(split.document.turns.items(), 1)
            }
        for story in split.document.stories:
            if story.kind is StoryKind.BODY:
                places += _Walk(split, self).places(story.blocks)
            else:
                title, paragraphs = split.document.titles[story], paragraphs_in(story.blocks)
                places += (OutlinePlace(p, None, _UNNUMBERED, "", title, split) for p in paragraphs)
        return {place.paragraph: place for place in places}


class _Walk:
    def __init__(self, split: SplitDocument, outline: Outline) -> None:
        self.split, self.outline = split, outline
        self.chain: list[OutlinePlace] = []  # the latest paragraph with text, and those above it
        self.main_clause = 0  # the latest top-level number outside any attachment
        self.counts: tuple[int, ...] = ()  # of the latest clause
        paragraphs = list(paragraphs_in(split.document.body.blocks))
        self.front = front_matter(paragraphs)
        self.captioned = dict(captions_above(paragraphs))
        self.captions = {below: line.text.strip()[1:-1] for line, below in self.captioned.items()}

    @property
    def article(self) -> OutlinePlace | None:
        """The open clause, where it has a label such as “第2条”."""
        return next((place for place in self.chain if place.series == LABELLED_CLAUSE), None)

    def places(self, blocks: Iterable[Block], row_label: str = "") -> Iterator[OutlinePlace]:
        for block in blocks:
            if isinstance(block, Paragraph):
                yield self._place(block, row_label)
                continue
            for row in block.rows:
                outside, label = self.chain, row_label or _label(row)
                for cell in row.cells:
                    yield from self.places(cell.blocks, label)
                # A cell's heading governs nothing beyond its row; a clause set in a table does.
                if all(p in outside or p.series.rank in _LOCAL for p in self.chain):
                    self.chain = outside

    def _place(self, paragraph: Paragraph, row_label: str) -> OutlinePlace:
        if paragraph in self.front.contents:
            return OutlinePlace(paragraph, None, _UNNUMBERED, "", CONTENTS, self.split)
        if below := self.captioned.get(paragraph):
            clause = _clause(
                below.number or typed_number(below.text)[0],
                LABELLED_CLAUSE,
                self.chain[-1] if self.chain else None,
            )
            return OutlinePlace(paragraph, None, _UNNUMBERED, "", clause, self.split)
        number, start = self._number(paragraph)
        number = " ".join(number.split())
        series = self._series(paragraph, number)
        parent = self._parent(paragraph, number, series)
        if series.rank is Rank.CLAUSE or series == LABELLED_CLAUSE:
            parent = self._within_main_terms(number, parent)
        if series.rank is Rank.ATTACHMENT:
            self.counts = ()
        elif series.rank is Rank.CLAUSE or series.shape == "article":
            self.counts = counts_of(number) or self.counts
        clause = self._cited(number, series, parent) or _clause(number, series, parent)
        above = self.captions.get(paragraph, "")
        place = OutlinePlace(
            paragraph, parent, series, number, clause, self.split, start, row_label, above
        )
        if number or paragraph.text.strip():
            self.chain = [place, *place.ancestors()]
        return place

    def _cited(self, number: str, series: Series, parent: OutlinePlace | None) -> str:
        """A paragraph of a labelled clause as its language cites it: “第2条第1項”."""
        marker = item_marker(number) if series.rank is Rank.ITEM and self.article else None
        if marker is None or parent is None:
            return ""
        if marker.shape == "§":
            return f"{parent.clause}, {number.rstrip('.:')}"
        form = self.outline.language.table("place").get(marker.shape, "")
        return form.format(parent.clause, marker.value)

    def _number(self, paragraph: Paragraph) -> tuple[str, int]:
        if paragraph.number or paragraph is self.front.filing_label:
            return paragraph.number, 0
        number, end = typed_number(paragraph.text)
        if (label := labelled(number)) and label.is_bare and label.value != 1:
            above = labelled(self.article.number) if self.article else None
            if not (above and above.is_bare):
                return "", 0  # “SEGUNDA” is also Monday.
        if not number and self.article:
            number, end = number_within_clause(paragraph.text)
            marker, rest = item_marker(number), paragraph.text[end:].strip()
            is_cell = len(rest) < (3 if number.isdecimal() else 2)  # “3 年”, but not “二 転貸”
            if is_cell or (marker and marker.value > HIGHEST_BARE_COUNT):
                number = ""
        roman = None if number else _LONE_ROMAN.match(paragraph.text)
        if roman and self._is_roman_item(paragraph, roman[1]):
            return roman[1], roman.end()
        if not number:
            number, end = doubtful_number(paragraph.text)
            if not number or not self._has_reached(number):
                return "", 0
        return number, end

    def _has_reached(self, number: str) -> bool:
        if (label := labelled(number)) and label.value is None:  # “第3条の2” follows “第3条”
            return counts_of(label.name.partition("-")[0]) == self.counts[:1]
        if number[0].isdigit() or label:
            return comes_next(self.counts, counts_of(number))
        # “I.” and “V.” are numerals beside “II.” and “IV.”, and letters after “H.” and “U.”.
        if self.chain and is_next_marker(line_marker(self.chain[0].paragraph.text), number):
            return self.chain[0].series.rank is Rank.DIVISION
        return any(
            is_next_marker(other, number) or is_next_marker(number, other) for other in self._romans
        )

    @cached_property
    def _romans(self) -> set[str]:
        numbers = (typed_number(p.text)[0] for p in self.split.document.paragraphs)
        return {number for number in numbers if number.endswith(".") and number[0] in "IVXL"}

    def _series(self, paragraph: Paragraph, number: str) -> Series:
        if number:
            letters = (p.number.strip("().") for p in self.chain if p.series.shape in ("a", "A"))
            level = paragraph.format.list_level if paragraph.number else None
            language = self.outline.language if labelled(number) else ENGLISH
            series = series_of(number, level, next(letters, ""), language)
            if series.shape == "article" and self._is_roman_item(paragraph, number):
                return Series(Rank.ITEM, level or 0, "I")
            return self._within(self.article, number, series, level or 0)
        level = paragraph.format.heading_level
        if level is not None and 0 < len(paragraph.text.split()) <= CAPTION_WORDS:
            return Series(Rank.HEADING, level)
        return _UNNUMBERED

    def _is_roman_item(self, paragraph: Paragraph, number: str) -> bool:
        """“I.” and “II.” under clause 3 are its items, unless the clauses start again after."""
        if number != "I.":
            items = (p.number for p in self.chain if p.is_item and p.series.shape == "I")
            return number.endswith(".") and any(is_next_marker(each, number) for each in items)
        if not any(place.series.rank is Rank.CLAUSE for place in self.chain):
            return False
        document = self.split.document
        start = document.positions[paragraph] + 1
        for later in document.paragraphs[start : start + LIST_REACH]:
            following = later.number or typed_number(later.text)[0]
            if following[:1].isdigit():
                return comes_next(self.counts, counts_of(following))
        return self.chain[0].paragraph.text.rstrip().endswith((":", "follows."))

    def _within(
        self, article: OutlinePlace | None, number: str, series: Series, level: int
    ) -> Series:
        """Under “第2条” or “§ 4”, “1.” and “一、” number its paragraphs, and not clauses."""
        if article is None or labelled(number):
            return series
        if marker := item_marker(number):
            is_sibling = series == LABELLED_CLAUSE and not labelled(article.number)
            return series if is_sibling else Series(Rank.ITEM, level, marker.shape)
        roman = Series(Rank.ITEM, level, "I")
        is_listed = number == "I." or any(place.series == roman for place in self.chain)
        return roman if series.shape == "article" and is_listed else series

    def _parent(self, paragraph: Paragraph, number: str, series: Series) -> OutlinePlace | None:
        named = [place for place in self.chain if place.series.rank is not Rank.LEAD_IN]
        if series.rank is Rank.LEAD_IN:
            # Text set back from a list's items belongs to the clause, not to the last item.
            indent = paragraph.format.indent
            holders = (p for p in named if not p.is_item or 0 < p.paragraph.format.indent <= indent)
            return next(holders, None)
        for place in named:
            if place.series == series:
                return place.parent
        # A clause's first paragraph often has no number, and may have items of its own.
        marker = item_marker(number) if series.shape in ("1.", "①", "§") else None
        if marker and self.article and (marker.value > 1 or series.shape == "§"):
            return self.article
        if series.rank is Rank.ITEM:
            return self.chain[0] if self.chain else None
        return next((place for place in named if place.series[:2] <= series[:2]), None)

    def _within_main_terms(self, number: str, parent: OutlinePlace | None) -> OutlinePlace | None:
        """An attachment that is only listed, or that labels the whole file, holds no clauses."""
        top = (*counts_of(number), *(int(each[:6]) for each in _DIGITS.findall(number)), 0)[0]
        above = [] if parent is None else [parent, *parent.ancestors()]
        if any(place.series.rank is Rank.ATTACHMENT for place in above):
            is_first = all(place.series.rank is not Rank.CLAUSE for place in self.chain)
            is_first = is_first and self.article is None
            runs_on = top > 1 and top - self.main_clause in (0, 1)
            if not is_first or (self.main_clause and not runs_on):
                return parent
            parent = None
        self.main_clause = top
        return parent


def _label(row: Row) -> str:
    texts = (p.text.replace(OBJECT, "").split() for p in paragraphs_in(row.cells[0].blocks))
    words = next(filter(None, texts), []) if len(row.cells) > 1 else []
    label = " ".join(words).rstrip(":") if len(words) <= CAPTION_WORDS else ""
    return label if any(map(str.isalpha, label)) else ""


def _clause(number: str, series: Series, parent: OutlinePlace | None) -> str:
    above = "" if parent is None else parent.clause
    if not number or is_bullet(number):
        return above
    label = number.rstrip(".:、．：")
    if series.rank is Rank.ITEM:
        if label.isdecimal() and parent and parent.series.rank is Rank.ATTACHMENT:
            return f"{above}, {label}"
        return f"{above}({label.strip('()（）')})" if above else label
    chain = [] if parent is None else [parent, *parent.ancestors()]
    outer = next((p.clause for p in chain if p.series.rank is Rank.ATTACHMENT), "")
    return f"{outer}, {label}" if outer else label
