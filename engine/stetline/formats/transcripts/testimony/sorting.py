"""Sorts a reporter's lines into speech, and headings, notes and forms that nobody spoke."""

import re
from collections.abc import Collection
from itertools import pairwise

from stetline.formats.transcripts.speakers import is_labelled, join_wrapped_labels
from stetline.formats.transcripts.speech import Cue, LayoutReading
from stetline.formats.transcripts.testimony.asides import mark_asides
from stetline.formats.transcripts.testimony.back_matter import mark_back_matter
from stetline.formats.transcripts.testimony.word_index import without_short_index
from stetline.formats.unwrapping import SUSPENDED

WORD_INDEX = "The reporter’s word index, after the last page, was left out."

_BROKEN_WORD = re.compile(r"\w-")


def sorted_testimony(lines: list[Cue], short_pages: Collection[int] = ()) -> LayoutReading:
    """`short_pages` are the numbers of those that were left partly empty."""
    cues = without_short_index(lines)
    notices = (WORD_INDEX,) * (len(cues) < len(lines))
    after_gap = {
        at
        for at, (a, b) in enumerate(pairwise(cue.cite for cue in cues), 1)
        if a and b and a.page != b.page and a.page in short_pages
    }
    join_wrapped_labels(cues)
    mark_asides(cues)
    mark_back_matter(cues, after_gap)
    _rejoin_hyphenated(cues)
    return LayoutReading(cues, notices)


def _rejoin_hyphenated(cues: list[Cue]) -> None:
    """Reporters break a word only at its own hyphen, which therefore stays."""
    for at in range(len(cues) - 1):
        cue, following = cues[at], cues[at + 1]
        word, _, rest = following.text.partition(" ")
        if not _BROKEN_WORD.fullmatch(cue.text[-2:]) or not word[:1].isalnum() or word in SUSPENDED:
            continue
        if word[0].islower() or not (following.opening or is_labelled(following.text)):
            cues[at] = cue._replace(text=cue.text + word)
            cues[at + 1] = following._replace(text=rest)
