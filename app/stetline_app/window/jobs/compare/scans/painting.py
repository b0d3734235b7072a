"""Paints a picture of a scan, with a frame round each change."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from stetline.comparison.result import ScanPlace
from stetline.formats.pdf.pages import Box
from stetline_app.window.jobs.compare.scans.drawing import PagePicture
from stetline_app.window.shell import theme

CLEARANCE = 2.5  # points, so that the frame hides no ink


def paint_picture(painter: QPainter, target: QRectF, picture: PagePicture) -> None:
    form = QImage.Format.Format_RGB888
    image = QImage(picture.pixels, picture.width, picture.height, 3 * picture.width, form)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)


def frame_of(place: ScanPlace, target: QRectF, part: Box) -> QRectF:
    box, scale = Box(*place.box).grown(CLEARANCE), target.width() / part.width
    corner = (box.left - part.left) * scale, (box.top - part.top) * scale
    return QRectF(*corner, box.width * scale, box.height * scale).translated(target.topLeft())


def paint_frames(
    painter: QPainter, frames: Iterable[QRectF], *, is_doubtful: bool, width: float = 1.5
) -> None:
    """A doubt has a dashed one. The paper is white whatever the theme."""
    colour = QColor(theme.LIGHT.caution if is_doubtful else theme.LIGHT.deleted)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(
        QPen(colour, width, Qt.PenStyle.DashLine if is_doubtful else Qt.PenStyle.SolidLine)
    )
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for frame in frames:
        painter.drawRoundedRect(frame, 3, 3)
