"""Printed pages: their numbers, their lines' numbers, and the heads and feet that repeat."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from stetline.formats.transcripts.clock import seconds
from stetline.formats.transcripts.speakers import is_labelled, opens_turn

NUMBERED_SHARE = 0.5  # of lines that must count up by one; heads, feet and covers do not
FEWEST_NUMBERED = 3
USUAL_PAGE = 25  # lines
STAMPED = 0.1  # the share of lines that must have a time, or it was spoken
MOSTLY = 0.7  # the share of times that must keep one column or interval, to be stamps
PAGE_NUMBER_INDENT = 12  # columns right of the line numbers, past which a number is a page's
SHORTEST_PAGE = 8  # lines; numbers that come more often count something else
RIGHT_MARGIN = 50  # columns, past which a time that stands apart was not spoken
EDGE_LINES = 3  # at the top and bottom of an unnumbered page, where a running head may be

_STAMP = r"\d\d:\d\d(?::\d\d)?(?: ?[AP]M)?"  # the time of day, for a video deposition
_NUMBERED = re.compile(
    rf"\s{{0,40}}(?:(?P<before>{_STAMP})\s{{1,20}})?(?:(?P<page>\d{{3,5}}):\s?)?(?P<line>\d{{1,2}})"
    rf"(?:\s{{1,9}}(?P<after>\d\d:\d\d:\d\d))?(?=\s|$)"
)
_STAMP_AT_END = re.compile(
    rf"(?:\s\s(?=[\[(]?{_STAMP}[\])]?$)|\s(?=\d\d:\d\d:\d\d$))[\[(]?([^\])]*)[\])]?"
)
_AWAITS_TIME = re.compile(r"\b(?:at|about|around|until|till|by|after|before|since|was) +$")
_CROWDED = re.compile(r" \d\d:\d\d(?:[AP]M)?$")
_PAGE_NUMBER = re.compile(r"(?:page\s{0,9}|- ?)?(\d{1,5})(?: of \d{1,5}| ?-)?", re.IGNORECASE)
_NUMBER_AT_EDGE = re.compile(r"^(\d{1,5})\s|\s(\d{1,5})$")
_TIMED = re.compile(r"\d:\d\d[\])]?:?$")
_DIGITS = re.compile(r"\d+")


class TranscriptLine(NamedTuple):
    text: str
    indent: int
    number: int | None = None
    time: float | None = None


@dataclass(slots=True)
class TranscriptSheet:
    number: int | None = None
    lines: list[TranscriptLine] = field(default_factory=list)
    heads: list[str] = field(default_factory=list)  # and feet, which are not among the lines


class _PageNumber(NamedTuple):
    number: int
    bare: TranscriptLine | None = None  # if it is only figures, which somebody may have said


class _Stamping(NamedTuple):
    """Where a transcript's lines have their times. A time anywhere else was spoken."""

    is_before_words: bool
    shortest_line: int | None  # of those that end in one


_Mark = TranscriptLine | _PageNumber | None  # None is a form feed


def read_pages(lines: Sequence[str]) -> list[TranscriptSheet] | None:
    """None for text that is not set in pages. A form feed must be a line of its own."""
    marks = _with_line_numbers(lines) or _without_line_numbers(lines)
    if marks is None:
        return None
    pages = _paged(marks)
    _drop_running_heads(pages)
    return pages


def _unnumbered(line: str) -> _Mark:
    if line == "\f":
        return None
    words = TranscriptLine(line.strip(), len(line) - len(line.lstrip()))
    if found := _PAGE_NUMBER.fullmatch(words.text):
        return _PageNumber(int(found[1]), words if words.text.isdecimal() else None)
    return words


