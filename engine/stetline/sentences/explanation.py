"""Why a token got its label: the votes, from the same numbers that decided."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Label = Literal["B", "I", "L", "O"]


class Scores(NamedTuple):
    begins: float
    inside: float
    last: float
    outside: float


@dataclass(frozen=True, slots=True)
class Vote:
    voter: str  # its id: "title-before-name"
    title: str  # a few words for a table: "Title before a name"
    reason: str  # a sentence that a lawyer can read
    scores: Scores
    meaning: str | None = None  # what it takes the mark for: "abbreviation"


@dataclass(frozen=True, slots=True)
class Explanation:
    token: str
    before: str  # a few words of context
    after: str
    label: Label
    ends_sentence: bool
    verdict: str  # in words: "Ends the sentence"
    votes: tuple[Vote, ...]  # the strongest first
    totals: Scores  # the sum of the votes
    # How far the best reading of the paragraph beats the best one with the opposite verdict here.
    margin: float
    overruled: bool = False  # a short-circuit decided
