"""Finds a scan's borders and underlines, and rubs them out so that the letters stand alone."""

from typing import NamedTuple

import numpy as np

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.blobs import InkMask, Pixels, blobs_in, runs_in
from stetline.formats.scans.layout.cleaning import GreyPixels

# Lengths in points.
SHORTEST = 19.0  # longer than a dash
SHORTEST_UPRIGHT = 26.0  # taller than a title's letters
LOWEST_ROW = 11.0
THICKEST, SLIVER = 3.2, 0.75
SHADE = 200  # of 255; a hairline is paler than print
CLEAR = 0.62  # of a rule's length, along which the paper shows on each side of it


class Ruling(NamedTuple):
    """In pixels."""

    level: list[Box]
    upright: list[Box]


def rub_out_rules(grey: GreyPixels, soft: GreyPixels, ink: InkMask, scale: float) -> Ruling:
    """`grey` and `ink` lose them."""
    shaded = soft < SHADE
    level = _rub_out(grey, shaded, ink, SHORTEST * scale, THICKEST * scale)
    # Where the two kinds cross, the upright ones are made whole again, or they would seem uneven.
    runs = runs_in(shaded.T)
    crossings = runs.painted(runs.end - runs.start >= SHORTEST_UPRIGHT * scale, shaded.T.shape).T
    crossings &= grey == 255
    grey[crossings] = soft[crossings]
    upright = _rub_out(grey.T, shaded.T, ink.T, SHORTEST_UPRIGHT * scale, THICKEST * scale)
    for rule in level:
        _rub_out_slivers(grey, ink, rule, scale, SLIVER)
    for rule in upright:
        _rub_out_slivers(grey.T, ink.T, rule, scale, 1.5 * SLIVER, spares_dots=False)
    if upright:  # a shaded row cuts a table's borders into short pieces
        rest = np.zeros_like(shaded.T)
        for rule in upright:
            edges = np.rint(rule.grown(scale / 2)).astype(int).clip(0)
            reach = round(SHORTEST_UPRIGHT * scale * 2)
            rest[edges[1] : edges[3], max(edges[0] - reach, 0) : edges[2] + reach] = True
        rest &= ink.T
        upright += _rub_out(grey.T, rest, ink.T, LOWEST_ROW * scale, THICKEST * scale)
    return Ruling(level, [Box(x.top, x.left, x.bottom, x.right) for x in upright])


def _rub_out_slivers(
    grey: GreyPixels, ink: InkMask, rule: Box, scale: float, thick: float, spares_dots: bool = True
) -> None:
    """What is left of a rule that wavers would be read as a row of dots, or as a letter."""
    left, top, right, bottom = np.rint(rule.grown(THICKEST * scale / 2)).astype(int).clip(0)
    near = slice(top, bottom), slice(left, right)
    blobs = blobs_in(ink[near])
    is_flat = (blobs.bottom - blobs.top <= thick * scale) & (blobs.top > 0)
    is_dot = (blobs.right - blobs.left < 2 * scale) & (top + blobs.top < rule.top - 1) & spares_dots
    slivers = blobs.painted(is_flat & ~is_dot & (blobs.bottom < blobs.shape[0]))
    grey[near][slivers], ink[near][slivers] = 255, False


def _rub_out(
    grey: GreyPixels, shaded: InkMask, ink: InkMask, shortest: float, thickest: float
) -> list[Box]:
    runs = runs_in(shaded)
    is_long = runs.end - runs.start >= shortest
    if not is_long.any():
        return []
    long = runs.painted(is_long, shaded.shape)
    found = []
    for left, top, right, bottom in zip(*(x.tolist() for x in blobs_in(long)[:4]), strict=True):
        own, columns = long[top:bottom, left:right], np.arange(left, right)
        # The darkest row of each stretch is the rule. The others may be the feet of letters.
        rows = _course(np.where(own, grey[top:bottom, left:right], 255), round(shortest)) + top
        reach = np.arange(-round(thickest), round(thickest) + 1)
        around = (rows + reach[:, None]).clip(0, len(grey) - 1)
        shades = np.percentile(grey[around, columns], 75, axis=1)
        middle = len(reach) // 2
        pale = np.flatnonzero(shades > (shades[middle] + 255) / 2)
        above, below = pale[pale < middle], pale[pale > middle]
        if not (len(above) and len(below)) or not _is_even(grey[rows, columns]):
            continue
        first, last = int(above[-1]), int(below[0])
        if last - first > thickest + 1:
            continue
        found.append(Box(left, float(rows.mean()) - 1, right, float(rows.mean()) + 1))
        inked = ink[around, columns]
        beyond = inked[max(first - 1, 0)] & inked[min(last + 1, len(reach) - 1)]
        is_kept = beyond | _bracket_feet(inked[: max(first, 1)].all(0), round(thickest / 2))
        alone = _standing_alone(inked, last - first + 1)
        for step in range(first, min(last + 2, len(reach))):
            y, x = around[step][~is_kept], columns[~is_kept]
            is_rim = step == first
            grey[y, x] = np.minimum(grey[y, x] + (255 - shades[step]), 255) if is_rim else 255
            ink[y, x] &= is_rim & (grey[y, x] < SHADE / 1.5)
        y, x = around[alone & ~is_kept], np.broadcast_to(columns, around.shape)[alone & ~is_kept]
        grey[y, x], ink[y, x] = 255, False
    return found


def _bracket_feet(has_stem: InkMask, width: int) -> InkMask:
    """A blank between two brackets runs into their feet."""
    feet = np.zeros_like(has_stem)
    feet[:width], feet[-width:] = has_stem[:width].any(), has_stem[-width:].any()
    return feet


def _standing_alone(inked: InkMask, thickness: int) -> InkMask:
    """The rule's own ink, in the columns where no letter touches it, however it wavers."""
    middle = len(inked) // 2
    core = inked.copy()
    core[middle - 1 : middle + 2] |= inked[middle - 1 : middle + 2].any(0)
    up, down = (np.logical_and.accumulate(x) for x in (core[middle::-1], core[middle + 1 :]))
    own: InkMask = np.vstack([up[::-1], down]) & inked
    own &= own.sum(0) <= min(thickness, np.median(own.sum(0)) + 1)  # more is a full stop on it
    return own


def _course(shades: GreyPixels, stretch: int) -> Pixels:
    """The row of the rule in each column. A page is never quite level."""
    count = max(1, shades.shape[1] // (2 * stretch))
    rows = [part.mean(1).argmin() for part in np.array_split(shades, count, axis=1)]
    places = (np.arange(count) + 0.5) * shades.shape[1] / count
    course: Pixels = np.rint(np.interp(range(shades.shape[1]), places, rows)).astype(np.intp)
    return course


def _is_even(shades: GreyPixels) -> bool:
    """Letters that touch make a long run too, but it pales between them."""
    usual, pale = 255 - np.percentile(shades, [45, 92])
    return bool(pale > CLEAR * usual)
