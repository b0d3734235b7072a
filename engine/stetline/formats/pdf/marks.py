"""The marks on a page that are not words: pictures, strokes, ticks and boxes.

Borders, underlines and shading that go with words are formatting, and make no mark.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from hashlib import sha256

import numpy as np

from stetline.formats.pdf.artwork import THICKEST_RULE, Artwork, Shape
from stetline.formats.pdf.glyphs import GlyphRun, baseline_of
from stetline.formats.pdf.pages import (
    DRAWING,
    EMPTY_BOX,
    LINE,
    PICTURE,
    SOLID_BOX,
    TICKED_BOX,
    WHITE_BOX,
    Box,
    PageMark,
)

# Lengths in points.
TICK = 20.0  # the longest side of a check box
TOUCHING = 2.0
BULLET = 7.0
WIDEST_BORDER = 6.5  # Word's is 6
ROW_REACH = 18.0  # from a border to the words of its row
LETTER_HEIGHT = 0.6  # of the type size, above the baseline
DARK = 96  # of 255
COLOURFUL = 96  # between the strongest channel and the weakest
MOST_SHAPES = 3000  # that are told apart, at a cost that is quadratic; more make one drawing
MOST_PICTURES, MOST_DRAWINGS = 200, 50  # on a page; more are one
BACKGROUND = 0.8  # of the page, for a picture that lies under all of it


class _Boxes:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self._edges = np.array(boxes, float).reshape(-1, 4).T

    def meeting(self, box: Box, reach: float = 0.0) -> list[int]:
        """Those within `reach` of it. With a negative reach, they must overlap by as much."""
        left, top, right, bottom = self._edges
        across = (left <= box.right + reach) & (box.left - reach <= right)
        down = (top <= box.bottom + reach) & (box.top - reach <= bottom)
        return list(map(int, np.flatnonzero(across & down)))


def marks_of(artwork: Artwork, pieces: Sequence[GlyphRun], paper: Box) -> Iterator[PageMark]:
    return _Finder(artwork, pieces, paper).marks() if artwork.shapes else iter(())


class _Finder:
    def __init__(self, artwork: Artwork, pieces: Sequence[GlyphRun], paper: Box) -> None:
        self._shapes, self._pieces, self._paper = artwork.shapes, pieces, paper
        self._orders = [artwork.order.get(piece.style.drawing, 0) for piece in pieces]
        self._words = _Boxes([_letter_box(piece) for piece in pieces])
        self._pictures = [shape for shape in self._shapes if shape.digest]
        self._figures = [
            shape
            for shape in self._shapes
            if (shape.digest and shape.box.area < BACKGROUND * paper.area)
            or not (shape.digest or shape.is_square or shape.is_thin)
        ]
        self._figure_boxes = _Boxes([shape.box for shape in self._figures])
        self._borders = _Boxes(
            [x.box for x in self._shapes if (x.is_thin or x.is_square) and not _is_small(x.box)]
        )
        self._rules = _Boxes([x.box for x in self._shapes if x.is_thin and not _is_small(x.box)])
        self._middle = float(np.median(self._orders)) if pieces else 0.0

    def marks(self) -> Iterator[PageMark]:
        if len(self._pictures) > MOST_PICTURES:
            digest = sha256("".join(shape.digest for shape in self._pictures).encode()).hexdigest()
            yield PageMark(PICTURE, _union(self._pictures), digest=digest)
            self._pictures = []
        for shape in self._pictures:
            yield self._mark(PICTURE, [shape])
        paths = [shape for shape in self._shapes if not shape.digest]
        if sum(not shape.digest for shape in self._figures) > MOST_SHAPES:
            yield self._mark(DRAWING, paths)
            return
        strokes = []
        for shape in paths:
            if shape.is_white:
                if self._covers(shape):
                    yield self._mark(WHITE_BOX, [shape])
            elif self._is_stroke(shape):
                strokes.append(shape)
            elif name := self._name_of_plain(shape):
                yield self._mark(name, [shape])
        groups = [(self._name_of_group(group), group) for group in _touching(strokes)]
        drawings = [group for name, group in groups if name == DRAWING]
        if len(drawings) > MOST_DRAWINGS:
            groups = [each for each in groups if each[0] != DRAWING]
            groups.append((DRAWING, [shape for group in drawings for shape in group]))
        yield from (self._mark(name, group) for name, group in groups if name)

    def _is_stroke(self, shape: Shape) -> bool:
        """Whether it may be part of a drawing or a tick, and is no ordinary border or shading."""
        if not (shape.is_square or shape.is_thin):
            return True
        if _is_small(shape.box):
            is_corner = shape.is_thin and self._rules.meeting(shape.box, 1)
            return not is_corner and (shape.is_thin or not self._words.meeting(shape.box, -1))
        if shape.stroke and not shape.is_thin and max(shape.stroke) - min(shape.stroke) > COLOURFUL:
            return True
        met = self._figure_boxes.meeting(shape.box)
        return any(self._figures[at].box.grown(TOUCHING).encloses(shape.box) for at in met)

    def _covers(self, shape: Shape) -> bool:
        """Words that it hides altogether are read as hidden, which says more."""
        words = self._words.meeting(shape.box, -0.5)
        earlier = (self._pieces[at] for at in words if self._orders[at] < shape.order)
        if any(not piece.is_concealed for piece in earlier):
            return True
        under = (self._figures[at] for at in self._figure_boxes.meeting(shape.box, -1))
        return any(each.order < shape.order and not each.is_white for each in under) or (
            not words
            and any(x.order < shape.order and x.box.encloses(shape.box) for x in self._pictures)
        )

    def _name_of_plain(self, shape: Shape) -> str:
        box = shape.box
        row = Box(self._paper.left, box.top, self._paper.right, box.bottom)
        is_alone = not self._words.meeting(row, ROW_REACH)
        if shape.is_thin or min(box.width, box.height) <= WIDEST_BORDER:
            return LINE if is_alone else ""
        if not shape.fill:
            return DRAWING if is_alone else ""
        is_blackout = max(shape.fill) < DARK and not self._words.meeting(box, -0.5)
        return SOLID_BOX if is_alone or is_blackout or self._covers(shape) else ""

    def _name_of_group(self, group: list[Shape]) -> str:
        box = _union(group)
        if not _is_small(box):
            is_dotted = all(x.is_thin and _is_small(x.box) for x in group) and len(group) > 8
            return "" if is_dotted or box.height <= THICKEST_RULE + 1 else DRAWING
        if box.height <= THICKEST_RULE and box.width > box.height and self._is_with_letters(box):
            return ""
        if box.width <= 1.5 < box.height and not self._words.meeting(box, BULLET):
            return ""  # a border beside one line
        if len(group) == 1 and self._is_bullet(group[0]):
            return ""
        is_boxy = min(box.width, box.height) > max(BULLET - 2, 0.75 * max(box.width, box.height))
        frame = [x for x in group if x.is_square and _lies_along(x.box, box)]
        if not (is_boxy and frame and _union(frame).grown(TOUCHING + 1).encloses(box)):
            return DRAWING
        is_filled = any(x.fill and max(x.fill) < DARK and x.is_opaque for x in frame)
        return TICKED_BOX if len(frame) < len(group) or is_filled else EMPTY_BOX

    def _is_with_letters(self, box: Box) -> bool:
        """Whether a short rule underlines a word or a space, or strikes out a letter."""
        middle = (box.top + box.bottom) / 2
        for piece in (self._pieces[at] for at in self._words.meeting(box, BULLET)):
            depth = (middle - baseline_of(piece)) / piece.style.size
            is_over = min(box.right, piece.box.right) - max(box.left, piece.box.left) > 1
            if 0 < depth < 0.5 or (is_over and -0.5 <= depth <= -0.15):
                return True
        return False

    def _is_bullet(self, shape: Shape) -> bool:
        box = shape.box
        if max(box.width, box.height) > BULLET or abs(box.width - box.height) > 0.5:
            return False
        before, after = (
            self._words.meeting(box._replace(left=left, right=right))
            for left, right in ((box.left - TICK, box.right), (box.right, box.right + 2 * TICK))
        )
        is_closed = bool(shape.fill) or len(shape.points) > 8
        return is_closed and bool(after) and not before and not self._borders.meeting(box)

    def _mark(self, name: str, shapes: list[Shape]) -> PageMark:
        box, first = _union(shapes), shapes[0]
        # On a plan, where an outline lies is what it says.
        plans = (x.box for x in self._pictures if x is not first and x.box.encloses(box))
        x, y, _, _ = next((plan for plan in plans if plan.area < self._paper.area / 1.25), box)
        points = [(a - x, b - y) for shape in shapes for a, b in shape.points]
        return PageMark(
            name,
            box,
            digest=first.digest,
            thumbnail=first.thumbnail,
            outline=np.array(points, np.float32).tobytes(),
            colours=frozenset(colour for s in shapes for colour in (s.fill, s.stroke) if colour),
            is_shading=all(shape.is_square and shape.fill for shape in shapes),
            is_at_edge=not self._paper.grown(-0.5).encloses(box),
            is_behind=shapes[-1].order < self._middle,
        )


def _letter_box(piece: GlyphRun) -> Box:
    if piece.style.angle % 90:
        return Box(0, 0, -np.inf, -np.inf)
    baseline = baseline_of(piece)
    return piece.box._replace(top=baseline - LETTER_HEIGHT * piece.style.size, bottom=baseline)


def _is_small(box: Box) -> bool:
    return max(box.width, box.height) <= TICK


def _union(shapes: Sequence[Shape]) -> Box:
    return reduce(Box.joined, (shape.box for shape in shapes))


def _lies_along(side: Box, box: Box) -> bool:
    """Whether it is the box's outline, or one side of that."""
    return sum(abs(a - b) <= TOUCHING for a, b in zip(side, box, strict=True)) >= 3


def _touching(shapes: list[Shape]) -> Iterator[list[Shape]]:
    """In groups, each in the order of drawing."""
    if len(shapes) > MOST_SHAPES:
        yield shapes
        return
    boxes, left = _Boxes([shape.box for shape in shapes]), set(range(len(shapes)))
    for first in range(len(shapes)):
        if first in left:
            left.remove(first)
            group = [first]
            for at in group:
                met = left.intersection(boxes.meeting(shapes[at].box, TOUCHING))
                left -= met
                group += met
            yield [shapes[at] for at in sorted(group)]
