"""Text with no cues and no printed pages: plain, or under headers such as Otter's and Teams'."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from stetline.formats.transcripts.clock import STAMP, seconds
from stetline.formats.transcripts.speakers import is_labelled, is_name
from stetline.formats.transcripts.speech import Cue, LayoutReading, Opening, ends_sentence
from stetline.formats.transcripts.testimony.bates import without_stamps
from stetline.formats.transcripts.testimony.sorting import sorted_testimony
from stetline.formats.transcripts.times import with_plain_times, without_times_within

# A recogniser's segments, set one to a line or to a paragraph, are shorter than this as a rule.
SEGMENT_WORDS = 25
FEWEST_SEGMENTS = 6  # fewer short paragraphs than this are taken as their author's
STAMPED_SHARE = 0.3  # of lines that must begin with a bare time, or it is a time of day
NAMED_SHARE = 0.7  # of times that must stand under a name for those to be speakers

_NAME = r"(?P<name>[^\s\[(:][^:]{0,80}?)"
_PROPER = r"(?P<name>(?:[^\W\da-z][\w.'’-]{0,30} ){0,3}[^\Wa-z][\w'’-]{0,30})"
_BETWEEN = r"(?:,| [-–—|·•@])?"
_TIME = rf"(?P<time>{STAMP})"
_RANGE = rf"{_TIME}(?: ?[-–] ?{STAMP})?"
_HEADERS = [
    re.compile(pattern)
    for pattern in (
        rf"{_NAME}{_BETWEEN}\s{{1,20}}{_TIME}(?: ?[AP]M)?",  # Otter, Teams
        rf"\[(?P<name>[^\[\]]{{1,80}})\]\s{{1,9}}{_TIME}",  # Zoom's saved captions
        rf"{_NAME}:?\s{{0,9}}[\[(]{_RANGE}[\])](?::\s*(?P<words>.*))?",  # Rev
        rf"{_NAME}{_BETWEEN}\s{{1,9}}{_TIME}:\s+(?P<words>.*)",
        rf"{_NAME}:\s{{1,9}}(?:[\[(]|(?=\d\d:\d\d:)){_RANGE}[\])]?\s+(?P<words>.*)",
        rf"{_PROPER}(?: [\[(]|\t){_RANGE}(?:[\])] |\t)(?P<words>[^\sa-z].*)",
        rf"\[{_PROPER},? {_RANGE}\]:? ?(?P<words>.*)",
        rf"\[{_RANGE}(?: [-–|])? {_PROPER}\]:? ?(?P<words>.*)",
        rf"\[{_RANGE}\] ?\[{_PROPER}\]:? ?(?P<words>.*)",
        rf"{_RANGE}(?:\t| \| ){_PROPER}(?:\t| \| )(?P<words>.*)",
        rf"{_TIME}\s{{1,9}}From {_NAME} to Everyone ?:\s*(?P<words>.*)",  # Zoom's chat
        rf"[\[(@]?{_RANGE}[\])]?\s{{1,9}}(?:[-–—|] )?(?P<name>[^\s:][^:]{{0,80}})",  # Word's own
    )
]
_STAMPED = re.compile(rf"(?P<bracket>[\[(])?{_RANGE}(?(bracket)[\])]:?\s*|(?:\s+|$))(?:[-–—|] )?")
_REPORTED = re.compile(r"Q[.: ]\s|(?:M[RS]{1,2}|THE)\.? [A-Z][A-Za-z .'’-]{1,40}:")
_BARE_TIME = re.compile(STAMP)
_BARE_RANGE = re.compile(_RANGE)
_LABEL_AND_TIME = re.compile(rf"{_NAME}:\s{{1,9}}{_TIME}")
_DATED = re.compile(r"[^:]{0,40}\b20\d\d,? [^:]{1,9}:")  # a meeting's date and hour
_OTTER_FOOT = re.compile(r"Transcribed by https?://otter\.ai/?")
_MEET_FOOT = re.compile(rf"(?:Meeting|Transcription) ended after {STAMP}\W{{0,3}}")
_TEAMS_EVENT = re.compile(r".{0,80}\b(?:started|stopped) transcription")


def read_typed(lines: Sequence[str]) -> LayoutReading:
    lines, heads = without_stamps(lines)
    lines = with_plain_times([line.strip() for line in lines])
    lines = _names_beside_times([line for line in lines if not _OTTER_FOOT.fullmatch(line)])
    headers = _headers(lines)
    filled = [line for line in lines if line]
    stamps = [found for line in filled if (found := _STAMPED.match(line))]
    is_stamped = len(stamps) >= max(STAMPED_SHARE * len(filled), 2)
    openings = _own_paragraphs(lines, headers)
    first_header = min(headers, default=0)
    cues: list[Cue] = []
    for number, line in enumerate(lines):
        opening = Opening.PARAGRAPH if number in openings else None
        stamp = _STAMPED.match(line)
        if number in headers:
            cues.append(headers[number])
        elif headers and _BARE_TIME.fullmatch(line):  # Otter's, for a voice that it does not know
            cues.append(Cue("", opening=Opening.SPEAKER, start=seconds(line)))
        elif stamp and (is_stamped or stamp["bracket"] or _stands_alone(stamp, len(stamps))):
            cues.append(Cue(line[stamp.end() :], start=seconds(stamp["time"])))
        elif _MEET_FOOT.fullmatch(line) or (
            line and headers and (number < first_header or _TEAMS_EVENT.fullmatch(line))
        ):
            cues.append(Cue(line, opening=Opening.ASIDE))
        elif line:
            # Words under a time are a cue, and a cue's edge is no paragraph break.
            is_cued = bool(cues) and not cues[-1].text
            cues.append(Cue(line, opening=None if is_cued else opening))
    cues = list(without_times_within(cues))
    is_testimony = sum(_REPORTED.match(cue.text) is not None for cue in cues) > 1
    reading = sorted_testimony(cues) if is_testimony and not headers else LayoutReading(cues)
    return reading._replace(heads=heads)


def _names_beside_times(lines: list[str]) -> list[str]:
    """Text copied from a web page has each name above its time; a video editor's has it below."""
    filled = [number for number, line in enumerate(lines) if line]
    timed = [(a, b) for a, b in pairwise(filled) if _BARE_TIME.fullmatch(lines[b])]
    named = [(a, b) for a, b in timed if is_name(lines[a]) and not ends_sentence(lines[a])]
    if len(named) >= max(NAMED_SHARE * len(timed), 2):
        for name, time in named:
            lines[name], lines[time] = f"{lines[name]}  {lines[time]}", ""
        return lines
    above = {
        a: (b, found) for a, b in pairwise(filled) if (found := _BARE_RANGE.fullmatch(lines[a]))
    }
    names = [
        lines[b] for b, _ in above.values() if is_name(lines[b]) and not ends_sentence(lines[b])
    ]
    # The captions of a video stand under their times too, but they do not come again.
    if len(names) >= max(NAMED_SHARE * len(above), len(set(names)) + 1):
        for time, (name, found) in above.items():
            if is_name(lines[name]) and not ends_sentence(lines[name]):
                lines[time], lines[name] = f"{lines[name]}  {found['time']}", ""
    return _without_colons_before_times(lines)


