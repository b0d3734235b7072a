"""How a line of the change list is painted: its sign, its words, its tags and its decision."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from stetline.comparison.result import Change, ChangeKind
from stetline.negotiation.answers import Decision
from stetline.review.tags import Tag
from stetline_app.window.jobs.compare.review.listing import tag_names
from stetline_app.window.jobs.compare.review.rows import highlight, pill, strong, write
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import Index, icon

CHANGE = Qt.ItemDataRole.UserRole  # the first of the row's changes; None for a heading
ARROW = " → "
ROW_HEIGHT = 1.65  # lines of text
ICON = 15
BESIDE_WORDS = 60  # pixels that a row keeps for its sign, its margins and a decision
PILL_LETTERS = 11  # the room that a tag takes, roughly
_SIGNS: dict[ChangeKind, str] = {
    "insert": "+",
    "delete": "−",
    "replace": "±",
    "move": "↕",
    "format": "¶",
}


class ChangeRows(QStyledItemDelegate):
    def __init__(self, view: QListWidget, state: ReviewState) -> None:
        super().__init__(view)
        self._view, self._state = view, state
        self._icons = {name: icon(name) for name in ("note", *Decision)}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """A change takes a second line if its words would not fit on one."""
        metrics = option.fontMetrics
        height = round(metrics.height() * ROW_HEIGHT)
        if (number := index.data(CHANGE)) is not None:
            change = self._state.changes[number]
            pills = (bool(change.tags) + change.untracked) * PILL_LETTERS
            room = self._view.viewport().width() - BESIDE_WORDS - pills * metrics.averageCharWidth()
            height += (metrics.height() + 2) * (metrics.horizontalAdvance(index.data()) > room)
        return QSize(1, height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect.adjusted(6, 0, -4, 0)
        painter.save()
        if (number := index.data(CHANGE)) is None:
            painter.setFont(strong(option.font))
            write(painter, rect.adjusted(8, 6, 0, 0), index.data(), theme.colours().text)
        else:
            if option.state & QStyle.StateFlag.State_Selected:
                highlight(painter, rect, focused=self._view.hasFocus())
            self._paint_change(painter, rect, number, index.data())
        painter.restore()

    def _paint_change(self, painter: QPainter, rect: QRect, number: int, words: str) -> None:
        change, drop = self._state.changes[number], painter.fontMetrics().height() + 2
        has_two = rect.height() > 2 * drop
        first = rect.adjusted(26, 0, -5, -drop * has_two)
        second = first.translated(0, drop) if has_two else None
        sign = QRect(rect.left() + 5, first.top(), ICON, first.height())
        decision, note, *_ = self._state.mark_of(self._state.entry_of[number])
        write(painter, sign.adjusted(3, 0, 4, 0), _SIGNS[change.kind], _colour(change))
        for name in filter(None, (decision, note and "note")):
            self._icons[name].paint(painter, first.adjusted(first.width() - ICON, 0, 0, 0))
            first.setRight(first.right() - ICON - 4)
        if change.untracked:
            pill(painter, first, "Not tracked", is_grave=True)
        if tags := tag_names(change):
            more = f" +{len(tags) - 1}" if tags[1:] else ""
            pill(painter, second if second and change.untracked else first, tags[0] + more)
        if change.kind == "replace" and ARROW in words and Tag.RENUMBERING not in change.tags:
            _write_replacement(painter, first, second, words)
        elif second is None:
            write(painter, first, words, _colour(change))
        else:
            fitting = painter.fontMetrics().elidedText(
                words, Qt.TextElideMode.ElideRight, first.width()
            )
            cut = len(words) if fitting == words else fitting.rfind(" ") + 1 or len(fitting) - 1
            write(painter, first, words[:cut].rstrip(), _colour(change))
            write(painter, second, words[cut:], _colour(change))


def _colour(change: Change) -> str:
    colours = theme.colours()
    return {
        "insert": colours.inserted,
        "delete": colours.deleted,
        "move": colours.moved,
        "format": colours.formatted,
    }.get(change.kind, colours.muted)


def _write_replacement(painter: QPainter, first: QRect, second: QRect | None, words: str) -> None:
    colours, (old, _, new) = theme.colours(), words.partition(ARROW)
    if second is not None:
        write(painter, first, old, colours.deleted)
        write(painter, second.translated(-18, 0), ARROW.strip(), colours.muted)
        write(painter, second, new, colours.inserted)
        return
    # Each side gives way, so that a long old wording cannot push out the new.
    width = painter.fontMetrics().horizontalAdvance
    room, share = first.width() - width(ARROW), QRect(first)
    share.setWidth(max(room // 2, room - width(new) - 2))
    first.setLeft(first.left() + write(painter, share, old, colours.deleted))
    first.setLeft(first.left() + write(painter, first, ARROW, colours.muted))
    write(painter, first, new, colours.inserted)
