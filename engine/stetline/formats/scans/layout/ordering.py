"""Puts a scan's strips in the order in which they are read: cell by cell, and column by column."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.layout.ruling import Ruling
from stetline.formats.scans.layout.strips import InkStrip, PageStrips, measure

# Lengths as shares of the type size.
SAME_ROW = 0.35
GUTTER = 1.0
NARROWEST_COLUMN = 11.0
FULL = 0.8  # of its column's width, that a line of running text fills
FEWEST_ROWS = 5  # of full lines, in each of two columns

StripRow = list[InkStrip]


def rows_in_order(page: PageStrips, ruling: Ruling) -> list[InkStrip]:
    """Strips on one baseline of a cell or column become one, since a longer line is read better."""
    cells: defaultdict[tuple[float, float], list[InkStrip]] = defaultdict(list)
    loose: list[InkStrip] = []
    ruling = _mended(ruling, page.size / 4)
    for strip in (part for whole in page.strips for part in _parted(whole, ruling, page.size)):
        corner = _cell_of(strip, ruling)
        (cells[corner] if corner else loose).append(strip)
    tops: list[float] = []
    for top, _ in sorted(cells):
        if not tops or top - tops[-1] > page.size / 2:
            tops.append(top)
    blocks = [
        (max(each for each in tops if each <= top), left, _rows(strips))
        for (top, left), strips in cells.items()
    ]
    blocks += ((rows[0][0].baseline, 0.0, rows) for rows in _columns(_rows(loose), page.size))
    ordered = (row for *_, rows in sorted(blocks, key=lambda block: block[:2]) for row in rows)
    return [strip for row in ordered for strip in _joined(row, page.size)]


def _mended(ruling: Ruling, reach: float) -> Ruling:
    """A pale border beside shading is found in pieces. Each stands for the whole of its cell's.

    They are told from underlines by a piece at the same height that meets a side of a cell.
    """

    def sides_at(rule: Box) -> list[float]:
        return [x.left for x in ruling.upright if x.top - reach <= rule.top <= x.bottom + reach]

    heights = [
        rule.top
        for rule in ruling.level
        if any(rule.left - reach <= x <= rule.right + reach for x in sides_at(rule))
    ]

    def whole(rule: Box) -> Box:
        if not any(abs(rule.top - height) < reach / 2 for height in heights):
            return rule
        sides = sides_at(rule)
        return rule._replace(
            left=max((x for x in sides if x <= rule.left + reach), default=rule.left),
            right=min((x for x in sides if x >= rule.right - reach), default=rule.right),
        )

    return ruling._replace(level=[rule.joined(whole(rule)) for rule in ruling.level])


def _parted(strip: InkStrip, ruling: Ruling, usual: float) -> Iterator[InkStrip]:
    """The words of two cells may stand as close as any."""
    box, middle = strip.box, strip.baseline - strip.size / 3
    cuts = [x.left for x in ruling.upright if x.top < middle < x.bottom]
    if not (cuts := sorted(x for x in cuts if box.left < x < box.right)):
        yield strip
        return
    for start, end in pairwise([box.left, *cuts, box.right]):
        blobs = [blob for blob in strip.blobs if start <= blob.left < end]
        if any(blob.height > 0.3 * strip.size for blob in blobs):
            part = InkStrip([], blobs[0])
            part.take(blobs)
            measure(part, usual)
            yield part


def _cell_of(strip: InkStrip, ruling: Ruling) -> tuple[float, float] | None:
    """The top and left of the ruled cell that it lies in. A frame round the page makes none."""
    middle = strip.baseline - strip.size / 3
    sides = [rule for rule in ruling.upright if rule.top < middle < rule.bottom]
    before = [rule.left for rule in sides if rule.left <= strip.box.left]
    after = [rule.left for rule in sides if rule.left > strip.box.left]
    if not sides or (len(before) == len(after) == 1):
        return None
    nearest = min(sides, key=lambda rule: abs(rule.left - strip.box.left))
    reach = strip.size / 4
    borders = [
        rule.top
        for rule in ruling.level
        if rule.top < middle
        and rule.left - reach <= min(nearest.left, strip.box.left)
        and rule.right + reach >= max(nearest.left, strip.box.left)
    ]
    if not borders and before and after and middle - nearest.top < 2 * strip.size:
        borders = [nearest.top]  # shading has hidden its top border
    return (max(borders), max(before, default=0.0)) if borders else None


def _rows(strips: list[InkStrip]) -> list[StripRow]:
    rows: list[StripRow] = []
    for strip in sorted(strips, key=lambda strip: strip.baseline):
        first = rows[-1][0] if rows else None
        if first and strip.baseline - first.baseline <= SAME_ROW * max(first.size, strip.size):
            rows[-1].append(strip)
        else:
            rows.append([strip])
    return [sorted(row, key=lambda strip: strip.box.left) for row in rows]


def _columns(rows: list[StripRow], size: float) -> Iterator[list[StripRow]]:
    """Each row alone, but for those that run down beside a gutter, which come column by column."""
    start = 0
    while start < len(rows):
        places = (strip.box.right for row in rows[start : start + 2] for strip in row)
        found = (_beside_gutter(rows[start:], x, size) for x in places)
        left, right, count = max(found, key=lambda each: each[2])
        if count:
            yield [row for side in (left, right) for x in _columns(_rows(side), size) for row in x]
        else:
            yield [rows[start]]
        start += max(count, 1)


def _beside_gutter(
    rows: list[StripRow], x: float, size: float
) -> tuple[list[InkStrip], list[InkStrip], int]:
    """The strips on each side of a gutter that lies to the right of `x`, and its rows."""
    beyond = [s.box.left for row in rows[:FEWEST_ROWS] for s in row if s.box.left > x + size]
    if not beyond:
        return [], [], 0
    middle = min(beyond) - GUTTER * size / 2
    crossed = (any(s.box.left < middle < s.box.right for s in row) for row in rows)
    count = next((at for at, crosses in enumerate(crossed) if crosses), len(rows))
    strips = [strip for row in rows[:count] for strip in row]
    left, right = (
        [s for s in strips if s.box.left < middle],
        [s for s in strips if s.box.left > middle],
    )
    return (left, right, count) if _is_text(left, size) and _is_text(right, size) else ([], [], 0)


def _is_text(strips: list[InkStrip], size: float) -> bool:
    widths = [row[-1].box.right - row[0].box.left for row in _rows(strips)]
    full = sum(width > max(FULL * max(widths), NARROWEST_COLUMN * size) for width in widths)
    return full >= max(FEWEST_ROWS, len(widths) / 2)


def _joined(row: StripRow, usual: float) -> Iterator[InkStrip]:
    group = row[:1]
    for strip in [*row[1:], None]:
        main = max(group, key=lambda each: len(each.blobs))
        if strip and _is_like(main, strip):
            group.append(strip)
            continue
        if len(group) > 1:
            main = InkStrip([], main.box)
            main.take(sorted(blob for each in group for blob in each.blobs))
            measure(main, usual)
        yield main
        group = [strip] if strip else []


def _is_like(a: InkStrip, b: InkStrip) -> bool:
    """A few letters do not show their size or their baseline for sure."""
    small, large = sorted((a.size, b.size))
    is_level = abs(a.baseline_at(a.box.right) - b.baseline_at(b.box.left)) < 0.12 * large
    if is_level and abs(b.box.left - a.box.right) < GUTTER * small:
        return True
    if min(len(a.blobs), len(b.blobs)) < 7:
        main, other = (a, b) if len(a.blobs) > len(b.blobs) else (b, a)
        return other.box.height < 1.35 * main.size or (large < 2 * small and len(main.blobs) < 7)
    return large < 1.2 * small and is_level