def _without_colons_before_times(lines: list[str]) -> list[str]:
    """“Ann: 10:30” heads her words if most labels are like it. Otherwise it is what she said."""
    heads = {
        at: found for at, line in enumerate(lines) if (found := _LABEL_AND_TIME.fullmatch(line))
    }
    if len(heads) < max(NAMED_SHARE * sum(map(is_labelled, lines)), 2):
        return lines
    return [
        f"{found['name']}  {found['time']}" if (found := heads.get(at)) else line
        for at, line in enumerate(lines)
    ]


def _stands_alone(stamp: re.Match[str], stamps: int) -> bool:
    return stamps > 1 and stamp.end() == len(stamp.string)


def _headers(lines: Sequence[str]) -> dict[int, Cue]:
    """Lines that give a speaker and a time, in whichever style the text has most of."""
    timed = [(number, line) for number, line in enumerate(lines) if ":" in line]
    timed = [(number, line) for number, line in timed if not _DATED.match(line)]
    styles = [
        {number: found for number, line in timed if (found := header.fullmatch(line))}
        for header in _HEADERS
    ]
    best = max(styles, key=lambda style: sum(is_name(found["name"]) for found in style.values()))
    named = {number for number, found in best.items() if is_name(found["name"])}
    first = next((number for number, line in enumerate(lines) if line), 0)
    if len(named) < 2 and first not in named:
        return {}
    if 2 * len(named) < len(best):  # each line has a time, and a few are short enough for names
        return {}
    return {
        number: Cue(
            found.groupdict().get("words") or "", found["name"], None, seconds(found["time"])
        )
        for number, found in best.items()
        # Two spaces or a bracket set off a name of any kind; “we met at 10:30” has neither.
        if number in named or re.search(r"(?:\s\s|\t|\]\s|\()\d", found.string[:110])
    }


def _own_paragraphs(lines: Sequence[str], headers: dict[int, Cue]) -> set[int]:
    """The lines that begin a paragraph of the author's, rather than a segment or a wrapped line."""
    numbered = [(n, "" if n in headers else line) for n, line in enumerate(lines)]
    single = [[(number, line)] for number, line in numbered if line]
    if len(single) > 1 and _median_words(single) > 2 * SEGMENT_WORDS:
        return set(_after_sentences(single))
    blocks = [list(block) for filled, block in groupby(numbered, lambda n: bool(n[1])) if filled]
    unlabelled = [block for block in blocks if not is_labelled(block[0][1])]
    if len(unlabelled) >= FEWEST_SEGMENTS and _median_words(unlabelled) < SEGMENT_WORDS:
        return set()
    return set(_after_sentences(blocks))


def _median_words(blocks: list[list[tuple[int, str]]]) -> float:
    return median(sum(len(line.split()) for _, line in block) for block in blocks)


def _after_sentences(blocks: list[list[tuple[int, str]]]) -> Iterator[int]:
    """A break before a small letter, with no stop before it, is only the end of a page or cue."""
    for earlier, block in pairwise(blocks):
        number, line = block[0]
        if ends_sentence(earlier[-1][1]) or not line[0].islower():
            yield number
