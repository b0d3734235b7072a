"""Opening a transcript. Its layout is chosen by content, so pasted text is read as a file is."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile, zip_longest
from pathlib import Path

from stetline.document.errors import FileError
from stetline.document.model import (
    HEADER_KINDS,
    OBJECT,
    Block,
    Document,
    Paragraph,
    StoryKind,
    paragraphs_in,
)
from stetline.document.progress import UNWATCHED, Progress
from stetline.formats import limits, refusals
from stetline.formats.reading import Password, read_document, read_plain_text
from stetline.formats.refusals import Refusal
from stetline.formats.signatures import refuse_markup
from stetline.formats.text import UNUSABLE, TextDocument, decode
from stetline.formats.transcripts.captions import read_captions
from stetline.formats.transcripts.condensed.halves import FEWEST_COUNTED, WIDEST_PAGE
from stetline.formats.transcripts.margins import without_fifths
from stetline.formats.transcripts.printed import (
    LINE_END,
    Sheets,
    joined_sheets,
    read_printed,
    read_sheets,
)
from stetline.formats.transcripts.recognisers.json_files import read_json
from stetline.formats.transcripts.recognisers.tables import read_table
from stetline.formats.transcripts.speakers import is_name, name_speakers
from stetline.formats.transcripts.speech import (
    Cue,
    LayoutReading,
    Opening,
    Passage,
    Speech,
    join_cues,
)
from stetline.formats.transcripts.typed import read_typed
from stetline.formats.transcripts.web_pages import without_spelled_times

SUFFIXES = (".vtt", ".srt", ".sbv", ".json", ".tsv", ".csv")  # beside those of any document
NO_WORDS = "There are no spoken words in it. Choose a transcript, or export this one again."
XML = "This is XML, such as TTML captions. Export the transcript as VTT, SRT or text."
HIDDEN_LEFT_OUT = "Hidden text was left out."
HIDDEN_KEPT = "It holds hidden text, which was kept and now reads like the rest."
ON_TABLES = "A table's heading"  # begins a notice on a PDF's paragraphs, which are not used here

_NUMBERED_LINE = re.compile(r"^ {0,9}\d\d?(?:\s|$)", re.MULTILINE)
_XML = re.compile(r"\s*<(?:\?xml|tt|timedtext)[\s>]")
# Padding, byte order marks, pictures, and the colour codes of a recogniser's terminal output.
_UNSEEN = re.compile(rf"[\x00\x1a\ufeff{OBJECT}]|\x1b\[[\d;]{{0,20}}m")


def read_transcript(
    path: str | os.PathLike[str],
    *,
    password: Password = (),
    progress: Progress = UNWATCHED,
    keep_hidden_text: bool = False,
) -> Speech:
    file = Path(path)
    if (decoded := read_plain_text(file)) is not None:
        return with_words(speech_of(decoded.text, file.name, file, decoded.notices))
    document = read_document(file, password=password, progress=progress)
    is_kept = keep_hidden_text or document.is_plain_text
    on_hidden = HIDDEN_KEPT if is_kept else HIDDEN_LEFT_OUT
    notices = tuple(on_hidden if "marked as hidden" in n else n for n in document.notices)
    document = replace(document, name=file.name, path=file, notices=notices)
    return with_words(speech_in(document, keep_hidden_text=keep_hidden_text))


def speech_in(document: Document, *, keep_hidden_text: bool) -> Speech:
    """From its lines as they are laid out. A PDF's hidden text is always kept."""
    source: str | Sheets
    asides: tuple[Passage, ...] = ()
    heads: list[str] = []
    if isinstance(document, TextDocument):
        source = document.source
    elif document.is_plain_text:
        source = _sheets_of(document)
    else:
        source = "\n\n".join(_texts(document.body.blocks, keep_hidden_text))
        asides = join_cues(_notes_and_boxes(document, keep_hidden_text))
        margins = dropwhile(lambda story: story.kind not in HEADER_KINDS, document.stories)
        texts = (_UNSEEN.sub("", x) for s in margins for x in _texts(s.blocks, keep_hidden_text))
        heads = [text for text in texts if any(map(str.isalpha, text))]
    notices = tuple(n for n in document.notices if not n.startswith(ON_TABLES))
    speech = speech_of(source, document.name, document.path, notices)
    return replace(
        speech,
        passages=speech.passages + asides,
        password=document.password,
        heads=(*speech.heads, *heads),
    )


