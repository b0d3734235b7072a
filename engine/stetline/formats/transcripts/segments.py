"""A recogniser's segments: Whisper's JSON and tables, and those of the programs built on it."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from math import isfinite

from stetline.formats.refusals import Refusal
from stetline.formats.transcripts.clock import CLOCK, seconds
from stetline.formats.transcripts.speech import UNTIMED, Cue, LayoutReading, notice_on

BROKEN_JSON = (
    "The JSON is damaged or incomplete (line {line}). Export the transcript again, "
    "as JSON, VTT, SRT or text."
)
OTHER_JSON = (
    "This JSON holds no transcript: it has no “segments” and no “text”. "
    "Export the transcript as Whisper JSON, VTT, SRT or text."
)
HEAD_LINES = 10  # in which a table's header is looked for, under any title
LONGEST_TIME = 10**9  # seconds or milliseconds; anything more is no time
SLOWEST_WORD = 30  # a word takes about 0.4 in seconds, and 400 in milliseconds
LONGEST_CELL = 5  # lines; a quotation mark that is still open after these opened no cell

_JSON = re.compile(r'(?:```\w*)?(?=\s*(?:\[\s*)?\{\s*["}])')  # perhaps copied with its fence
# Whisper's, whisper.cpp's, Transformers' and AssemblyAI's
_LISTS = ("segments", "transcription", "chunks", "utterances")
_NEXT_RECORD = re.compile(r"(?<=\})[ \r]*\n(?=\{)")  # JSON Lines has a segment on each
_COLUMNS = {
    **dict.fromkeys(("start time", "start_time"), "start"),
    **dict.fromkeys(("end time", "end_time"), "end"),
    "speaker name": "speaker",
    "transcript": "text",
}
_DELIMITERS = "\t,;|"
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_ROW = re.compile(r'"?[\d:.]{1,20}"?[,;|]"?\d')
_CLOCK = re.compile(CLOCK)
_FIGURE = re.compile(r"\d{1,9}(?:[.,]\d{1,20})?")
_MISTYPED = re.compile(r"(?=.*\d)\S{1,20}")
_THOUSANDS = re.compile(r"(?<=\d)(?<!:\d\d)[, \xa0\u202f'](?=\d{3}(?!\d))")


def read_json(text: str) -> LayoutReading | None:
    if (start := _JSON.match(text)) is None:
        return None
    text = text[start.end() :].rstrip().removesuffix("```")
    if text.lstrip().startswith("{") and _NEXT_RECORD.search(text):
        text = "[" + _NEXT_RECORD.sub(",\n", text) + "]"
    try:
        record = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Refusal(BROKEN_JSON.format(line=getattr(error, "lineno", 1))) from None
    lists = [record.get(key) for key in _LISTS] if isinstance(record, dict) else [record]
    segments = next((each for each in lists if isinstance(each, list) and each), [])
    if not any(map(_has_text, segments)):
        if not _has_text(record):
            raise Refusal(OTHER_JSON)
        return LayoutReading([Cue(record["text"])])
    bad = [number for number, segment in enumerate(segments, 1) if not _has_text(segment)]
    cues = [cue for segment in filter(_has_text, segments) for cue in _segment(segment)]
    if isinstance(record, dict) and segments is record.get("utterances"):
        cues = _in_seconds(cues)
    return LayoutReading(cues, notice_on("segment", "number", bad, "no text"))


def _has_text(record: object) -> bool:
    return isinstance(record, dict) and isinstance(record.get("text"), str)


def _segment(segment: dict[str, object]) -> Iterator[Cue]:
    """Word by word where the words have times, so that a paragraph's time is its own."""
    text, speaker = str(segment["text"]), segment.get("speaker")
    name = str(speaker).strip() or None if isinstance(speaker, str | int) else None
    listed = segment.get("words")
    words = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    cues = [
        Cue(str(each.get("word", each.get("text"))).strip(), name, None, *_times(each))
        for each in words
    ]
    is_whole = [cue.text for cue in cues] == text.split()
    # A name and its colon must stay in one cue to be known for a label.
    if is_whole and ":" not in text and all(cue.end is not None for cue in cues):
        yield from cues
    else:
        yield Cue(text.strip(), name, None, *_times(segment))