def _with_line_numbers(lines: Sequence[str]) -> list[_Mark] | None:
    filled = [line.expandtabs().rstrip(" ") for line in lines if line.strip() or line == "\f"]
    found = {at: match for at, line in enumerate(filled) if (match := _NUMBERED.match(line))}
    counts = [int(match["line"]) for match in found.values()]
    steps = [b for a, b in pairwise(found.values()) if int(b["line"]) == int(a["line"]) + 1]
    worded = [match for match in found.values() if match.end() < len(match.string)]
    # A short transcript may have longer forms after it.
    share = NUMBERED_SHARE / 2 if len(steps) + 1 >= USUAL_PAGE else NUMBERED_SHARE
    if len(steps) + 1 < max(share * len(filled), FEWEST_NUMBERED) or not worded:
        return None
    column = Counter(match.end("line") for match in worded).most_common(1)[0][0]
    # The highest number that is surely a line's: it has words, or comes on more than one page.
    seen = Counter(int(match["line"]) for match in steps)
    sure = [int(m["line"]) for m in steps if m.end() < len(m.string) or seen[int(m["line"])] > 1]
    page_length = max([USUAL_PAGE, *sure])
    following = dict(zip(found, [*counts[1:], 0], strict=True))
    stamping = _stamping(worded)
    is_stamped = stamping.shortest_line is not None
    ends = Counter(len(m.string) for m in worded if is_stamped and _stamp_at_end(m.string))
    marks: list[_Mark] = []
    last, page = 0, None
    for at, line in enumerate(filled):
        if (match := found.get(at)) is None:
            marks.append(_unnumbered(line))
            continue
        number, is_bare = int(match["line"]), line.strip().isdecimal()
        goes_on = 1 < number == last + 1 and (number <= page_length or not is_bare)
        # A numbered line stands in the margin, and counts on from the last or up to the next.
        is_line = goes_on or following[at] == number + 1 or (number == 1 and not is_bare)
        if not is_line or match.end("line") > column + PAGE_NUMBER_INDENT:
            marks.append(_unnumbered(line))
            continue
        if match["page"] not in (None, page):
            marks += [None, _PageNumber(int(page := match["page"]))]
        if ends[len(line)] > 2 and _CROWDED.search(line[-9:]) and not _stamp_at_end(line):
            match = _NUMBERED.match("  ".join(line.rsplit(" ", 1))) or match  # the line is full
        marks.append(_numbered(match, stamping))
        last = number
    return _with_said_numbers(marks)


def _with_said_numbers(marks: list[_Mark]) -> list[_Mark]:
    """A page's number stands above its first line or below its last, or counts with the rest."""
    known = {mark.number for mark in marks if isinstance(mark, _PageNumber)}
    kept = marks.copy()
    for at, mark in enumerate(marks):
        if isinstance(mark, _PageNumber) and mark.bare:
            above = _line_number(reversed(marks[max(at - 2 * EDGE_LINES, 0) : at]))
            below = _line_number(marks[at + 1 : at + 1 + 2 * EDGE_LINES])
            is_in_step = not known.isdisjoint((mark.number - 1, mark.number + 1))
            if (above and below == above + 1) or not (above or below or is_in_step):
                kept[at] = mark.bare
    return kept


def _line_number(marks: Iterable[_Mark]) -> int | None:
    """The first, unless a form feed comes before it."""
    lines = (mark for mark in takewhile(bool, marks) if isinstance(mark, TranscriptLine))
    return next((line.number for line in lines if line.number), None)


def _stamping(worded: list[re.Match[str]]) -> _Stamping:
    """Stamps are on most lines, or on every fifth, or in a column of their own."""
    fewest = max(STAMPED * len(worded), 2)
    is_before_words = sum(bool(match["after"]) for match in worded) > min(fewest, len(worded) / 2)
    timed = [match for match in worded if _stamp_at_end(match.string)]
    if len(timed) <= fewest:
        return _Stamping(is_before_words, None)
    length, count = Counter(len(match.string) for match in timed).most_common(1)[0]
    if length >= RIGHT_MARGIN and count >= MOSTLY * len(timed):
        is_apart = sum(m.string.rstrip("0123456789:[]()APM ") + "  " in m.string for m in timed)
        if is_apart >= count / 2:
            return _Stamping(is_before_words, length - 2)
    fifths = sum(int(match["line"]) % 5 == 0 for match in timed)
    is_regular = 2 * len(timed) > len(worded) or fifths >= MOSTLY * len(timed)
    return _Stamping(is_before_words, 0 if is_regular else None)


