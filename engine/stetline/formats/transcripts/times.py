"""Times in typed text, however they are dressed. A time that somebody says stays in the words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from stetline.formats.transcripts.clock import STAMP, clock, seconds
from stetline.formats.transcripts.speakers import is_name, label_of
from stetline.formats.transcripts.speech import Cue, ends_sentence

ENDING_SHARE = 0.5  # of lines that must end in a time, or it was spoken

_ADDRESS = r'\([^()\s]{1,500}(?: "[^"]{0,80}")?\)'
_LINKED = re.compile(rf"(?P<open>[(\[])?\[[(\[]?(?P<time>{STAMP})[)\]]?\]{_ADDRESS}(?(open)[)\]])")
_LINKED_HEAD = re.compile(rf"^\[([^\[\]]{{1,80}} \(?{STAMP}\)?:?)\]{_ADDRESS}")
_ANCHOR = re.compile(rf"<a [^<>]{{1,500}}>({STAMP})</a>")
_TIME_OF_HEAD = re.compile(rf"{STAMP}(?: ?[AaPp]\.?[Mm]\b\.?)?")
_STRESSED = re.compile(r"(\*{1,3}|__?|`)(?=[^\s*_])([^*`]{1,100}?)(?<=\S)\1(?![^\W\d])")
_ONLY_TIME = re.compile(rf"[(\[]?{STAMP}(?: ?[-–] ?{STAMP})?(?: ?[AP]M)?[)\]]?:?")
_TIME = re.compile(STAMP)
_BRACED = re.compile(rf"[{{<]({STAMP})[}}>]|#(\d\d:\d\d:\d\d)-\d#")
_FRAMES = re.compile(r"(\d\d)[:;](\d\d)[:;](\d\d)[:;]\d\d(?= ?[-–\]]|\s*$|\t)")
_IN_SECONDS = re.compile(r"\[(\d{1,6}\.\d{1,3})s(?: ?[-–] ?\d{1,6}\.\d{1,3}s)?\]")
_WORDS = re.compile(r" +\w")
_HEADING_MARK = re.compile(r"^(?:#{1,6} |> |[-*•] (?=\*\*|[\[(]\d))")
_OF_DAY = re.compile(
    rf"(?P<open>[(\[])?(?P<time>{STAMP}) ?(?P<half>[AaPp])\.?[Mm]\.?(?(open)[)\]])"
)
_PART = r"(\d{1,3}) ?(h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)(?![a-z])\.?"
_SPELT = rf"(?P<spelt>{_PART}(?:,? ?(?:and )?{_PART}){{0,2}})"
_SAID = r"(?::\s*(?P<words>.*))?"
_SPELT_HEADS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>[^\s:(\[][^:(\[]{{0,60}}?):? ?[(\[]{_SPELT}[)\]]:?\s*(?P<words>.*)",
        rf"(?P<name>[^\s:][^:]{{0,60}}?)(?:,| [-–—|·•]| at)?\s{{1,9}}{_SPELT}{_SAID}",
        rf"[(\[]?{_SPELT}[)\]]?\s{{1,9}}(?:[-–—|] )?(?P<name>[^\s:][^:]{{0,60}}){_SAID}",
    )
]
_SPELT_ALONE = re.compile(rf"[(\[]?{_SPELT}[)\]]?")
_UNITS = {"h": 3600, "m": 60, "s": 1}
_AT_END = re.compile(rf"(?<=[.?!…\"”])\s+(?:[-–] )?\(?({STAMP})\)?$")
_WITHIN = re.compile(rf"\[(?P<square>{STAMP})(?: ?[-–] ?{STAMP})?\]|\((?P<round>{STAMP})\)")


def with_plain_times(lines: list[str]) -> list[str]:
    """Times that are linked, bold, spelt out or after the words, written as the readers expect."""
    lines = [_as_clock(line) for line in lines]
    lines = [_undressed(line) if _TIME.search(line) else line for line in lines]
    lines = [_plain_name(line) for line in lines]
    return _with_endings_bracketed(_with_spelt_in_figures(lines))


def _as_clock(line: str) -> str:
    """A line may open with a count of seconds, or with a video editor's count of frames."""
    if found := _IN_SECONDS.match(line):
        return f"[{clock(float(found[1]))}]{line[found.end() :]}"
    return _FRAMES.sub(r"\1:\2:\3", line, count=2) if _FRAMES.match(line.lstrip("[")) else line


