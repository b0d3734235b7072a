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

_DIGITS = re.compile(r"\d+")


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
    """Those that differ only in a number are one run, from the first to the last."""
    alike = defaultdict[str, dict[str, None]](dict)
    for head in (" ".join(each.split()) for each in transcript.heads):
        alike[_DIGITS.sub("0", head)][f"“{head}”"] = None
    runs = (list(each) for each in alike.values())
    return dict.fromkeys(" to ".join(dict.fromkeys((run[0], run[-1]))) for run in runs)
