"""Finds the speech in a recogniser's JSON, wherever its maker keeps it."""

import json
import re
from collections.abc import Iterator

from stetline.formats.refusals import Refusal
from stetline.formats.transcripts.recognisers.entries import JsonEntry, entry_of, plain_name
from stetline.formats.transcripts.recognisers.timed_words import cues_of
from stetline.formats.transcripts.recognisers.times import in_seconds
from stetline.formats.transcripts.speech import LayoutReading, notice_on

BROKEN_JSON = (
    "The JSON is damaged or incomplete (line {line}). Export the transcript again, "
    "as JSON, VTT, SRT or text."
)
OTHER_JSON = (
    "This JSON holds no transcript: it has no “segments”, “words” or “text”. "
    "Export the transcript again, as JSON, VTT, SRT or text."
)
DEEPEST = 5  # objects within objects, as in the answer to one of Google's batch jobs

# A file often gives its speech several times over. The first of these lists that has text is read.
_LISTS = (
    *("segments", "transcription", "chunks"),  # Whisper, whisper.cpp, Transformers
    *("utterances", "sentences", "paragraphs"),  # AssemblyAI, Deepgram
    *("recognizedphrases", "phrases", "monologues"),  # Azure, Rev
    *("channels", "items"),  # Deepgram, AWS
    *("results", "words"),  # Google, IBM, Speechmatics; ElevenLabs
    *("audiosegments", "transcripts"),
)
_PERHAPS_IN_MILLISECONDS = ("utterances", "sentences", "paragraphs", "words")  # AssemblyAI's
_JSON = re.compile(r'(?:```\w*)?(?=\s*(?:\[\s*)?\{\s*["}])')  # perhaps copied with its fence
_NEXT_RECORD = re.compile(r"(?<=\})[ \r]*\n(?=\{)")  # JSON Lines has a segment on each


def read_json(text: str) -> LayoutReading | None:
    if (start := _JSON.match(text)) is None:
        return None
    record = _loaded(text[start.end() :].rstrip().removesuffix("```"))
    for name, listed in _candidates(record):
        entries = [entry_of(each) for each in listed]
        if not (spoken := [entry for entry in entries if entry.has_text]):
            continue
        if name == "channels":
            spoken = [
                each._replace(channel=each.channel or str(n)) for n, each in enumerate(spoken)
            ]
        are_words = name == "words" or all(_is_word(entry) for entry in spoken)
        cues = cues_of(spoken, _turns(record), are_words=are_words)
        # Google ends with a result that holds only the time billed.
        bad = [n for n, each in enumerate(entries, 1) if not each.has_text and name != "results"]
        cues = in_seconds(cues) if name in _PERHAPS_IN_MILLISECONDS else cues
        return LayoutReading(cues, notice_on("segment", "number", bad, "no text"))
    raise Refusal(OTHER_JSON)


def _loaded(text: str) -> object:
    if text.lstrip().startswith("{") and _NEXT_RECORD.search(text):
        text = "[" + _NEXT_RECORD.sub(",\n", text) + "]"
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Refusal(BROKEN_JSON.format(line=getattr(error, "lineno", 1))) from None


def _candidates(record: object) -> Iterator[tuple[str, list[object]]]:
    """A recording that was sent in parts has a list in each."""
    if isinstance(record, list):
        yield "", record
    parts = record if isinstance(record, list) else [record]
    for name in _LISTS:
        yield name, [each for part in parts for listed in _lists(part, name) for each in listed]
    yield "", parts


def _lists(record: object, wanted: str, depth: int = 0) -> Iterator[list[object]]:
    for name, value in record.items() if isinstance(record, dict) and depth < DEEPEST else ():
        if isinstance(value, list) and plain_name(name) == wanted:
            yield value
        else:
            yield from _lists(value, wanted, depth + 1)


def _is_word(entry: JsonEntry) -> bool:
    return entry.is_mark or entry.kind in ("word", "pronunciation", "entity", "speaker_change")


def _turns(record: object) -> list[JsonEntry]:
    """IBM and AWS list who speaks when, apart from the words."""
    parts = record if isinstance(record, list) else [record]
    lists = (
        each
        for part in parts
        for name in ("speakerlabels", "segments")
        for each in _lists(part, name)
    )
    entries = (entry_of(each) for listed in lists for each in listed)
    return [entry for entry in entries if not entry.has_text]
