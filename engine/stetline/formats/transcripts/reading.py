"""Opening a transcript. Its layout is chosen by content, so pasted text is read as a file is."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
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
from stetline.formats.reading import Password, read_document, read_plain_text, read_printed_lines
from stetline.formats.refusals import Refusal
from stetline.formats.signatures import refuse_markup
from stetline.formats.text import UNUSABLE, decode
from stetline.formats.transcripts.captions import read_captions
from stetline.formats.transcripts.pages import read_pages
from stetline.formats.transcripts.recognisers.json_files import read_json
from stetline.formats.transcripts.recognisers.tables import read_table
from stetline.formats.transcripts.reporter import read_reporter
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
from stetline.formats.transcripts.word_index import word_index_start

SUFFIXES = (".vtt", ".srt", ".sbv", ".json", ".tsv", ".csv")  # beside those of any document
NO_WORDS = "There are no spoken words in it. Choose a transcript, or export this one again."
XML = "This is XML, such as TTML captions. Export the transcript as VTT, SRT or text."
HIDDEN_LEFT_OUT = "Hidden text was left out."
HIDDEN_KEPT = "It holds hidden text, which was kept and now reads like the rest."
WORD_INDEX = "The reporter’s word index, after the last page, was left out."

_XML = re.compile(r"\s*<(?:\?xml|tt|timedtext)[\s>]")
_LINE_END = re.compile("\r{0,2}\n|[\r\v\x1c-\x1e\x85\u2028\u2029]")
# Padding, byte order marks, pictures, and the colour codes of a recogniser's terminal output.
_UNSEEN = re.compile(rf"[\x00\x1a\ufeff{OBJECT}]|\x1b\[[\d;]{{0,20}}m")
_SPACING_DOTS = re.compile("· ?·")


def read_transcript(
    path: str | os.PathLike[str],
    *,
    password: Password = (),
    progress: Progress = UNWATCHED,
    keep_hidden_text: bool = False,
) -> Speech:
    file = Path(path)
    notices: tuple[str, ...] = ()
    opened_by = ""
    asides: tuple[Passage, ...] = ()
    if (decoded := read_plain_text(file)) is not None:
        text, notices = decoded
    elif (printed := read_printed_lines(file, password=password, progress=progress)) is not None:
        text, opened_by = printed
    else:
        document = read_document(file, password=password, progress=progress)
        text = "\n\n".join(_texts(document.body.blocks, keep_hidden_text))
        on_hidden = HIDDEN_KEPT if keep_hidden_text else HIDDEN_LEFT_OUT
        notices = tuple(on_hidden if "marked as hidden" in n else n for n in document.notices)
        opened_by = document.password
        asides = join_cues(_notes_and_boxes(document, keep_hidden_text))
    speech = _speech(text, file.name, file, notices)
    return with_words(replace(speech, passages=speech.passages + asides, password=opened_by))


def read_piped(data: bytes, name: str) -> Speech:
    if (decoded := decode(data)) is None:
        raise FileError(name, refusals.UNKNOWN)
    return with_words(_speech(decoded.text, name, None, decoded.notices))


def read_speech(text: str, name: str = "Pasted text") -> Speech:
    return _speech(text, name, None, ())


def with_words(speech: Speech) -> Speech:
    if not speech.passages:
        raise FileError(speech.path or speech.name, " ".join((*speech.notices, NO_WORDS)))
    return speech


def _speech(text: str, name: str, path: Path | None, notices: tuple[str, ...]) -> Speech:
    try:
        limits.TEXT.check(len(text))
        reading = _read(_UNSEEN.sub("", text))
        limits.WORDS.check(sum(cue.text.count(" ") + 1 for cue in reading.cues))
    except Refusal as refusal:
        raise FileError(path or name, str(refusal)) from None
    # JSON's escapes and the captions' entities can spell any character, so this comes last.
    cues = [
        cue._replace(text=_usable(cue.text), speaker=cue.speaker and _usable(cue.speaker))
        for cue in reading.cues
    ]
    return Speech(name, join_cues(name_speakers(cues)), notices + reading.notices, path)


def _usable(text: str) -> str:
    return UNUSABLE.sub("\ufffd", text)


def _read(text: str) -> LayoutReading:
    refuse_markup(text)
    if _XML.match(text):
        raise Refusal(XML)
    if (reading := read_json(text)) is not None:
        return reading
    lines = _LINE_END.split(text.replace("\f", "\n"))
    if (reading := read_captions(lines) or read_table(lines)) is not None:
        return reading
    printed = _printed_lines(text)
    if (index := word_index_start(printed)) and (pages := read_pages(printed[:index])):
        cues, notices = read_reporter(pages)
        return LayoutReading(cues, (*notices, WORD_INDEX))
    if (pages := read_pages(printed)) is not None:
        return read_reporter(pages)
    return read_typed(without_spelled_times(lines))


def _printed_lines(text: str) -> list[str]:
    """Reporters' PDFs draw spaces as middle dots, and a dash's hyphen as a soft one."""
    if _SPACING_DOTS.search(text):
        text = text.replace("·", " ")
    text = text.replace("-\xad", "--").replace("\xad\xad", "--").replace("\xa0", " ")
    return _LINE_END.split(text.replace("\f", "\n\f\n"))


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
            labels = [f"{cell}:" if is_name(cell) and ":" not in cell else cell for cell in cells]
            yield "\t".join([*labels[:-1], cells[-1]])
