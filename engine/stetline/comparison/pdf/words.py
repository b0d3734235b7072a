"""The words that a PDF prints and those that the reference would print, cut and spelt alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from stetline.document.formatting import PLAIN_CHARACTERS, CharacterFormat
from stetline.document.model import (
    NOTES,
    Document,
    InlineKind,
    Paragraph,
    ScanSpot,
    Span,
    Story,
    StoryKind,
    paragraphs_in,
)
from stetline.formats.pdf.pages import PrintedDocument, PrintedLine
from stetline.tokens.tokenizer import words_of

SQUEEZED = 0.15  # of the type size, taken from a space that is about 0.25 wide

_LEADER = re.compile(r"\.(?: ?\.){2,}|_{3,}|-{3,}|·{3,}|…{2,}")
_UNPRINTED = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
_AS_PRINTED = str.maketrans("\u2010\u2011", "--", _UNPRINTED)


class WordGap(Enum):
    """What stands before a word."""

    NONE = auto()
    SPACE = auto()
    UNCERTAIN = auto()  # a line's end or a tab, which may or may not part two words


class WordKind(Enum):
    TEXT = auto()
    NUMBER = auto()  # part of an automatic number or bullet
    LABEL = auto()  # the number that a note opens with
    MARK = auto()  # the number that calls a note
    PAGE = auto()  # a page's number, which depends on the printing
    BOX = auto()  # a form's check box, which is drawn as a shape


_FIELDS = {"PAGEREF": WordKind.PAGE, "FORMCHECKBOX": WordKind.BOX}


class WordKey(NamedTuple):
    """Equal for words that read alike."""

    text: str
    is_struck: bool
    is_hidden: bool
    is_altered: bool = False  # it has the reference's letters, but is raised, lowered or revealed

    @property
    def is_leader(self) -> bool:
        return _LEADER.fullmatch(self.text) is not None


class Expected(NamedTuple):
    """A word of the reference. Numbers and labels have no place in their paragraph's text."""

    key: WordKey
    gap: WordGap
    kind: WordKind
    paragraph: Paragraph
    start: int = 0
    end: int = 0
    format: CharacterFormat = PLAIN_CHARACTERS

    @property
    def is_placed(self) -> bool:
        return self.start < self.end

    @property
    def masked(self) -> str:
        return "#" if self.kind is WordKind.PAGE else self.key.text


class Printed(NamedTuple):
    """A word of the PDF."""

    key: WordKey
    gap: WordGap
    line: PrintedLine
    start: int
    end: int
    format: CharacterFormat

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def spot(self) -> ScanSpot | None:
        spans = self.line.spans
        return spans[0].spot and next(span.spot for span in spans if span.end > self.start)

    @property
    def is_page_number(self) -> bool:
        return (self.start, self.end) in self.line.page_numbers


@lru_cache(maxsize=2**15)
def _key(word: str, is_struck: bool, is_hidden: bool) -> WordKey:
    text = word[0] * 3 if _LEADER.fullmatch(word) else word.translate(_AS_PRINTED)
    return WordKey(unicodedata.normalize("NFC", text), is_struck, is_hidden)


