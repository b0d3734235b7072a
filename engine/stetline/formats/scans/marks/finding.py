"""Turns the ink that no word, rule or blemish accounts for into a page's marks."""

import io
from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np
from PIL import Image

from stetline.formats.pdf.pages import SOLID_BOX, Box, PageMark
from stetline.formats.pdf.thumbnails import SIDE
from stetline.formats.scans.blobs import InkMask, Pixels
from stetline.formats.scans.marks.blemishes import EDGE, is_blemish, punched, rim_centre
from stetline.formats.scans.marks.check_boxes import check_box
from stetline.formats.scans.marks.components import Components, grown
from stetline.formats.scans.marks.ink import PageInk
from stetline.formats.scans.marks.names import HIGHLIGHTING, MINIATURE_SCALE, STROKE, WRITING
from stetline.formats.scans.marks.rules import PageRules
from stetline.formats.scans.marks.strokes import struck_pixels
from stetline.formats.scans.marks.words import WordMap, sorted_words
from stetline.formats.scans.seen import PageFindings, SeenWord

# Lengths in points.
SMALLEST = 4.0  # the longer side of a piece of writing; a speck or a full stop is less
FLATTEST = 1.8  # anything flatter is a piece of a rule
HAIRLINE = 0.6  # so is anything upright that is finer than a pen
NEAR = 4.0, 8.0  # down and across: pieces within twice this are one mark
SMALLEST_PATCH = 8.0
MOST_PIECES = 3000  # that are looked at one by one
MOST_MARKS = 40  # on a page; more are one
MOST_QUOTED = 12  # words
SQUARE = 0.9  # of its box, that printed shading fills


def findings_in(picture: Image.Image, scale: float, words: Sequence[SeenWord]) -> PageFindings:
    """The picture is upright and level, with `scale` pixels to the point."""
    printed, junk = sorted_words(words)
    page = _Page(PageInk(picture, scale, [word.box for word in printed]), printed)
    marks = sorted([*page.writing(), *page.patches()], key=lambda mark: mark.box.top)
    if len(marks) > MOST_MARKS:
        marks = [page.mark(WRITING, reduce(Box.joined, (mark.box for mark in marks)))]
    return PageFindings(marks, junk, miniature=page.miniature())


def _is_loop_of(square: Box, writing: Box) -> bool:
    """A loop of a signature, with the line that it stands on, may look like a check box."""
    common = square.grown(1).cut_to(writing)
    return common.width > 0 and common.height > 0 and writing.width > 4 * square.width


