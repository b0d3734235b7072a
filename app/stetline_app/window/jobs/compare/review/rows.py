"""What the rows of the review's lists paint alike."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from stetline_app.window.shell import theme

PILL_SIZE = 0.85  # of the list's own font
PILL_PADDING, PILL_GAP = 6, 4


def strong(font: QFont) -> QFont:
    made = QFont(font)
    made.setWeight(QFont.Weight.DemiBold)
    return made


def write(painter: QPainter, rect: QRect, text: str, colour: str) -> int:
    """One line, cut to fit. Returns the width taken."""
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setPen(QColor(colour))
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute, text)
    return painter.fontMetrics().horizontalAdvance(text)


def highlight(painter: QPainter, rect: QRect, *, focused: bool) -> None:
    colours = theme.colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(colours.accent if focused else colours.selection))
    painter.setBrush(QColor(colours.selection))
    painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


def pill(painter: QPainter, line: QRect, text: str, *, is_grave: bool = False) -> None:
    """A label at the right end of a line, which gives up that room."""
    colours, font = theme.colours(), painter.font()
    painter.save()
    font.setPointSizeF(painter.fontInfo().pointSizeF() * PILL_SIZE)
    font.setWeight(QFont.Weight.Normal)
    painter.setFont(font)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width() * 3 // 5)
    shape = QRect(0, 0, metrics.horizontalAdvance(text) + 2 * PILL_PADDING, metrics.height() + 2)
    shape.moveCenter(line.center())
    shape.moveRight(line.right())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.caution_tint if is_grave else colours.rule))
    painter.drawRoundedRect(shape, shape.height() / 2, shape.height() / 2)
    painter.setPen(QColor(colours.caution if is_grave else colours.muted))
    painter.drawText(shape, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
    line.setRight(shape.left() - PILL_GAP)
