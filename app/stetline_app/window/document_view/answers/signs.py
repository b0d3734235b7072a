"""Paints the signs of our answers: in the margin, round our wording, and at a comment's words."""

from collections import defaultdict

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from stetline.comparison.display.runs import Side
from stetline.negotiation.answers import Decision
from stetline_app.window.document_view.row_builder import LaidOutRow, RowBuilder
from stetline_app.window.document_view.rows import ViewRows
from stetline_app.window.document_view.styled_line import PieceRole
from stetline_app.window.document_view.text_box import BASELINE, TextBox
from stetline_app.window.shell.controls import icon
from stetline_app.window.shell.theme import Colours

SIGN = 0.85  # ems
SHARED_SIGN = 0.62  # where one line has several


def margin_signs(
    rows: ViewRows, laid_out: LaidOutRow
) -> dict[tuple[Side | None, int], list[Decision]]:
    """By column and baseline, since the cells of a table's row share one margin."""
    signs: dict[tuple[Side | None, int], list[Decision]] = defaultdict(list)
    for box in laid_out.boxes:
        seen: set[int | None] = set()  # None while in an edit of our own
        for start, _, piece in box.spans():
            is_ours = piece.is_struck or piece.role is PieceRole.OURS
            if not is_ours and piece.role is not PieceRole.GAP:
                seen.discard(None)
            is_own = is_ours and piece.decision is not Decision.COUNTER
            change = None if is_own else piece.change
            if not (is_ours or piece.decision) or change in seen:
                continue
            # A run of new numbers has one sign, as it has one row in the list.
            first = rows.arrivals.get(change) if change is not None else None
            if piece.role is PieceRole.NUMBER and first and first.line != box.line:
                continue
            seen.add(change)
            wrapped = box.layout.lineForTextPosition(start)
            level = signs[box.side, round(wrapped.y() + wrapped.ascent())]
            sign = Decision.COUNTER if is_ours or piece.decision is None else piece.decision
            if sign not in level:
                level.append(sign)
    return signs


def draw_margin_signs(painter: QPainter, builder: RowBuilder, laid_out: LaidOutRow) -> None:
    em = builder.face.em
    for (side, baseline), signs in margin_signs(builder.rows, laid_out).items():
        left = next(column.left for column in builder.columns if column.side == side)
        size = em * (SIGN if len(signs) == 1 else SHARED_SIGN)
        right = max(left - min(em * 1.1, builder.margin / 2 + 3), size)
        top = baseline - em * BASELINE / 3 - size * min(len(signs), 2) / 2
        for at, sign in enumerate(signs):
            rect = QRectF(right - size * (1 + at // 2), top + size * (at % 2), size, size)
            icon(sign.value).paint(painter, rect.toRect())


def draw_frames(painter: QPainter, box: TextBox, colours: Colours) -> None:
    """Our wording is framed, so that it differs from theirs by more than its colour."""
    for start, end, piece in box.spans():
        if piece.role is PieceRole.OURS:
            painter.setPen(QPen(QColor(colours.ours), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for rect in box.rects(start, end):
                edges = QRectF(rect.toRect()).adjusted(-0.5, -0.5, 0.5, 0.5)
                painter.drawRoundedRect(edges, 3, 3)


def draw_comment_ends(
    painter: QPainter, words: list[QRectF], colours: Colours, *, is_current: bool
) -> None:
    """Corners, which cannot be taken for brackets in the text."""
    painter.setPen(QPen(QColor(colours.caution), 2 if is_current else 1.2))
    arm = words[0].height() / 3
    clear = QPointF(1.5, 1)
    for corner, way in ((words[0].topLeft() - clear, arm), (words[-1].bottomRight() + clear, -arm)):
        painter.drawPolyline([corner + QPointF(0, way), corner, corner + QPointF(way, 0)])
