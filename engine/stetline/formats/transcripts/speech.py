"""What every reader of transcripts yields, and how its cues are joined into passages."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

_SENTENCE_END = re.compile(r"""[.?!:…。？！—–-]\s?["'”’)\]]*$""")
_WIDE_MARKS = "。，？！；：、"  # which hold their own space
_LISTED = 5  # places that a notice names; the rest are counted
UNCOUNTED = "The pages have no numbers, so the cites count them from 1. Check them before use."
UNTIMED = "no time that can be read, so the words are kept without one"


class Cite(NamedTuple):
    page: int
    line: int | None = None


class Opening(Enum):
    """Why a passage begins."""

    PARAGRAPH = auto()  # the source has a paragraph break of its own
    SPEAKER = auto()  # someone else speaks, named or not
    ASIDE = auto()  # nobody speaks: a heading, or a reporter's note in brackets


class Cue(NamedTuple):
    """A caption, segment or line. With no speaker and no opening, it goes on from the last."""

    text: str
    speaker: str | None = None
    opening: Opening | None = None
    start: float | None = None  # seconds
    end: float | None = None
    cite: Cite | None = None
    is_unspoken: bool = False  # a heading or a form, in which nothing is a speaker's label


class SpeechPosition(NamedTuple):
    """Where some words lie in the recording, and in the printed transcript."""

    start: float | None
    end: float | None
    cite: str | None


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """One speaker's words up to a break that is certain, with single spaces between them."""

    text: str
    speaker: str | None
    opening: Opening
    cues: tuple[Cue, ...]
    offsets: tuple[int, ...]  # of each cue in the text

    def cue_at(self, offset: int) -> Cue:
        return self.cues[bisect_right(self.offsets, offset) - 1]

    def time_at(self, offset: int) -> float | None:
        """A time with no end, such as Otter's, may be minutes old by the middle of its cue."""
        index = bisect_right(self.offsets, offset) - 1
        cue = self.cues[index]
        return cue.start if cue.end is not None or self.offsets[index] == offset else None


@dataclass(frozen=True, slots=True, eq=False)
class Speech:
    name: str
    passages: tuple[Passage, ...]
    notices: tuple[str, ...] = ()
    path: Path | None = None
    password: str = field(default="", repr=False)  # the one that opened the file
    heads: tuple[str, ...] = ()  # the running heads, feet and stamps that were left out


class LayoutReading(NamedTuple):
    """What one layout's reader found."""

    cues: list[Cue]
    notices: tuple[str, ...] = ()
    heads: tuple[str, ...] = ()  # the running heads, feet and stamps that were left out


def ends_sentence(text: str) -> bool:
    """Whether it ends in a mark after which another speaker or paragraph could begin."""
    return _SENTENCE_END.search(text[-8:]) is not None


def place_between(first: Passage, start: int, last: Passage, end: int) -> SpeechPosition:
    closing = last.cue_at(end - 1)
    return SpeechPosition(
        first.time_at(start), closing.end, cite_between(first.cue_at(start).cite, closing.cite)
    )


def cite_between(first: Cite | None, last: Cite | None) -> str | None:
    """As briefs cite: 4:10, 4:10–15 or 4:10–5:2; and p. 4 or pp. 4–5 where lines have no number."""
    first, last = first or last, last or first
    if first is None or last is None:
        return None
    if first.line is None or last.line is None:
        return f"p. {first.page}" if first.page == last.page else f"pp. {first.page}–{last.page}"
    if first == last:
        return f"{first.page}:{first.line}"
    page = "" if first.page == last.page else f"{last.page}:"
    return f"{first.page}:{first.line}–{page}{last.line}"


def notice_on(noun: str, where: str, places: Sequence[int], fault: str) -> tuple[str, ...]:
    """The notice on the cues that have a fault, if there are any."""
    if not places:
        return ()
    listed = ", ".join(map(str, places[:_LISTED])) + ", …" * (len(places) > _LISTED)
    if len(places) == 1:
        return (f"1 {noun} has {fault}: {where} {listed}.",)
    return (f"{len(places):,} {noun}s have {fault}: {where}s {listed}.",)


def join_cues(cues: Iterable[Cue]) -> tuple[Passage, ...]:
    groups: list[tuple[str | None, Opening, list[Cue]]] = []
    speaker: str | None = None
    opening: Opening | None = Opening.PARAGRAPH
    start: float | None = None
    in_aside = False
    for cue in cues:
        if cue.opening is Opening.SPEAKER or cue.speaker not in (None, speaker):
            speaker, opening = cue.speaker, Opening.SPEAKER
        elif in_aside and cue.opening is not Opening.ASIDE and (cue.opening or cue.speaker):
            opening = Opening.SPEAKER if speaker else Opening.PARAGRAPH
        elif opening is None:
            opening = cue.opening
        # A line that holds only a name or a time lends it to the words that follow.
        start = start if cue.start is None else cue.start
        if not (text := " ".join(cue.text.split())):
            continue
        if opening is not None:
            in_aside = Opening.ASIDE in (opening, cue.opening)
            groups.append((None, Opening.ASIDE, []) if in_aside else (speaker, opening, []))
        groups[-1][2].append(cue._replace(text=text, start=start))
        opening = start = None
    return tuple(_passage(*group) for group in groups)


def _passage(speaker: str | None, opening: Opening, cues: list[Cue]) -> Passage:
    spaced = [cue.text + " " * (cue.text[-1] not in _WIDE_MARKS) for cue in cues[:-1]]
    offsets = accumulate(map(len, spaced), initial=0)
    text = "".join(spaced) + cues[-1].text
    return Passage(text, speaker, opening, tuple(cues), tuple(offsets))
