"""Voters, and the count of their votes on every token. Nothing here is about sentences."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stetline.sentences.conditions import Booleans, Evidence
from stetline.sentences.decoder import BEGINS, CLOSED, INSIDE, LAST, OPEN, OUTSIDE, Floats
from stetline.sentences.explanation import Scores, Vote
from stetline.sentences.weights import MEANINGS, Weight, project
from stetline.tokens.tokenizer import Integers


@dataclass(frozen=True, eq=False)
class Voter:
    name: str
    title: str
    reason: str
    # A condition; or, from a learned model, a number for each token that multiplies the scores.
    when: Callable[[Evidence], Booleans | Floats]
    # For a voter that the weights do not list, such as a user's rule.
    weight: Weight | None = None
    # Above zero it short-circuits: lower priorities go unheard, and neighbours cannot overrule it.
    priority: int = 0


class Ballots(NamedTuple):
    """One voter's votes."""

    voter: Voter
    weight: Weight
    tokens: Integers
    strengths: Floats


class Tally:
    def __init__(
        self, evidence: Evidence, voters: Iterable[Voter], weights: Mapping[str, Weight]
    ) -> None:
        # Floating-point sums depend on their order, and the voters' order must not matter.
        ordered = sorted(voters, key=lambda voter: (-voter.priority, voter.name))
        self.scores: Floats = np.zeros((len(Scores._fields), len(evidence)))
        self.ballots: list[Ballots] = []
        priorities = np.zeros(len(evidence), np.int64)
        short_circuits = any(voter.priority > 0 for voter in ordered)
        for voter in ordered:
            weight = weights.get(voter.name) if voter.weight is None else voter.weight
            if weight is None:
                raise ValueError(f"The voter “{voter.name}” has no weight.")
            strengths = voter.when(evidence)
            tokens = strengths.nonzero()[0]
            if short_circuits:
                tokens = tokens[priorities[tokens] <= voter.priority]
                priorities[tokens] = voter.priority
            if len(tokens):
                self._count(Ballots(voter, weight, tokens, strengths[tokens].astype(np.float64)))
        self.pins = np.zeros(len(evidence), np.int8)
        self._decided = decided = np.flatnonzero(priorities)
        scores = self.scores[:, decided]
        closes = scores[[LAST, OUTSIDE]].max(axis=0) > scores[[BEGINS, INSIDE]].max(axis=0)
        self.pins[decided] = np.where(closes, CLOSED, OPEN)

    def is_overruled(self, token: int) -> bool:
        return token in self._decided

    def totals(self, token: int) -> Scores:
        return Scores(*self.scores[:, token].tolist())

    def votes(self, token: int) -> tuple[Vote, ...]:
        """The strongest first."""
        votes = []
        for voter, weight, tokens, strengths in self.ballots:
            place = tokens.searchsorted(token)
            if place < len(tokens) and tokens[place] == token:
                scores = Scores(*(float(strengths[place]) * score for score in project(weight)))
                meaning = next((target for target in weight if target in MEANINGS), None)
                votes.append(Vote(voter.name, voter.title, voter.reason, scores, meaning))
        return tuple(sorted(votes, key=lambda vote: -max(map(abs, vote.scores))))

    def _count(self, ballots: Ballots) -> None:
        self.ballots.append(ballots)
        for row, score in zip(self.scores, project(ballots.weight), strict=True):
            if score:
                row[ballots.tokens] += score * ballots.strengths