def _cut(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A row of dots is one word, however long."""
    for leader in (*_LEADER.finditer(text, start, end), None):
        for word in words_of(text[start : leader.start() if leader else end]):
            start = text.index(word, start) + len(word)
            yield start - len(word), start
        if leader:
            start = leader.end()
            yield leader.span()


def _gap(is_spaced: bool) -> WordGap:
    return WordGap.SPACE if is_spaced else WordGap.NONE


def _word_format(spans: Iterable[Span]) -> CharacterFormat:
    """The format of a word. One letter that is struck out or hidden makes another word of it."""
    formats = [span.format for span in spans]
    return next((form for form in formats if form.strike or form.hidden), formats[0])


def printed_words(line: PrintedLine) -> list[Printed]:
    words, last = [], 0
    for _, run in groupby(line.spans, lambda span: span.format.position):
        spans = list(run)
        for start, end in _cut(line.text, spans[0].start, spans[-1].end):
            form = _word_format(x for x in spans if x.end > start and x.start < end)
            is_uncertain = not start or last in line.narrow or line.text[last] == "\t"
            gap = WordGap.UNCERTAIN if is_uncertain else _gap(start > last)
            key = _key(line.text[start:end], form.strike, form.hidden)
            words.append(Printed(key, gap, line, start, end, form))
            last = end
    return words


def with_anchored(story: Story) -> tuple[Story, ...]:
    """A story, and then its notes and text boxes."""
    return Document("", story).stories


def holds(document: Document, text: str) -> bool:
    """Whether some paragraph has these whole words."""
    return any(f" {text} " in f" {' '.join(each.text.split())} " for each in document.paragraphs)


class ReferenceDocument:
    """The version whose structure is known."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.is_printed = isinstance(document, PrintedDocument)
        self.uncertain_gaps = (
            document.uncertain_gaps if isinstance(document, PrintedDocument) else {}
        )
        # Word runs a paragraph on from one whose mark is hidden, and prints no number for it.
        self.run_on = {
            paragraph
            for story in document.stories
            for before, paragraph in pairwise(paragraphs_in(story.blocks))
            if before.mark and before.mark.format.hidden
        }
        self._labels = {
            story: inline.label
            for paragraph in document.paragraphs
            for inline in paragraph.inlines
            for story in inline.stories
            if story.kind in (StoryKind.FOOTNOTE, StoryKind.ENDNOTE)
        }

    def words(self, stories: Iterable[Story]) -> list[Expected]:
        words: list[Expected] = []
        for story in stories:
            label = self._labels.get(story, "")
            for paragraph in paragraphs_in(story.blocks):
                if label:
                    key = _key(label, False, False)
                    words.append(Expected(key, WordGap.UNCERTAIN, WordKind.LABEL, paragraph))
                    label = ""
                words += _number_words(paragraph)
                words += self._text_words(paragraph)
        return words

    def _text_words(self, paragraph: Paragraph) -> Iterator[Expected]:
        text, last = paragraph.text, 0
        uncertain_gaps = self.uncertain_gaps.get(paragraph, frozenset())
        for kind, spans in self._stretches(paragraph):
            at, inline = 0, spans[0].inline
            edges = spans[0].start, spans[-1].end
            for start, end in [edges] if inline else _cut(text, *edges):
                while spans[at].end <= start:
                    at += 1
                form = spans[at].format
                if spans[at].end < end:
                    form = _word_format(paragraph.spans_within(start, end))
                word = (inline.label or "#") if inline else text[start:end]
                in_capitals = (form.caps or form.small_caps) and not inline
                key = _key(word.upper() if in_capitals else word, form.strike, form.hidden)
                if key.text:
                    between = text[last:start]
                    is_uncertain = not last or last in uncertain_gaps or between.strip(" \xa0")
                    if between == " " and _is_squeezed(paragraph.spans_within(last, start)[0]):
                        is_uncertain = True
                    gap = WordGap.UNCERTAIN if is_uncertain else _gap(bool(between))
                    yield Expected(key, gap, kind, paragraph, start, end, form)
                    last = end

    def _stretches(self, paragraph: Paragraph) -> Iterator[tuple[WordKind, list[Span]]]:
        for (kind, _, _), spans in groupby(paragraph.spans, self._printing):
            if kind is not None:
                yield kind, list(spans)

    def _printing(self, span: Span) -> tuple[WordKind | None, str, int]:
        """Alike for spans that words may run across. What prints no word has no kind."""
        if span.format.hidden and not self.is_printed:
            return None, "", 0
        if span.inline is None:
            field = span.field_code.partition(" ")[0].upper()
            kind = _FIELDS.get(field, WordKind.TEXT)
            return kind, span.format.position, 0
        if span.inline.kind in NOTES and span.inline.label:
            return WordKind.MARK, "", span.start
        return WordKind.PAGE if span.inline.kind is InlineKind.PAGE_NUMBER else None, "", span.start


def _is_squeezed(space: Span) -> bool:
    """Whether letter spacing, in twentieths of a point, leaves too little of a space to be seen."""
    spacing = dict(space.traits).get("r.spacing", "") if space.traits else ""
    is_condensed = spacing.startswith("-") and spacing[1:].isdecimal()
    return is_condensed and float(spacing[1:]) / 20 > SQUEEZED * space.format.size > 0


def _number_words(paragraph: Paragraph) -> Iterator[Expected]:
    number, state = paragraph.number, paragraph.format.number_state
    for start, end in _cut(number, 0, len(number)):
        key = _key(number[start:end], state == "struck through", False)
        if key.text:
            yield Expected(key, WordGap.UNCERTAIN, WordKind.NUMBER, paragraph)
