"""Word's cross-reference fields, whose text stays as it was until someone updates it."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from stetline.contract.clauses.outline import Outline, OutlinePlace
from stetline.document.model import Document
from stetline.sentences.split_document import TextRange

# The switches that show the bookmarked paragraph's number.
_NUMBER_FIELD = re.compile(r"\s*REF\s+(\S+)\s(?=.*\\[nrw]\b)(?!.*\\[pt]\b)", re.IGNORECASE)


class NumberField(NamedTuple):
    at: TextRange  # the number that it shows
    target: OutlinePlace | None  # None if its bookmark is gone


def find_number_fields(document: Document, outline: Outline) -> Iterator[NumberField]:
    # A document that is compared with plain text or a PDF has copies of the bookmarked paragraphs.
    by_source = {source: each for each in document.paragraphs for source in each.sources}
    for paragraph in document.paragraphs:
        for code, group in groupby(paragraph.spans, key=lambda span: span.field_code):
            if code and (field := _NUMBER_FIELD.match(code)):
                spans, target = list(group), document.bookmarks.get(field[1].lower())
                at = TextRange(paragraph, spans[0].start, spans[-1].end)
                if target is None:
                    yield NumberField(at, None)
                elif home := by_source.get(target.paragraph.sources[-1]):
                    yield NumberField(at, outline[home])
