"""Strokes through words. Seen closely, a stroke runs straight for further than any letter does."""

import numpy as np

from stetline.formats.scans.blobs import InkMask, Pixels
from stetline.formats.scans.marks.components import Components
from stetline.formats.scans.marks.ink import FINEST, PageInk
from stetline.formats.scans.marks.words import WordMap

# How much of the light a stroke takes, and its least length in heights of a word's box. Blur joins
# neighbouring letters, and the paler the ink that counts, the further they seem to run. A coarser
# scan is blurred more.
KINDS = ((0.2, 1.7), (0.29, 1.05))
DEGREES = (3, 6, 9, 13, 17, 22, 27, 33, 39, 45, 52, 59, 66)
ANGLES = np.radians([0, *DEGREES, *np.negative(DEGREES)])
# In heights of the word's box.
ABOVE_FEET = 0.04  # lower down, a line is an underline
THICKEST = 0.36  # of the letters' own strokes
CLEARANCE = 0.14  # from the middle of a stroke to the parts of the letters above and below it
# The share of those places that have ink. Letters that touch at their serifs have it on one side.
LEAST_INK = 0.12


def struck_pixels(ink: PageInk, words: WordMap) -> tuple[Pixels, Pixels]:
    """Their rows and columns. A steeper stroke leaves its line, and is found as writing."""
    found = []
    for darkness, shortest in KINDS:
        mask = ink.darker_than(darkness * max(1, FINEST / ink.scale) ** 0.5)
        pieces = Components(_straight_runs(mask, max(2, round(shortest * words.usual_height))))
        struck = np.zeros(pieces.count, bool)
        for piece in range(pieces.count):
            struck[piece] = _crosses_letters(*pieces.pixels(piece), mask, words, shortest)
        found.append(pieces.pixels_of(struck))
    rows, columns = map(np.concatenate, zip(*found, strict=True))
    return rows, columns


def _straight_runs(mask: InkMask, length: int) -> InkMask:
    padded = np.pad(mask, length)
    flat, stride = padded.ravel(), padded.shape[1]
    starts = np.flatnonzero(flat[:-1] & flat[1:])
    found = np.zeros_like(flat)
    steps = np.arange(length)
    scattered = np.argsort((steps * 0.618 + 0.5) % 1)  # far apart, so that most starts fail early
    for angle in ANGLES:
        offsets = (np.rint(steps * np.sin(angle)) * stride + steps * np.cos(angle)).astype(np.intp)
        left = starts
        for offset in offsets[scattered]:
            left = left[flat[left + offset]]
        for offset in offsets:
            found[left + offset] = True
    return found.reshape(padded.shape)[length:-length, length:-length]


def _crosses_letters(
    rows: Pixels, columns: Pixels, mask: InkMask, words: WordMap, shortest: float
) -> bool:
    steps = columns - columns.min()
    counts = np.bincount(steps)
    middles = np.rint(np.bincount(steps, rows) / counts).astype(np.intp)
    places = np.arange(len(counts)) + columns.min()
    word = words.at(middles, places)
    is_over = (word >= 0) & (middles < words.baselines[word] - ABOVE_FEET * words.heights[word])
    if not is_over.any():
        return False
    height = words.heights[word].max()
    if np.hypot(len(counts), np.ptp(middles)) < shortest * height - 2:
        return False
    if np.median(counts) >= THICKEST * height and len(counts) > np.ptp(rows):
        return bool(is_over.mean() > 0.5)
    reach = round(max(CLEARANCE * height, np.median(counts) / 2 + 2))
    above = mask[(middles - reach).clip(0), places] & is_over
    below = mask[(middles + reach).clip(0, len(mask) - 1), places] & is_over
    window = np.ones(min(len(counts), round(2 * height)))
    shares = [np.convolve(side, window / len(window), "valid") for side in (above, below)]
    return bool(np.minimum(*shares).max() >= LEAST_INK)
