"""The column in the middle of a page where files are chosen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from stetline_app.window.shell.layouts import FLUSH, STRETCH, hbox, vbox


def centred_column(page: QWidget, width: int, *, below: QWidget | None = None) -> QVBoxLayout:
    """It scrolls, or it would stretch the window past the foot of a small screen."""
    whole = vbox(on=page, margins=FLUSH, spacing=0)
    if below is not None:
        whole.addWidget(below)
    whole.addWidget(scrolling := QScrollArea(widgetResizable=True))
    scrolling.setFrameShape(QFrame.Shape.NoFrame)
    scrolling.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scrolling.setWidget(centred := QWidget())
    row = hbox(STRETCH, on=centred)
    row.addWidget(middle := QWidget(), width)
    row.addStretch()
    middle.setMaximumWidth(width)
    return QVBoxLayout(middle)