def _times(record: dict[str, object]) -> tuple[float | None, float | None]:
    offsets, pair = record.get("offsets"), record.get("timestamp")
    if isinstance(offsets, dict):
        return _time(offsets.get("from"), 1000), _time(offsets.get("to"), 1000)
    if isinstance(pair, list) and len(pair) == 2:
        return _time(pair[0]), _time(pair[1])
    start, duration = _time(record.get("start")), _time(record.get("duration"))
    if start is not None and duration is not None:
        return start, round(start + duration, 3)
    return start, _time(record.get("end"))


def _time(value: object, to_a_second: int = 1) -> float | None:
    if isinstance(value, str) and _CLOCK.fullmatch(value):
        return seconds(value)
    if isinstance(value, str) and _FIGURE.fullmatch(value):
        value = float(value.replace(",", "."))
    if isinstance(value, int | float) and 0 <= value < LONGEST_TIME and isfinite(value):
        return round(value / to_a_second, 3)
    return None


def read_table(lines: Sequence[str]) -> LayoutReading | None:
    """Columns headed start, end and text, and perhaps speaker."""
    for top, line in enumerate(lines[:HEAD_LINES]):
        for delimiter in _DELIMITERS:
            header = [_column(name) for name in line.split(delimiter)]
            if "start" in header and "text" in header:
                return _table(header, lines[top + 1 :], delimiter, top + 2)
    return None


def _column(heading: str) -> str:
    name = heading.strip(' "\xa0').lower()
    return _COLUMNS.get(name, name)


def _table(
    header: list[str], lines: Sequence[str], delimiter: str, first_line: int
) -> LayoutReading:
    rows = {
        number: dict(zip(header, cells, strict=False))
        for number, cells in enumerate(_cells(header, lines, delimiter), first_line)
        if any(cells) and list(map(_column, cells)) != header
    }
    cues, bad = [], []
    for number, row in rows.items():
        start, end = (_time(_THOUSANDS.sub("", row.get(name, ""))) for name in ("start", "end"))
        if start is None or "text" not in row:
            bad.append(number)
            cues.append(_untimed(row))
        else:
            cues.append(Cue(row["text"], row.get("speaker") or None, None, start, end))
    return LayoutReading(_in_seconds(cues), notice_on("row", "line", bad, UNTIMED))


def _untimed(row: dict[str, str]) -> Cue:
    """Where a cell is missing, or a line has run over, words stand in the columns for times."""
    times = [row[name] for name in ("start", "end") if row.get(name)]
    if "text" in row and (not times or any(map(_MISTYPED.fullmatch, times))):
        return Cue(row["text"], row.get("speaker") or None)
    *first, last = row.values()
    is_short = "text" not in row and len(row) > 1
    words = [cell for cell in first if not (is_short and _MISTYPED.fullmatch(cell))]
    return Cue(" ".join([*words, last]) if words or not _CLOCK.fullmatch(last) else "")


def _in_seconds(cues: list[Cue]) -> list[Cue]:
    """Nothing in a table names its unit, but the pace of the speech shows it."""
    times = [time for cue in cues for time in (cue.start, cue.end) if time is not None]
    words = sum(len(cue.text.split()) for cue in cues)
    if not times or max(times) - min(times) <= SLOWEST_WORD * words:
        return cues
    return [cue._replace(start=_time(cue.start, 1000), end=_time(cue.end, 1000)) for cue in cues]


def _whole_rows(lines: Sequence[str]) -> list[str]:
    """A quoted cell may hold line breaks. Its further lines are left blank, to keep the count."""
    rows = list(lines)
    for at, row in enumerate(rows):
        if row.count('"') % 2:
            rest = rows[at + 1 : at + LONGEST_CELL]
            count = next((n for n, line in enumerate(rest, 1) if line.count('"') % 2), 0)
            if not any(map(_ROW.match, rest[:count])):
                rows[at : at + count + 1] = [" ".join([row, *rest[:count]]), *[""] * count]
    return rows


def _cells(header: list[str], lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    """Whisper quotes nothing, so its quotation marks are the speaker's. A spreadsheet quotes."""
    marked = [cell.strip() for line in lines for cell in line.split("\t") if '"' in cell]
    is_quoted = delimiter != "\t" or all(map(_QUOTED.fullmatch, marked))
    for line in _whole_rows(lines) if delimiter != "\t" else lines:
        cells = line.split(delimiter)
        if is_quoted and len(line) < csv.field_size_limit():
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        if header[-1] == "text" and len(cells) > len(header):
            last = len(header) - 1
            cells[last:] = [delimiter.join(cells[last:]).rstrip(delimiter)]
        yield [cell.strip() for cell in cells]
