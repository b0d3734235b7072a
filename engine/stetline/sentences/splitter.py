"""Splits tokens into sentences, and explains each decision."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from stetline.document.model import PARAGRAPH_MARK
from stetline.sentences.decoder import CLOSED, LAST, OUTSIDE, Decoding
from stetline.sentences.explanation import Explanation, Label, Vote
from stetline.sentences.marks import STOP, STOP_RUN, marked_evidence
from stetline.sentences.rules import SentenceRule
from stetline.sentences.short_circuits import rules_for
from stetline.sentences.voters import VOTERS
from stetline.sentences.voting import Tally, Voter
from stetline.sentences.weights import Weight, shipped_weights
from stetline.tokens.tokenizer import MARK_ID, Integers, Tokens, tokenize

Offsets = tuple[int, int]

_CONTEXT_TOKENS = 6  # each side, in an explanation
_LABELS: tuple[Label, ...] = ("B", "I", "L", "O")
_MEANINGS_IN_WORDS = {
    "decimal-point": "this dot is part of a number",
    "delimiter": "this mark joins or parts the words around it",
    "abbreviation": "this dot marks an abbreviation",
    "abbreviation-may-end": "this dot marks an abbreviation",
}


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    text: str


class Split:
    """Offsets are within the paragraph, in code points."""

    def __init__(
        self,
        tokens: Tokens,
        voters: Iterable[Voter],
        weights: Mapping[str, Weight],
        companions: Iterable[Tokens] = (),
    ) -> None:
        self._evidence = evidence = marked_evidence(tokens, companions)
        self._tally = Tally(evidence, voters, weights)
        marks = evidence.ids == MARK_ID
        self._tally.pins[marks] = self._tally.pins[:-1][marks[1:]] = CLOSED
        self._decoding = Decoding(self._tally.scores, self._tally.pins)
        self._tokens = tokens
        self._starts, self._ends = evidence.starts, evidence.ends
        real = ~marks[self._decoding.firsts]
        self._sentences = self._by_paragraph(
            self._starts[self._decoding.firsts[real]], self._ends[self._decoding.lasts[real]]
        )

    def sentences(self, paragraph_index: int) -> list[Offsets]:
        return self._sentences[paragraph_index].copy()

    def stops(self, paragraph_index: int) -> list[Offsets]:
        """Each stop that ends no sentence. A run such as “...” is one stop."""
        return self._stops[paragraph_index].copy()

    def explain(self, paragraph_index: int, end: int) -> Explanation:
        """The votes on the token that ends at `end`. A stop and its closing marks are one token."""
        text = self._tokens.text
        origin = int(self._tokens.first_offsets[paragraph_index])
        token = self._token(paragraph_index, end)
        start, stop = int(self._starts[token]), int(self._ends[token])
        context_start = max(int(self._starts[max(token - _CONTEXT_TOKENS, 0)]), origin)
        context_end = int(self._ends[min(token + _CONTEXT_TOKENS, len(self._ends) - 1)])
        label = _LABELS[self._decoding.labels[token]]
        votes, totals = self._tally.votes(token), self._tally.totals(token)
        margin = self._decoding.margin(token)
        return Explanation(
            token=text[start:stop],
            before=text[context_start:start],
            after=text[stop:context_end].partition(PARAGRAPH_MARK)[0],
            label=label,
            ends_sentence=label == "L",
            verdict=_verdict(label, votes),
            votes=votes,
            totals=totals,
            # A paragraph's end and a short-circuit allow no other reading to compare with.
            margin=abs(totals.last - totals.inside) if margin is None else margin,
            overruled=self._tally.is_overruled(token),
        )

    def possible_rules(self, paragraph_index: int, end: int) -> tuple[SentenceRule, ...]:
        """The rules that a user could make about the token that ends at `end`."""
        token = self._token(paragraph_index, end)
        return () if self._decoding.labels[token] == OUTSIDE else rules_for(self._evidence, token)

    def _token(self, paragraph_index: int, end: int) -> int:
        origin, beyond = self._tokens.first_offsets[paragraph_index : paragraph_index + 2].tolist()
        token = int(self._ends.searchsorted(origin + end))
        if not 0 < end < beyond - origin or self._starts[token] >= origin + end:
            raise ValueError(f"No word or mark ends at {end} in paragraph {paragraph_index}.")
        return token

    @cached_property
    def _stops(self) -> list[list[Offsets]]:
        starts = self._starts[STOP(self._evidence) & (self._decoding.labels != LAST)]
        runs = (STOP_RUN.match(self._tokens.text, start) for start in starts.tolist())
        return self._by_paragraph(starts, np.array([run.end() for run in runs if run], np.int64))

    def _by_paragraph(self, starts: Integers, ends: Integers) -> list[list[Offsets]]:
        origins = self._tokens.first_offsets
        edges = starts.searchsorted(origins)
        shifts = np.repeat(origins[:-1], np.diff(edges))
        spans = list(zip((starts - shifts).tolist(), (ends - shifts).tolist(), strict=True))
        return [spans[first:beyond] for first, beyond in pairwise(edges.tolist())]


def _verdict(label: Label, votes: Iterable[Vote]) -> str:
    if label == "L":
        return "Ends the sentence"
    if label == "O":
        return "Does not end a sentence: it is part of a clause number or a bullet"
    for vote in votes:
        if vote.meaning in _MEANINGS_IN_WORDS:
            return f"Does not end the sentence: {_MEANINGS_IN_WORDS[vote.meaning]}"
    return "Does not end the sentence"


def split_tokens(
    tokens: Tokens,
    voters: Iterable[Voter] = VOTERS,
    weights: Mapping[str, Weight] | None = None,
    *,
    companions: Iterable[Tokens] = (),
) -> Split:
    """To add voters to the usual ones, pass `(*VOTERS, another)`.

    Abbreviations are learned from the tokens, and from their `companions`.
    """
    return Split(tokens, voters, shipped_weights() if weights is None else weights, companions)


def split_text(
    text: str, voters: Iterable[Voter] = VOTERS, weights: Mapping[str, Weight] | None = None
) -> list[Sentence]:
    """The sentences of plain text, in which a line break may or may not end one."""
    spans = split_tokens(tokenize([text]), voters, weights).sentences(0)
    return [Sentence(start, end, text[start:end]) for start, end in spans]
