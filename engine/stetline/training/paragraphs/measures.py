"""How good the breaks are, and the shift that is fitted on held-out text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from stetline.paragraphs.windows import THRESHOLD
from stetline.training.paragraphs.corpus import Sets
from stetline.training.paragraphs.excerpts import TrainingExcerpt

_SHIFTS = np.arange(-150, 151, 2) / 100


class Scored(NamedTuple):
    """One set's sentence ends, without each excerpt's last."""

    probabilities: np.ndarray
    truth: np.ndarray
    inner: np.ndarray  # not at a change of speaker
    excerpts: int


class Figures(NamedTuple):
    f1: float
    inner_f1: float
    inner_auc: float
    length_ratio: float  # predicted mean paragraph length over the true one

    def __str__(self) -> str:
        return "F1 {:.1f}  in-F1 {:.1f}  in-AUC {:.1f}  length ratio {:.2f}".format(*self)


def score(breaks: Callable[[list[str]], Sequence[float]], sets: Sets) -> list[Scored]:
    return [_score_set(breaks, one) for one in sets]


def figures(sets: Sequence[Scored], shift: float = 0.0) -> Figures:
    """The mean over the sets, had `shift` been added to the log odds."""
    threshold = 1 / (1 + np.exp(shift) * (1 - THRESHOLD) / THRESHOLD)
    return Figures(*np.mean([_figures(one, threshold) for one in sets], axis=0).tolist())


def calibrate(sets: Sequence[Scored], length_ratios: tuple[float, float]) -> float:
    """The shift with the best F1 and in-F1 among those nearest to these bounds, or within them."""
    low, high = length_ratios

    def merit(shift: float) -> tuple[float, float, float]:
        found = figures(sets, shift)
        excess = max(low - found.length_ratio, found.length_ratio - high, 0)
        return -excess, found.f1 + found.inner_f1, -abs(shift)

    return float(max(_SHIFTS.tolist(), key=merit))


def f1(guess: np.ndarray, truth: np.ndarray) -> float:
    return float(200 * (guess & truth).sum() / max(guess.sum() + truth.sum(), 1))


def _score_set(
    breaks: Callable[[list[str]], Sequence[float]], excerpts: Sequence[TrainingExcerpt]
) -> Scored:
    probabilities, truth, inner = [], [], []
    for excerpt in excerpts:
        gaps = np.arange(len(excerpt.sentences) - 1)
        probabilities.append(np.array(breaks(excerpt.sentences))[:-1])
        truth.append(np.isin(gaps, excerpt.ends))
        inner.append(~np.isin(gaps, excerpt.turn_ends))
    return Scored(
        np.concatenate(probabilities), np.concatenate(truth), np.concatenate(inner), len(excerpts)
    )


def _figures(scored: Scored, threshold: float) -> Figures:
    probabilities, truth, inner, excerpts = scored
    guess = probabilities > threshold
    return Figures(
        f1(guess, truth),
        f1(guess[inner], truth[inner]),
        _auc(probabilities[inner], truth[inner]),
        (truth.sum() + excerpts) / (guess.sum() + excerpts),
    )


def _auc(probabilities: np.ndarray, truth: np.ndarray) -> float:
    negatives, positives = np.sort(probabilities[~truth]), probabilities[truth]
    beaten = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    return float(50 * beaten.sum() / max(len(positives) * len(negatives), 1))
