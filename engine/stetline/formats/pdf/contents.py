"""The page numbers of a table of contents, which differ from one printing to the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from stetline.document.model import Paragraph, Span

HEADING = re.compile(r"(table of )?contents( page)?|sommaire|inhalt(sverzeichnis)?", re.IGNORECASE)
PAGE = re.compile(r"(?:\. ?\. ?\.\s*|\t)(\d{1,4})$")
LONGEST_BREAK = 3  # paragraphs with no page number, such as "Schedules", after which it has ended


def with_contents_marked(paragraphs: Sequence[Paragraph], pages: int) -> Iterator[Paragraph]:
    """As Word marks them. Only a list under its own heading counts, so that no price can."""
    since_entry = LONGEST_BREAK
    for paragraph in paragraphs:
        found = PAGE.search(paragraph.text[-16:]) if since_entry < LONGEST_BREAK else None
        if found and int(found[1]) <= pages:
            since_entry = 0
            yield _marked(paragraph, len(paragraph.text) - len(found[1]))
        else:
            is_heading = HEADING.fullmatch(" ".join(paragraph.text[:40].split()))
            since_entry = 0 if is_heading else since_entry + 1
            yield paragraph


def _marked(entry: Paragraph, start: int) -> Paragraph:
    spans = [span._replace(end=min(span.end, start)) for span in entry.spans if span.start < start]
    number = Span(start, len(entry.text), entry.spans[-1].format, field_code="PAGEREF")
    return replace(entry, spans=(*spans, number), format=entry.format._replace(style="toc 1"))
