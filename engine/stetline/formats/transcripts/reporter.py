"""A court reporter's pages as cues, with their cites and the reporter's own paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from stetline.formats.refusals import Refusal
from stetline.formats.transcripts.pages import TranscriptLine, TranscriptSheet
from stetline.formats.transcripts.speakers import is_labelled
from stetline.formats.transcripts.speech import (
    UNCOUNTED,
    Cite,
    Cue,
    LayoutReading,
    Opening,
    ends_sentence,
)
from stetline.formats.transcripts.testimony.sorting import sorted_testimony
from stetline.formats.transcripts.typed import read_typed

PARAGRAPH_INDENT = 3  # columns; pages converted from PDF waver by one or two
SHORT_LINE = 0.6  # of the usual length; a line that ends sooner was not wrapped
EMPTY_LINES = 3  # at the foot of a page, which show that the testimony has ended
CONDENSED_SHARE = 0.3  # of lines that show a second page's line number

CONDENSED = (
    "This looks like a condensed transcript, but its pages do not stand in two straight columns, "
    "so their lines cannot be told apart. Use the PDF, or the full-size transcript."
)

_REPORTED = re.compile(r"Q[. ]\s|[A-Z]{2}[A-Za-z .'’-]{0,40}[A-Z]:(?:\s|$)")
# “P R O C E E D I N G S”, “APPEARANCES:”
_HEADING = re.compile(r"[A-Z](?:(?: {1,4}|-)[A-Z]){4,60}:?|APPEARANCES.{0,15}")
_WORD = re.compile(r"[^\W\d]{3}")  # longer than the “PM” of a time


def read_reporter(pages: list[TranscriptSheet]) -> LayoutReading:
    lines = [line for page in pages for line in page.lines if line.text]
    has_line_numbers = any(line.number for line in lines)
    if not has_line_numbers and not any(_REPORTED.match(line.text) for line in lines):
        # Some other transcript, which has merely been printed.
        typed = (("", cue.text) if cue.opening else (cue.text,) for cue in _cues(pages, False))
        return read_typed(list(chain.from_iterable(typed)))
    beside = (f" {line.text}".partition(f" {line.number} ")[2] for line in lines)
    if sum(bool(_WORD.search(x)) for x in beside) > max(CONDENSED_SHARE * len(lines), 2):
        raise Refusal(CONDENSED)
    is_counted = any(page.number is not None for page in pages)
    cues = list(_cues(pages, is_cited=is_counted or has_line_numbers))
    reading = sorted_testimony(cues, _short_pages(pages))
    notices = (UNCOUNTED,) * (has_line_numbers and not is_counted)
    return reading._replace(notices=notices + reading.notices)


def _short_pages(pages: Sequence[TranscriptSheet]) -> set[int]:
    used = [max((x.number or 0 for x in page.lines if x.text), default=0) for page in pages]
    full = max((line.number or 0 for page in pages for line in page.lines), default=0)
    numbers = _page_numbers(pages)
    return {n for n, last in zip(numbers, used, strict=True) if 0 < last <= full - EMPTY_LINES}


def _page_numbers(pages: Sequence[TranscriptSheet]) -> Iterator[int]:
    """A page with no number, such as the first, takes it from its neighbours."""
    first = next((p.number - at for at, p in enumerate(pages) if p.number is not None), 1)
    number = first - 1
    for page in pages:
        number = number + 1 if page.number is None else page.number
        yield number


def _margin(lines: Sequence[TranscriptLine], otherwise: int) -> int:
    """Where a line begins that carries on a sentence."""
    indents = Counter(line.indent for line in lines if line.text[:1].islower())
    return indents.most_common(1)[0][0] if indents else otherwise


def _cues(pages: Sequence[TranscriptSheet], is_cited: bool) -> Iterator[Cue]:
    every = [line for page in pages for line in page.lines if line.text]
    lengths = sorted(len(line.text) for line in every)
    short = SHORT_LINE * lengths[len(lengths) * 3 // 4] if lengths else 0
    usual = _margin(every, min((line.indent for line in every), default=0))
    earlier, was_short = "", False
    for page, page_number in zip(pages, _page_numbers(pages), strict=True):
        margin, number = _margin(page.lines, usual), None
        for line in page.lines:
            number = line.number or number  # single-spaced lines share a number
            if not line.text:
                continue
            indent = max(line.indent - margin, 0)
            is_indented = indent >= PARAGRAPH_INDENT
            opens = is_indented and (ends_sentence(earlier) or len(earlier) < short)
            opens = (opens or was_short) and not line.text[0].islower()
            opens = opens or _HEADING.fullmatch(line.text) is not None
            cite = Cite(page_number, number) if is_cited and page_number > 0 else None
            yield Cue(line.text, None, Opening.PARAGRAPH if opens else None, line.time, None, cite)
            earlier = line.text
            # Text from a PDF may have no indents, but a paragraph's last line still stops short.
            was_short = indent + len(earlier) < short and not is_labelled(earlier)
