"""Gathers the ink of a level page into strips: letters on one baseline. Lengths are in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.blobs import Blobs, InkMask, Pixels, blobs_in

# Lengths in points.
SMALLEST_LETTER, TALLEST_LETTER = 2.4, 60.0
SMALLEST_DOT = 0.45  # square points
USUAL_SIZE = 11.0
# Lengths as shares of the type size.
ASCENT, SMALL_LETTER, BRACKET = 0.71, 0.47, 0.88
HANG = 0.19  # of a bracket's height, below the baseline
CHAIN = 0.55  # from each side of a letter, to meet the next
BAND = 0.22  # of a letter's height, above and below its middle
LONGEST_SLOPED = 12.0  # a shorter strip is taken to be level
FEW_SIGNS = 10


@dataclass(slots=True, eq=False)
class InkStrip:
    blobs: list[Box]  # from left to right, once it is measured
    box: Box
    baseline: float = 0.0  # at its left
    slope: float = 0.0
    size: float = 0.0

    def baseline_at(self, x: float) -> float:
        return self.baseline + self.slope * (x - self.box.left)

    def take(self, blobs: list[Box]) -> None:
        self.blobs += blobs
        for blob in blobs:
            self.box = self.box.joined(blob)


class PageStrips(NamedTuple):
    strips: list[InkStrip]
    size: float  # of most of the page's type


def strips_in(ink: InkMask, scale: float) -> PageStrips:
    blobs = blobs_in(ink)
    width, height = blobs.right - blobs.left, blobs.bottom - blobs.top
    is_print = (blobs.area >= SMALLEST_DOT * scale**2) & (height <= TALLEST_LETTER * scale)
    heights = height[is_print & (height > 1.5 * SMALLEST_LETTER * scale)]
    usual = np.percentile(heights, 80) / ASCENT if len(heights) > 20 else USUAL_SIZE * scale
    least = max(SMALLEST_LETTER * scale, min(0.3 * usual, 1.5 * SMALLEST_LETTER * scale))
    is_letter = is_print & (height >= least) & (blobs.area > 0.08 * width * height)
    is_tall = is_letter & (height > 1.45 * usual)
    strips = _chained(blobs, np.flatnonzero(is_letter & ~is_tall), usual)
    titles = [at for at in np.flatnonzero(is_tall) if not _shared_out(_box(blobs, at), strips)]
    strips = _merged(strips + _chained(blobs, np.array(titles, np.intp), usual), usual)
    for strip in strips:
        measure(strip, usual)
    _attach([_box(blobs, at) for at in np.flatnonzero(is_print & (height < least))], strips)
    for strip in strips:
        strip.blobs.sort()
    return PageStrips(strips, usual)


def _box(blobs: Blobs, at: np.intp) -> Box:
    return Box(*(int(edges[at]) for edges in blobs[:4]))


def _chained(blobs: Blobs, chosen: Pixels, usual: float) -> list[InkStrip]:
    """Letters whose middles meet when each is drawn out sideways."""
    left, top, right, bottom = (edges[chosen] for edges in blobs[:4])
    height, middle = bottom - top, (top + bottom) // 2
    reach, half = CHAIN * np.maximum(height, 0.7 * usual), BAND * np.minimum(height, usual)
    edges = np.stack([(left - reach) / 4, middle - half, (right + reach) / 4, middle + half + 1])
    bands = np.zeros((blobs.shape[0], blobs.shape[1] // 4 + 1), np.bool_)
    for x, y, x_end, y_end in np.rint(edges).clip(0).astype(int).T.tolist():
        bands[y:y_end, x:x_end] = True
    chains, stride = blobs_in(bands), bands.shape[1]
    starts = chains.runs.row * stride + chains.runs.start
    owners = chains.owner[np.searchsorted(starts, middle * stride + left // 4, "right") - 1]
    groups: list[list[Box]] = [[] for _ in chains.left]
    for owner, *box in np.stack([owners, left, top, right, bottom]).T.tolist():
        groups[owner].append(Box(*box))
    return [InkStrip(group, _union(group)) for group in groups if group]


def _union(boxes: list[Box]) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return Box(min(left), min(top), max(right), max(bottom))


def _shared_out(blob: Box, strips: list[InkStrip]) -> bool:
    """A letter's tail may touch a letter of the line below. Each line then takes its part."""
    reach = blob._replace(left=blob.left - blob.height, right=blob.right + blob.height)
    met = [
        strip
        for strip in strips
        if (common := reach.cut_to(strip.box)).width > 0 and common.height > strip.box.height / 2
    ]
    if not met or max(x.box.top for x in met) < min(x.box.bottom - x.box.height / 3 for x in met):
        return False
    for strip in met:
        strip.take([blob.cut_to(strip.box._replace(left=blob.left, right=blob.right))])
    return True


