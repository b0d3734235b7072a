"""What a comparison of two transcripts left out."""

import re
from collections import defaultdict
from collections.abc import Iterator

from stetline.formats.transcripts.cited import CitedTranscript

ONLY_WORDS = (
    "Both versions were read as transcripts, so only words and speakers were compared: not page and"
    " line numbers, line and paragraph breaks, spacing, formatting, time stamps, Bates stamps,"
    " running heads, pictures or anything drawn on the pages."
)

_DIGITS = re.compile(r"\d{1,18}")


def transcript_notices(old: CitedTranscript, new: CitedTranscript) -> Iterator[str]:
    """A head or stamp is no change, but every one that the other version lacks is quoted."""
    yield ONLY_WORDS
    for role, own, other in (("original", old, new), ("revised", new, old)):
        if not any(turn.cite for turn in own.turns.values()):
            yield f"The {role} version has no numbered pages, so every cite is to the other."
        shared = _distinct(other)
        if quoted := ", ".join(head for head in _distinct(own) if head not in shared):
            yield f"Only the {role} version has these running heads or stamps: {quoted}."


def _distinct(transcript: CitedTranscript) -> dict[str, None]:
    """Those that only count up evenly are one run, from the first to the last."""
    alike = defaultdict[str, list[list[str]]](lambda: [[]])
    for head in dict.fromkeys(f"“{' '.join(each.split())}”" for each in transcript.heads):
        runs = alike[_DIGITS.sub("0", head)]
        if len(run := runs[-1]) > 1 and _step(run[-2], run[-1]) != _step(run[-1], head):
            runs.append([])
        runs[-1].append(head)
    ends = ((run[0], run[-1]) for runs in alike.values() for run in runs)
    return dict.fromkeys(" to ".join(dict.fromkeys(each)) for each in ends)


def _step(head: str, following: str) -> list[int]:
    pairs = zip(_DIGITS.findall(head), _DIGITS.findall(following), strict=False)
    return [int(later) - int(earlier) for earlier, later in pairs]