def _is_stamp(time: re.Match[str], start: int, shortest_line: int | None) -> bool:
    """“(10:03 AM)” on a line of its own is the reporter's note."""
    before = time.string[start : time.start()]
    if time.string.endswith(")") and not before.strip():
        return False
    if shortest_line is not None:
        return len(time.string) >= shortest_line
    return time.start() >= RIGHT_MARGIN and before.endswith(" ") and not _AWAITS_TIME.search(before)


def _stamp_at_end(text: str) -> re.Match[str] | None:
    return _STAMP_AT_END.search(text, max(len(text) - len("  [00:00:00 AM]"), 0))


def _numbered(match: re.Match[str], stamping: _Stamping) -> TranscriptLine:
    start = match.end() if stamping.is_before_words else match.end("line")
    text, stamp = (
        match.string[start:],
        match["before"] or (stamping.is_before_words and match["after"]),
    )
    at_end = None if stamp else _stamp_at_end(match.string)
    if at_end and _is_stamp(at_end, start, stamping.shortest_line):
        text, stamp = match.string[start : at_end.start()], at_end[1]
    indent = start + len(text) - len(text.lstrip())
    return TranscriptLine(
        text.strip(), indent, int(match["line"]), _time_of_day(stamp) if stamp else None
    )


def _time_of_day(stamp: str) -> float:
    figures = stamp.rstrip("APM ")
    time = seconds(figures if figures.count(":") == 2 else f"{figures}:00")
    noon = 12 * 3600
    return time % noon + noon * stamp.endswith("PM") if stamp.endswith("M") else time


def _without_line_numbers(lines: Sequence[str]) -> list[_Mark] | None:
    marks = [_unnumbered(line.expandtabs()) for line in lines if line.strip() or line == "\f"]
    numbers = [mark.number for mark in marks if isinstance(mark, _PageNumber)]
    in_step = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    is_counted = 0 < len(numbers) <= 2 * in_step and SHORTEST_PAGE * in_step <= len(marks)
    is_set_off = any(line.startswith("  ") and line.strip().isdecimal() for line in lines)
    if not (is_counted and (in_step > 1 or is_set_off)) and None not in marks[1:-1]:
        return None
    # A number that was spoken, and fills a line by chance, is out of step with the pages'.
    known = set(numbers)
    filled = (line for line in lines if line.strip() or line == "\f")
    return [
        TranscriptLine(line.strip(), len(line) - len(line.lstrip()))
        if isinstance(mark, _PageNumber) and known.isdisjoint((mark.number - 1, mark.number + 1))
        else mark
        for mark, line in zip(_with_strays_said(marks), filled, strict=True)
    ]


