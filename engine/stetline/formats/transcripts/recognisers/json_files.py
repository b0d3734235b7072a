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
    *("audiosegments", "transcripts", "transcript", "segmentresults"),
)
# These quote some of the speech under the same names, and are not the transcript.
_ANALYSES = re.compile(
    "topics|intents|sentiments|sentimentanalysis(?:results)?|summary|summarization|translations?"
    "|autohighlightsresult|iabcategoriesresult|contentsafetylabels|keywordsresult"
)
_EVENTS = ("Metadata", "SpeechStarted", "UtteranceEnd")  # of Deepgram's stream
_JOBS = ("audiofileresults", "videos", "results")  # lists that may hold whole transcripts
_PERHAPS_IN_MILLISECONDS = ("utterances", "sentences", "paragraphs", "words")  # AssemblyAI's
# Perhaps copied with its fence, or under a comment.
_JSON = re.compile(r'(?:```\w*|//.*\n)?(?=\s*(?:\[\s*)?\{\s*["}])')
_SPACE = re.compile(r"\s*")


def read_json(text: str) -> LayoutReading | None:
    if (start := _JSON.match(text)) is None:
        return None
    parts = _parts(_loaded(text[start.end() :].rstrip().removesuffix("```")))
    for name, listed in _candidates(parts):
        entries = [entry_of(each) for each in listed]
        if not (spoken := [entry for entry in entries if entry.has_text]):
            continue
        if name == "channels":
            spoken = [
                each._replace(channel=each.channel or str(n)) for n, each in enumerate(spoken)
            ]
        are_words = name == "words" or all(_is_word(entry) for entry in spoken)
        cues = cues_of(spoken, _turns(parts), are_words=are_words)
        # Google ends with a result that holds only the time billed, and a stream with its totals.
        bad = [n for n, each in enumerate(entries, 1) if not each.has_text and name != "results"]
        bad = [n for n in bad if entries[n - 1].kind not in _EVENTS]
        cues = in_seconds(cues) if name in _PERHAPS_IN_MILLISECONDS else cues
        return LayoutReading(cues, notice_on("segment", "number", bad, "no text"))
    raise Refusal(OTHER_JSON)


def _loaded(text: str) -> list[object]:
    """A stream, or JSON Lines, has one record after another."""
    decoder, records, at = json.JSONDecoder(strict=False), [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            record, at = decoder.raw_decode(text, space.end())
            records += record if isinstance(record, list) else [record]
    except (ValueError, RecursionError) as error:
        raise Refusal(BROKEN_JSON.format(line=getattr(error, "lineno", 1))) from None
    return records


def _parts(records: list[object]) -> list[object]:
    """Less Speechmatics' first guesses, and the wrapping of a job that has several results."""
    parts: list[object] = []
    for record in records:
        fields = record if isinstance(record, dict) else {}
        if fields.get("message") == "AddPartialTranscript":
            continue
        lists = (listed for name in _JOBS for listed in _lists(record, name))
        parts += next((jobs for jobs in lists if jobs and _is_job(jobs[0])), [record])
    return parts


def _is_job(record: object) -> bool:
    names = ("results", "segmentresults", "transcript")
    return any(listed for name in names for listed in _lists(record, name))


def _candidates(parts: list[object]) -> Iterator[tuple[str, list[object]]]:
    """A recording that was sent in parts has a list in each."""
    if len(parts) > 1:
        yield "", parts
    for name in _LISTS:
        yield name, [each for part in parts for listed in _lists(part, name) for each in listed]
    yield "", parts


def _lists(record: object, wanted: str, depth: int = 0) -> Iterator[list[object]]:
    for name, value in record.items() if isinstance(record, dict) and depth < DEEPEST else ():
        if isinstance(value, list) and plain_name(name) == wanted:
            yield value
        elif isinstance(value, dict) and not _ANALYSES.fullmatch(plain_name(name)):
            yield from _lists(value, wanted, depth + 1)


def _is_word(entry: JsonEntry) -> bool:
    return entry.is_mark or entry.kind in ("word", "pronunciation", "entity", "speaker_change")


def _turns(parts: list[object]) -> list[JsonEntry]:
    """IBM and AWS list who speaks when, apart from the words."""
    lists = (
        each
        for part in parts
        for name in ("speakerlabels", "segments")
        for each in _lists(part, name)
    )
    entries = (entry_of(each) for listed in lists for each in listed)
    return [entry for entry in entries if not entry.has_text]
