"""Adds our answers to the page, and tells where the revised version's words stand on it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QPointF

from stetline.comparison.display.runs import Side
from stetline.negotiation.answers import Position
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.answers import placing
from stetline_app.window.document_view.answers.markup import PageMarkup
from stetline_app.window.document_view.matches import FindMatch, folds_hiding, located
from stetline_app.window.document_view.page_view import PageView
from stetline_app.window.document_view.rows import Foldable, TextPosition, ViewRows
from stetline_app.window.document_view.styled_line import PieceRole
from stetline_app.window.document_view.targets import nearest_box


class AnsweredPage(PageView):
    """A `TextRange` is in the revised version, unless a side is given."""

    def __init__(self, rows: ViewRows) -> None:
        super().__init__(rows)
        self._answers = Position({})
        self._commented: tuple[TextRange, ...] = ()
        self._current_comment: TextRange | None = None

    def show_position(self, position: Position) -> None:
        """Our decisions and wording, and the words that our new comments are on."""
        self._answers = position
        decisions = {at: each.decision for at, each in position.answers.items() if each.decision}
        wording = placing.our_wording(self.rows, position)
        self._show_markup(replace(self.rows.markup, decisions=decisions, wording=wording))
        self._mark_commented()

    def show_untracked(self, changes: Iterable[int]) -> None:
        self._show_markup(replace(self.rows.markup, untracked=frozenset(changes)))

    def show_commented(self, ranges: Iterable[TextRange], current: TextRange | None = None) -> None:
        """The words that the file's comments are on, and those of the comment that is chosen."""
        self._commented, self._current_comment = tuple(ranges), current
        self._mark_commented()

    def show_rows(self, rows: ViewRows) -> None:
        rows.markup = PageMarkup(untracked=self.rows.markup.untracked)
        super().show_rows(rows)
        self.show_position(self._answers)

    def top_of(self, at: TextRange, side: Side = "new") -> int | None:
        """In the viewport, of the line where these words start, or of the fold that hides them.

        It is exact for what is in view, and an estimate above and below that.
        """
        side = self._side_of(at, side)
        lines = self.rows.drawing_on.get((side, at.paragraph))
        if not lines:
            return None
        match = self._located(at, side)
        line, offset = match.start if match else TextPosition(lines[0], 0)
        index, layout = self.rows.row_at(line), self.row_layout
        top, bottom = layout.top(index) - self.position, layout.top(index + 1) - self.position
        if bottom < 0 or top > self.viewport().height():
            return top
        boxes = (b for b in layout.laid_out(index).boxes if b.line == line)
        return top + int(
            next((b.rect_at(offset).top() for b in boxes if b.side in (None, side)), 0)
        )

    def selected_range(self) -> TextRange | None:
        """Of a selection over several paragraphs, its part in the first."""
        selection = self.emphasis.selection
        return placing.revised_range(self.rows, selection) if selection else None

    def sentence_at(self, point: QPointF | None = None) -> TextRange | None:
        """Without a point, the sentence last clicked in, or else that of the current change."""
        selection, change = self.emphasis.selection, self.emphasis.change
        place: TextPosition | None
        if point is not None:
            found = nearest_box(list(self.visible()), point)
            place = found[1].place_at(point - QPointF(0, found[0])) if found else None
        elif selection is not None:
            place = selection.start
        else:
            place = None if change is None else self.rows.arrivals.get(change)
        return placing.revised_sentence(self.rows, place) if place else None

    def tip_at(self, point: QPointF) -> str:
        tips = [super().tip_at(point)]
        if (piece := self._piece_at(point)) is not None:
            if piece.role is PieceRole.OURS:
                tips.append("Our wording")
            elif piece.is_struck:
                tips.append("We strike these words")
            elif piece.decision is not None:
                tips.append(piece.decision.label)
            if piece.change in self.rows.markup.untracked:
                tips.append("They did not track this edit.")
        return "\n".join(filter(None, tips))

    def _show_markup(self, markup: PageMarkup) -> None:
        before, self.rows.markup = self.rows.markup, markup
        changes, lines = markup.changes_unlike(before), markup.lines_unlike(before)
        if not self.rows.shown or not (changes or lines):
            return
        index = self.row_layout.index_at(self.position)
        y = self.row_layout.top(index) - self.position
        self.row_layout.forget(lines, changes)
        self._pin(index, y)
        hiding: set[Foldable] = set()
        for line in lines:
            for start, end, _, _ in markup.wording.get(line, ()):
                # Words that are only added belong to the sentence before them.
                first = TextPosition(line, start if start < end else max(start - 1, 0))
                hiding |= self.rows.folds_over(first, max(end, 1))
        self.toggle_folds(hiding - self.rows.opened)

    def _mark_commented(self) -> None:
        emphasis, current = self.emphasis, self._current_comment
        known = {match for matches in emphasis.commented.values() for match in matches}
        ranges = (*self._commented, *(comment.at for comment in self._answers.comments))
        by_line: dict[int, list[FindMatch]] = defaultdict(list)
        hiding: set[Foldable] = set()
        for match in filter(None, map(self._located, dict.fromkeys(ranges))):
            for line in range(match.start.line, match.end.line + 1):
                by_line[line].append(match)
            if match not in known:
                hiding |= folds_hiding(self.rows, match)
        emphasis.commented = dict(by_line)
        emphasis.current_comment = self._located(current) if current else None
        self.toggle_folds(hiding - self.rows.opened)
        self.viewport().update()

    def _side_of(self, at: TextRange, side: Side) -> Side:
        """A comment on deleted words has its range in the original."""
        return side if (side, at.paragraph) in self.rows.drawing_on else "old"

    def _located(self, at: TextRange, side: Side = "new") -> FindMatch | None:
        """A range without words is shown by the letter before it."""
        side = self._side_of(at, side)
        if at.start == at.end:
            at = at._replace(start=max(at.start - 1, 0), end=max(at.end, 1))
        return located(self.rows, side, at)
