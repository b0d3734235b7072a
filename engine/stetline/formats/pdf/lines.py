"""A page's pieces as lines, in reading order.

Word processors and browsers draw text in the order in which it is read, column by column and cell
by cell. That order is kept, but for what was drawn late, such as a filled-in field.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from stetline.document.formatting import CharacterFormat
from stetline.document.model import Span
from stetline.formats.pdf.glyphs import GlyphRun, baseline_of, turned
from stetline.formats.pdf.pages import Box, PrintedLine
from stetline.formats.pdf.printers.late_text import with_blocks_in_place, with_marks_in_place
from stetline.formats.pdf.visibility import covers
from stetline.formats.unwrapping import UNSPACED

# Lengths as shares of the type size.
NARROW_GAP = 0.18  # a word space is 0.22 at least; letter spacing is seldom as wide
TAB_GAP = 0.6
WIDE_GAP = 0.9  # the padding between two cells is about 1
NUMBER_GAP = 6.0  # the widest tab after a clause number
BASELINE_SHIFT = 0.65  # a superscript rises less, and the next line lies lower
RAISED = 0.15
LOWERED = 0.05  # of smaller type
STRIKE_BAND = (0.15, 0.5)  # above the baseline
GAP_REACH = 3.0  # from a line that was drawn late to those above and below it
SMALLER = 0.9
MOST_REORDERED = 1500  # lines on a page; the work is quadratic

NUMBER = re.compile(r"\(?\w{1,6}[.)]|\d+(\.\d+){0,8}[A-Za-z]?\.?|[^\w\s]|o")
WIDE_NUMBER = re.compile(r"\d+(\.\d+){2,8}\.?|\(\w{1,6}\)")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufefc]")
EAST_ASIAN = re.compile(f"[{UNSPACED}\u1100-\u11ff\uac00-\ud7af]")


class PageBackground(NamedTuple):
    """The page and its artwork, turned by the angle of its text."""

    paper: Box
    angle: int
    rules: list[Box]
    shading: list[Box]
    pictures: list[Box]
    fields: list[Box]  # of a form, and any other annotations that hold text


def lines_of(pieces: list[GlyphRun], background: PageBackground, page: int) -> list[PrintedLine]:
    formats = _Formats(background)
    lines = [_line(group, formats, page) for group in _groups(with_marks_in_place(pieces))]
    if len(lines) > MOST_REORDERED:
        return lines
    x, y = background.paper.left, background.paper.top
    filled = [
        line
        for line in lines
        if any(box.holds(x + line.left + 1, y + line.baseline - 1) for box in background.fields)
    ]
    ordered = with_blocks_in_place(_in_reading_order([x for x in lines if x not in filled]))
    for line in filled:
        ordered.insert(_place_to_fill(ordered, line), line)
    return ordered


def lines_as_ordered(pieces: list[GlyphRun], page: int) -> list[PrintedLine]:
    """Of a scan, whose words all show and are in reading order already."""
    formats = _Formats(PageBackground(Box(0, 0, inf, inf), 0, [], [], [], []))
    return [_line(group, formats, page) for group in _groups(pieces)]


def _place_to_fill(lines: list[PrintedLine], filled: PrintedLine) -> int:
    """After its label, or else before the first line below it."""
    steps = [(line.baseline - filled.baseline) / filled.size for line in lines]
    labels = [
        (line.left, at + 1)
        for at, line in enumerate(lines)
        if abs(steps[at]) < BASELINE_SHIFT and line.left < filled.left
    ]
    below = (at for at, step in enumerate(steps) if step > -BASELINE_SHIFT)
    return max(labels)[1] if labels else next(below, len(lines))


def _gap(before: GlyphRun, piece: GlyphRun) -> float:
    gap = piece.box.left - before.box.right
    if gap < 0 and RIGHT_TO_LEFT.search(before.text + piece.text):
        gap = max(gap, before.box.left - piece.box.right)
    return gap / max(before.style.size, piece.style.size)


def _changes_script(before: str, after: str) -> bool:
    """Word sets Hangul, Han and kana apart from other letters and figures, with no space typed."""
    return bool(EAST_ASIAN.match(before[-1])) != bool(EAST_ASIAN.match(after))


def _is_number(pieces: list[GlyphRun]) -> bool:
    if len(pieces) > 12 or any(piece.is_apart for piece in pieces[1:]):
        return False
    return NUMBER.fullmatch("".join(piece.text for piece in pieces)) is not None


def _groups(pieces: list[GlyphRun]) -> Iterator[list[GlyphRun]]:
    group: list[GlyphRun] = []
    for piece in pieces:
        if group and not _continues(group, piece):
            yield group
            group = []
        group.append(piece)
    if group:
        yield group


def _continues(group: list[GlyphRun], piece: GlyphRun) -> bool:
    last = group[-1]
    shift = abs(baseline_of(piece) - baseline_of(last)) / max(last.style.size, piece.style.size)
    if piece.style.angle != last.style.angle or shift > BASELINE_SHIFT:
        return False
    gap = _gap(last, piece)
    if gap <= WIDE_GAP:
        return gap > -1
    return gap <= NUMBER_GAP and shift < RAISED and _is_number(group)


class _Formats:
    def __init__(self, background: PageBackground) -> None:
        self.background = background
        self._rules = sorted(background.rules, key=lambda rule: rule.top + rule.bottom)
        self._heights = [(rule.top + rule.bottom) / 2 for rule in self._rules]

    def of(self, piece: GlyphRun, main: GlyphRun, abuts: bool) -> CharacterFormat:
        style, form = piece.style, piece.style.format
        rise = (baseline_of(main) - baseline_of(piece)) / main.style.size
        is_smaller = style.size < SMALLER * main.style.size
        is_figure = piece.text.isdecimal() and (is_smaller or abuts)
        if (is_smaller or is_figure) and rise > RAISED:
            form = form._replace(position="superscript")
        elif is_figure and -rise > (LOWERED if is_smaller else RAISED):
            form = form._replace(position="subscript")
        if self._is_hidden(piece):
            form = form._replace(hidden=True, colour="")
        elif self._rules and style.angle == self.background.angle and self._is_struck(piece):
            form = form._replace(strike=True)
        return form

    def _is_hidden(self, piece: GlyphRun) -> bool:
        paper, angle, _, shading, pictures, _ = self.background
        x, y = turned(*piece.origin, angle)
        x, y = x + piece.style.size / 4, y - piece.style.size / 4
        if piece.is_concealed or not paper.holds(x, y):
            return True
        if not piece.style.is_unseen and not piece.style.is_white:
            return False
        behind = pictures if piece.style.is_unseen else (*shading, *pictures)
        return not any(box.holds(x, y) for box in behind)

    def _is_struck(self, piece: GlyphRun) -> bool:
        low, high = (baseline_of(piece) - share * piece.style.size for share in STRIKE_BAND)
        crossing = self._rules[bisect_left(self._heights, high) : bisect_right(self._heights, low)]
        return any(covers(rule, piece) for rule in crossing)


def _line(pieces: list[GlyphRun], formats: _Formats, page: int) -> PrintedLine:
    main = max(pieces, key=lambda piece: (any(map(str.isalnum, piece.text)), piece.style.size))
    text, spans, narrow = "", list[Span](), set[int]()
    left, right = min(p.box.left for p in pieces), max(p.box.right for p in pieces)
    first_word, text_left, places = right - left, left, array("f")
    paper, angle = formats.background.paper, formats.background.angle
    for at, piece in enumerate(pieces):
        start = len(text)
        gap = _gap(pieces[at - 1], piece) if at else 0
        # A wide clause number leaves no room for the tab after it.
        abuts = at == 1 and WIDE_NUMBER.fullmatch(text) and piece.text[:2].isalpha()
        if at and (piece.is_apart or gap > NARROW_GAP or abuts):
            is_first = " " not in text and "\t" not in text
            is_tab = is_first and gap > TAB_GAP and _is_number(pieces[:at])
            if is_first:
                first_word = pieces[at - 1].box.right - left
            if is_tab:
                text_left = piece.box.left
            is_slight = gap < NARROW_GAP or _changes_script(text, piece.text)
            if is_slight and not piece.is_spaced:
                narrow.add(start)
            text += "\t" if is_tab else " "
            spans[-1] = spans[-1]._replace(end=len(text))
            start += 1
        places.extend((start, piece.box.left - paper.left, piece.box.right - paper.left))
        form = formats.of(piece, main, abuts=at > 0 and gap < NARROW_GAP)
        text += piece.text
        if spans and spans[-1].format == form and not piece.spot:
            start = spans.pop().start
        spans.append(Span(start, len(text), form, spot=piece.spot))
    x, baseline = turned(*main.origin, angle)
    if is_turned := main.style.angle != angle:
        left = right = text_left = x
    return PrintedLine(
        text,
        tuple(spans),
        page,
        left - paper.left,
        right - paper.left,
        baseline - paper.top,
        main.style.size,
        first_word,
        text_left - paper.left,
        frozenset(narrow),
        is_turned,
        pieces=places,
    )


def _in_reading_order(lines: list[PrintedLine]) -> list[PrintedLine]:
    """A line that was drawn late goes into the gap that the text left for it, if there is one."""
    ordered, at = lines[:1], 0
    for last, line in pairwise(lines):
        goes_back = line.baseline < last.baseline - line.size / 2 and line.left < last.right
        gaps = range(1 if goes_back else at + 1, 0 if line.is_turned else len(ordered))
        at = next((n for n in gaps if _fits(ordered[n - 1], line, ordered[n])), len(ordered))
        ordered.insert(at, line)
    return ordered


def _fits(before: PrintedLine, line: PrintedLine, after: PrintedLine) -> bool:
    if line.is_beside(before):
        is_lower = after.baseline - line.baseline > line.size / 2
        is_further = line.is_beside(after) and line.left < after.left
        return before.right - line.size < line.left and (is_lower or is_further)
    if not 0 < line.baseline - before.baseline < GAP_REACH * line.size:
        return False
    if line.is_beside(after):
        return line.left < after.left
    return 0 < after.baseline - line.baseline < GAP_REACH * line.size and line.shares_column(after)
