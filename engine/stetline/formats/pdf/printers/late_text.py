"""Puts text that was drawn late where it is read.

Google Docs draws a note's mark after its line, and a page's notes in any order. Acrobat draws the
rest of a table after the text below it.
"""

from bisect import bisect_left, insort

from stetline.formats.pdf.glyphs import GlyphRun, baseline_of
from stetline.formats.pdf.pages import PrintedLine

# Lengths as shares of the type size.
MARK_SIZE = 0.9
MARK_RISE = (0.15, 0.65)
OVERHANG = 0.3  # of an italic letter, past its place
MARK_GAP = 0.6  # a space may stand before a mark
MARK_REACH = 300  # pieces back, which are more than a line has
DEEPEST = 3  # late blocks within late blocks: the whole text is one, after a footer


def with_marks_in_place(pieces: list[GlyphRun]) -> list[GlyphRun]:
    """A small raised piece goes into the gap that its line left for it."""
    ordered: list[GlyphRun] = []
    for piece in pieces:
        last = ordered[-1] if ordered else piece
        is_late = piece.box.left < last.box.left and piece.style.size < MARK_SIZE * last.style.size
        gaps = range(len(ordered) - 1, max(len(ordered) - MARK_REACH, 0), -1) if is_late else ()
        at = next((n for n in gaps if _fills(ordered[n - 1], piece, ordered[n])), None)
        if at is None:
            ordered.append(piece)
        else:
            ordered[at : at + 1] = (
                each._replace(is_spaced=False, is_apart=False) for each in (piece, ordered[at])
            )
    return ordered


def _fills(before: GlyphRun, mark: GlyphRun, after: GlyphRun) -> bool:
    size = after.style.size
    return (
        -OVERHANG < (mark.box.left - before.box.right) / size < MARK_GAP
        and before.box.left < mark.box.left < after.box.left
        and (after.box.left - mark.box.right) / size > -OVERHANG
        and before.style.angle == mark.style.angle == after.style.angle
        and MARK_RISE[0] < (baseline_of(after) - baseline_of(mark)) / size < MARK_RISE[1]
        and abs(baseline_of(before) - baseline_of(mark)) / size < MARK_RISE[1]
    )


def with_blocks_in_place(lines: list[PrintedLine], depth: int = DEEPEST) -> list[PrintedLine]:
    """Lines go into a strip across the page that the earlier ones left empty, over their text."""
    if not depth or not lines:
        return lines
    ordered: list[PrintedLine] = []
    levels: list[float] = []
    start = 0
    while start < len(lines):
        block = _late_block(lines, start, ordered, levels)
        at = len(ordered)
        while block and at and not _is_above(ordered[at - 1], block[0]):
            at -= 1
        ordered[at:at] = with_blocks_in_place(block, depth - 1) if block else [lines[start]]
        block = block or [lines[start]]
        start += len(block)
        for line in block:
            if not line.is_turned:
                insort(levels, line.baseline)
    return ordered


def _is_above(line: PrintedLine, other: PrintedLine) -> bool:
    return not line.is_turned and line.baseline < other.baseline


def _late_block(
    lines: list[PrintedLine], start: int, earlier: list[PrintedLine], levels: list[float]
) -> list[PrintedLine]:
    at = bisect_left(levels, lines[start].baseline)
    if at == len(levels):
        return []
    top, bottom = levels[at - 1] if at else 0.0, levels[at]
    block = []
    for line in lines[start:]:
        if line.is_turned or not top + line.size / 2 < line.baseline < bottom - line.size / 2:
            break
        block.append(line)
    # The next column or cell may begin higher than the last, but lies over none of its lines.
    below = [line for line in earlier if line.baseline == bottom]
    return block if any(line.shares_column(each) for each in below for line in block) else []
