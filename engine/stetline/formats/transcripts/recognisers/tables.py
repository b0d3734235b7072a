"""A recogniser's segments as a table: Whisper's TSV and CSV, and those of programs like it."""

import csv
import re
from collections.abc import Iterator, Sequence

from stetline.formats.transcripts.clock import CLOCK
from stetline.formats.transcripts.recognisers.times import in_seconds, time_of
from stetline.formats.transcripts.speech import UNTIMED, Cue, LayoutReading, notice_on

HEAD_LINES = 10  # in which a table's header is looked for, under any title
LONGEST_CELL = 5  # lines; a quotation mark that is still open after these opened no cell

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
_MISTYPED = re.compile(r"(?=.*\d)\S{1,20}")
_THOUSANDS = re.compile(r"(?<=\d)(?<!:\d\d)[, \xa0\u202f'](?=\d{3}(?!\d))")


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
        start, end = (time_of(_THOUSANDS.sub("", row.get(name, ""))) for name in ("start", "end"))
        if start is None or "text" not in row:
            bad.append(number)
            cues.append(_untimed(row))
        else:
            cues.append(Cue(row["text"], row.get("speaker") or None, None, start, end))
    return LayoutReading(in_seconds(cues), notice_on("row", "line", bad, UNTIMED))


def _untimed(row: dict[str, str]) -> Cue:
    """Where a cell is missing, or a line has run over, words stand in the columns for times."""
    times = [row[name] for name in ("start", "end") if row.get(name)]
    if "text" in row and (not times or any(map(_MISTYPED.fullmatch, times))):
        return Cue(row["text"], row.get("speaker") or None)
    *first, last = row.values()
    is_short = "text" not in row and len(row) > 1
    words = [cell for cell in first if not (is_short and _MISTYPED.fullmatch(cell))]
    return Cue(" ".join([*words, last]) if words or not _CLOCK.fullmatch(last) else "")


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
