"""Printed rules: borders, underlines and blanks. They are level or upright, and dead straight."""

from collections.abc import Iterator

import numpy as np

from stetline.formats.scans.blobs import InkMask, Pixels
from stetline.formats.scans.marks.components import Components, grown, shrunk
from stetline.formats.scans.marks.ink import PageInk

# Lengths in points.
SHORTEST = 10.0
SHORTEST_UPRIGHT = 30.0  # unless it joins two level rules: a handwritten 1 may be straight too
THICKEST = 4.5  # anything thicker may hide a word
BREAK = 2.5  # that black and white leaves in a hairline
WOBBLE = 0.45
STEEPEST = 0.02  # of what is left of the skew once a page is straightened
STRAIGHT_SHARE = 0.7  # of its length; the rest may have a signature across it


class PageRules:
    def __init__(self, ink: PageInk, wordless: InkMask) -> None:
        self._ink = ink
        self.level: InkMask = np.zeros_like(ink.faint)
        self.upright: InkMask = np.zeros_like(ink.faint)
        reach = ink.pixels(SHORTEST / 2)
        height, width = ink.faint.shape
        gap, apart = ink.pixels(BREAK / 2), ink.faint & wordless
        mended = ink.faint | shrunk(grown(apart, 0, gap), 0, gap)
        pieces = Components(grown(shrunk(mended, 0, reach), 0, reach))
        for piece in range(pieces.count):
            rows, columns = pieces.pixels(piece)
            for across, along in self._band(rows, columns, height):
                self.level[across, along] = True
        mended = ink.faint | shrunk(grown(apart, gap, 0), gap, 0)
        pieces = Components(grown(shrunk(mended, reach, 0), reach, 0))
        for piece in range(pieces.count):
            rows, columns = pieces.pixels(piece)
            ends = all(self._is_border(rows[at], columns[at]) for at in (0, -1))
            if ends or pieces.height[piece] >= ink.pixels(SHORTEST_UPRIGHT):
                for across, along in self._band(columns, rows, width):
                    self.upright[along, across] = True

    def _is_border(self, row: int, column: int) -> bool:
        """A level rule, or the edge of a dark band."""
        y, x = row // self._ink.cell, column // self._ink.cell
        return bool(self.level[row, column] or self._ink.dark[max(y - 2, 0) : y + 3, x].any())

    def is_fringe(self, rows: Pixels, columns: Pixels) -> bool:
        """Whether a piece of ink is only the ragged side of a rule."""
        height, width = self.level.shape
        near = np.zeros(len(rows), bool)
        for step in (-3, -2, -1, 1, 2, 3):
            near |= self.level[(rows + step).clip(0, height - 1), columns]
            near |= self.upright[rows, (columns + step).clip(0, width - 1)]
        return bool(near.mean() >= 0.9)

    def _band(self, across: Pixels, along: Pixels, side: int) -> Iterator[tuple[Pixels, Pixels]]:
        """The pixels that a rule through these would cover, if they make one."""
        steps = along - along.min()
        counts = np.bincount(steps)
        thickness = np.sort(counts)[len(counts) // 2]
        if thickness > self._ink.pixels(THICKEST):
            return
        middles = np.bincount(steps, across) / counts
        places = np.arange(len(counts))
        plain = np.abs(counts - thickness) <= 1
        x, y = places[plain] - places[plain].mean(), middles[plain]
        slope = float(x @ y / max(x @ x, 1))
        line = y.mean() + slope * (places - places[plain].mean())
        wobble = max(WOBBLE * self._ink.scale, 1)
        is_straight = np.mean(np.abs(middles - line) <= wobble) >= STRAIGHT_SHARE
        if len(counts) < self._ink.pixels(SHORTEST_UPRIGHT):  # as a part of initials may be
            is_straight = np.mean(np.abs(middles - line) <= 0.6) >= STRAIGHT_SHARE
        if is_straight and abs(slope) <= max(STEEPEST, 1.5 / len(counts)):
            reach = np.arange(thickness + 3) - (thickness + 2) / 2
            band = np.rint(line + reach[:, None]).astype(np.intp).clip(0, side - 1)
            yield band, np.broadcast_to(places + along.min(), band.shape)
