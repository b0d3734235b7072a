"""Cues under a line of two times: WebVTT, SRT, SBV, Teams' Word export and Whisper's console."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from stetline.formats.transcripts.clock import CLOCK, seconds
from stetline.formats.transcripts.speakers import is_name
from stetline.formats.transcripts.speech import (
    UNTIMED,
    Cue,
    LayoutReading,
    Opening,
    ends_sentence,
    notice_on,
)

HEAD_LINES = 40  # in which the first cue of a file with no WEBVTT line is looked for
# Rolling captions show each line again above the next. Speech repeats a line far more rarely.
ROLLING_SHARE = 0.25
NAMED_SHARE = 0.7  # of Teams' cues, whose first line is the speaker's name
DASHED_SHARE = 0.02  # of lines that begin with a dash, where dashes mark speakers

_ARROW = r"(?:-{1,2}>|[–—]>|→)"
_CONSOLE_TIME = rf"{CLOCK}|\d{{1,6}}\.\d{{1,3}}(?=s)"  # faster-whisper counts in seconds
_TIMING = re.compile(
    rf"\[({_CONSOLE_TIME})s?\s{{0,9}}{_ARROW}\s{{0,9}}({_CONSOLE_TIME})s?\](.*)"
    rf"|({CLOCK})(?:\s{{0,9}}{_ARROW}\s{{0,9}}|,(?=\d+:\d\d:))({CLOCK})(?:\s(.*))?"
)
_BROKEN_TIMING = re.compile(
    rf".{{0,40}}\d\S{{0,9}}\s{{0,9}}-->|\d\d:\S\S:\S\S[.,]\S{{3}}(?:\s|$)|{CLOCK} ?{_ARROW}"
)
# What is left of a time after a slip of the finger: 00:0S,000, 00;03.5, ??:?? or 1.5Os.
_MISTYPED = (
    r"(?=[^\s\]]{0,12}(?:[\d?][:;]\w|[:;][\d?_-]|\d[.,]\S{1,3}s|\d\.\d\d\.))"
    r"(?:(?!-{1,2}>)[^\s\]]){2,30}"
)
_MISTYPED_TIMING = re.compile(
    rf"\[(?:[^\]]{{0,30}}{_ARROW}[^\]]{{0,30}})\]"
    rf"|(?:{_MISTYPED}\s{{0,9}}){{0,3}}{_ARROW}(?:\s{{0,9}}{_MISTYPED}){{0,3}}"
    rf"|.{{1,20}}{_ARROW}\s{{0,9}}{CLOCK}"
    rf"|(?:{_MISTYPED}(?:\s{{1,9}}[-–=>]{{1,3}}(?=\s))?\s{{0,9}}){{1,2}}"
)
_EMPTY_TIMING = re.compile(rf"\[\s{{0,9}}{_ARROW}|-->\s{{0,9}}(?:{CLOCK}|$)")
_MISTYPED_SBV = re.compile(r"\w:\w\w:\S{1,9},\S{0,14}|\S{0,14},\w:\w\w:\S{1,9}")
_SETTINGS = re.compile(r"\s*(?:align|line|position|size|vertical|region|X1):")
_NUMBER = re.compile(r"\d{1,9}")
_GUID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}\S{0,20}")
_WEBEX_ID = re.compile(r'\d{1,9} "([^"]{1,80})" \(\d+\)')
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VTT_HEADER = re.compile(r"(?:Kind|Language):|X-TIMESTAMP-MAP")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})?\s([^<>]{1,120})>|</v>")
_WORD_TIME = re.compile(rf"<{CLOCK}>")
# Only these are markup: “<inaudible>” is part of the record.
_TAG = re.compile(
    rf"</?(?:[cvibu]|lang|ruby|rt|font|span)(?:[.\s][^<>]{{0,200}})?>|<{CLOCK}>"
    r"|\{\\[^{}]{1,80}\}",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<br\s?/?>|\\N")
_SPOKEN_ARROW = re.compile(r"(?:^|\s)[^\W\d]{2,40}\s.{0,200}-->")
_ENTITY = re.compile(r"&#?\w{1,8};")
_DASH = re.compile(r"[-–](?:\s+|(?=[A-Z]))(?=[^\s-])")


@dataclass(slots=True)
class _Caption:
    times: tuple[str, str] | None  # None where they cannot be read
    line_number: int
    speaker: str | None = None
    lines: list[str] = field(default_factory=list)
    cleared: bool = False  # its top row is blank, so it repeats nothing


@dataclass(slots=True)
class _Voices:
    has_closed: bool = False  # so that the next words are not that voice's


def read_captions(lines: Sequence[str]) -> LayoutReading | None:
    head = [line.strip() for line in lines if line.strip()][:HEAD_LINES]
    is_vtt = bool(head) and head[0].startswith("WEBVTT")
    is_srt = head[:1] == ["1"] and "-->" in "".join(head[1:2])
    if not (is_vtt or is_srt or any(map(_TIMING.fullmatch, head))):
        return None
    title, captions = _captions(lines, is_vtt)
    _drop_highlights(captions)
    if _is_rolling(captions):
        _unroll(captions)
    starts = [caption.times[0] for caption in captions if caption.times]
    unpadded = any(re.match(r"\d+:\d:|.*:\d[.,]", start) for start in starts)
    if not is_vtt:
        _lift_names(captions, unpadded)
    cues = [Cue(line, opening=Opening.ASIDE) for line in title]
    voices = _Voices()
    cues += _with_dashed_turns([cue for each in captions for cue in _cues(each, unpadded, voices)])
    if title and len(cues) > len(title):
        first = cues[len(title)]
        cues[len(title)] = first._replace(opening=first.opening or Opening.PARAGRAPH)
    bad = [caption.line_number for caption in captions if caption.times is None]
    return LayoutReading(cues, notice_on("cue", "line", bad, UNTIMED))


def _captions(lines: Sequence[str], is_vtt: bool) -> tuple[list[str], list[_Caption]]:
    """The lines above the first cue, and the cues. Blank lines are too often lost to rely on."""
    filled = [(number, line.strip()) for number, line in enumerate(lines) if line.strip()]
    is_spaced = all(b - a > 1 for (a, _), (b, _) in pairwise(filled))  # as from a Word file
    title: list[str] = []
    captions: list[_Caption] = []
    counter: int | None = None  # the last cue's number, where cues are numbered
    speaker, in_comment, announced = None, False, False
    for (number, line), (next_number, following) in pairwise([*filled, (len(lines) + 1, "")]):
        after_blank = number == 0 or not lines[number - 1].strip()
        adjacent = next_number == number + 1
        in_comment = in_comment and not after_blank
        is_counter = _NUMBER.fullmatch(line) is not None
        is_due = is_counter and (not captions or (counter is not None and int(line) == counter + 1))
        # Where the line of times is empty, a blank line follows the cue's number.
        is_over_blank = (
            is_due and not is_spaced and bool(captions[-1].lines if captions else line == "1")
        )
        starts_block = after_blank and (adjacent or is_over_blank)
        if timing := _TIMING.fullmatch(line):
            start, end, rest = timing.groups()[:3] if timing[1] else timing.groups()[3:]
            caption = _Caption((start, end), number + 1, speaker)
            caption.cleared = number + 1 < len(lines) and lines[number + 1] == " "
            caption.lines += [rest] if rest and not _SETTINGS.match(rest) else []
            captions.append(caption)
            speaker, in_comment, announced = None, False, False
        elif captions and captions[-1].line_number == number and _SPOKEN_ARROW.search(line):
            captions[-1].lines += _LINE_BREAK.split(line)
        elif in_comment or (is_vtt and after_blank and _NO_CUE.match(line)):
            in_comment = True
        elif (is_broken := _is_broken_timing(line, after_blank)) or (announced and not is_due):
            is_words = not (is_broken or _MISTYPED_TIMING.fullmatch(line))
            words = _LINE_BREAK.split(line) if is_words else _words_after_timing(line)
            captions.append(_Caption(None, number + 1, speaker, words))
            speaker, announced = None, False
        elif _is_id(line, following, is_due, starts_block=starts_block, is_vtt=is_vtt):
            counter = int(line) if is_counter else counter
            speaker = webex[1] if (webex := _WEBEX_ID.fullmatch(line)) else None
            announced = True
        elif captions:
            captions[-1].lines += _LINE_BREAK.split(line)
        elif not is_vtt:
            title.append(line)
        elif not is_spaced and not _VTT_HEADER.match(line):
            captions.append(_Caption(None, number + 1, speaker, _LINE_BREAK.split(line)))
    return title, captions


def _is_broken_timing(line: str, after_blank: bool) -> bool:
    if _BROKEN_TIMING.match(line) or _EMPTY_TIMING.match(line):
        return True
    return after_blank and bool("-->" in line or _MISTYPED_SBV.fullmatch(line))


def _words_after_timing(line: str) -> list[str]:
    """Whatever is not plainly a time was spoken."""
    timing = _MISTYPED_TIMING.match(line)
    words = line[timing.end() if timing else 0 :].strip()
    return _LINE_BREAK.split(words) if words and not _SETTINGS.match(words) else []


def _is_id(line: str, following: str, is_due: bool, *, starts_block: bool, is_vtt: bool) -> bool:
    if _GUID.fullmatch(line) or (is_due and starts_block):
        return True
    if not (_TIMING.fullmatch(following) or _BROKEN_TIMING.match(following) or "-->" in following):
        return False
    return is_due or (starts_block and (is_vtt or _NUMBER.fullmatch(line) is not None))


def _plain(line: str) -> str:
    return " ".join(_ENTITY.sub(lambda found: html.unescape(found[0]), _TAG.sub("", line)).split())


def _shown(caption: _Caption) -> list[str]:
    return [plain for line in caption.lines if (plain := _plain(line))]


def _drop_highlights(captions: list[_Caption]) -> None:
    """Whisper can show a line once for each of its words, with that word underlined."""
    first: _Caption | None = None
    shown: list[str] = []
    underlined = -1
    for caption in captions:
        at = "\n".join(caption.lines).find("<u>")
        if first is None or _shown(caption) != shown or 0 <= at <= underlined:
            first, shown, underlined = (caption, _shown(caption), at) if at >= 0 else (None, [], -1)
        elif first.times and caption.times:
            first.times, caption.lines = (first.times[0], caption.times[1]), []
            underlined = max(underlined, at)


def _repeated(earlier: list[str], later: list[str]) -> int:
    """How many of the later cue's rows were on screen already. A screen holds three at most."""
    most = min(len(earlier), max(len(later) - 1, 1), 3)
    return next((count for count in range(most, 0, -1) if earlier[-count:] == later[:count]), 0)


