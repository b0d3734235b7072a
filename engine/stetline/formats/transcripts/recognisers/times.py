"""Times as recognisers write them."""

import re
from math import isfinite

from stetline.formats.transcripts.clock import CLOCK, seconds
from stetline.formats.transcripts.speech import Cue

LONGEST_TIME = 10**9  # seconds or milliseconds; anything more is no time
SLOWEST_WORD = 30  # a word takes about 0.4 in seconds, and 400 in milliseconds

_CLOCK = re.compile(CLOCK)
_FIGURE = re.compile(r"(\d{1,12}(?:[.,]\d{1,20})?)s?")
_ISO_PERIOD = re.compile(r"PT(?:(\d{1,3})H)?(?:(\d{1,4})M)?(?:(\d{1,6}(?:\.\d{1,9})?)S)?")


def time_of(value: object, to_a_second: int = 1) -> float | None:
    """In seconds. `to_a_second` is for a bare number."""
    if isinstance(value, dict):  # Google's protocol buffers
        whole, rest = time_of(value.get("seconds", 0)), time_of(value.get("nanos", 0), 10**9)
        return None if whole is None or rest is None else whole + rest
    if isinstance(value, str):
        if _CLOCK.fullmatch(value):
            return seconds(value)
        if period := _ISO_PERIOD.fullmatch(value):
            hours, minutes, second = (float(each or 0) for each in period.groups())
            return round(3600 * hours + 60 * minutes + second, 3)
        if figure := _FIGURE.fullmatch(value):
            value = float(figure[1].replace(",", "."))
    if isinstance(value, int | float) and 0 <= value < LONGEST_TIME * to_a_second:
        return round(value / to_a_second, 3) if isfinite(value) else None
    return None


def in_seconds(cues: list[Cue]) -> list[Cue]:
    """Where nothing names the unit, the pace of the speech shows it."""
    times = [time for cue in cues for time in (cue.start, cue.end) if time is not None]
    words = sum(len(cue.text.split()) for cue in cues)
    if not times or max(times) - min(times) <= SLOWEST_WORD * words:
        return cues
    return [
        cue._replace(start=time_of(cue.start, 1000), end=time_of(cue.end, 1000)) for cue in cues
    ]
