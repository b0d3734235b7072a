"""Draws the underline of a finding. Its shape as well as its colour tells the severity."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from stetline_app.window.document_view.matches import FindMatch
from stetline_app.window.shell.theme import DARK, Colours

UnderlineKind = Literal["error", "warning", "note", "fixed", "link"]

_DASHES = {"warning": [3.0, 2.0], "note": [1.0, 2.0]}
_AMBER_ON_LIGHT, _AMBER_ON_DARK = "#a35c00", "#f2bd4a"


class Underline(NamedTuple):
    match: FindMatch
    kind: UnderlineKind
    is_current: bool = False


def underline_colour(kind: UnderlineKind, colours: Colours) -> QColor:
    amber = _AMBER_ON_DARK if colours is DARK else _AMBER_ON_LIGHT
    named = {"error": colours.deleted, "warning": amber, "fixed": colours.moved}
    return QColor(named.get(kind, colours.accent))


def draw_underline(painter: QPainter, words: QRectF, kind: UnderlineKind, colours: Colours) -> None:
    """An error's is wavy, a warning's dashed, a note's dotted, and any other plain."""
    unit = words.height() / 10
    pen = QPen(underline_colour(kind, colours), max(unit * (0.5 if kind == "link" else 0.8), 1))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if kind in _DASHES:
        pen.setDashPattern(_DASHES[kind])
    painter.setPen(pen)
    y = round(words.bottom() - unit / 2)
    if kind == "error":
        crests = range(int(words.width() / (1.4 * unit)) + 2)
        wave = [QPointF(words.left() + 1.4 * unit * at, y + unit * (at % 2)) for at in crests]
        painter.drawPolyline(wave)
    else:
        painter.drawLine(QLineF(words.left(), y, words.right(), y))