def _is_rolling(captions: list[_Caption]) -> bool:
    pairs = list(pairwise(map(_shown, captions)))
    rolled = sum(0 < _repeated(earlier, later) < len(later) for earlier, later in pairs)
    has_word_times = any(_WORD_TIME.search(line) for each in captions for line in each.lines)
    return rolled >= max(ROLLING_SHARE * len(pairs), 1 if has_word_times else 2)


def _unroll(captions: list[_Caption]) -> None:
    earlier: list[str] = []
    for caption in captions:
        if not (shown := _shown(caption)):
            continue
        lines = [line for line in caption.lines if _plain(line)]
        is_new = caption.cleared or _WORD_TIME.search(lines[0])
        caption.lines, earlier = lines[0 if is_new else _repeated(earlier, shown) :], shown


def _lift_names(captions: list[_Caption], is_teams: bool) -> None:
    """Teams' Word export and Meet's captions give the speaker a line of their own."""
    names = {at: each.lines[0] for at, each in enumerate(captions) if len(each.lines) > 1}
    names = {at: n[1:-1] if n.startswith("(") else n.removesuffix(":") for at, n in names.items()}
    named = Counter(filter(is_name, names.values()))
    # The first lines of captions in capitals look like names too, but they do not come again.
    recur = 2 * len(named) <= named.total()
    if named.total() >= NAMED_SHARE * len(captions) and (is_teams or recur):
        for at, name in names.items():
            captions[at].speaker, captions[at].lines = name or None, captions[at].lines[1:]


