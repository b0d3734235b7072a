"""Rows and columns of widgets, written as the list of their parts."""

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

STRETCH = None
# A number is a gap in pixels, and a pair is a part with its share of the spare room.
LayoutPart = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
Margins = tuple[int, int, int, int]  # left, top, right, bottom
FLUSH = (0, 0, 0, 0)


def hbox(
    *parts: LayoutPart, on: QWidget | None = None, margins: Margins | None = None, spacing: int = -1
) -> QBoxLayout:
    return _box(QHBoxLayout(on) if on else QHBoxLayout(), parts, margins, spacing)


def vbox(
    *parts: LayoutPart, on: QWidget | None = None, margins: Margins | None = None, spacing: int = -1
) -> QBoxLayout:
    return _box(QVBoxLayout(on) if on else QVBoxLayout(), parts, margins, spacing)


def fill(box: QBoxLayout, *parts: LayoutPart) -> None:
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch()
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)


def _box(
    box: QBoxLayout, parts: tuple[LayoutPart, ...], margins: Margins | None, spacing: int
) -> QBoxLayout:
    """Without margins, or with a spacing of -1, the style or the enclosing layout decides."""
    if margins:
        box.setContentsMargins(*margins)
    box.setSpacing(spacing)
    fill(box, *parts)
    return box
