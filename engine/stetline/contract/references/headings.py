"""The headings of clauses and attachments, be they whole lines, run in, or on the next line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.clauses.outline import CAPTION_WORDS, OutlinePlace
from stetline.contract.references.clause_text import ClauseHead, ClauseText
from stetline.contract.references.cross_references import Reference
from stetline.numbering.series import Rank
from stetline.sentences.split_document import TextRange

RUN_IN_WORDS = 6  # in a heading that nothing but its shortness marks as one
TITLE_REACH = 5  # paragraphs under “Schedule 2” in which its title stands

_SENTENCE = re.compile(
    r"\b(?:shall|will|must|may|is|are|has|have|means)\b|^(?:The|This|If|An?|In|Where|When|Subject)\b"
)
_BELONGS = re.compile(r"\W*(?:to|see|referred|clause|section)\b", re.IGNORECASE)
_OTHER_CAPTION = re.compile(
    r""",?\s*\(?(?:entitled|titled|headed|captioned)\s+[“"‘']([^“”"‘’']{2,80}?)[.,]?[”"’']
      | \s*\[([A-Z][^\[\]]{2,80})\]
      | \s*\(([A-Za-z][A-Za-z ]{2,60})\)
      | (?:\s+[-–—]|:|,(?=\s+[A-Z][a-z]))\s+[“"]?([A-Z]\w+(?:\s(?:(?:of|and)\s)?[A-Z]\w+){0,5})[”"]?
        (?=\s*(?:[.,;)]|$))""",
    re.VERBOSE,
)


class NumberedHeading(NamedTuple):
    place: OutlinePlace  # the paragraph that holds it
    number: str  # "7.2", "Schedule 1"
    title: str
    is_run_in: bool = False  # so the paragraph's own number is another


def find_headings(clauses: ClauseIndex, text: ClauseText) -> Iterator[NumberedHeading]:
    for place in clauses.places:
        title = _title_of(place, clauses) if place.series.rank is Rank.ATTACHMENT else place.heading
        if place.number and title and place.paragraph.text.lstrip()[:1] not in '“"':
            yield NumberedHeading(place, place.clause, title)
    for head in text.heads:
        place, is_run_in = text.place_at(head.start), text.is_run_in(head)
        if (is_run_in or not place.heading) and (title := _short_title(text, head)):
            yield NumberedHeading(place, head.name if is_run_in else place.clause, title, is_run_in)


def heading_cited(reference: Reference, clauses: ClauseIndex, text: ClauseText) -> str:
    """The target's own heading; empty if it has none."""
    if (target := reference.target) is None:
        return ""
    if target.series.rank is Rank.ATTACHMENT:
        return _title_of(target, clauses)
    if (head := head_cited(reference, text)) is None:
        return target.heading
    if reference.items:
        return target.heading if target.number.strip("().") == reference.items[-1] else ""
    return ("" if text.is_run_in(head) else target.heading) or _short_title(text, head)


def head_cited(reference: Reference, text: ClauseText) -> ClauseHead | None:
    heads = text.heads_named(reference.clause_name) if reference.is_to_clause else []
    return next((each for each in heads if text.place_at(each.start) is reference.clause), None)


def doubtful_caption(reference: Reference) -> TextRange | None:
    """Words after a number that may be its heading: “Exhibit B – Rates”, “clause 3 (risk)”.

    In “Part 1 of Schedule 2 (Rent)” it may be the part's.
    """
    match = _OTHER_CAPTION.match(reference.at.paragraph.text, reference.at.end)
    return TextRange(reference.at.paragraph, *match.span(match.lastindex or 0)) if match else None


def _short_title(text: ClauseText, head: ClauseHead) -> str:
    title = text.title_of(head)
    return title if len(title.split()) <= RUN_IN_WORDS and not _SENTENCE.search(title) else ""


def _title_of(attachment: OutlinePlace, clauses: ClauseIndex) -> str:
    if attachment.heading and not _BELONGS.match(attachment.heading):
        return attachment.heading.strip("()")
    if attachment.paragraph.text[attachment.text_start :].strip():
        return ""
    for place in clauses.extent(attachment)[1:TITLE_REACH]:
        line = " ".join(place.paragraph.text.split())
        if place.number or place.row_label or len(line.split()) > CAPTION_WORDS:
            break
        if line and not _BELONGS.match(line):
            return "" if line.endswith((".", ":", "]")) else line.strip("()")
    return ""
