"""The column in the middle of a page where files are chosen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget


def centred_column(page: QWidget, width: int, *, below: QWidget | None = None) -> QVBoxLayout:
    """It scrolls, or it would stretch the window past the foot of a small screen."""
    whole = QVBoxLayout(page)
    whole.setContentsMargins(0, 0, 0, 0)
    whole.setSpacing(0)
    if below is not None:
        whole.addWidget(below)
    whole.addWidget(scrolling := QScrollArea(widgetResizable=True))
    scrolling.setFrameShape(QFrame.Shape.NoFrame)
    scrolling.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scrolling.setWidget(centred := QWidget())
    row = QHBoxLayout(centred)
    row.addStretch()
    row.addWidget(middle := QWidget(), width)
    row.addStretch()
    middle.setMaximumWidth(width)
    return QVBoxLayout(middle)
