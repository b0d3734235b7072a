"""The best labelling of tokens as B (begins a span), I (inside), L (last) and O (outside).

After each token a span is either open or closed, and a token's label follows from the states on
its two sides. Searching over those states makes an unpaired B or L impossible:

    closed to open    B          open to open      I
    open to closed    L          closed to closed  O, or a span of one token

A span of one token takes the gains of both B and L over I, and is reported as L.
"""

from collections.abc import Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from stetline.tokens.tokenizer import Integers

LabelScores = NDArray[np.float64]
Pins = NDArray[np.int8]

BEGINS, INSIDE, LAST, OUTSIDE = range(4)
FREE, OPEN, CLOSED = 0, 1, -1


def _best_path(rows: Sequence[list[float]], before: bool, after: bool) -> tuple[float, list[bool]]:
    """The best score from one state to another, and whether a span is open after each row."""
    closed, opened = (-inf, 0.0) if before else (0.0, -inf)
    came_from_open = []
    for begins, inside, last, outside in rows:
        stay_closed, close = closed + max(outside, begins + last - inside), opened + last
        begin, stay_open = closed + begins, opened + inside
        came_from_open.append((close >= stay_closed, stay_open >= begin))
        closed, opened = max(stay_closed, close), max(begin, stay_open)
    states, state = [], after
    for choices in reversed(came_from_open):
        states.append(state)
        state = choices[state]
    return opened if after else closed, states[::-1]


class Decoding:
    """`scores` has a row for each label and a column for each token.

    `pins` may fix the state after a token as OPEN or CLOSED, whatever the scores say.
    """

    def __init__(self, scores: LabelScores, pins: Pins | None = None) -> None:
        self._scores = scores
        self._pins = np.zeros(scores.shape[1], np.int8) if pins is None else pins.copy()
        self._pins[-1:] = CLOSED
        begins, inside, last, outside = scores
        alone = begins + last - inside
        shut = np.maximum(alone, outside)

        # What "open" gains over "closed" after a token depends only on the two neighbouring
        # states. Where it wins or loses whatever they are, there is nothing to search.
        own = (begins - shut)[:-1], (inside - last)[:-1]
        following = (inside - begins)[1:], (last - shut)[1:]
        self._open, could_open, was_open = np.zeros((3, len(shut)), np.bool_)
        self._open[:-1] = np.minimum(*own) + np.minimum(*following) >= 0
        could_open[:-1] = np.maximum(*own) + np.maximum(*following) >= 0
        self._doubtful = could_open & ~self._open & (self._pins == FREE)
        self._open[self._pins == OPEN] = True
        self._open[self._pins == CLOSED] = False
        self._search()

        was_open[1:] = self._open[:-1]
        is_outside = ~was_open & ~self._open & (outside > alone)
        self.labels: Integers = np.full(len(shut), INSIDE)
        self.labels[~was_open] = BEGINS
        self.labels[~self._open] = LAST
        self.labels[is_outside] = OUTSIDE
        self.firsts: Integers = np.flatnonzero(~was_open & ~is_outside)
        self.lasts: Integers = np.flatnonzero(self.labels == LAST)

    def margin(self, token: int) -> float | None:
        """How far the best labelling beats the best that disagrees on whether `token` is an L.

        None where a pin decided.
        """
        if self._pins[token] != FREE:
            return None
        first, end = max(token - 1, 0), token + 1
        while first > 0 and self._doubtful[first - 1]:
            first -= 1
        while self._doubtful[end]:
            end += 1
        if token and self._pins[token - 1] != FREE:
            first = token
        leading, trailing = self._rows(first, token), self._rows(token + 1, end + 1)
        before, after = self._is_open_before(first), bool(self._open[end])
        to_closed, to_open = (_best_path(leading, before, state)[0] for state in (False, True))
        from_closed, from_open = (_best_path(trailing, state, after)[0] for state in (False, True))
        begins, inside, last, outside = self._scores[:, token].tolist()
        ending = max(to_open + last, to_closed + begins + last - inside) + from_closed
        continuing = max(to_open + inside, to_closed + begins) + from_open
        return float(abs(ending - max(continuing, to_closed + outside + from_closed)))

    def _search(self) -> None:
        edges = np.flatnonzero(np.diff(self._doubtful, prepend=False)).reshape(-1, 2)
        for first, end in edges.tolist():
            before, after = self._is_open_before(first), bool(self._open[end])
            self._open[first : end + 1] = _best_path(self._rows(first, end + 1), before, after)[1]

    def _is_open_before(self, token: int) -> bool:
        return token > 0 and bool(self._open[token - 1])

    def _rows(self, first: int, end: int) -> list[list[float]]:
        rows: list[list[float]] = self._scores[:, first:end].T.tolist()
        return rows
