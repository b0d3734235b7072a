"""From a transcript's printed lines to its cues, less the stamps and the word index."""

import re
from collections.abc import Sequence

from stetline.formats.transcripts.condensed.halves import text_halves
from stetline.formats.transcripts.condensed.order import Untangled, untangled
from stetline.formats.transcripts.margins import with_usual_numbers
from stetline.formats.transcripts.pages import read_pages
from stetline.formats.transcripts.reporter import read_reporter
from stetline.formats.transcripts.speech import LayoutReading
from stetline.formats.transcripts.testimony.bates import without_stamps
from stetline.formats.transcripts.testimony.sorting import WORD_INDEX
from stetline.formats.transcripts.testimony.word_index import without_word_index

LINE_END = re.compile("\r{0,2}\n|[\r\v\x1c-\x1e\x85\u2028\u2029]")

Sheets = Sequence[Sequence[Sequence[str]]]  # the lines of each half of each, or of the whole

_SPACING_DOTS = re.compile("· ?·")


def read_printed(text: str) -> LayoutReading | None:
    """None for text that is not set in pages."""
    lines = with_usual_numbers(LINE_END.split(_respaced(text, text).replace("\f", "\n\f\n")))
    halves = text_halves(lines)
    return _read_lines(untangled(halves) if halves else Untangled(lines, [], False))


def read_sheets(sheets: Sheets) -> LayoutReading | None:
    """Those of a PDF, if some have been cut in two halves."""
    if all(len(sheet) == 1 for sheet in sheets):
        return None
    whole = "".join(line for sheet in sheets for half in sheet for line in half[:9])
    spaced = [[[_respaced(line, whole[:9999]) for line in half] for half in s] for s in sheets]
    return _read_lines(untangled(spaced))


def joined_sheets(sheets: Sheets) -> str:
    return "\f".join("".join(f"{line}\n" for line in half) for sheet in sheets for half in sheet)


def _respaced(text: str, sample: str) -> str:
    """Reporters' PDFs draw spaces as middle dots, and a dash's hyphen as a soft one."""
    if "·" in text and _SPACING_DOTS.search(sample):
        text = text.replace("·", " ")
    return text.replace("-\xad", "--").replace("\xad\xad", "--").replace("\xa0", " ")


def _read_lines(printed: Untangled) -> LayoutReading | None:
    lines, stamps = without_stamps(printed.lines)
    kept = without_word_index(lines)
    pages = read_pages(kept) if len(kept) < len(lines) else None
    had_index = printed.had_index or pages is not None
    if (pages := pages or read_pages(lines)) is None:
        return None
    reading = read_reporter(pages)
    return LayoutReading(
        reading.cues,
        tuple(dict.fromkeys((*reading.notices, *[WORD_INDEX] * had_index))),
        (*printed.heads, *(head for page in pages for head in page.heads), *stamps, *reading.heads),
    )
