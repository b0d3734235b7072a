"""Counts the strokes of a Roman numeral, since the networks read "III" as "II" and are sure."""

import re
from itertools import pairwise, takewhile

import numpy as np

from stetline.formats.scans.layout.cleaning import FAINTEST, GreyPixels
from stetline.formats.scans.shapes import ScannedWord

NUMERAL = re.compile(
    r"[(\[“‘\"']*(?P<before>[VX]{0,4})(?P<strokes>[Il|!1i]*[Il|][Il|!1i]*)(?P<after>[VX]?)"
    r"(?P<rest>$|[^\w’'].*|[’']$)"
)
# Lengths as shares of the type size.
FOOT, HEAD = 0.08, 0.58  # above the baseline, between which a stroke is straight
TAIL, BESIDE = (0.08, 0.14), 0.11  # where a bracket has ink below the baseline, and an I has none
WIDEST_PITCH, V_WIDTH = 0.46, 0.55
SLANTS = (0.0, 0.21, 0.28)  # of upright and italic type


def strokes_in(text: str) -> int:
    """0 unless it opens with a numeral in capitals that has some."""
    found = NUMERAL.fullmatch(text)
    return len(found["strokes"]) if found else 0


def with_strokes(text: str, count: int) -> str:
    found = NUMERAL.fullmatch(text)
    assert found
    return text[: found.start("strokes")] + "I" * count + text[found.end("strokes") :]


def strokes_seen(grey: GreyPixels, word: ScannedWord) -> int:
    """In a word that `strokes_in` knows, with its lengths in pixels. 0 if none can be made out."""
    found = NUMERAL.fullmatch(word.text)
    assert found
    by_slant = {slant: _straight_strokes(grey, word, slant) for slant in SLANTS}
    slant = max(SLANTS, key=lambda each: by_slant[each][1])
    start = V_WIDTH * word.size * len(found["before"])
    end = word.right - word.left - V_WIDTH * word.size * len(found["after"])
    places = [x for x in by_slant[slant][0] if start <= x <= end + 2]
    if goes_on := any(map(str.isalnum, found["rest"])):
        near = takewhile(lambda x: x[1] - x[0] < WIDEST_PITCH * word.size, pairwise(places))
        places = places[: 1 + len(list(near))]
    is_unsure = (slant or goes_on) and len(places) < len(found["strokes"])
    return 0 if is_unsure else len(places)


def _straight_strokes(
    grey: GreyPixels, word: ScannedWord, slant: float
) -> tuple[list[float], float]:
    """How far each is from the word's left, and how much ink lies along that slant."""

    def darkness(lowest: float, highest: float) -> GreyPixels:
        rises = np.arange(round(lowest * word.size), round(highest * word.size) + 1)[:, None]
        rows = (round(word.baseline) - 1 - rises).clip(0, len(grey) - 1)
        columns = np.arange(round(word.left) - 1, round(word.right) + 2) + slant * rises
        shades: GreyPixels = 255 - grey[rows, np.rint(columns).astype(int).clip(0, len(grey.T) - 1)]
        return shades

    body, tail = darkness(FOOT, HEAD), darkness(-TAIL[1], -TAIL[0] - 1 / word.size).max(0)
    straight = np.percentile(body, 10, axis=0)
    if straight.max() < max(FAINTEST, 0.5 * body.max()):
        return [], 0
    is_stroke = straight > 0.62 * straight.max()
    edges = np.flatnonzero(np.diff(is_stroke, prepend=False, append=False)).tolist()
    reach = BESIDE * word.size
    middles = ((start + end) / 2 for start, end in zip(edges[::2], edges[1::2], strict=True))
    places = [
        x
        for x in middles
        if tail[max(0, round(x - reach)) : round(x + reach)].max(initial=0) < 0.4 * straight.max()
    ]
    return places, float(np.square(straight).sum())
