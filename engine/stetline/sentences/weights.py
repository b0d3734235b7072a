"""What each voter's vote is worth, and the map from a mark's meaning to the labels."""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import isfinite

from stetline.sentences.explanation import Scores
from stetline_resources import resource

Weight = Mapping[str, float]  # a score for each label or meaning that the voter votes for

MEANINGS = {
    "full-stop": Scores(0, 0, 1, 0),
    "decimal-point": Scores(0, 1, 0, 0),
    "delimiter": Scores(0, 1, 0, 0),
    "abbreviation": Scores(0, 1, 0, 0),
    # Shared equally, which leaves the decision to the other voters.
    "abbreviation-may-end": Scores(0, 0.5, 0.5, 0),
}
_PROJECTION = {
    "B": Scores(1, 0, 0, 0),
    "I": Scores(0, 1, 0, 0),
    "L": Scores(0, 0, 1, 0),
    "O": Scores(0, 0, 0, 1),
    **MEANINGS,
}


def project(weight: Weight) -> Scores:
    return _projected(tuple(weight.items()))


@lru_cache(maxsize=1024)
def _projected(weight: tuple[tuple[str, float], ...]) -> Scores:
    totals = [0.0] * len(Scores._fields)
    for target, score in weight:
        for label, share in enumerate(_PROJECTION[target]):
            totals[label] += score * share
    return Scores(*totals)


def parse_weights(text: str) -> dict[str, Weight]:
    """Reads lines of a voter's name and then pairs of a label or meaning and its score."""
    weights: dict[str, Weight] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not (fields := line.partition("#")[0].split()):
            continue
        name, targets = fields[0], fields[1::2]
        try:
            weight = dict(zip(targets, map(float, fields[2::2]), strict=True))
        except ValueError:
            weight = {}
        if not weight or not all(t in _PROJECTION and isfinite(s) for t, s in weight.items()):
            raise ValueError(f"Weights, line {number}: expected a voter, a label and a score.")
        if name in weights:
            raise ValueError(f"Weights, line {number}: “{name}” is listed twice.")
        weights[name] = weight
    return weights


@cache
def shipped_weights() -> Mapping[str, Weight]:
    return parse_weights(resource("sentences", "weights.txt").read_text(encoding="utf-8"))