def _cues(caption: _Caption, unpadded: bool, voices: _Voices) -> Iterator[Cue]:
    times = [seconds(time, unpadded=unpadded) for time in caption.times or ()]
    start, end = (times[0], max(times)) if times else (None, None)
    speaker = caption.speaker
    for line in caption.lines:
        pieces = _VOICE.split(line)  # words, a voice or None for its end, its words, ...
        for voice, words in zip(["", *pieces[1::2]], map(_plain, pieces[::2]), strict=True):
            speaker = None if voice is None else _plain(voice) or speaker
            voices.has_closed = voice is None or (voices.has_closed and not speaker)
            if words:
                opening = (
                    Opening.SPEAKER if voices.has_closed and any(map(str.isalnum, words)) else None
                )
                voices.has_closed &= opening is None
                yield Cue(words, speaker, opening, start, end)


def _with_dashed_turns(cues: list[Cue]) -> list[Cue]:
    """Subtitles mark another speaker with a dash. One in mid-sentence is only a dash."""
    dashes = {
        at: dash.end()
        for at, cue in enumerate(cues)
        if not cue.speaker and (dash := _DASH.match(cue.text))
        if at == 0 or ends_sentence(cues[at - 1].text)
    }
    if len(dashes) >= max(DASHED_SHARE * len(cues), 2):
        for at, end in dashes.items():
            cues[at] = cues[at]._replace(text=cues[at].text[end:], opening=Opening.SPEAKER)
    return cues
