"""Word's cross-reference fields, whose text stays as it was until someone updates it."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from stetline.contract.clauses.outline import Outline, OutlinePlace
from stetline.document.model import Document
from stetline.formats.docx.markup import PARAGRAPH, W
from stetline.sentences.split_document import TextRange

# The switches that show the bookmarked paragraph's number.
_NUMBER_FIELD = re.compile(r"\s*REF\s+(\S+)\s(?=.*\\[nrw]\b)(?!.*\\[pt]\b)", re.IGNORECASE)


class NumberField(NamedTuple):
    at: TextRange  # the number that it shows
    target: OutlinePlace | None  # None if its bookmark is gone


def find_number_fields(document: Document, outline: Outline) -> Iterator[NumberField]:
    bookmarks: dict[str, OutlinePlace | None] | None = None
    for paragraph in document.paragraphs:
        for code, group in groupby(paragraph.spans, key=lambda span: span.field_code):
            if code and (field := _NUMBER_FIELD.match(code)):
                if bookmarks is None:
                    bookmarks = _bookmarks(document, outline)
                spans = list(group)
                at, name = TextRange(paragraph, spans[0].start, spans[-1].end), field[1].casefold()
                if bookmarks.get(name) or name not in bookmarks:
                    yield NumberField(at, bookmarks.get(name))


def _bookmarks(document: Document, outline: Outline) -> dict[str, OutlinePlace | None]:
    """None for one that lies in no paragraph that was read."""
    homes = {source: paragraph for paragraph in document.paragraphs for source in paragraph.sources}
    bookmarks: dict[str, OutlinePlace | None] = {}
    for story in document.stories:
        for mark in () if story.source is None else story.source.iter(W + "bookmarkStart"):
            inside = next(mark.iterancestors(PARAGRAPH), None)
            source = next(mark.itersiblings(PARAGRAPH), None) if inside is None else inside
            home = None if source is None else homes.get(source)
            place = None if home is None else outline[home]
            bookmarks.setdefault(mark.get(W + "name", "").casefold(), place)
    return bookmarks
