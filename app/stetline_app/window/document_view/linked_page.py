"""Adds links to the page: a defined term or a reference shows its text, and leads to it."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip

from stetline.comparison.display.runs import Side
from stetline.comparison.result import Line
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.answers.answered_page import AnsweredPage
from stetline_app.window.document_view.links import Links, TextLink
from stetline_app.window.document_view.matches import SIDES, FindMatch, folds_hiding, located
from stetline_app.window.document_view.rows import NUMBER, TextPosition, ViewRows
from stetline_app.window.shell.controls import announce, button, icon, literal, plain_tip
from stetline_app.window.shell.task import Task

BUTTON_INSET = 12
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class _Departure(NamedTuple):
    link: TextLink
    line: Line  # which stays the same when the comparison is folded anew
    y: int | None


class LinkedPage(AnsweredPage):
    """Whatever work is started on `finding_links` replaces `links` when it is done."""

    def __init__(self, rows: ViewRows, links: Links) -> None:
        super().__init__(rows)
        self.links = links
        self.finding_links = Task(self)
        self.finding_links.finished.connect(self._take_links)
        self.back = QAction("&Back", self, enabled=False)
        self.back.setShortcuts(QKeySequence.StandardKey.Back)
        self.back.triggered.connect(self.go_back)
        self.addAction(self.back)
        self.back_button = button("", self.go_back)
        self.back_button.setIcon(icon("back"))
        self.back_button.setCursor(Qt.CursorShape.ArrowCursor)
        self.back_button.setParent(self)
        self.back_button.hide()
        self._departures: list[_Departure] = []
        self._focused: TextLink | None = None
        self._just_followed = False

    def follow(self, link: TextLink) -> None:
        if (origin := located(self.rows, link.side, link.at)) is not None:
            boxes = ((y, b) for y, b in self.visible_boxes() if b.line == origin.start.line)
            y = next((int(y + box.rect.top()) for y, box in boxes), None)
            self._departures.append(_Departure(link, self.rows.lines[origin.start.line].line, y))
        self._point_at(None)
        self.show_place(link.side, link.leads_to)
        self._offer_back()
        announce(self, f"{link.title}. {link.words}")

    def go_back(self) -> None:
        if not self._departures:
            return
        link, line, y = self._departures.pop()
        if y is not None:
            self._return_to(self.rows.positions[line], y)
        self.show_place(link.side, link.at)
        self._focused = link
        self.setFocus()
        self._offer_back()

    def show_place(self, side: Side, at: TextRange) -> None:
        """Bring these words into view and mark them, with their paragraph unfolded."""
        lines = self.rows.drawing_on.get((side, at.paragraph))
        if not lines:
            return
        whole = located(self.rows, side, TextRange(at.paragraph, 0, len(at.paragraph.text)))
        if whole is not None:
            self.toggle_folds(folds_hiding(self.rows, whole) - self.rows.opened)
        self.emphasis.landed = match = located(self.rows, side, at)
        self.reveal(match.start if match else TextPosition(lines[0], NUMBER))

    def link_at(self, point: QPointF) -> TextLink | None:
        if not self.links or self._spot_at(point) or (found := self.letter_at(point)) is None:
            return None
        side, at = found
        links = self.links.get((side, at.paragraph), ())
        return next((link for link in links if link.at.start <= at.start < link.at.end), None)

    def tip_at(self, point: QPointF) -> str:
        link = self.link_at(point)
        tips = (super().tip_at(point), f"{link.title}\n\n{link.words}" if link else "")
        return "\n\n".join(filter(None, tips))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._offer_back()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.go_back()
            return
        self._focused, self._just_followed, self.emphasis.landed = None, False, None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        link = None if event.buttons() else self.link_at(event.position())
        if link is not None:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._point_at(link)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._just_followed:  # or it would select whatever has come under the pointer
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if key in _STEPS and held == Qt.KeyboardModifier.ControlModifier:
            self.step_link(_STEPS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (link := self._focus_in_view()):
            self.follow(link)
        else:
            if key in _STEPS:
                self._focused = None
                self._point_at(None)
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and self.emphasis.pointed and not self._focused:
            self._point_at(None)
        return super().viewportEvent(event)

    def step_link(self, step: int) -> None:
        """Go to the next term or reference, and show its text as hovering would."""
        current = self._focus_in_view()
        here = located(self.rows, current.side, current.at) if current else None
        in_view = [box.line for _, box in self.visible_boxes()] or [0]
        first = here.start.line if here else in_view[0 if step > 0 else -1]
        for match, link in self._links_from(first, step):
            if here is None or (match.start > here.start if step > 0 else match.start < here.start):
                self._focused, self.emphasis.focused = link, None
                self.reveal(match.start)
                self._point_at(link)
                self._show_tip(match, f"{link.title}\n\n{link.words}")
                return

    def _click(self, point: QPointF) -> None:
        if (link := self.link_at(point)) is None:
            super()._click(point)
        else:
            self._just_followed = True
            self.follow(link)

    def _links_from(self, first: int, step: int) -> Iterator[tuple[FindMatch, TextLink]]:
        for index in range(first, len(self.rows.lines) if step > 0 else -1, step):
            line = self.rows.lines[index].line
            found: dict[TextPosition, tuple[FindMatch, TextLink]] = {}
            for side, paragraph in zip(SIDES, (line.old, line.new), strict=True):
                for link in self.links.get((side, paragraph), ()) if paragraph else ():
                    match = located(self.rows, side, link.at)
                    is_here = match is not None and match.start.line == index
                    if match and is_here and folds_hiding(self.rows, match) <= self.rows.opened:
                        found[match.start] = match, link  # in shared text, the revised version's
            yield from (found[place] for place in sorted(found)[::step])

    def _focus_in_view(self) -> TextLink | None:
        link = self._focused
        lines = self.rows.drawing_on[link.side, link.at.paragraph] if link else []
        return link if any(box.line in lines for _, box in self.visible_boxes()) else None

    def _show_tip(self, match: FindMatch, tip: str) -> None:
        for y, box in self.visible_boxes():
            if box.line == match.start.line and box.side in (None, *match.sides):
                corner = box.rect_at(match.start.offset).bottomLeft() + QPointF(0, y)
                QToolTip.showText(
                    self.viewport().mapToGlobal(corner.toPoint()), plain_tip(tip), self
                )
        announce(self, tip)

    def _point_at(self, link: TextLink | None) -> None:
        match = located(self.rows, link.side, link.at) if link else None
        if match != self.emphasis.pointed:
            self.emphasis.pointed = match
            self.viewport().update()

    def _take_links(self, links: Links) -> None:
        self.links = links

    def _offer_back(self) -> None:
        self.back.setEnabled(bool(self._departures))
        self.back_button.setVisible(bool(self._departures))
        if self._departures:
            link, diff = self._departures[-1].link, self.rows.diff
            outline = diff.old_outline if link.side == "old" else diff.new_outline
            clause = literal(outline[link.at.paragraph].clause)
            keys = self.back.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self.back_button.setText(f"Back to {clause}" if clause else "Back")
            self.back_button.setToolTip(f"Back ({keys})")
            self.back_button.adjustSize()
            bottom = self.viewport().height() - self.back_button.height()
            self.back_button.move(BUTTON_INSET, bottom - BUTTON_INSET)
            self.back_button.raise_()
