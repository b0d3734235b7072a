"""Strokes through words. Seen closely, a stroke runs straight for further than any letter does."""

import re
from typing import NamedTuple

import numpy as np

from stetline.formats.scans.blobs import InkMask, Pixels
from stetline.formats.scans.marks.components import Components
from stetline.formats.scans.marks.ink import FINEST, PageInk
from stetline.formats.scans.marks.words import WordMap

DEGREES = (0, 3, 6, 9, 13, 17, 22, 27, 33, 39, 45, 52, 59, 66)  # a steeper stroke leaves its line
# In heights of the word's box.
ABOVE_FEET = 0.04  # lower down, a line is an underline
WAIST = 0.13, 0.4  # above the baseline, where a word ends in no serif
BELOW_CAPITALS = 0.55
THICKEST = 0.36  # of the letters' own strokes
LONGEST_JOIN = 2.6  # of letters that touch at their tops
TAIL = 0.11
CLEARANCE = 0.14  # from the middle of a stroke to the parts of the letters above and below it
# The share of those places that have ink. Letters that touch at their serifs have it on one side.
LEAST_INK = 0.12
SLANT = 0.45  # no row of letters joins up so steeply
LARGER = 1.1  # than most of the page's type
INSIDE = 0.1, 0.36  # above the baseline, clear of the feet and the tops of small letters
THIN = 0.17
WHOLE = 0.88  # of a word's width
OPEN_LETTERS = re.compile("[bdhmnopquvw0]|ll")
LEVEL_SIGNS = frozenset("-‐–—−+=<>→~{}")


class _Search(NamedTuple):
    darkness: float  # the share of the light that the stroke takes
    shortest: float  # in heights of a word's box
    steepest: int
    needs_tail: bool = False


# Blur joins neighbouring letters, and the paler the ink that counts, the further they seem to run.
# A stroke through a short word is no longer than that, but spans it or stands out at an end.
SEARCHES = _Search(0.2, 1.7, 66), _Search(0.29, 1.05, 66), _Search(0.3, 0.7, 17, needs_tail=True)


def struck_pixels(ink: PageInk, words: WordMap, ruled: InkMask) -> tuple[Pixels, Pixels]:
    """Their rows and columns. Underlines are left out, as they would lengthen a letter's leg."""
    found = []
    rows, columns = np.nonzero(ruled)
    word = words.at(rows, columns)
    is_under = (word >= 0) & (rows >= words.baselines[word])
    underlines = rows[is_under], columns[is_under]
    blur = max(1, FINEST / ink.scale) ** 0.5
    for search in SEARCHES:
        mask = ink.darker_than(search.darkness * blur)
        mask[underlines] = False
        pieces = Components(_straight_runs(mask, search, words.usual_height))
        runs = (_Run(*pieces.pixels(piece), mask, words) for piece in range(pieces.count))
        found.append(pieces.pixels_of(np.array([run.is_stroke(search) for run in runs], bool)))
    rows, columns = map(np.concatenate, zip(*found, strict=True))
    return rows, columns


def _straight_runs(mask: InkMask, search: _Search, height: float) -> InkMask:
    length = max(2, round(search.shortest * height))
    degrees = sorted({sign * x for x in DEGREES if x <= search.steepest for sign in (1, -1)})
    padded = np.pad(mask, length)
    flat, stride = padded.ravel(), padded.shape[1]
    starts = np.flatnonzero(flat[:-1] & flat[1:])
    found = np.zeros_like(flat)
    steps = np.arange(length)
    scattered = np.argsort((steps * 0.618 + 0.5) % 1)  # far apart, so that most starts fail early
    for angle in np.radians(degrees):
        offsets = (np.rint(steps * np.sin(angle)) * stride + steps * np.cos(angle)).astype(np.intp)
        left = starts
        for offset in offsets[scattered]:
            left = left[flat[left + offset]]
        for offset in offsets:
            found[left + offset] = True
    return found.reshape(padded.shape)[length:-length, length:-length]