class _Page:
    def __init__(self, ink: PageInk, words: Sequence[SeenWord]) -> None:
        self._ink, self._words = ink, WordMap(ink, words)
        self._rules = PageRules(ink, self._words.wordless)
        self._paper = Box(0, 0, ink.picture.width / ink.scale, ink.picture.height / ink.scale)
        self._boxes: dict[Box, PageMark] = {}

    def writing(self) -> Iterator[PageMark]:
        ink = self._ink
        loose, struck = self._loose_pixels(), struck_pixels(ink, self._words, self._rules.level)
        rows, columns = (np.concatenate(pair) for pair in zip(loose, struck, strict=True))
        is_struck = np.arange(len(rows)) >= len(loose[0])
        cells = np.zeros(ink.dark.shape, bool)
        cells[rows // ink.cell, columns // ink.cell] = True
        groups = Components(grown(cells, ink.cells(NEAR[0]), ink.cells(NEAR[1])))
        labels = np.zeros(cells.shape, np.int32)
        for group in range(groups.count):
            labels[groups.pixels(group)] = group
        owners = labels[rows // ink.cell, columns // ink.cell]
        order = np.argsort(owners, kind="stable")
        firsts = np.searchsorted(owners[order], np.arange(groups.count + 1))
        for group in range(groups.count):
            own = order[firsts[group] : firsts[group + 1]]
            y, x = rows[own], columns[own]
            box = self._around(y, x)
            for loop in [each for each in self._boxes if _is_loop_of(each, box)]:
                box = box.joined(self._boxes.pop(loop).box)
            if is_struck[own].any():
                yield self.mark(STROKE, box, self._text_at(y[is_struck[own]], x[is_struck[own]]))
            else:
                yield self.mark(WRITING, box)
        yield from self._boxes.values()

    def _loose_pixels(self) -> tuple[Pixels, Pixels]:
        ink = self._ink
        pieces = Components(ink.faint & ~(self._rules.level | self._rules.upright))
        loose: InkMask = (
            ~self._words.printed(pieces)
            & (np.maximum(pieces.width, pieces.height) >= ink.pixels(SMALLEST))
            & (pieces.height > ink.pixels(FLATTEST))
            & (
                (pieces.width > ink.pixels(FLATTEST))
                | (pieces.area > HAIRLINE * ink.scale * pieces.height)
            )
        )
        rims = {}
        for piece in np.flatnonzero(loose)[:MOST_PIECES].tolist():
            rows, columns = pieces.pixels(piece)
            x, y = columns / ink.scale, rows / ink.scale
            if is_blemish(x, y, ink.scale, self._paper) or self._rules.is_fringe(rows, columns):
                loose[piece] = False
            elif centre := rim_centre(x, y, self._paper):
                rims[piece] = centre
            elif found := check_box(ink, rows, columns):
                name, box = found[0], self._in_points(found[1])
                self._boxes[box] = self.mark(name, box)
                loose[piece] = False
        loose[punched(rims)] = False
        return pieces.pixels_of(loose)

    def _text_at(self, rows: Pixels, columns: Pixels) -> str:
        met, counts = np.unique(self._words.at(rows, columns), return_counts=True)
        widths = self._words.edges[met, 2] - self._words.edges[met, 0]
        crossed = met[(met >= 0) & (counts >= np.minimum(widths, counts.max()))]
        texts = [self._words.texts[at] for at in crossed]
        return " ".join(texts[:MOST_QUOTED]) + "…" * (len(texts) > MOST_QUOTED)

    def patches(self) -> Iterator[PageMark]:
        ink = self._ink
        pieces = Components(ink.tinted)
        is_large = np.minimum(pieces.width, pieces.height) >= ink.cells(SMALLEST_PATCH)
        is_large &= np.maximum(pieces.width, pieces.height) >= ink.cells(2 * SMALLEST_PATCH)
        for piece in np.flatnonzero(is_large).tolist():
            rows, columns = pieces.pixels(piece)
            y, x = rows * ink.cell, columns * ink.cell
            box = self._in_points(Box(x.min(), y.min(), x.max() + ink.cell, y.max() + ink.cell))
            is_dark = ink.dark[rows, columns].mean() > 0.5
            is_at_edge = not self._paper.grown(-EDGE / 2).encloses(box)
            if is_at_edge or is_blemish(
                x / ink.scale, y / ink.scale, ink.scale / ink.cell, self._paper
            ):
                continue
            is_square = pieces.area[piece] >= SQUARE * pieces.width[piece] * pieces.height[piece]
            mark = self.mark(SOLID_BOX if is_dark else HIGHLIGHTING, box)
            yield mark._replace(colours=frozenset({self._colour(y, x)}), is_shading=bool(is_square))

    def _colour(self, rows: Pixels, columns: Pixels) -> tuple[int, int, int]:
        """As it would be on white paper. The lighter pixels are those between the letters."""
        ink = self._ink
        cells = np.asarray(ink.picture.reduce(ink.cell).convert("RGB"))
        light = np.percentile(cells[rows // ink.cell, columns // ink.cell], 75, axis=0)
        red, green, blue = (min(255, round(255 * each / ink.paper)) for each in light)
        return red, green, blue

    def mark(self, name: str, box: Box, words: str = "") -> PageMark:
        left, top, right, bottom = (edge * self._ink.scale for edge in box.cut_to(self._paper))
        piece = self._ink.picture.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
        small = piece.convert("L").resize((SIDE, SIDE), Image.Resampling.BILINEAR)
        return PageMark(name, box, words, thumbnail=small.tobytes())

    def miniature(self) -> bytes:
        width, height = (max(1, round(side * MINIATURE_SCALE)) for side in self._paper[2:])
        small = self._ink.picture.convert("L").resize((width, height), Image.Resampling.BOX)
        small.save(file := io.BytesIO(), "JPEG", quality=50)
        return file.getvalue()

    def _around(self, rows: Pixels, columns: Pixels) -> Box:
        return self._in_points(Box(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1))

    def _in_points(self, box: Box) -> Box:
        return Box(*(float(edge) / self._ink.scale for edge in box))
