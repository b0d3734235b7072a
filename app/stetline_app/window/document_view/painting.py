"""Paints a row, with whatever the reader is pointing at, has selected or is looking for."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QTextCharFormat, QTextLayout

from stetline.comparison.display.folds import AnyFold
from stetline.comparison.result import Op
from stetline_app.window.document_view.answers import signs
from stetline_app.window.document_view.matches import FindMatch, Matches
from stetline_app.window.document_view.row_builder import CellFrame, LaidOutRow, RowBuilder
from stetline_app.window.document_view.rows import Foldable, TextPosition
from stetline_app.window.document_view.selection import Selection
from stetline_app.window.document_view.styled_line import Boundary, MoveLink, PieceRole
from stetline_app.window.document_view.text_box import TextBox, styled
from stetline_app.window.document_view.typeface import change_colours
from stetline_app.window.document_view.underlines import Underline, draw_underline, underline_colour

Target = Foldable | MoveLink | Boundary
CURRENT_CHANGE_ALPHA = 44  # of 255: stronger than the tint, yet the text stays easy to read
UNDERLINED_ALPHA = 14  # enough to find a lone bracket by
COMMENTED_ALPHA = 36
_MOVE_RULES = {Op.MOVED_FROM: 0.47, Op.MOVED_TO: 0.84}  # the upper rule, as a share of the height


@dataclass
class Emphasis:
    change: int | None = None
    also: frozenset[int] = frozenset()  # the other changes that a key would act on
    selection: Selection | None = None
    matches: Matches = field(default_factory=Matches)
    match: FindMatch | None = None
    hovered: Target | None = None
    focused: Target | None = None
    inspected: Boundary | None = None
    show_boundaries: bool = True
    underlines: dict[int, list[Underline]] = field(default_factory=dict)  # by line
    pointed: FindMatch | None = None  # the term or reference that a click would follow
    landed: FindMatch | None = None  # where a jump has just led
    commented: dict[int, list[FindMatch]] = field(default_factory=dict)  # by line
    current_comment: FindMatch | None = None

    def covers(self, change: int | None) -> bool:
        return change is not None and (change == self.change or change in self.also)


class RowPainter:
    def __init__(self, painter: QPainter, builder: RowBuilder, emphasis: Emphasis) -> None:
        self._painter = painter
        self._builder = builder
        self._face = builder.face
        self._colours = builder.face.colours
        self._emphasis = emphasis

    def paint(self, laid_out: LaidOutRow, visible: QRectF) -> None:
        hatching = QBrush(QColor(self._colours.rule), Qt.BrushStyle.BDiagPattern)
        for rect in laid_out.absences:
            self._painter.fillRect(rect, hatching)
        for cell in laid_out.cells:
            self._cell(cell)
        for rect, title in laid_out.titles:
            self._title(rect, title)
        for rect, bar in laid_out.bars:
            self._bar(rect, bar)
        for box in laid_out.boxes:
            if box.rect.intersects(visible):
                self._chips(box)
                self._painter.setPen(QColor(self._colours.text))
                box.layout.draw(
                    self._painter, QPointF(), list(self._highlights(box, visible)), visible
                )
                self._underlines(box)
                self._move_rules(box)
                self._change_bars(box)
                self._stops(box, visible)
                self._comment_ends(box)
                signs.draw_frames(self._painter, box, self._colours)
        signs.draw_margin_signs(self._painter, self._builder, laid_out)

    def _line(self, colour: str, x1: float, y1: float, x2: float, y2: float) -> None:
        rect = QRectF(round(x1), round(y1), max(round(x2 - x1), 1), max(round(y2 - y1), 1))
        self._painter.fillRect(rect, QColor(colour))

    def _pill(self, rect: QRectF, fill: str, target: Target | None) -> None:
        colours, emphasis = self._colours, self._emphasis
        pen = QPen(Qt.PenStyle.NoPen)
        if target is not None and target == emphasis.focused:
            pen = QPen(QColor(colours.accent), 2)
        elif target is not None and target == emphasis.hovered:
            pen = QPen(QColor(colours.faint), 1)
        self._painter.setPen(pen)
        self._painter.setBrush(QColor(fill))
        self._painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)

    def _cell(self, cell: CellFrame) -> None:
        rect, colour = cell.rect, self._colours.grid
        if cell.op is not Op.EQUAL:
            self._painter.fillRect(rect, QColor(change_colours(self._colours, cell.op)[1]))
        self._line(colour, rect.left(), rect.top(), rect.left(), rect.bottom())
        self._line(colour, rect.right(), rect.top(), rect.right(), rect.bottom())
        if cell.ruled_above:
            self._line(colour, rect.left(), rect.top(), rect.right(), rect.top())
        if cell.ruled_below:
            self._line(colour, rect.left(), rect.bottom(), rect.right() + 1, rect.bottom())

    def _title(self, rect: QRectF, title: str) -> None:
        painter, bottom = self._painter, rect.bottom() - self._face.em / 5
        self._line(self._colours.grid, rect.left(), bottom, rect.right(), bottom)
        painter.setFont(self._face.label_font)
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(self._colours.muted))
        title = painter.fontMetrics().elidedText(
            title, Qt.TextElideMode.ElideRight, int(rect.width())
        )
        painter.drawText(QPointF(rect.left(), bottom - self._face.em / 3), title)

    def _bar(self, rect: QRectF, bar: AnyFold) -> None:
        painter, em, colours = self._painter, self._face.em, self._colours
        is_open = bar in self._builder.rows.opened
        painter.setFont(self._face.label_font)
        metrics = painter.fontMetrics()
        label = metrics.elidedText(
            bar.label, Qt.TextElideMode.ElideRight, int(rect.width() - 2.2 * em)
        )
        pill = QRectF(0, 0, metrics.horizontalAdvance(label) + 2.2 * em, 1.3 * em)
        pill.moveCenter(rect.center())
        y = pill.center().y()
        self._line(colours.rule, rect.left(), y, rect.right(), y)
        self._pill(pill, colours.chip, bar)
        painter.setPen(QPen(QColor(colours.muted), em / 13))
        x, arm = pill.left() + 0.85 * em, em / 5
        painter.drawLine(QLineF(x - arm, y, x + arm, y))
        if not is_open:
            painter.drawLine(QLineF(x, y - arm, x, y + arm))
        painter.drawText(pill.adjusted(1.45 * em, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, label)

    def _chips(self, box: TextBox) -> None:
        for rect, piece in box.chips:
            _, fill = self._face.chip_colours(piece)
            self._pill(rect.translated(0, self._face.em / 20), fill, piece.action)

    def _highlights(self, box: TextBox, visible: QRectF) -> Iterator[QTextLayout.FormatRange]:
        colours, emphasis = self._colours, self._emphasis
        for match in emphasis.commented.get(box.line, ()):
            colour = QColor(colours.found_current)
            is_current = match == emphasis.current_comment
            colour.setAlpha(COMMENTED_ALPHA * (2 if is_current else 1))
            for start, end in _stretches(box, match):
                yield styled(start, end, _behind(colour))
        if emphasis.change is not None or emphasis.also:
            for start, end, piece in box.spans():
                if emphasis.covers(piece.change) and piece.op is not Op.EQUAL:
                    colour = QColor(change_colours(colours, piece.op)[0])
                    colour.setAlpha(CURRENT_CHANGE_ALPHA)
                    yield styled(start, end, _behind(colour))
        for underline in emphasis.underlines.get(box.line, ()):
            colour = underline_colour(underline.kind, colours)
            colour.setAlpha(CURRENT_CHANGE_ALPHA if underline.is_current else UNDERLINED_ALPHA)
            for start, end in _stretches(box, underline.match):
                yield styled(start, end, _behind(colour))
        for start, end in _stretches(box, emphasis.landed):
            yield styled(start, end, _behind(QColor(colours.found)))
        first, last = (TextPosition(box.line, offset) for offset in box.offsets_in(visible))
        for match in emphasis.matches.by_line.get(box.line, ()):
            if match.end >= first and match.start <= last:
                style = _behind(QColor(colours.found))
                if match == emphasis.match:
                    style = _behind(QColor(colours.found_current))
                    style.setForeground(QColor(colours.on_found))
                for start, end in _stretches(box, match):
                    yield styled(start, end, style)
        selection = emphasis.selection
        if selection is not None and selection.side == box.side:
            reach = selection.within(box.line, sys.maxsize)
            for start, end in box.stretches(*reach) if reach else ():
                yield styled(start, end, _behind(QColor(colours.selection)))

    def _underlines(self, box: TextBox) -> None:
        pointed = self._emphasis.pointed
        links = [Underline(pointed, "link")] if pointed else []
        for match, kind, _ in (*self._emphasis.underlines.get(box.line, ()), *links):
            for start, end in _stretches(box, match):
                for rect in box.rects(start, end):
                    draw_underline(self._painter, rect, kind, self._colours)

    def _comment_ends(self, box: TextBox) -> None:
        for match in self._emphasis.commented.get(box.line, ()):
            if words := [rect for part in _stretches(box, match) for rect in box.rects(*part)]:
                is_current = match == self._emphasis.current_comment
                signs.draw_comment_ends(self._painter, words, self._colours, is_current=is_current)

    def _move_rules(self, box: TextBox) -> None:
        """Double lines, as in Word, so that an edit inside a move differs by more than colour."""
        for start, end, piece in box.spans():
            if (
                piece.op in _MOVE_RULES
                and piece.role is not PieceRole.CHIP
                and not piece.is_decided
            ):
                for rect in box.rects(start, end):
                    y = rect.top() + rect.height() * _MOVE_RULES[piece.op]
                    for level in (y, y + max(round(self._face.em / 7), 2)):
                        self._line(self._colours.moved, rect.left(), level, rect.right(), level)

    def _change_bars(self, box: TextBox) -> None:
        """A rule in the margin beside each changed line, as in Word; thick at the current one."""
        column = next(column for column in self._builder.columns if column.side == box.side)
        x = column.left - min(self._face.em * 0.9, self._builder.margin / 2)
        bars: dict[int, bool] = {}
        for start, end, piece in box.spans():
            if piece.change is not None and piece.op is not Op.EQUAL:
                first = box.layout.lineForTextPosition(start).lineNumber()
                for at in range(first, box.layout.lineForTextPosition(end - 1).lineNumber() + 1):
                    bars[at] = bars.get(at, False) or self._emphasis.covers(piece.change)
        pitch = box.rect.height() / box.layout.lineCount()
        for at, current in bars.items():
            top, half = box.rect.top() + at * pitch, 2 if current else 0.5
            colour = self._colours.accent if current else self._colours.faint
            self._line(colour, x - half, top, x + half, top + pitch)

    def _stops(self, box: TextBox, visible: QRectF) -> None:
        emphasis, painter, em = self._emphasis, self._painter, self._face.em
        if not emphasis.show_boundaries and emphasis.inspected is None:
            return
        for rect, boundary in (stop for stop in box.stops if stop[0].intersects(visible)):
            x = rect.left() - em / 8 if box.right_to_left else rect.right() + em / 8
            if boundary in (emphasis.inspected, emphasis.hovered):
                width = 2 if boundary == emphasis.inspected else 1
                painter.setPen(QPen(QColor(self._colours.accent), width))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(rect.adjusted(-em / 10, 0, em / 5, 0), 3, 3)
            elif emphasis.show_boundaries and boundary.ends_sentence and not boundary.is_plain:
                top, dash = rect.top() + rect.height() * 0.12, rect.height() * 0.32
                self._line(self._colours.faint, x - 0.5, top, x, top + dash)
                self._line(self._colours.faint, x - 0.5, top + 1.5 * dash, x, top + 2.5 * dash)


def _stretches(box: TextBox, match: FindMatch | None) -> list[tuple[int, int]]:
    if match is None or box.side not in (None, *match.sides):
        return []
    reach = Selection(match.start, match.end, None).within(box.line, sys.maxsize)
    return box.stretches(*reach, match.sides[-1]) if reach else []


def _behind(colour: QColor) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setBackground(colour)
    return style