def read_piped(data: bytes, name: str) -> Speech:
    if (decoded := decode(data)) is None:
        raise FileError(name, refusals.UNKNOWN)
    return with_words(speech_of(decoded.text, name, None, decoded.notices))


def read_speech(text: str, name: str = "Pasted text") -> Speech:
    return speech_of(text, name, None, ())


def with_words(speech: Speech) -> Speech:
    if not speech.passages:
        raise FileError(speech.path or speech.name, " ".join((*speech.notices, NO_WORDS)))
    return speech


def _sheets_of(pdf: Document) -> Sheets:
    from stetline.formats.pdf.pages import PrintedDocument
    from stetline.formats.transcripts.pdf_lines import typed_sheets

    return typed_sheets(pdf.pages if isinstance(pdf, PrintedDocument) else ())


def speech_of(
    source: str | Sheets, name: str, path: Path | None, notices: tuple[str, ...]
) -> Speech:
    try:
        text = source if isinstance(source, str) else joined_sheets(source)
        limits.TEXT.check(len(text))
        condensed = None if isinstance(source, str) else read_sheets(source)
        reading = condensed or _read(_UNSEEN.sub("", text))
        limits.WORDS.check(sum(cue.text.count(" ") + 1 for cue in reading.cues))
    except Refusal as refusal:
        raise FileError(path or name, str(refusal)) from None
    # JSON's escapes and the captions' entities can spell any character, so this comes last.
    cues = [
        cue._replace(text=_usable(cue.text), speaker=cue.speaker and _usable(cue.speaker))
        for cue in reading.cues
    ]
    passages = join_cues(name_speakers(cues))
    return Speech(name, passages, notices + reading.notices, path, heads=reading.heads)


def _usable(text: str) -> str:
    return UNUSABLE.sub("\ufffd", text)


def _read(text: str) -> LayoutReading:
    refuse_markup(text)
    if _XML.match(text):
        raise Refusal(XML)
    if (reading := read_json(text)) is not None:
        return reading
    lines = LINE_END.split(text.replace("\f", "\n"))
    if (reading := read_captions(lines) or read_table(lines)) is not None:
        return reading
    return read_printed(text) or read_typed(without_spelled_times(without_fifths(lines)))


def _side_by_side(cells: list[str]) -> str:
    """A reporter's line numbers may fill one cell and the lines the next, or each page a cell."""
    columns = [cell.expandtabs().split("\n") for cell in cells]
    widths = [WIDEST_PAGE // 2 if any(map(str.isalpha, cell)) else 3 for cell in cells]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join(" ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _notes_and_boxes(document: Document, keep_hidden: bool) -> Iterator[Cue]:
    """Those of the body. A box that holds only figures is a reporter's line numbers."""
    for story in takewhile(lambda story: story.kind not in HEADER_KINDS, document.stories[1:]):
        text = _UNSEEN.sub("", " ".join(_texts(story.blocks, keep_hidden)))
        if story.kind is not StoryKind.TEXT_BOX or any(map(str.isalpha, text)):
            yield Cue(_usable(f"{story.title}: {text}"), opening=Opening.ASIDE)


def _texts(blocks: Iterable[Block], keep_hidden: bool) -> Iterator[str]:
    """Each paragraph, with its automatic “Q.”; and each row of a table as one line."""

    def words(paragraph: Paragraph) -> str:
        spans = (span for span in paragraph.spans if keep_hidden or not span.format.hidden)
        return "".join(paragraph.text[span.start : span.end] for span in spans)

    for block in blocks:
        if isinstance(block, Paragraph):
            if (text := words(block)) or not block.text:
                yield f"{block.number}\t{text}" if block.number else text
            continue
        for row in block.rows:
            cells = ["\n".join(map(words, paragraphs_in(cell.blocks))) for cell in row.cells]
            if len(cells) > 1 and len(_NUMBERED_LINE.findall(cells[0])) >= FEWEST_COUNTED:
                yield _side_by_side(cells)
                continue
            labels = [f"{cell}:" if is_name(cell) and ":" not in cell else cell for cell in cells]
            yield "\t".join([*labels[:-1], cells[-1]])