def _with_strays_said(marks: list[_Mark]) -> list[_Mark]:
    """One that is in step by chance stands in another column, or breaks into the count."""
    numbers = [(at, mark) for at, mark in enumerate(marks) if isinstance(mark, _PageNumber)]
    columns = sorted(mark.bare.indent if mark.bare else 0 for _, mark in numbers)
    is_once_a_page = 3 * len({mark.number for _, mark in numbers}) > 2 * len(numbers)
    kept, last = marks.copy(), None
    for (at, mark), (_, following) in pairwise([*numbers, (0, _PageNumber(0))]):
        is_aside = mark.bare and columns[len(columns) // 2] - mark.bare.indent > PAGE_NUMBER_INDENT
        breaks_in = last is not None and following.number == last + 1 != mark.number
        if mark.bare and (is_aside or (breaks_in and is_once_a_page)):
            kept[at] = mark.bare
        else:
            last = mark.number
    return kept


def _paged(marks: list[_Mark]) -> list[TranscriptSheet]:
    """A page ends at a form feed, where its lines count from 1 again, or at a page number."""
    counted = [
        isinstance(mark, _PageNumber)
        for mark in marks
        if isinstance(mark, _PageNumber) or (isinstance(mark, TranscriptLine) and mark.number)
    ]
    if all(counted):
        counted = [isinstance(mark, _PageNumber) for mark in marks if mark is not None]
    at_foot = bool(counted) and counted[-1] and not counted[0]
    has_feeds = None in marks[1:-1]
    pages, last = [TranscriptSheet()], 0
    for mark in marks:
        page = pages[-1]
        if isinstance(mark, TranscriptLine):
            is_closed = at_foot and not has_feeds and page.number is not None
            if is_closed or (mark.number is not None and mark.number <= last and last):
                pages.append(TranscriptSheet(lines=[] if is_closed else _take_next_head(page)))
                last = 0
            pages[-1].lines.append(mark)
            last = mark.number or last
        elif mark is not None and page.number is None and (at_foot or has_feeds or not page.lines):
            page.number = mark.number
        elif mark is None or mark.number != page.number:
            pages.append(TranscriptSheet(mark.number if mark else None))
            last = 0
    return [page for page in pages if page.lines]


def _take_next_head(page: TranscriptSheet) -> list[TranscriptLine]:
    """With nothing between two pages, the second begins where the first one's head comes again."""
    head, lines = _shape(page.lines[0]), page.lines
    foot = max(at for at, line in enumerate(lines) if line.number is not None) + 1
    start = next((at for at in range(foot, len(lines)) if _shape(lines[at]) == head), len(lines))
    page.lines = lines[:start]
    return lines[start:]


def _shape(line: TranscriptLine) -> str:
    return " ".join(_DIGITS.sub("0", line.text).split())


def _edges(page: TranscriptSheet) -> Iterator[int]:
    """The lines that may be a head or foot: outside the numbered ones, or else near an edge."""
    numbered = [at for at, line in enumerate(page.lines) if line.number is not None]
    top, bottom = (
        (numbered[0], numbered[-1] + 1) if numbered else (EDGE_LINES, len(page.lines) - EDGE_LINES)
    )
    for at, line in enumerate(page.lines):
        # “Speaker 1  10:01” and “THE COURT: Yes.” may well top page after page.
        is_turn = not numbered and (is_labelled(line.text) or _TIMED.search(line.text[-9:]))
        is_turn = is_turn or (opens_turn(line.text) and line.text.endswith((".", "?")))
        if not top <= at < bottom and not is_turn:
            yield at


def _changed_heads(page: TranscriptSheet) -> set[int]:
    """A head such as “Lee - Redirect” may top one page only. Nobody speaks above line 1."""
    top = next(at for at, line in enumerate(page.lines) if line.number is not None)
    if top > EDGE_LINES or page.lines[top].number != 1:
        return set()
    texts = (line.text for line in page.lines[:top])
    return {at for at, x in enumerate(texts) if not (is_labelled(x) or x[:1].islower())}


def _drop_running_heads(pages: list[TranscriptSheet]) -> None:
    seen = Counter(
        each for page in pages for each in {_shape(page.lines[at]) for at in _edges(page)}
    )
    has_line_numbers = any(line.number for page in pages for line in page.lines)
    # Among unnumbered lines, the same few words may be spoken at the top of two pages.
    enough = 2 if has_line_numbers else max(3, 0.6 * len(pages))
    numbers: list[int | None] = []
    for page in pages:
        heads = {at for at in _edges(page) if seen[_shape(page.lines[at])] >= enough}
        found = (_NUMBER_AT_EDGE.search(page.lines[at].text[-200:]) for at in sorted(heads))
        numbers.append(next((int(each[1] or each[2]) for each in found if each), None))
        if page is not pages[0] and any(line.number for line in page.lines):
            heads |= _changed_heads(page)
        page.heads = [page.lines[at].text for at in sorted(heads)]
        page.lines = [line for at, line in enumerate(page.lines) if at not in heads]
    heads_count = any(a is not None and a + 1 == b for a, b in pairwise(numbers))
    if heads_count and all(page.number is None for page in pages):
        for page, number in zip(pages, numbers, strict=True):
            page.number = number
