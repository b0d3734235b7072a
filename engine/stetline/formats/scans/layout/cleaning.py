"""Takes the paper's shade, shadows and shading out of a picture, and finds its ink and its skew."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from stetline.formats.scans.blobs import InkMask, blobs_in

GreyPixels = NDArray[np.uint8]

CELL = 4  # pixels on each side of the squares in which the paper's shade is measured
WIDEST_STROKE = 14.0  # points; anything darker than the paper, and wider, is shading
SMALLEST_BAND = 7.0, 30.0  # points, down and across, of the shading behind one line
LOWEST_PANEL = 8.0  # points, of a dark band with pale letters on it
DARK_PANEL = 0.6  # of the paper's shade
PANEL_FILL = 0.85  # of its box
DARKEST_PAPER = 0.3  # of the page's usual shade
FAINTEST = 38  # of 255, below the paper
EDGE = 0.58  # of the way from the darkest ink nearby to the paper
MOST_SKEW = 12.0  # degrees
SKEW_POINTS = 30_000
LEVEL = 0.03  # degrees: less than a pixel across a page


def spread(
    values: NDArray[Any], reach: int, pick: Callable[..., Any], across: int = 0
) -> NDArray[Any]:
    """The greatest or least within `reach` of each, as `pick` chooses. `across` is one sideways."""
    for far in (reach, across or reach):
        padded = np.pad(values, ((far, far), (0, 0)), "edge")
        for step in range(2 * far + 1):
            values = pick(values, padded[step : step + len(values)])
        values = values.T
    return values


def flattened(picture: Image.Image, scale: float) -> GreyPixels:
    """With white paper, and every letter darker than it."""
    grey = np.array(picture.convert("L"))
    cells = np.asarray(Image.fromarray(grey).reduce(CELL))
    usual = float(np.percentile(cells[::3, ::3], 80))
    if _lighten_panels(
        grey, cells < DARK_PANEL * usual, usual, round(LOWEST_PANEL * scale / CELL / 2)
    ):
        cells = np.asarray(Image.fromarray(grey).reduce(CELL))
    reach = round(WIDEST_STROKE * scale / CELL / 2)
    paper = spread(spread(cells, reach, np.maximum), reach, np.minimum)
    down, across = (round(side * scale / CELL / 2) for side in SMALLEST_BAND)
    bands = spread(spread(cells, down, np.maximum, across), down, np.minimum, across)
    paper = np.maximum(np.minimum(paper, bands), max(1, int(DARKEST_PAPER * usual)))
    under = np.repeat(np.repeat(paper, CELL, 0), CELL, 1)[: len(grey), : grey.shape[1]]
    flat: GreyPixels = np.minimum(grey * np.uint16(255) // under, 255).astype(np.uint8)
    return flat


def _lighten_panels(grey: GreyPixels, dark: InkMask, usual: float, reach: int) -> bool:
    closed = spread(spread(dark, 1, np.maximum), 1, np.minimum)
    panels = blobs_in(spread(spread(closed, reach, np.minimum), reach, np.maximum))
    width, height = panels.right - panels.left, panels.bottom - panels.top
    found = np.flatnonzero((panels.area > PANEL_FILL * width * height) & (width > 8 * reach))
    for at in found:
        left, top, right, bottom = (int(edges[at]) for edges in panels[:4])
        inside = grey[CELL * top : CELL * bottom, CELL * left : CELL * right]
        inside[:] = _against_its_ground(inside, usual)
        rim = grey[max(CELL * (top - 1), 0) :, max(CELL * (left - 1), 0) :]
        rim = rim[: len(inside) + 2 * CELL, : inside.shape[1] + 2 * CELL]
        rim[: CELL + 2] = rim[-CELL - 2 :] = rim[:, : CELL + 2] = rim[:, -CELL - 2 :] = usual
    return len(found) > 0


def _against_its_ground(panel: GreyPixels, paper: float) -> GreyPixels:
    """Letters that are paler than their ground, or darker, become dark ones on paper."""
    ground = np.median(panel, 1, keepdims=True).astype(np.float32)
    usual = np.median(ground)
    # Along a short panel's letters, most of a row of pixels may be letter.
    is_band = np.percentile(abs(panel - ground), 70, axis=1, keepdims=True) < FAINTEST
    rows = np.flatnonzero(is_band)
    ground[:, 0] = np.interp(range(len(panel)), rows, ground[rows, 0]) if len(rows) else usual
    contrast = abs(panel - ground) / np.maximum(ground, paper - ground)
    shades: GreyPixels = (paper * (1.04 - contrast).clip(0, 1)).astype(np.uint8)
    return shades


def softened(grey: GreyPixels) -> GreyPixels:
    return np.asarray(Image.fromarray(grey).filter(ImageFilter.BoxBlur(0.4)))


def ink_of(soft: GreyPixels) -> InkMask:
    """Pale print counts as well as black, since each is held against the darkest ink near it."""
    step = 2 * CELL
    padded = np.pad(soft, [(0, -side % step) for side in soft.shape], "edge")
    rows = padded.reshape(-1, step, padded.shape[1]).min(1)
    darkest = spread(np.minimum.reduce([rows[:, at::step] for at in range(step)]), 1, np.minimum)
    paper = np.median(darkest[darkest >= np.percentile(darkest, 70)])  # less its grain
    is_inked = darkest < min(255 - FAINTEST, paper - FAINTEST / 2)
    edges = np.where(is_inked, darkest + EDGE * (255 - darkest), 0).astype(np.uint8)
    ink: InkMask = padded < np.repeat(np.repeat(edges, step, 0), step, 1)
    return ink[: len(soft), : soft.shape[1]]


def skew_of(ink: InkMask) -> tuple[float, float]:
    """The turn anticlockwise that levels the lines, and how sharply they then stand out."""
    height, width = ink.shape
    rim = min(ink.shape) // 30  # where a scanner's own edges lie, which are level already
    y, x = np.nonzero(ink[rim : height - rim, rim : width - rim : 3])
    if not len(y):
        return 0.0, 0.0
    chosen = np.random.default_rng(0).integers(len(y), size=min(len(y), SKEW_POINTS))
    down, along = y[chosen] + width + np.linspace(0, 1, len(chosen)), 3.0 * x[chosen]

    def sharpness(angle: float, band: int) -> float:
        rows = np.bincount(((down - along * np.tan(np.radians(angle))) / band).astype(np.intp))
        lag = 8 // band
        return float(np.square(rows[lag:] - rows[:-lag]).sum())

    best = 0.0
    for reach, step, band in ((MOST_SKEW, 0.4, 4), (0.4, 0.08, 1), (0.08, 0.02, 1)):
        angles = sorted(best + np.arange(-reach, reach + step / 2, step), key=abs)
        best = float(max(angles, key=lambda angle: sharpness(angle, band)))
    return best if abs(best) > LEVEL else 0.0, sharpness(best, 2)