class _Run:
    """A piece of straight ink, column by column."""

    def __init__(self, rows: Pixels, columns: Pixels, mask: InkMask, words: WordMap) -> None:
        self._mask, self._words, self._pixels = mask, words, (rows, columns)
        counts = np.bincount(steps := columns - columns.min())
        self._rows = np.rint(np.bincount(steps, rows) / counts).astype(np.intp)
        self._columns = np.arange(len(counts)) + columns.min()
        self._thickness = int(np.sort(counts)[len(counts) // 2])
        self._word = words.at(self._rows, self._columns)
        self._height = float(words.heights[self._word].max())
        self._rise = (words.baselines[self._word] - self._rows) / self._height
        self._is_over = (self._word >= 0) & (self._rise > ABOVE_FEET)

    def is_stroke(self, search: _Search) -> bool:
        if not self._is_over.any():
            return False
        width, drop = len(self._rows), abs(self._rows[-1] - self._rows[0])
        if np.hypot(width, drop) < search.shortest * self._height - 2:
            return False
        if self._height > LARGER * self._words.usual_height and not self._is_straight(search):
            return False
        if search.needs_tail:
            return self._spans_a_word() or (self._has_tail() and self._has_ink_beside(-1, 1))
        if drop >= SLANT * width:
            return True
        if self._thickness >= THICKEST * self._height:
            return bool(self._is_over.mean() > 0.5)
        is_low = self._is_over & (self._rise > WAIST[0]) & (self._rise < BELOW_CAPITALS)
        if is_low.sum() >= LONGEST_JOIN * self._height:
            return self._has_ink_beside(1) or self._has_ink_beside(-1)
        return self._has_ink_beside(-1, 1)

    def _is_straight(self, search: _Search) -> bool:
        """In large type, one letter has runs as long as those that were looked for."""
        rows, columns = (each - each.min() for each in self._pixels)
        own = np.zeros((rows.max() + 1, columns.max() + 1), bool)
        own[rows, columns] = True
        return bool(_straight_runs(own, search, self._height).any())

    def _has_ink_beside(self, *sides: int) -> bool:
        """-1 is above it, and 1 below."""
        reach = round(max(CLEARANCE * self._height, self._thickness / 2 + 2))
        window = np.ones(min(len(self._rows), round(2 * self._height)))
        shares = []
        for side in sides:
            rows = (self._rows + side * reach).clip(0, len(self._mask) - 1)
            inked = self._mask[rows, self._columns] & self._is_over
            shares.append(np.convolve(inked, window / len(window), "valid"))
        return bool(np.min(shares, axis=0).max() >= LEAST_INK)

    def _spans_a_word(self) -> bool:
        """Whether it runs from end to end of one, across letters that are open at that height."""
        word = self._word[len(self._word) // 2]
        if word < 0 or not OPEN_LETTERS.search(self._words.texts[word]):
            return False
        left, _, right, _ = self._words.edges[word]
        within = (self._columns >= left) & (self._columns <= right)
        is_inside = within & (self._rise > INSIDE[0]) & (self._rise < INSIDE[1])
        is_thin = self._thickness < THIN * self._height
        return bool(is_thin and is_inside.sum() >= WHOLE * (right - left))

    def _has_tail(self) -> bool:
        """Whether it sticks out of its word at the waist, with no letter above or below it."""
        texts = (self._words.texts[at] for at in set(self._word.tolist()) if at >= 0)
        if any(not LEVEL_SIGNS.isdisjoint(text) for text in texts):
            return False
        at_waist = self._is_over & (self._rise > WAIST[0]) & (self._rise < WAIST[1])
        if at_waist.mean() < 0.8:
            return False
        baseline = round(float(np.median((self._rows + self._rise * self._height)[at_waist])))
        top = max(0, baseline - round(0.7 * self._height))
        band = self._mask[top : baseline + 1, self._columns]
        is_bare = band.sum(axis=0) <= self._thickness + 1
        tail = max(3, round(TAIL * self._height))
        return bool(is_bare[:tail].all() or is_bare[-tail:].all())
