"""How a line of the change list is painted: its sign, its words, its tags and its decision."""

from collections.abc import Container, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from stetline.comparison.result import Change, ChangeKind
from stetline.negotiation.answers import Decision
from stetline.review.tags import Tag
from stetline_app.window.jobs.compare.review.listing import ListEntry, tag_names
from stetline_app.window.jobs.compare.review.rows import highlight, pill, strong, write
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import Index, icon

ENTRY = Qt.ItemDataRole.UserRole  # an index into the list's entries; None for a heading
SIGN_WIDTH = 32
INDENT = 18  # of an open point's changes
ARROW = " → "
ROW_HEIGHT = 1.65  # lines of text
ICON = 15
BESIDE_WORDS = 60  # pixels that a row keeps for its sign, its margins and a decision
PILL_LETTERS, COUNT_LETTERS = 11, 5  # the room that a tag and a count take, roughly
_SIGNS: dict[ChangeKind, str] = {
    "insert": "+",
    "delete": "−",
    "replace": "±",
    "move": "↕",
    "format": "¶",
}


class ChangeRows(QStyledItemDelegate):
    def __init__(
        self,
        view: QListWidget,
        state: ReviewState,
        entries: Sequence[ListEntry],
        opened: Container[int],
    ) -> None:
        super().__init__(view)
        self._view, self._state, self._entries, self._opened = view, state, entries, opened
        self._icons = {name: icon(name) for name in ("note", "comment", *Decision)}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """A change takes a second line if its words would not fit on one."""
        metrics = option.fontMetrics
        height = round(metrics.height() * ROW_HEIGHT)
        if (number := index.data(ENTRY)) is not None:
            entry = self._entries[number]
            pills = (
                sum(map(bool, self._labels(entry))) * PILL_LETTERS + entry.is_group * COUNT_LETTERS
            )
            room = self._view.viewport().width() - BESIDE_WORDS - INDENT * entry.is_part
            room -= pills * metrics.averageCharWidth()
            height += (metrics.height() + 2) * (
                metrics.horizontalAdvance(_words(entry, index)) > room
            )
        return QSize(1, height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect.adjusted(6, 0, -4, 0)
        painter.save()
        if (number := index.data(ENTRY)) is None:
            painter.setFont(strong(option.font))
            write(painter, rect.adjusted(8, 6, 0, 0), index.data(), theme.colours().text)
        else:
            if option.state & QStyle.StateFlag.State_Selected:
                highlight(painter, rect, focused=self._view.hasFocus())
            entry = self._entries[number]
            rect.setLeft(rect.left() + INDENT * entry.is_part)
            self._paint_entry(painter, rect, entry, _words(entry, index))
        painter.restore()

    def _labels(self, entry: ListEntry) -> tuple[str, str]:
        """A warning, and the tag. An open point's change has its clause instead."""
        changes = self._state.changes
        warning = "Not tracked" * any(changes[at].untracked for at in entry.changes)
        if all(changes[at].is_doubtful for at in entry.changes):
            return Tag.DOUBTFUL.label, changes[entry.lead].clause * entry.is_part
        if entry.is_part:
            return warning, changes[entry.lead].clause
        tags = tag_names(changes, entry.changes)
        return warning, "".join(tags[:1]) + (f" +{len(tags) - 1}" if tags[1:] else "")

    def _paint_entry(self, painter: QPainter, rect: QRect, entry: ListEntry, words: str) -> None:
        change, drop = self._state.changes[entry.lead], painter.fontMetrics().height() + 2
        colour = theme.colours().text if entry.is_group else _colour(change)
        has_two = rect.height() > 2 * drop
        first = rect.adjusted(26, 0, -5, -drop * has_two)
        second = first.translated(0, drop) if has_two else None
        sign = QRect(rect.left() + 5, first.top(), ICON, first.height())
        mark = self._state.mark_of(entry.changes)
        arrow = "▾" if entry.lead in self._opened else "▸"
        symbol = arrow if entry.is_group else "?" if change.is_doubtful else _SIGNS[change.kind]
        write(painter, sign.adjusted(3, 0, 4, 0), symbol, colour)
        for name in filter(None, (mark.decision, mark.comment and "comment", mark.note and "note")):
            self._icons[name].paint(painter, first.adjusted(first.width() - ICON, 0, 0, 0))
            first.setRight(first.right() - ICON - 4)
        if entry.is_group:
            done = len(entry.changes) - len(self._state.undecided(entry.changes))
            partly = f"{done:,}/" if done and mark.decision is None else ""
            pill(painter, second or first, f"{partly}{len(entry.changes):,}")
        warning, tag = self._labels(entry)
        if warning:
            pill(painter, first, warning, is_grave=True)
        if tag:
            pill(painter, second if second and warning else first, tag)
        is_one_pair = words.count(ARROW) == 1 and not (
            entry.point and entry.point.kind != "throughout"
        )
        if change.kind == "replace" and is_one_pair and Tag.RENUMBERING not in change.tags:
            _write_replacement(painter, first, second, words)
        elif second is None:
            write(painter, first, words, colour)
        else:
            fitting = painter.fontMetrics().elidedText(
                words, Qt.TextElideMode.ElideRight, first.width()
            )
            cut = len(words) if fitting == words else fitting.rfind(" ") + 1 or len(fitting) - 1
            write(painter, first, words[:cut].rstrip(), colour)
            write(painter, second, words[cut:], colour)


def _words(entry: ListEntry, index: Index) -> str:
    """Without what the count beside them says."""
    return str(index.data()).removesuffix(f", {len(entry.changes):,} places")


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
