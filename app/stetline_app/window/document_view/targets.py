"""What can be clicked on the page, and what lies under a point."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from stetline.comparison.display.folds import ShownSentences
from stetline.document.readable import counted
from stetline_app.window.document_view.painting import Target
from stetline_app.window.document_view.row_builder import LaidOutRow
from stetline_app.window.document_view.row_layout import RowLayout
from stetline_app.window.document_view.rows import ViewRows
from stetline_app.window.document_view.styled_line import Boundary, MoveLink
from stetline_app.window.document_view.text_box import TextBox

STOP_REACH = 5  # pixels past a stop that still count as on it; a full stop alone is too small


class Spot(NamedTuple):
    row: int
    rect: QRectF  # within the row
    target: Target


def spots(
    row_layout: RowLayout, row: int, *, boundaries: bool, level: float | None = None
) -> Iterator[Spot]:
    """The row's boundaries, or else its folds and links. `level` skips lines at other heights."""
    laid_out = row_layout.laid_out(row)
    boxes = [b for b in laid_out.boxes if level is None or b.rect.top() <= level <= b.rect.bottom()]
    if boundaries:
        for box in boxes:
            left, right = (STOP_REACH, 2) if box.right_to_left else (2, STOP_REACH)
            for rect, boundary in box.stops:
                reach = rect.adjusted(-left, 0, right, 0)
                if boundary.is_plain and box.right_to_left:
                    reach.setRight(rect.left())
                elif boundary.is_plain:
                    reach.setLeft(rect.right())
                yield Spot(row, reach, boundary)
        return
    yield from (Spot(row, rect, bar) for rect, bar in laid_out.bars)
    for box in boxes:
        yield from (Spot(row, rect, piece.action) for rect, piece in box.chips if piece.action)


def next_spot(
    row_layout: RowLayout, row: int, after: Target | None, step: int, *, boundaries: bool
) -> Spot | None:
    """The first one past `after`, which stands in `row`; with none, the first from that row."""
    for index in range(row, len(row_layout.rows.shown) if step > 0 else -1, step):
        once: dict[Target, Spot] = {}
        for spot in spots(row_layout, index, boundaries=boundaries):
            once.setdefault(spot.target, spot)
        order = list(once)[::step]
        if after in order:
            order = order[order.index(after) + 1 :]
        if order:
            return once[order[0]]
    return None


def nearest_box(placed: list[tuple[int, LaidOutRow]], point: QPointF) -> tuple[int, TextBox] | None:
    def distance(entry: tuple[int, TextBox]) -> tuple[float, float]:
        rect = entry[1].rect.translated(0, entry[0])
        across = max(rect.left() - point.x(), point.x() - rect.right(), 0)
        down = max(rect.top() - point.y(), point.y() - rect.bottom(), 0)
        return across + down, down

    return min(
        ((y, box) for y, laid_out in placed for box in laid_out.boxes), key=distance, default=None
    )


def describe(rows: ViewRows, target: Target) -> str:
    if isinstance(target, Boundary):
        verdict = "A sentence ends here" if target.ends_sentence else "The sentence goes on"
        return f"{verdict}. Click to see why."
    if isinstance(target, MoveLink):
        return "Go to the other end of this move"
    verb = "Hide" if target in rows.opened else "Show"
    if isinstance(target, ShownSentences):
        count = target.folded_sentences
        return f"{verb} {counted(count, 'unchanged sentence')}"
    return f"{verb} {target.label[:1].lower()}{target.label[1:]}"
