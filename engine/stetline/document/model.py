"""A document as Word shows it: stories of paragraphs and tables, each tied to its XML.

Offsets count code points. Paragraphs, tables and stories compare by identity, so they can key
a dictionary. A `source` is None where the document has no XML.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stetline.document.formatting import (
    BLANK_PAGE,
    NO_TRAITS,
    PLAIN_CHARACTERS,
    PLAIN_PARAGRAPH,
    Backdrop,
    CharacterFormat,
    ParagraphFormat,
    Traits,
)
from stetline.document.package import Package, Part

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

OBJECT = "\ufffc"  # holds the place of an `Inline` in a paragraph's text
LINE_BREAK = "\n"
PAGE_BREAK = "\f"
PARAGRAPH_MARK = "\u2029"  # joins paragraphs for the tokenizer; never in a paragraph's own text


Stated = tuple[tuple[object, ...], ...]  # each property's tag, and then its attributes


class InlineKind(StrEnum):
    FOOTNOTE = "footnote"
    ENDNOTE = "endnote"
    TEXT_BOX = "text box"
    PICTURE = "picture"
    EQUATION = "equation"
    PAGE_NUMBER = "page number"
    MARK = "mark"  # something on a PDF's page that is not a word; its label names the page
    OTHER = "object"  # a chart, diagram, shape, watermark or embedded file


NOTES = (InlineKind.FOOTNOTE, InlineKind.ENDNOTE)


@dataclass(frozen=True, slots=True, eq=False)
class Inline:
    """Something in a paragraph that is not text."""

    kind: InlineKind
    # What a reader is shown: a note's number, an equation's or a watermark's text. May be empty.
    label: str = ""
    # Equal for equal content, whatever the ids and file names. It leaves out `stories`.
    fingerprint: str = ""
    stories: tuple[Story, ...] = ()  # a note's text, or the text boxes of a drawing
    traits: Traits = NO_TRAITS  # its size, place and appearance


class RevisionStamp(NamedTuple):
    """A tracked change that the file already held."""

    kind: str  # "insert", "delete", "move" or "format"
    author: str
    date: str


class ScanSpot(NamedTuple):
    """Where a word or a mark lies on a scanned page, once straightened. Lengths are in points."""

    page: int  # from 0
    left: float
    top: float
    right: float
    bottom: float
    is_doubtful: bool = False  # the picture does not show clearly what it says


class Span(NamedTuple):
    """A stretch of a paragraph that comes from one element.

    `source` is a run's child (w:t, w:tab, w:drawing, ...) or, for something outside any run, its
    own element. A w:t's span is as long as its text, so offsets map one to one.
    """

    start: int
    end: int
    format: CharacterFormat = PLAIN_CHARACTERS
    source: Element | None = None
    link: str = ""  # an address outside the document
    inline: Inline | None = None  # set where the text is one OBJECT
    field_code: str = ""  # of the innermost field that this is the result of
    revision: RevisionStamp | None = None  # the tracked change that kept this text
    stated: Stated = ()  # what its run's own properties say
    traits: Traits = NO_TRAITS  # its fields' codes and its content control too
    target: str = ""  # the bookmark that its field or link leads to
    page: int = 0  # of a PDF, from 1
    spot: ScanSpot | None = None  # of a word or mark of a scan


@dataclass(frozen=True, slots=True, eq=False)
class Paragraph:
    text: str
    spans: tuple[Span, ...]  # in order, none empty, covering the text
    format: ParagraphFormat = PLAIN_PARAGRAPH
    number: str = ""  # the automatic number or bullet, which is no part of the text
    # More than one w:p where a tracked paragraph mark was dropped; the last holds the mark.
    sources: tuple[Element, ...] = ()
    list_id: int = 0  # of the file's list that numbers it
    traits: Traits = NO_TRAITS
    mark: Span | None = None  # the format of its number, or else of its mark
    backdrop: Backdrop = BLANK_PAGE
    stated: tuple[Stated, Stated] = ((), ())  # what its own properties say, and its mark's

    def spans_within(self, start: int, end: int) -> tuple[Span, ...]:
        first = bisect_right(self.spans, start, key=lambda span: span.end)
        last = bisect_right(self.spans, end - 1, first, key=lambda span: span.start)
        return self.spans[first:last] if start < end else ()

    @property
    def inlines(self) -> list[Inline]:
        if OBJECT not in self.text:
            return []
        return [span.inline for span in self.spans if span.inline is not None]


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    blocks: tuple[Block, ...]  # never empty
    columns: int = 1
    continues_above: bool = False  # the lower part of a vertically merged cell
    source: Element | None = None
    traits: Traits = NO_TRAITS


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    cells: tuple[Cell, ...]  # never empty
    source: Element | None = None
    skipped_columns: int = 0  # before its first cell
    traits: Traits = NO_TRAITS

    def column_of(self, cell: Cell) -> int:
        earlier = self.cells[: self.cells.index(cell)]
        return self.skipped_columns + sum(each.columns for each in earlier)


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    rows: tuple[Row, ...]  # never empty
    column_widths: tuple[float, ...] = ()  # points
    source: Element | None = None
    traits: Traits = NO_TRAITS


Block = Paragraph | Table


class StoryKind(StrEnum):
    BODY = "body"
    FOOTNOTE = "footnote"
    ENDNOTE = "endnote"
    TEXT_BOX = "text box"
    HEADER = "header"
    FOOTER = "footer"


HEADER_KINDS = (StoryKind.HEADER, StoryKind.FOOTER)


@dataclass(frozen=True, slots=True, eq=False)
class Story:
    """One flow of text."""

    kind: StoryKind
    blocks: tuple[Block, ...]
    title: str = ""  # "Footnote 2", "Text box", "First-page header"; empty for the body
    source: Element | None = None
    part: Part | None = None  # whose relationships the story's XML refers to


class HeaderFooter(NamedTuple):
    """A header or footer as one section uses it."""

    slot: str  # "default", "first" or "even"
    shown: bool  # whether the slot is one of the section's
    story: Story


@dataclass(frozen=True, slots=True, eq=False)
class Section:
    last_paragraph: Paragraph | None  # None for the final section
    # And footers, inherited ones too. Sections that share a part share its Story.
    headers: tuple[HeaderFooter, ...]
    source: Element | None = None
    slots: tuple[str, ...] = ("default",)  # those switched on; one with no story prints blank
    traits: Traits = NO_TRAITS


class Bookmarked(NamedTuple):
    paragraph: Paragraph  # in which the bookmark starts
    text: str | None  # that it covers; None unless it lies within that paragraph


class Comment(NamedTuple):
    author: str
    date: str
    text: str
    paragraph: Paragraph  # in which what it remarks on starts
    start: int = 0
    end: int = 0  # as far as it goes in that paragraph; `start` if it covers no text
    id: str = ""  # as the file has it
    parent: str = ""  # the id of its thread's first comment; empty in that one
    is_resolved: bool = False  # the same throughout a thread
    until: tuple[Paragraph, int] | None = None  # where it ends, if in a later paragraph
    dropped: str = ""  # the words that it covers which a tracked change took out


@dataclass(frozen=True, eq=False)
class Document:
    name: str  # the file's name, or "Pasted text"
    body: Story
    sections: tuple[Section, ...] = ()
    path: Path | None = None
    revisions: tuple[RevisionStamp, ...] = ()  # each accepted, or rejected, as the file was read
    # Whole sentences on what the user should know: tracked changes, hidden text, unread parts.
    notices: tuple[str, ...] = ()
    package: Package | None = None
    was_wrapped: bool = False  # its lines were rejoined, so its spacing is not its author's
    comments: tuple[Comment, ...] = ()  # story by story, each followed by its answers
    password: str = field(default="", repr=False)  # that opened it, and so protects its exports
    traits: Traits = NO_TRAITS
    # Those that some field or link leads to, by their names in lower case.
    bookmarks: Mapping[str, Bookmarked] = field(default_factory=dict, repr=False)

    @property
    def is_plain_text(self) -> bool:
        return self.package is None

    @cached_property
    def stories(self) -> tuple[Story, ...]:
        """The body and each header and footer, each followed by its notes and text boxes."""
        headers = dict.fromkeys(m.story for section in self.sections for m in section.headers)
        return tuple(_with_anchored([self.body, *headers]))

    @cached_property
    def paragraphs(self) -> tuple[Paragraph, ...]:
        """Every paragraph, story by story."""
        return tuple(p for story in self.stories for p in paragraphs_in(story.blocks))

    @cached_property
    def titles(self) -> dict[Story, str]:
        """Each story's title, told apart from others that are titled alike."""
        sections: dict[Story, int] = {}
        for number, section in enumerate(self.sections, 1):
            for header in section.headers:
                sections.setdefault(header.story, number)
        shown = {m.story for section in self.sections for m in section.headers if m.shown}
        alike, seen = Counter(story.title for story in self.stories), Counter[str]()
        titles = {}
        for story in self.stories:
            title = story.title
            seen[title] += 1
            if alike[title] > 1 and story in sections:
                title = f"{title}, section {sections[story]}"
            elif alike[title] > 1 and story.kind is StoryKind.TEXT_BOX:
                title = f"{title} {seen[title]}"
            titles[story] = title + " (not shown)" * (story in sections and story not in shown)
        return titles

    @cached_property
    def threads(self) -> dict[str, tuple[Comment, ...]]:
        """Each comment with its answers, by its id."""
        threads: dict[str, list[Comment]] = {}
        for comment in self.comments:
            threads.setdefault(comment.parent or comment.id, []).append(comment)
        return {key: tuple(thread) for key, thread in threads.items()}

    @cached_property
    def positions(self) -> dict[Paragraph, int]:
        return {paragraph: index for index, paragraph in enumerate(self.paragraphs)}


def paragraphs_in(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    """Paragraphs in reading order, those in tables too."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            for row in block.rows:
                for cell in row.cells:
                    yield from paragraphs_in(cell.blocks)


def _with_anchored(stories: Iterable[Story]) -> Iterator[Story]:
    for story in stories:
        yield story
        for paragraph in paragraphs_in(story.blocks):
            for inline in paragraph.inlines:
                yield from _with_anchored(inline.stories)
