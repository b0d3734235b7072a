"""One line of the comparison, wrapped to a width.

Qt counts UTF-16 units where the engine counts code points. The two meet here and nowhere else.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, takewhile
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from stetline.comparison.display.folds import ShownLine
from stetline.comparison.display.runs import Side, present
from stetline.document.formatting import PLAIN_PARAGRAPH, ParagraphFormat
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.answers.pieces import with_answers
from stetline_app.window.document_view.rows import TextPosition, ViewRows
from stetline_app.window.document_view.styled_line import (
    Boundary,
    PieceRole,
    StyledPiece,
    boundaries,
    compose,
)
from stetline_app.window.document_view.typeface import Typeface

LEADING = 1.45  # from baseline to baseline, in ems
BASELINE = 1.05  # from the top of a line, in ems
POINTS_PER_EM = 13  # above the usual 11, so that deep indents cost less of the window
DEEPEST_INDENT = 0.3  # of the width; more would squeeze the text in a narrow column or cell
TAB_EMS = 2
NUMBER_GAP = 0.7  # ems


class TextColumn(NamedTuple):
    """The column in which one version, or the redline of both, is laid out."""

    side: Side | None
    left: float
    width: float


def units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def _letters(text: str, count: int) -> int:
    """How many of its code points the first `count` units make."""
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * count].decode("utf-16-le", "ignore"))


def styled(start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    stretch = QTextLayout.FormatRange()
    stretch.start, stretch.length, stretch.format = start, end - start, style
    return stretch


class TextBox:
    """Coordinates are those of the row that holds it."""

    def __init__(
        self, rows: ViewRows, shown: ShownLine, column: TextColumn, top: float, face: Typeface
    ) -> None:
        self.line = rows.positions[shown.line]
        self.side = column.side
        self.pieces = with_answers(rows, self.line, self.side, compose(rows, shown, self.side))
        self.starts = [0, *accumulate(units(piece.text) for piece in self.pieces)]
        self.text = "".join(piece.text for piece in self.pieces)
        self._rows = rows
        line = shown.line
        paragraph = (line.old if column.side == "old" else line.new) or line.old or line.new
        self.right_to_left = paragraph is not None and _reads_right_to_left(paragraph.text)
        self.layout = QTextLayout(self.text, face.font)
        self.layout.setCacheEnabled(True)
        self.layout.setFormats(
            [styled(start, end, face.text_format(piece)) for start, end, piece in self.spans()]
        )
        height = self._wrap(paragraph.format if paragraph else PLAIN_PARAGRAPH, column, top, face)
        self.rect = QRectF(column.left, top, column.width, height)

    def spans(self) -> Iterator[tuple[int, int, StyledPiece]]:
        return zip(self.starts, self.starts[1:], self.pieces, strict=False)

    def place_at(self, point: QPointF) -> TextPosition:
        """The gap between letters that lies nearest."""
        if not self.pieces:
            return TextPosition(self.line, 0)
        unit = self._text_line_at(point.y()).xToCursor(point.x())
        at = self._piece_index(unit)
        piece, inside = self.pieces[at], unit - self.starts[at]
        if piece.role is not PieceRole.TEXT:
            return TextPosition(
                self.line, piece.end if 2 * inside > units(piece.text) else piece.start
            )
        return TextPosition(self.line, piece.start + _letters(piece.text, inside))

    def piece_at(self, point: QPointF) -> StyledPiece | None:
        unit = self._unit_under(point)
        return None if unit is None else self.pieces[self._piece_index(unit)]

    def letter_at(self, point: QPointF) -> tuple[Side, TextRange] | None:
        """The document's own letter under the point, and the version that it was drawn from."""
        if (unit := self._unit_under(point)) is None:
            return None
        at = self._piece_index(unit)
        piece = self.pieces[at]
        if piece.run is None or piece.role is not PieceRole.TEXT:
            return None
        start = piece.run.start + _letters(piece.text, unit - self.starts[at])
        return piece.run.side, TextRange(piece.run.paragraph, start, start + 1)

    def stretches(self, start: int, end: int, side: Side | None = None) -> list[tuple[int, int]]:
        """The units that show these offsets, or only those that show one version's text."""
        found: list[tuple[int, int]] = []
        for first, last, piece in self.spans():
            if piece.start >= end or piece.end <= start or not present(piece.op, side):
                continue
            if piece.role is PieceRole.OURS or (side is not None and piece.run is None):
                continue
            if piece.role is PieceRole.TEXT:
                last = first + units(piece.text[: end - piece.start])
                first += units(piece.text[: max(start - piece.start, 0)])
            if found and found[-1][1] == first:
                first = found.pop()[0]
            found.append((first, last))
        return found

    def offsets_in(self, area: QRectF) -> tuple[int, int]:
        """The offsets of the whole pieces that reach into the wrapped lines at this height."""
        if not self.pieces:
            return 0, 0
        top, bottom = self._text_line_at(area.top()), self._text_line_at(area.bottom())
        last = self._piece_index(bottom.textStart() + bottom.textLength())
        return self.pieces[self._piece_index(top.textStart())].start, self.pieces[last].end

    def rect_at(self, offset: int) -> QRectF:
        """The wrapped line in which an offset falls."""
        stretches = self.stretches(offset, max(p.end for p in self.pieces)) if self.pieces else []
        return self.layout.lineForTextPosition(stretches[0][0]).rect() if stretches else self.rect

    def rects(self, start: int, end: int) -> Iterator[QRectF]:
        """Where these units are drawn on each line. Glyphs, unlike cursors, have a direction."""
        first = self.layout.lineForTextPosition(start).lineNumber()
        for number in range(first, self.layout.lineForTextPosition(end - 1).lineNumber() + 1):
            wrapped = self.layout.lineAt(number)
            a = max(start, wrapped.textStart())
            b = min(end, wrapped.textStart() + wrapped.textLength())
            if edges := [run.boundingRect() for run in wrapped.glyphRuns(a, b - a)]:
                left, right = min(e.left() for e in edges), max(e.right() for e in edges)
                baseline = wrapped.y() + wrapped.ascent()
                yield QRectF(left, baseline - 0.88 * self._em, right - left, 1.16 * self._em)

    @cached_property
    def chips(self) -> list[tuple[QRectF, StyledPiece]]:
        return [
            (rect, piece)
            for start, end, piece in self.spans()
            if piece.role is PieceRole.CHIP
            for rect in self.rects(start + 1, end - 1)
        ]

    @cached_property
    def stops(self) -> list[tuple[QRectF, Boundary]]:
        """Each boundary or other stop, with the rectangle of the letter that it follows."""
        found = []
        for start, _, piece in self.spans():
            for letters, boundary in boundaries(self._rows, piece):
                end = start + units(piece.text[:letters])
                last = units(piece.text[letters - 1])
                found += [(rect, boundary) for rect in self.rects(end - last, end)]
        return found

    def _unit_under(self, point: QPointF) -> int | None:
        wrapped = self._text_line_at(point.y())
        if not self.pieces or not wrapped.naturalTextRect().adjusted(0, -4, 0, 4).contains(point):
            return None
        return wrapped.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)

    def _piece_index(self, unit: int) -> int:
        return min(bisect_right(self.starts, unit), len(self.pieces)) - 1

    def _text_line_at(self, y: float) -> QTextLine:
        return self.layout.lineAt(max(bisect_right(self._tops, y) - 1, 0))

    def _wrap(
        self, paragraph: ParagraphFormat, column: TextColumn, top: float, face: Typeface
    ) -> float:
        self._em = max((face.pixels(piece.format) for piece in self.pieces), default=face.em)
        number = self._number_width(face)
        first, rest = _indents(paragraph, number, column.width, face)
        self.layout.setTextOption(self._option(paragraph, max(rest - first, number), face))
        self._tops: list[float] = []
        pitch = round(self._em * LEADING)
        y = top
        self.layout.beginLayout()
        while (wrapped := self.layout.createLine()).isValid():
            indent = rest if self._tops else first
            wrapped.setLineWidth(max(column.width - indent, 1))
            # By the baseline, so that a letter from a taller font does not spread the lines.
            x = column.left + (0 if self.right_to_left else indent)
            wrapped.setPosition(QPointF(x, round(y + self._em * BASELINE) - wrapped.ascent()))
            self._tops.append(y)
            y += pitch
        self.layout.endLayout()
        return y - top

    def _number_width(self, face: Typeface) -> float:
        """With the least gap that should follow it."""
        number = list(takewhile(lambda piece: piece.start < 0, self.pieces))[:-1]
        widths = [
            QFontMetricsF(face.text_format(p).font()).horizontalAdvance(p.text) for p in number
        ]
        return sum(widths) + NUMBER_GAP * face.em if widths else 0

    def _option(self, paragraph: ParagraphFormat, hang: float, face: Typeface) -> QTextOption:
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(TAB_EMS * face.em)
        if hang > 0:
            option.setTabArray([hang])
        direction = Qt.LayoutDirection
        option.setTextDirection(
            direction.RightToLeft if self.right_to_left else direction.LeftToRight
        )
        if paragraph.alignment == "centre":
            option.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        elif paragraph.alignment == "right" or self.right_to_left:
            option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        return option


def _indents(
    paragraph: ParagraphFormat, number: float, width: float, face: Typeface
) -> tuple[float, float]:
    """Of the first wrapped line, and of the rest."""
    scale, deepest = face.em / POINTS_PER_EM, width * DEEPEST_INDENT
    first = min(max((paragraph.indent + paragraph.first_line) * scale, 0), deepest)
    rest = min(max(paragraph.indent * scale, 0), deepest)
    if number and paragraph.first_line < 0:
        # Old and new numbers together may be wider than the hang that Word left for one.
        rest = min(max(rest, first + number), width / 2)
    return first, rest


def _reads_right_to_left(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"
