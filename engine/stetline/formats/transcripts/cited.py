"""A reporter's transcript as a document to search or compare: one paragraph to a turn."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from stetline.document.model import Document, Paragraph, Span, Story, StoryKind
from stetline.formats.transcripts.speech import Cite, Cue, Opening, Speech, cite_between


class CitedTurn(NamedTuple):
    speaker: str  # empty for the reporter's own words
    offsets: tuple[int, ...]  # at which each printed line begins in the paragraph
    lines: tuple[Cite | None, ...]
    words_start: int  # after the speaker's label

    @property
    def cite(self) -> str:
        return self.cite_of(0, self.offsets[-1] + 1)

    def line_at(self, offset: int) -> Cite | None:
        return self.lines[bisect_right(self.offsets, max(offset, 0)) - 1]

    def cite_of(self, start: int, end: int) -> str:
        return cite_between(self.line_at(start), self.line_at(max(start, end - 1))) or ""


@dataclass(frozen=True, eq=False)
class CitedTranscript(Document):
    turns: Mapping[Paragraph, CitedTurn] = field(default_factory=dict, repr=False)
    heads: tuple[str, ...] = ()  # the running heads, feet and stamps that were left out


def cited_transcript(speech: Speech, source: Document) -> CitedTranscript:
    """Each speaker's label is among the words, so that another speaker is a change of words."""
    turns = dict(_turn(speaker, cues) for speaker, cues in _by_turn(speech))
    return CitedTranscript(
        source.name,
        Story(StoryKind.BODY, tuple(turns)),
        path=source.path,
        notices=speech.notices,
        password=source.password,
        turns=turns,
        heads=speech.heads,
    )


def _by_turn(speech: Speech) -> Iterator[tuple[str, list[Cue]]]:
    """Paragraphs within a turn are joined, since two printings need not agree on them."""
    cues = list(speech.passages[0].cues)
    for earlier, passage in pairwise(speech.passages):
        is_new_turn = passage.speaker is not None and passage.opening is Opening.SPEAKER
        if is_new_turn or passage.speaker != earlier.speaker:
            yield earlier.speaker or "", cues
            cues = []
        cues += passage.cues
    yield speech.passages[-1].speaker or "", cues


def _turn(speaker: str, cues: Sequence[Cue]) -> tuple[Paragraph, CitedTurn]:
    label = speaker and speaker + (". " if speaker in ("Q", "A") else ": ")
    text = label + " ".join(cue.text for cue in cues)
    ends = accumulate((len(cue.text) + 1 for cue in cues[:-1]), initial=len(label))
    turn = CitedTurn(speaker, (0, *list(ends)[1:]), tuple(cue.cite for cue in cues), len(label))
    return Paragraph(text, (Span(0, len(text)),)), turn