def _merged(strips: list[InkStrip], usual: float) -> list[InkStrip]:
    """Quotation marks, raised figures and a title's small letters make chains of their own."""
    kept: list[InkStrip] = []
    edges = np.zeros((len(strips), 4))
    for strip in sorted(strips, key=lambda strip: -strip.box.width):
        box, (left, top, right, bottom) = strip.box, edges[: len(kept)].T
        common = np.minimum(bottom, box.bottom) - np.maximum(top, box.top)
        gap = np.maximum(left - box.right, box.left - right)
        lower, taller = np.minimum(bottom - top, box.height), np.maximum(bottom - top, box.height)
        is_near = (gap < CHAIN * np.maximum(taller, usual)) & (taller < 4.5 * lower)
        fits = np.where(is_near & (box.height < 1.7 * (bottom - top) + 0.3 * usual), common, 0)
        if len(kept) and fits[at := int(fits.argmax())] > 0.5 * lower[at]:
            kept[at].take(strip.blobs)
            edges[at] = kept[at].box
        else:
            edges[len(kept)] = box
            kept.append(strip)
    return kept


def measure(strip: InkStrip, usual: float) -> None:
    """Most letters stand on the baseline, and the tall ones show the size."""
    left, top, right, bottom = np.array(strip.blobs, float).T
    is_letter = bottom - top >= 0.42 * np.sort(bottom - top)[-min(3, len(top) // 4 + 1)]
    x, top, bottom = (
        ((left + right) / 2 - strip.box.left)[is_letter],
        top[is_letter],
        bottom[is_letter],
    )
    slack = max(1.0, 0.07 * float(np.median(bottom - top)))
    # Brackets hang below the line, so where they outnumber the letters they must not decide.
    weight = np.minimum(1, 1.6 * (right - left)[is_letter] / (bottom - top)) ** 2
    weight *= np.where(bottom < top.min() + 0.55 * (bottom.max() - top.min()), 0.1, 1)
    slopes = np.arange(-4, 5) * 0.003 if strip.box.width > LONGEST_SLOPED * usual else np.zeros(1)
    levels = (bottom - slopes[:, None] * x)[:, :: len(x) // 150 + 1]
    votes = (abs(levels[:, :, None] - levels[:, None]) <= slack) @ weight[:: len(x) // 150 + 1]
    way, at = divmod(int((votes - 30 * abs(slopes[:, None]) - levels / 1e3).argmax()), len(votes.T))
    stands = abs(bottom - slopes[way] * x - levels[way, at]) <= slack
    slope = slopes[way]
    if len(slopes) > 1 and np.ptp(x[stands]) > strip.box.width / 2 and stands.sum() > 7:
        slope = np.polyfit(x[stands], bottom[stands], 1)[0]
    strip.slope, strip.baseline = float(slope), float((bottom - slope * x)[stands].mean())
    rises = strip.baseline + slope * x - top
    strip.size = _size(rises[stands], usual)
    if len(x) == 1 and strip.box.width < 0.4 * strip.box.height > 0.33 * usual:  # a lone bracket
        strip.baseline, strip.size = strip.baseline - HANG * rises[0], rises[0] / BRACKET


def measured_by_bracket(strip: InkStrip) -> InkStrip | None:
    """A few signs may show no baseline. If the tallest could be a bracket, it shows another."""
    tallest = max(strip.blobs, key=lambda blob: blob.height)
    if len(strip.blobs) > FEW_SIGNS or tallest.width > 0.35 * tallest.height:
        return None
    baseline, size = tallest.bottom - HANG * tallest.height, tallest.height / BRACKET
    if abs(baseline - strip.baseline_at(tallest.left)) < 0.1 * size:
        return None
    return InkStrip(strip.blobs, strip.box, baseline, 0.0, size)


def _size(rises: NDArray[np.float64], usual: float) -> float:
    """Letters of one height are capitals, unless they are as high as the page's small letters."""
    low = np.percentile(rises, 25)
    tall = rises[rises > 1.3 * low]
    if len(tall):
        return max(float(np.percentile(tall, 60)) / ASCENT, 4.0)
    height = float(np.median(rises))
    return usual if abs(height / usual - SMALL_LETTER) < 0.08 else max(height / ASCENT, 4.0)


def _attach(dots: list[Box], strips: list[InkStrip]) -> None:
    """Each goes to the nearest strip that it is level with. A row of dots leads on from one."""
    if not strips:
        return
    left, right = (np.array([strip.box[side] for strip in strips], float) for side in (0, 2))
    size = np.array([strip.size for strip in strips])
    origin, slope = left.copy(), np.array([strip.slope for strip in strips])
    baseline = np.array([strip.baseline for strip in strips])
    left_over: list[Box] = []
    for queue, reach in ((sorted(dots), 0.75), (left_over, 0.75)):
        for dot in sorted(queue, reverse=queue is left_over):
            rise = (baseline + slope * (dot.left - origin) - (dot.top + dot.bottom) / 2) / size
            gap = np.maximum(np.maximum(left - dot.right, dot.left - right), 0) / size
            # A bullet or a dash stands a tab's width before its words.
            is_bullet = (dot.right < left) & (rise > 0.12) & (rise < 0.5) & (dot.width > 0.2 * size)
            fits = (abs(rise - 0.3) < 0.5) & (gap < np.where(is_bullet, 4.0, reach))
            if fits.any():
                at = int(np.where(fits, gap + abs(rise - 0.3), np.inf).argmin())
                strips[at].blobs.append(dot)
                left[at], right[at] = min(left[at], dot.left), max(right[at], dot.right)
            elif queue is not left_over:
                left_over.append(dot)
    for strip in strips:
        strip.baseline = strip.baseline_at((box := _union(strip.blobs)).left)
        strip.box = box
