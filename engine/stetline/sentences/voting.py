"""Voters, and the count of their votes on every token. Nothing here is about sentences."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from stetline.sentences.conditions import ALWAYS, Booleans, Condition, Evidence
from stetline.sentences.decoder import BEGINS, CLOSED, INSIDE, LAST, OPEN, OUTSIDE, LabelScores
from stetline.sentences.explanation import Scores, Vote
from stetline.sentences.weights import MEANINGS, Weight, project
from stetline.tokens.tokenizer import Integers


@dataclass(frozen=True, eq=False)
class Voter:
    name: str
    title: str
    reason: str
    # A condition; or, from a learned model, a number for each token that multiplies the scores.
    when: Callable[[Evidence], Booleans | LabelScores]
    # For a voter that the weights do not list, such as a user's rule.
    weight: Weight | None = None
    # Above zero it short-circuits: lower priorities are dropped, and no neighbour overrules it.
    priority: int = 0


class Ballots(NamedTuple):
    """The votes that count, one to an index, apart from those that set the starting point."""

    voters: Integers  # places in `Tally.voters`
    tokens: Integers
    strengths: LabelScores


class Tally:
    def __init__(
        self, evidence: Evidence, voters: Iterable[Voter], weights: Mapping[str, Weight]
    ) -> None:
        # Floating-point sums depend on their order, and the voters' order must not matter.
        self.voters = sorted(voters, key=attrgetter("name"))
        self._weights = [_weight(voter, weights) for voter in self.voters]
        # A voter that sets the starting point needs no ballot for each token.
        self._everywhere = [at for at, voter in enumerate(self.voters) if _sets_the_start(voter)]
        self.ballots = ballots = _ballots(evidence, self.voters)
        self._decided = decided = ballots.tokens[:0]
        if any(voter.priority for voter in self.voters):
            priorities = np.zeros(len(evidence), np.int64)
            own = np.array([voter.priority for voter in self.voters])[ballots.voters]
            np.maximum.at(priorities, ballots.tokens, own)
            counted = own == priorities[ballots.tokens]
            self.ballots = ballots = Ballots(*(column[counted] for column in ballots))
            self._decided = decided = priorities.nonzero()[0]

        self.scores: LabelScores = np.zeros((len(Scores._fields), len(evidence)))
        shares = zip(*map(project, self._weights), strict=True)
        for row, share in zip(self.scores, shares, strict=False):
            if any(share):
                row[:] = sum(share[at] for at in self._everywhere)
                row[decided] = 0
                np.add.at(row, ballots.tokens, np.take(share, ballots.voters) * ballots.strengths)
        self.pins = np.zeros(len(evidence), np.int8)
        if len(decided):
            scores = self.scores[:, decided]
            closes = scores[[LAST, OUTSIDE]].max(axis=0) > scores[[BEGINS, INSIDE]].max(axis=0)
            self.pins[decided] = np.where(closes, CLOSED, OPEN)

    def is_overruled(self, token: int) -> bool:
        return token in self._decided

    def totals(self, token: int) -> Scores:
        return Scores(*self.scores[:, token].tolist())

    def votes(self, token: int) -> tuple[Vote, ...]:
        """The strongest first, and then the starting point, which says least about this token."""
        order, tokens = self._by_token
        own = order[slice(*tokens.searchsorted([token, token + 1]))]
        numbers, strengths = self.ballots.voters[own], self.ballots.strengths[own]
        votes = map(self._vote, numbers.tolist(), strengths.tolist())
        start = [] if self.is_overruled(token) else [self._vote(at, 1) for at in self._everywhere]
        return (*sorted(votes, key=lambda vote: -max(map(abs, vote.scores))), *start)

    def _vote(self, number: int, strength: float) -> Vote:
        voter, weight = self.voters[number], self._weights[number]
        scores = Scores(*(strength * score for score in project(weight)))
        meaning = next((target for target in weight if target in MEANINGS), None)
        return Vote(voter.name, voter.title, voter.reason, scores, meaning)

    @cached_property
    def _by_token(self) -> tuple[Integers, Integers]:
        order = self.ballots.tokens.argsort(kind="stable")
        return order, self.ballots.tokens[order]


def _sets_the_start(voter: Voter) -> bool:
    return voter.when is ALWAYS and not voter.priority


def _weight(voter: Voter, weights: Mapping[str, Weight]) -> Weight:
    weight = weights.get(voter.name) if voter.weight is None else voter.weight
    if weight is None:
        raise ValueError(f"The voter “{voter.name}” has no weight.")
    return weight


def _ballots(evidence: Evidence, voters: list[Voter]) -> Ballots:
    """Most voters vote on few tokens, so all their bits are searched at once, a byte at a time."""
    rows, numbers, others = [], [], []
    for number, voter in enumerate(voters):
        if not isinstance(voter.when, Condition):
            strengths = voter.when(evidence)
            tokens = strengths.nonzero()[0]
            others.append((np.full(len(tokens), number), tokens, strengths[tokens]))
        elif (bits := voter.when.bits(evidence)) and not _sets_the_start(voter):
            rows.append(evidence.packed(bits))
            numbers.append(number)
    packed = np.frombuffer(b"".join(rows), np.uint8)
    used = (packed != 0).nonzero()[0]
    places = np.unpackbits(packed[used], bitorder="little").view(np.bool_).nonzero()[0]
    row, byte = np.divmod(used, len(evidence.packed(0)))
    owners = places >> 3
    plain = np.array(numbers, np.int64)[row][owners], byte[owners] * 8 + (places & 7)
    columns = zip((*plain, np.ones(len(places))), *others, strict=True)
    return Ballots(*map(np.concatenate, columns))
