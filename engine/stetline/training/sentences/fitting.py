"""Logistic regression on the votes, pulled towards the written scores and held to written cases.

An end is decided by how far L leads I, and each voter adds a fixed amount to that lead. So one
number is fitted for each voter, and is then put back into the voter's own labels and meanings.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from stetline.sentences.decoder import LabelScores
from stetline.sentences.layout import PARAGRAPH_END
from stetline.sentences.markers import MARKER
from stetline.sentences.marks import marked_evidence
from stetline.sentences.voters import VOTERS
from stetline.sentences.voting import Tally
from stetline.sentences.weights import MEANINGS, Weight, project
from stetline.tokens.tokenizer import tokenize
from stetline.training.sentences.labelled import Labelled

NAMES = sorted(voter.name for voter in VOTERS)
# These set the scale, or decide between O and the other labels.
FIXED = ("default", "paragraph-end", "clause-number")
DECIMALS = 2
_SET_SIZE = (
    2000  # sentences that each labelled file counts as, so that no large one drowns the rest
)
_CASE_MARGIN = 0.25  # by which a written case must come out right; rounding must not turn it
_CASE_STIFFNESS = 5000.0  # what a case that falls short costs, against the data
_SMALLEST = 0.1  # a vote keeps its direction, or its reason would be untrue
_MOST_STEPS, _SMALLEST_STEP = 200, 1e-7


class Examples(NamedTuple):
    """Tokens, with those merged that have the same votes and the same truth."""

    votes: LabelScores  # a row for each, and a column for each voter in NAMES
    signs: LabelScores  # 1 at a sentence's end, or else -1
    counts: LabelScores


def examples(sets: Iterable[Sequence[Labelled]], weights: Mapping[str, Weight]) -> Examples:
    counts: dict[tuple[tuple[int, ...], bool], float] = {}
    for documents in sets:
        share = _SET_SIZE / max(sum(len(each.ends) for each in documents), _SET_SIZE / 4)
        seen = Counter(found for each in documents for found in _observed(each, weights))
        for found, count in seen.items():
            counts[found] = counts.get(found, 0) + share * count
    ordered = sorted(counts)
    votes = np.zeros((len(ordered), len(NAMES)))
    for row, (voters, _) in zip(votes, ordered, strict=True):
        row[list(voters)] = 1
    signs = np.array([1.0 if ends else -1.0 for _, ends in ordered])
    return Examples(votes, signs, np.array([counts[each] for each in ordered]))


def _observed(
    document: Labelled, weights: Mapping[str, Weight]
) -> list[tuple[tuple[int, ...], bool]]:
    """The voters and the truth at each token whose end is open to a vote."""
    evidence = marked_evidence(tokenize([document.text]))
    ballots = Tally(evidence, VOTERS, weights).ballots
    counted = ~(MARKER | PARAGRAPH_END)(evidence)[ballots.tokens]
    voters: dict[int, list[int]] = {}
    for token, voter in zip(ballots.tokens[counted].tolist(), ballots.voters[counted], strict=True):
        voters.setdefault(token, [NAMES.index("default")]).append(int(voter))
    return [(tuple(found), int(evidence.ends[at]) in document.ends) for at, found in voters.items()]


def fit(
    data: Examples, cases: Examples, written: Mapping[str, Weight], pull: float
) -> dict[str, Weight]:
    """Newton's method with bounds, from the written scores. Nothing in it is random."""
    own = {voter.name: voter.weight for voter in VOTERS if voter.weight is not None}
    start = np.array([_lead(own.get(name) or written[name]) for name in NAMES])
    fixed = np.isin(NAMES, [*FIXED, *own])
    lowest = np.where(fixed, start, np.where(start > 0, _SMALLEST, -np.inf))
    highest = np.where(fixed, start, np.where(start < 0, -_SMALLEST, np.inf))

    def cost(leads: LabelScores) -> float:
        misfit = np.logaddexp(0, -data.signs * (data.votes @ leads))
        strain = _CASE_STIFFNESS * _shortfall(cases, leads) ** 2
        return float(
            data.counts @ misfit + (strain.sum() + pull * ((leads - start) ** 2).sum()) / 2
        )

    leads = start
    for _ in range(_MOST_STEPS):
        slope, curvature = _derivatives(data, cases, leads)
        slope, curvature = slope + pull * (leads - start), curvature + pull * np.eye(len(leads))
        free = ~((leads <= lowest) & (slope >= 0) | (leads >= highest) & (slope <= 0))
        step = np.zeros(len(leads))
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], -slope[free])
        while cost(better := (leads + step).clip(lowest, highest)) > cost(leads):
            step /= 2
        if np.abs(better - leads).max() < _SMALLEST_STEP:
            break
        leads = better
    fitted = dict(zip(NAMES, leads.tolist(), strict=True))
    return {name: _with_lead(weight, fitted[name]) for name, weight in written.items()}


def _shortfall(cases: Examples, leads: LabelScores) -> LabelScores:
    return np.maximum(_CASE_MARGIN - cases.signs * (cases.votes @ leads), 0)


def _derivatives(
    data: Examples, cases: Examples, leads: LabelScores
) -> tuple[LabelScores, LabelScores]:
    doubt = np.exp(-np.logaddexp(0, data.signs * (data.votes @ leads)))
    shortfall = _shortfall(cases, leads)
    strained = cases.votes[shortfall > 0]
    slope = -(data.counts * data.signs * doubt) @ data.votes
    slope -= _CASE_STIFFNESS * (cases.signs * shortfall) @ cases.votes
    curvature = (data.votes.T * data.counts * doubt * (1 - doubt)) @ data.votes
    return slope, curvature + _CASE_STIFFNESS * strained.T @ strained


def _lead(weight: Weight) -> float:
    scores = project(weight)
    return scores.last - scores.inside


def _with_lead(weight: Weight, lead: float) -> Weight:
    """The change goes to a meaning that favours one side, or else to L."""
    target = next((each for each in weight if each in MEANINGS and _lead({each: 1})), "L")
    score = weight.get(target, 0) + (lead - _lead(weight)) / _lead({target: 1})
    changed = {**weight, target: round(score, DECIMALS)}
    return {each: score for each, score in changed.items() if score}
