"""Reads the comments that Word prints in balloons beside the text, each as one mark."""

import re
from functools import reduce
from itertools import pairwise

from stetline.formats.pdf.artwork import Shape
from stetline.formats.pdf.glyphs import GlyphRun, baseline_of
from stetline.formats.pdf.pages import COMMENT, Box, PageMark

# "Commented [AB1]:", "Kommentiert [AB2R1]:"
LABEL = re.compile(r"[^\W\d_][^\[\]]{1,20}\[[^\[\]]{0,40}\d\] ?[:：]")
# Only such a label is left out of the comment, since any other could say anything.
USUAL_LABEL = re.compile(
    r"(?:[ck]omm?ent\w{0,7}|zakomentowano|met opmerkingen|açıklamalı|примечание|добавлено "
    r"примечание|σχόλιο|批注|註解|コメントの追加|메모 포함) ?\[\w{0,12}\d\] ?[:：]",
    re.IGNORECASE,
)
# Lengths in points.
PADDING = 12.0  # between a balloon's outline and its words
TOUCHING = 3.0
WIDEST_BRACKET = 4.0  # that marks an end of what a comment is on
TALLEST_BRACKET = 30.0
PANE_SHARE = 0.55  # of the page's width, left of which no balloon lies
WORD_GAP = 0.15  # of the type size
STRUCK = (0.1, 0.6)  # above the baseline, as shares of the type size
MOST_TRIED = 200  # shapes on a page


def without_balloons(
    pieces: list[GlyphRun], shapes: list[Shape], paper: Box
) -> tuple[list[GlyphRun], list[Shape], list[PageMark]]:
    """The page's other words and shapes, and a mark for each balloon."""
    edge = paper.left + PANE_SHARE * paper.width
    beyond = [piece for piece in pieces if piece.box.left > edge]
    if not beyond or not LABEL.search(_text(beyond)):
        return pieces, shapes, []
    outer = [x for x in shapes if x.box.left > edge and not (x.is_thin or x.digest)]
    found: dict[GlyphRun, tuple[Box, list[GlyphRun]]] = {}
    for shape in outer[:MOST_TRIED]:
        inside = [piece for piece in beyond if shape.box.grown(1).encloses(piece.box)]
        if inside and _is_balloon(shape.box, inside):
            found.setdefault(inside[0], (shape.box, inside))
    boxes = [box for box, _ in found.values()]
    taken = {piece for _, inside in found.values() for piece in inside}
    rest = [piece for piece in pieces if piece not in taken]
    if not found or any(piece.box.right > min(box.left for box in boxes) for piece in rest):
        return pieces, shapes, []
    marks = [PageMark(COMMENT, box, _remark(_text(inside))) for box, inside in found.values()]
    return rest, _without_markup(shapes, boxes, rest), marks


def _remark(text: str) -> str:
    label = USUAL_LABEL.match(text)
    return text[label.end() if label else 0 :].strip()


def _text(pieces: list[GlyphRun]) -> str:
    return pieces[0].text + "".join(
        " " * _is_parted(before, piece) + piece.text for before, piece in pairwise(pieces)
    )


def _is_parted(before: GlyphRun, piece: GlyphRun) -> bool:
    gap = max(piece.box.left - before.box.right, baseline_of(piece) - baseline_of(before))
    return piece.is_apart or gap > WORD_GAP * piece.style.size


def _is_balloon(box: Box, pieces: list[GlyphRun]) -> bool:
    words = reduce(Box.joined, (piece.box for piece in pieces))
    is_filled = max(words.left - box.left, words.top - box.top, box.bottom - words.bottom) < PADDING
    return is_filled and LABEL.match(_text(pieces)) is not None


def _without_markup(shapes: list[Shape], balloons: list[Box], words: list[GlyphRun]) -> list[Shape]:
    """Less the balloons, the pane behind them, and the lines and brackets in their colour."""
    outlines = {x for x in shapes if not x.digest and any(_is_at(x.box, box) for box in balloons)}
    colours = {x.stroke for x in outlines if x.stroke}
    coloured = [x for x in shapes if x.stroke in colours and x not in outlines]
    pane = min(box.left for box in balloons)
    # A line runs level from the words to the pane, and there slants to its balloon.
    clear = [x for x in coloured if _keeps_clear(x, pane - 3 * PADDING, words)]
    straight = (x for x in clear if len(x.points) <= 3)
    slants = [x for x in straight if any(_meet(x.box, box) for box in balloons)]
    levels = [x for x in clear if x.is_thin and any(_meet(x.box, y.box) for y in slants)]
    brackets = [
        x for x in coloured if x.box.width < WIDEST_BRACKET < x.box.height < TALLEST_BRACKET
    ]
    if len({(round(x.box.left), round(x.box.top)) for x in brackets}) > 2 * len(balloons):
        brackets = []  # Some are not Word's, and which cannot be told.
    panes = [
        x
        for x in shapes
        if x.is_square and x.box.left > pane - 3 * PADDING and all(map(x.box.encloses, balloons))
    ]
    markup = outlines.union(slants, levels, brackets, panes)
    return [shape for shape in shapes if shape not in markup]


def _keeps_clear(line: Shape, pane: float, words: list[GlyphRun]) -> bool:
    """Whether it is level until it reaches the pane, and runs through no word."""
    if line.box.left > pane:
        return True
    level = [y for x, y in line.points if x <= pane] or [line.box.top]
    rises = any(
        min(a[0], b[0]) <= pane and abs(a[1] - b[1]) > TOUCHING for a, b in pairwise(line.points)
    )
    return not rises and not any(
        word.box.right > line.box.left
        and STRUCK[0] < (baseline_of(word) - level[0]) / word.style.size < STRUCK[1]
        for word in words
    )


def _is_at(box: Box, balloon: Box) -> bool:
    return box.grown(TOUCHING).encloses(balloon) and balloon.grown(TOUCHING).encloses(box)


def _meet(a: Box, b: Box) -> bool:
    shared = a.grown(TOUCHING).cut_to(b)
    return min(shared.width, shared.height) >= 0
