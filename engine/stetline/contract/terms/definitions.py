"""Finds where a contract defines its terms, in any of the wordings that drafters use."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import regex

from stetline.contract.clauses.outline import CONTENTS, Outline, OutlinePlace
from stetline.contract.references.citations import CLAUSE_LABELS
from stetline.contract.terms.quoted_names import MEANS, QUOTED, name_groups
from stetline.document.model import OBJECT, Block, Paragraph, Table, paragraphs_in
from stetline.numbering.labels import ATTACHMENTS
from stetline.numbering.series import Rank
from stetline.sentences.split_document import SplitDocument, TextRange

LONGEST_NAME = 9  # words
LONGEST_MEANING = 60  # paragraphs; bounds the work on a glossary whose entries were not recognised

_POINTS = regex.compile(
    r"""[\s:]*(?:(?:shall|will)\s+)?(?:each\s+)?(?:ha(?:s|ve)|bears?)\s+(?:the|its|their)\s+
        (?:\w+\s+)?(?:meaning|definition)(?!s?\s*:)
      | [\s:]*\(?(?:is|are|as|(?:shall|will)\s+be(?:\s+as)?)\s+
        (?:as\s+)?defined\s+(?:in|under|by|above|below)
      | \s+within\s+the\s+meaning""",
    regex.VERBOSE,
)
_MEANING = regex.compile(
    rf"""(?:[^.;“”"()]{{0,100}}?\s)??[\s,:]*{MEANS}(?<!(?:by|any|other|such)\s+means)
      | \s+(?:(?:shall\s+)?refers?\s+to|(?:(?:is|are|shall\s+be)\s+)?defined\s+as)""",
    regex.VERBOSE,
)
_EXTENDS = regex.compile(r"\b(?:also|not|thereafter)\s+mean|\bshall\s+mean\s+such")
_GLOSSES = regex.compile(
    r"""[^.;“”"()]{0,40}?\b(?:(?:in|ex)cludes?|be\s+(?:construed|interpreted))\b"""
)
_INTRODUCED = regex.compile(
    r"""(?:[(,]|\b(?:the|an?|this|these|each|as|collectively|together|individually|jointly
                  |herein(?:after)?|hereafter|called|or|and))\s*$""",
    regex.VERBOSE | regex.IGNORECASE | regex.REVERSE,
)
_NAMING = regex.compile(
    r"""\b(?:referred\s+to|called|herein(?:after)?|constitutes?|be\s+known)\b[^.;“"]{0,50}$"""
)
_EXAMPLE = regex.compile(
    r"""(?:\b(?:for\s+example|e\.g\.|such\s+as|(?:now|formerly|commonly)\s+known\s+as),?|\(as)\s+
        (?:(?:the|an?)\s+)?$""",
    regex.VERBOSE | regex.REVERSE,
)
_MENTIONED = regex.compile(r"(?i)definitions?\s+of\s+$", regex.REVERSE)
_IN_SOURCE = regex.compile(r"\s+(?:in|under)\s+(?:the\s+)?\p{Lu}")
_CLOSES = regex.compile(r"\s*(?:[),;]|(?:and|or|as|which)\b)")
_CITED = regex.compile(rf"(?i:{CLAUSE_LABELS}|{ATTACHMENTS})s?\s[\w.()]+\s*\($")
_LOCAL = regex.compile(
    r"""\b(?:purposes?\s+of|used\s+in|^\W*in|only\s+in|applied\s+to)\s+(?:this\s+|the\s+\w+ing\s+)?
        (?:sub-?)?(?:section|clause|paragraph|article|definition|sentence|part\b)
        (?![^.]{0,120}\b(?:other\s+provisions|elsewhere|throughout))
      | \b(?:this|these|such)\s+purposes?\s+only""",
    regex.VERBOSE | regex.IGNORECASE,
)
_TITLE = r"\p{Lu}[\w’'&/-]*(?:\(s\))?(?:\ (?:(?:of|and|in|for|to|&)\ )?[\p{Lu}\d][\w’'&/-]*){0,5}"
_UNQUOTED_ENTRY = regex.compile(rf"\s*(?!(?:The|This|A|An|It)\b)({_TITLE})(?=:?\s+{MEANS}|:\s+\S)")
_UNQUOTED_MEANING = regex.compile(rf":?\s+{MEANS}")
# “hereinafter called the Seller”, “The term Net Sales means”
_UNQUOTED_NAMING = regex.compile(
    rf"""(?: here(?:in)?after,?\ (?:called\ |referred\ to\ as\ )? | referred\ to\ (?:herein\ )?as\ )
         (?:the\ |an?\ )? (?P<name>{_TITLE})
       | (?:,|\ term)\ (?P<name>{_TITLE}) (?=\ {MEANS})""",
    regex.VERBOSE,
)
_MAY_NAME = ("after ", "after, ", "referred to", " mean")
_UNQUOTED_ASIDE = regex.compile(rf"\((?:(?:each|together),?\s)?(the\s|an?\s|this\s)?({_TITLE})\)")
_IN_PROSE = regex.compile(r"\s\p{Ll}{3,}\s\($", regex.REVERSE)
_PARTY_NUMBER = regex.compile(r"\(\d\)")
_OF_ADDRESS = regex.compile(r"\b(?:,? of \d|(?:office|business|address) (?:is )?at\b)|, of \p{Lu}")
_ITEM_END = regex.compile(r"[.,;]?(?:\s+and)?\s*")
_ROW_LABEL = regex.compile(rf"\s*(?:\{{[^{{}}]*\}})*({_TITLE})[\s:{OBJECT}]*")
_CLAUSE_LABEL = regex.compile(rf"(?i:{CLAUSE_LABELS}|{ATTACHMENTS})s?")
_REACH = 80  # characters before a name that may introduce it


class DefinitionStyle(StrEnum):
    """How a definition is worded."""

    VERB = "verb"  # “Fee” means
    BRACKETS = "brackets"  # (the “Site”)
    IN_PASSING = "in passing"  # referred to as “Owner”
    ROW = "row"  # “Delay” | a failure to meet a date
    POINTER = "pointer"  # “Cap” has the meaning in Section 9.1
    GLOSS = "gloss"  # “Claim” does not include
    LABEL = "label"  # Trial Period | 60 days; a definition only if the words are used as a term


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    name: str
    at: TextRange  # the name, without its quotation marks
    style: DefinitionStyle
    extent: tuple[TextRange, ...]  # the words that give the meaning, a stretch for each paragraph
    is_local: bool = False  # “In this clause, …”
    is_entry: bool = False  # it opens a paragraph or a row, as in a glossary
    aliases: tuple[str, ...] = ()  # “Owner” or “Birch”


def find_definitions(split: SplitDocument, outline: Outline) -> list[Definition]:
    """In reading order."""
    paragraphs = split.document.paragraphs
    rows = {p: rest for story in split.document.stories for p, rest in _rows(story.blocks)}
    cell_ends = {p for story in split.document.stories for p in _cell_ends(story.blocks)}
    definitions: list[Definition] = []
    for at, paragraph in enumerate(paragraphs):
        place = outline[paragraph]
        if place.clause != CONTENTS:
            following = paragraphs[at + 1 : at + LONGEST_MEANING]
            ends_cell = paragraph in cell_ends
            reader = _Reader(split, outline, place, following, rows.get(paragraph), ends_cell)
            definitions += sorted(reader.definitions(), key=lambda each: each.at.start)
    return definitions


class _Reader:
    def __init__(
        self,
        split: SplitDocument,
        outline: Outline,
        place: OutlinePlace,
        following: Sequence[Paragraph],
        rest_of_row: list[Paragraph] | None,
        ends_cell: bool,
    ) -> None:
        self.split, self.outline, self.place = split, outline, place
        self.following, self.rest_of_row, self.ends_cell = following, rest_of_row, ends_cell
        self.paragraph, self.text = place.paragraph, place.paragraph.text

    def definitions(self) -> Iterator[Definition]:
        for group in name_groups(self.text):
            start, end = group[0].start(), group[-1].end()
            end += "(" in self.text[start:end] and self.text.startswith(")", end)  # (or “B”)
            if style := self._style(start, end):
                spans = [match.span("name") for match in group]
                yield from self._defined(spans, style, self._opens(start))
        yield from self._unquoted()

    def _opens(self, start: int) -> bool:
        lead = self.place.text_start
        return start - lead < _REACH and not any(map(str.isalnum, self.text[lead:start]))

    def _style(self, start: int, end: int) -> DefinitionStyle | None:
        text, before = self.text, self.text[max(start - _REACH, 0) : start]
        if self._opens(start) and self.rest_of_row and not text[end:].strip(" \t\xa0:"):
            return (
                DefinitionStyle.POINTER
                if _POINTS.match(self.rest_of_row[0].text)
                else DefinitionStyle.ROW
            )
        if self._opens(start) and self.following and not text[end:].strip():
            text += f" {self.following[0].text[:_REACH]}"  # The name has a line to itself.
            if not _POINTS.match(text, end) and not _UNQUOTED_MEANING.match(text, end):
                return DefinitionStyle.LABEL
        if _POINTS.match(text, end):
            return DefinitionStyle.POINTER
        is_introduced = bool(_INTRODUCED.search(before))
        is_closed = text[end - 2] in ",;" or _CLOSES.match(text, end)
        if is_introduced and is_closed and _is_in_brackets(text, start, end):
            is_mention = _CITED.search(before) or _EXAMPLE.search(before)
            return DefinitionStyle.LABEL if is_mention else DefinitionStyle.BRACKETS
        if meaning := _MEANING.match(text, end):
            return (
                DefinitionStyle.GLOSS
                if _EXTENDS.search(text, end, meaning.end() + 6)
                else DefinitionStyle.VERB
            )
        if _GLOSSES.match(text, end):
            return DefinitionStyle.GLOSS
        if self._opens(start) and text[end:].strip(" .,;"):
            return DefinitionStyle.VERB
        if is_introduced and _NAMING.search(before):
            return (
                DefinitionStyle.POINTER
                if _IN_SOURCE.match(text, end)
                else DefinitionStyle.IN_PASSING
            )
        return None if _MENTIONED.search(before) else DefinitionStyle.LABEL

    def _unquoted(self) -> Iterator[Definition]:
        text, start = self.text, self.place.text_start
        if self.rest_of_row and (label := _ROW_LABEL.fullmatch(text, start)):
            yield from self._defined([label.span(1)], DefinitionStyle.LABEL, is_entry=True)
        elif entry := _UNQUOTED_ENTRY.match(text, start):
            style = DefinitionStyle.VERB if _UNQUOTED_MEANING.match(text, entry.end()) else None
            if _POINTS.match(text, entry.end()):
                style = DefinitionStyle.POINTER
            yield from self._defined([entry.span(1)], style or DefinitionStyle.LABEL, is_entry=True)
        if any(sign in text for sign in _MAY_NAME):
            for naming in _UNQUOTED_NAMING.finditer(text, start):
                yield from self._defined(
                    [naming.span("name")], DefinitionStyle.LABEL, is_entry=False
                )
        for aside in _UNQUOTED_ASIDE.finditer(text):
            spans = self.paragraph.spans_within(*aside.span(2))
            is_marked = (
                all(span.format.bold for span in spans) and not self.paragraph.spans[-1].format.bold
            )
            is_marked |= self._names_a_party(aside)
            before = text[max(aside.start() - _REACH, 0) : aside.start() + 1]
            is_naming = aside[1] or is_marked or aside[2].isupper() or _IN_PROSE.search(before)
            if is_naming and not _CITED.search(before):
                style = DefinitionStyle.BRACKETS if is_marked else DefinitionStyle.LABEL
                yield from self._defined([aside.span(2)], style, is_entry=False)

    def _names_a_party(self, aside: regex.Match[str]) -> bool:
        """“(1) Ash Limited, of 11 Weir Street, Reading (Caterer); and”"""
        is_last = _ITEM_END.fullmatch(self.text, aside.end())
        is_listed = is_last and _PARTY_NUMBER.fullmatch(self.place.number)
        return bool(is_listed and _OF_ADDRESS.search(self.text, 0, aside.start()))

    def _defined(
        self, spans: list[tuple[int, int]], style: DefinitionStyle, is_entry: bool
    ) -> Iterator[Definition]:
        named = {" ".join(self.text[a:b].split()): (a, b) for a, b in spans}
        named = {name: span for name, span in named.items() if _is_name(name, style)}
        if not named:
            return
        start, end = self.split.sentences_around(self.paragraph, spans[0][0], spans[-1][1])
        is_local = bool(_LOCAL.search(self.text[max(start, spans[0][0] - 200) : spans[-1][1] + 60]))
        if is_entry and (parent := self.place.parent):
            lead_in = parent.paragraph.text[parent.text_start :]
            is_local = is_local or bool(_LOCAL.search(lead_in[-300:]))
        sentences = (TextRange(self.paragraph, start, end),)
        extent = self._entry(start, style) if is_entry else sentences
        for name, span in named.items():
            aliases = tuple(other for other in named if other != name)
            at = TextRange(self.paragraph, *span)
            yield Definition(name, at, style, extent, is_local, is_entry, aliases)

    def _entry(self, start: int, style: DefinitionStyle) -> tuple[TextRange, ...]:
        """The rest of the paragraph, with the rest of its row or the items that it leads into."""
        more = self.rest_of_row or self._items(style)
        return TextRange(self.paragraph, start, len(self.text)), *(
            TextRange(paragraph, 0, len(paragraph.text)) for paragraph in more
        )

    def _items(self, style: DefinitionStyle) -> Iterator[Paragraph]:
        is_finished = self.text.rstrip().endswith(".")
        # “Customer: Birch Ltd” is whole in its cell, though it has no full stop.
        if style is DefinitionStyle.LABEL and self.ends_cell:
            is_finished |= ":" in self.text and not self.text.rstrip().endswith(":")
        for paragraph in self.following:
            place, text = self.outline[paragraph], paragraph.text.strip()
            opens_entry = QUOTED.match(paragraph.text[place.text_start :].lstrip())
            if place.number:
                belongs = self.place in place.ancestors()
            else:
                belongs = place.series.rank is Rank.LEAD_IN and not is_finished
            if text and (opens_entry or not belongs or _UNQUOTED_ENTRY.match(text)):
                return
            if text:
                is_finished = text.endswith(".")
                yield paragraph


def _is_name(name: str, style: DefinitionStyle) -> bool:
    if len(name.split()) > LONGEST_NAME or sum(map(str.isalpha, name)) < 2:
        return False
    if style is DefinitionStyle.LABEL and (
        _CLAUSE_LABEL.fullmatch(name) or (name.isupper() and " " in name)
    ):
        return False  # the word “Section”; goods sold “AS IS”
    return not name.islower() or style is DefinitionStyle.VERB


def _is_in_brackets(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 4 * _REACH, 0) : start], text[end : end + 2 * _REACH]
    closes_first = ")" in after and "(" not in after.partition(")")[0]
    return closes_first or before.rfind("(") > before.rfind(")")


def _cell_ends(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    """The last paragraph with words in each cell."""
    for table in (block for block in blocks if isinstance(block, Table)):
        for cell in (cell for row in table.rows for cell in row.cells):
            yield from [p for p in paragraphs_in(cell.blocks) if p.text.strip()][-1:]
            yield from _cell_ends(cell.blocks)


def _rows(blocks: Iterable[Block]) -> Iterator[tuple[Paragraph, list[Paragraph]]]:
    """Each paragraph of a cell that has others to its right, with their text."""
    for table in (block for block in blocks if isinstance(block, Table)):
        for row in table.rows:
            cells = [[p for p in paragraphs_in(c.blocks) if p.text.strip()] for c in row.cells]
            filled = [cell for cell in cells if any(any(map(str.isalpha, p.text)) for p in cell)]
            if len(filled) > 1:
                rest = [paragraph for cell in filled[1:] for paragraph in cell]
                yield from ((paragraph, rest) for paragraph in filled[0])
            for cell in row.cells:
                yield from _rows(cell.blocks)