def _undressed(line: str) -> str:
    line = _ANCHOR.sub(r"\1", _LINKED_HEAD.sub(r"\1", _HEADING_MARK.sub("", line)))
    line = _LINKED.sub(lambda found: f"[{found['time']}]", line)
    line = _BRACED.sub(lambda found: f"[{found[1] or found[2]}]", line)

    def plain(found: re.Match[str]) -> str:
        words = found[2]
        if _ONLY_TIME.fullmatch(words):
            is_spoken = words[0].isdecimal() and found.start() and words.count(":") < 2
            if is_spoken and not is_name(line[: found.start()].strip("*_ ")):
                return found[0]
            return f"[{words}]" if _TIME.fullmatch(words) else words
        is_head = not line[: found.start()].strip("*_[]():.-– 0123456789")
        name = _TIME_OF_HEAD.sub("", words).strip("[]():-–| ")
        if not (is_head and is_name(name)):
            return found[0]
        opens_words = _TIME.match(words) and words[-1].isalpha() and _WORDS.match(line, found.end())
        return f"{words}:" if opens_words else words

    line = _STRESSED.sub(plain, line)
    of_day = _OF_DAY.search(line)
    after = line[of_day.end() :].lstrip(" -–") if of_day else ""
    if of_day and (
        label_of(after + ":" * bool(of_day["open"])) if of_day.start() == 0
        else of_day["open"] and is_name(line[: of_day.start()].rstrip(": "))
    ):  # fmt: skip
        figures = of_day["time"] + ":00" * (of_day["time"].count(":") == 1)
        noon = 12 * 3600
        time = seconds(figures) % noon + noon * (of_day["half"] in "Pp")
        return f"{line[: of_day.start()]}[{clock(time)}]{line[of_day.end() :]}"
    return line


def _plain_name(line: str) -> str:
    """A bold name on a line of its own."""
    found = _STRESSED.fullmatch(line) if line[:2] == "**" else None
    return found[2] if found and is_name(found[2]) and ":" not in line else line


def _spelt_seconds(found: re.Match[str]) -> int:
    return sum(int(count) * _UNITS[unit[0]] for count, unit in re.findall(_PART, found["spelt"]))


def _with_spelt_in_figures(lines: list[str]) -> list[str]:
    """“1 minute 2 seconds” is a time if it comes by a name again and again, and never goes back."""
    filled = [at for at, line in enumerate(lines) if line]
    styles: list[dict[int, tuple[int, str]]] = [{} for _ in range(len(_SPELT_HEADS) + 1)]
    for before, at, after in zip([None, *filled], filled, [*filled[1:], None], strict=False):
        line = lines[at]
        if not any(map(str.isdecimal, line[:80])):
            continue
        if found := _SPELT_ALONE.fullmatch(line):
            if after is not None and not (line[-1] == "." and line[-2] == "s"):
                time = _spelt_seconds(found)
                is_under_label = before is not None and lines[before].endswith(":")
                if not is_under_label or not label_of(lines[after]):
                    styles[-1][at] = time, clock(time)
            continue
        for style, head in zip(styles, _SPELT_HEADS, strict=False):
            if (found := head.fullmatch(line)) and is_name(found["name"]):
                time = _spelt_seconds(found)
                style[at] = time, f"{found['name']} [{clock(time)}]: {found['words'] or ''}".strip()
    for style in styles:
        times = _in_order(style)
        if (
            len(times) > 1
            and 4 * len(times) >= 3 * len(style)
            and 10 * len(times) >= len(filled) / 4
        ):
            lines = [times.get(at, line) for at, line in enumerate(lines)]
    return lines


def _in_order(style: dict[int, tuple[int, str]]) -> dict[int, str]:
    """Of two that stand one under the other, the second is what was said."""
    kept, last = {}, 0
    for at, (time, line) in style.items():
        if time >= last and not (at - 1 in kept and _TIME.fullmatch(line)):
            kept[at], last = line, time
    return kept


def _with_endings_bracketed(lines: list[str]) -> list[str]:
    endings = {
        at: found
        for at, line in enumerate(lines)
        if (found := _AT_END.search(line, max(len(line) - 30, 0)))
    }
    times = [seconds(found[1]) for found in endings.values()]
    enough = max(ENDING_SHARE * sum(map(ends_sentence, lines)), 2)
    if len(times) < enough or any(b < a for a, b in pairwise(times)):
        return lines
    return [
        f"{line[: found.start()]} [{found[1]}]" if (found := endings.get(at)) else line
        for at, line in enumerate(lines)
    ]


def without_times_within(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Stamps in brackets among the words. “(10:30)” may be the time of day that somebody meant."""
    square = sum(bool(found["square"]) for cue in cues for found in _WITHIN.finditer(cue.text))
    timed = [cue.start for cue in cues if cue.start is not None]
    following = iter([*timed, None])
    last, upcoming = None, next(following)
    for cue in cues:
        if cue.start is not None:
            last, upcoming = cue.start, next(following)
        words, taken = "", 0
        for found in _WITHIN.finditer(cue.text):
            time = seconds(stamp := found["square"] or found["round"])
            fits = last is not None and last <= time <= (
                last + 300 if upcoming is None else upcoming
            )
            if not (
                stamp.count(":") == 2 or fits or (found["square"] and not timed and square > 1)
            ):
                continue
            words, taken = words + cue.text[taken : found.start()], found.end()
            if not cue.text[taken : taken + 2].strip():
                continue
            if label_of(words) and words.rstrip().endswith(":") and words.count(":") == 1:
                cue = cue._replace(start=time)
            elif ends_sentence(words.rstrip()):
                yield cue._replace(text=words.strip())
                cue, words = Cue(cue.text, start=time), ""
            elif cue.text[taken] in ",.?;":
                words = words.rstrip()
        yield cue._replace(text=(words + cue.text[taken:]).strip()) if taken else cue
