"""What is known by its shape: bullets, check boxes, rows of dots and raised figures."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.cutting import cut_out
from stetline.formats.scans.layout.cleaning import FAINTEST, GreyPixels
from stetline.formats.scans.layout.strips import ASCENT, InkStrip
from stetline.formats.scans.recogniser import ENGLISH, LATIN, recogniser

# Lengths as shares of the type size.
DOT = 0.26
FEWEST_DOTS = 6
RAISED, LOWEST_FIGURE = 0.18, 0.34  # a quotation mark is smaller
GRAIN = 18  # of 255, by which a hairline's shade varies
BULLET, ELLIPSIS, LEADER, BOXES = "•", "...", ".....", "☐☒"
AS_FIGURES = str.maketrans("Il|!iOo", "1111100")
RAISED_TEXT = re.compile(r"\d+([,&]\d+)*|st|nd|rd|th")


class ScannedWord(NamedTuple):
    """Letters between two spaces. Lengths are in pixels, or in points once the page is read."""

    text: str
    left: float
    right: float
    baseline: float
    size: float  # of its line
    chance: float = 1.0  # that of its least certain letter
    is_spaced: bool = True  # from the word before it
    is_raised: bool = False
    is_doubtful: bool = False
    clarity: float = 1.0  # the mean chance of its letters

    @property
    def is_shape(self) -> bool:
        return self.is_raised or self.text in (BULLET, ELLIPSIS, LEADER, *BOXES)


def word_at(text: str, strip: InkStrip, left: float, right: float) -> ScannedWord:
    return ScannedWord(text, left, right, strip.baseline_at((left + right) / 2), strip.size)


def shapes_in(grey: GreyPixels, strip: InkStrip) -> list[ScannedWord]:
    boxes, figures = _boxes(grey, strip), _raised_figures(grey, strip)
    signs = {word.left: word for word in (*boxes, *_bullets(grey, strip))}
    return [*signs.values(), *_leaders(strip), *figures]


def _pixels(grey: GreyPixels, blob: Box) -> GreyPixels:
    return grey[int(blob.top) : int(blob.bottom), int(blob.left) : int(blob.right)]


def _bullets(grey: GreyPixels, strip: InkStrip) -> Iterator[ScannedWord]:
    """Within a line, a blotted letter could pass for a small one."""
    size = strip.size
    for at, blob in enumerate(strip.blobs):
        shorter, longer = sorted((blob.width, blob.height))
        rise = strip.baseline_at(blob.left) - blob.bottom
        is_apart = not at and len(strip.blobs) > 1 and strip.blobs[1].left - blob.right > size / 4
        is_round = (0.17 if is_apart else 0.3) * size < shorter > 0.75 * longer
        if not (is_round and longer < 0.62 * size and -0.06 * size < rise < 0.4 * size):
            continue
        pixels = _pixels(grey, blob)
        down, across = (np.linspace(-1, 1, side) ** 2 for side in pixels.shape)
        disc = pixels[down[:, None] + across < 0.5]
        is_level = is_apart and rise + blob.height / 2 > 0.12 * size
        if disc.max() < (2 * int(disc.min()) + 255) / 3 and (is_level or rise > 0.03 * size):
            yield word_at(BULLET, strip, blob.left, blob.right)


def _boxes(grey: GreyPixels, strip: InkStrip) -> Iterator[ScannedWord]:
    """A letter has no four straight sides with corners."""
    for blob in strip.blobs:
        shorter, longer = sorted((blob.width, blob.height))
        if shorter < max(0.45 * strip.size, 0.7 * longer, 12):
            continue
        pixels = _pixels(grey, blob)
        rim = int(shorter) // 4
        sides = pixels[:rim], pixels[-rim:], pixels.T[:rim], pixels.T[-rim:]
        shades = [255 - side.min(0)[1:-1] for side in sides]
        if min(each.min() for each in shades) < FAINTEST - GRAIN:
            continue
        lines = (np.percentile(255 - side[:, 1:-1], 10, axis=1).max() + GRAIN / 2 for side in sides)
        if all(line > 0.7 * np.median(each) for line, each in zip(lines, shades, strict=True)):
            inside = pixels[rim:-rim, rim:-rim]
            is_ticked = bool((inside < 255 - 2 * FAINTEST).mean() > 0.1)
            is_small_and_solid = longer < 0.62 * strip.size and inside.max() < 255 - 3 * FAINTEST
            sign = BULLET if is_small_and_solid else BOXES[is_ticked]
            yield word_at(sign, strip, blob.left, blob.right)


def _leaders(strip: InkStrip) -> Iterator[ScannedWord]:
    def is_dot(blob: Box) -> bool:
        drop = abs(blob.bottom - strip.baseline_at(blob.left))
        return max(blob.height, drop) <= DOT * strip.size

    for are_dots, group in groupby(_stacked(strip.blobs), is_dot):
        dots = list(group)
        if are_dots and len(dots) >= FEWEST_DOTS:
            yield word_at(LEADER, strip, dots[0].left, dots[-1].right)


def ellipses_in(strip: InkStrip) -> Iterator[ScannedWord]:
    """Three round dots on the baseline, evenly spaced."""

    def is_stop(blob: Box) -> bool:
        shorter, longer = sorted((blob.width, blob.height))
        is_round = 0.07 * strip.size < shorter >= 0.6 * longer and longer <= DOT * strip.size
        return is_round and abs(blob.bottom - strip.baseline_at(blob.left)) < 0.13 * strip.size

    for are_stops, group in groupby(_stacked(strip.blobs), is_stop):
        if are_stops and len(dots := list(group)) == len(ELLIPSIS):
            near, far = sorted(b.left - a.left for a, b in pairwise(dots))
            is_level = np.ptp([dot.bottom for dot in dots]) < 0.06 * strip.size  # none is a comma
            if is_level and far < min(1.4 * near, 0.4 * strip.size):
                yield word_at(ELLIPSIS, strip, dots[0].left, dots[-1].right)


def _raised_figures(grey: GreyPixels, strip: InkStrip) -> Iterator[ScannedWord]:
    def is_raised(blob: Box) -> bool:
        rise = strip.baseline_at(blob.left) - blob.bottom
        if rise <= RAISED * strip.size or blob.height < LOWEST_FIGURE * strip.size:
            return False
        # A thin stroke may pale, and leave the top of a letter standing alone.
        below = _pixels(grey, blob._replace(top=blob.bottom + 1, bottom=blob.bottom + 4))
        if below.size and below.min(1).max() < 255 - FAINTEST:
            return False
        under = (x for x in strip.blobs if x.bottom > blob.bottom + RAISED * strip.size / 2)
        return all(blob.cut_to(x).width < min(blob.width, x.width) / 2 for x in under)

    for are_raised, group in groupby(_stacked(strip.blobs), is_raised):
        if not are_raised:
            continue
        blobs = list(group)
        left, right = blobs[0].left, max(blob.right for blob in blobs)
        baseline, size = blobs[0].bottom, blobs[0].height / ASCENT
        line, _ = cut_out(grey, [(left + 1, right - 1)], (baseline, baseline), size)
        if text := _figure_in(line):
            yield word_at(text, strip, left, right)._replace(is_raised=True)


def _stacked(blobs: list[Box]) -> list[Box]:
    """Pieces that lie one above another are one letter, whose thin strokes may have broken."""
    letters = blobs[:1]
    for blob in blobs[1:]:
        if blob.cut_to(letters[-1]).width >= min(blob.width, letters[-1].width) / 2:
            letters[-1] = letters[-1].joined(blob)
        else:
            letters.append(blob)
    return letters


def _figure_in(line: GreyPixels) -> str:
    """A lone figure is read badly, so it is shown several times over as well."""
    found: list[tuple[float, str]] = []
    for times in (1, 3):
        for reader in map(recogniser, (ENGLISH, LATIN)):
            letters = reader.letters(reader.logs(np.tile(line, times)))
            text = "".join(x.text for x in letters).replace(" ", "").translate(AS_FIGURES)
            once = text[: len(text) // times]
            if once * times == text and RAISED_TEXT.fullmatch(once):
                found.append((sum(x.chance for x in letters) / len(letters), once))
    totals = {text: sum(chance for chance, own in found if own == text) for _, text in found}
    return max(totals, key=totals.__getitem__, default="")
