"""The contract with its findings underlined, and the strip that shows where they lie."""

from collections import defaultdict

from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from stetline.document.model import Paragraph
from stetline.proofreading.finding import LocatedFinding
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.linked_page import LinkedPage
from stetline_app.window.document_view.links import Links, TextLink
from stetline_app.window.document_view.matches import located
from stetline_app.window.document_view.overview_strip import SNAP, TICK, WIDTH, Strip
from stetline_app.window.document_view.rows import ViewRows
from stetline_app.window.document_view.underlines import Underline, UnderlineKind, underline_colour
from stetline_app.window.jobs.proofread.finding_list import kind_of, spoken
from stetline_app.window.jobs.proofread.finding_places import related_in
from stetline_app.window.jobs.proofread.finding_states import FindingStates
from stetline_app.window.shell import theme

# The width tells the severities apart where the colour cannot.
_TICK_WIDTHS: dict[UnderlineKind, int] = {"error": 12, "warning": 8}


class MarkedPage(LinkedPage):
    finding_chosen = Signal(object)

    def __init__(self, rows: ViewRows, links: Links, states: FindingStates) -> None:
        super().__init__(rows, links)
        self.setAccessibleName("Contract")
        self.setAccessibleDescription(
            "F8 goes to the next finding. Ctrl and Left or Right go to terms and references."
        )
        self.emphasis.show_boundaries = False
        self.states = states
        self.current: LocatedFinding | None = None
        self._places: dict[Paragraph, list[tuple[TextRange, LocatedFinding]]] = {}
        self.mark(None)

    def mark(self, current: LocatedFinding | None) -> None:
        self.current = current
        underlines, places = defaultdict(list), defaultdict(list)
        shown = self.states.open
        if current is not None and current not in shown:
            shown.append(current)
        for finding in shown:
            kind = kind_of(finding, self.states)
            # Every tracked change underlined would bury the slips.
            is_brief = finding.rule == "left-in" and finding is not current
            related = related_in(self.states.contract, finding) if finding is current else []
            others = (*(() if is_brief else finding.others), *(each.at for each in related))
            for at in (finding.at, *others):
                if match := located(self.rows, "new", at):
                    underlines[match.start.line].append(Underline(match, kind, finding is current))
                    places[at.paragraph].append((at, finding))
        self.emphasis.underlines, self._places = dict(underlines), dict(places)
        self.viewport().update()
        self.moved.emit()

    def finding_at(self, point: QPointF) -> LocatedFinding | None:
        """The narrowest, where one lies inside another."""
        if (found := self.letter_at(point)) is None:
            return None
        paragraph, start, _ = found[1]
        over = [
            each for each in self._places.get(paragraph, ()) if each[0].start <= start < each[0].end
        ]
        return min(over, key=lambda each: each[0].end - each[0].start)[1] if over else None

    def link_at(self, point: QPointF) -> TextLink | None:
        """The first click on a finding makes it current; only the next follows a link in it."""
        return super().link_at(point) if self.finding_at(point) in (None, self.current) else None

    def tip_at(self, point: QPointF) -> str:
        finding = self.finding_at(point)
        return "\n\n".join(
            filter(None, (spoken(finding) if finding else "", super().tip_at(point)))
        )

    def _click(self, point: QPointF) -> None:
        if (finding := self.finding_at(point)) and self.link_at(point) is None:
            self.finding_chosen.emit(finding)
        else:
            super()._click(point)


class FindingStrip(Strip):
    _page: MarkedPage

    def __init__(self, page: MarkedPage) -> None:
        super().__init__(page, "Where the findings lie")

    def ticks(self) -> list[tuple[int, LocatedFinding]]:
        rows, row_layout, ticks = self._page.rows, self._page.row_layout, []
        for finding in self._page.states.open:
            for line in rows.drawing_on.get(("new", finding.paragraph), ()):
                top, bottom = row_layout.tops[rows.row_at(line) :][:2]
                y = top + (bottom - top) * rows.depth_in_row(line)
                ticks.append((int(y * self._scale()), finding))
        return ticks

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            painter.setPen(QColor(colours.text))
            for y, finding in self.ticks():
                kind = kind_of(finding, self._page.states)
                width = _TICK_WIDTHS.get(kind, 4)
                painter.fillRect(
                    (WIDTH - width) // 2, y, width, TICK, underline_colour(kind, colours)
                )
                if finding is self._page.current:
                    painter.drawRect(0, y - 2, WIDTH - 1, TICK + 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        page, y = self._page, event.position().y()
        nearest = min(self.ticks(), key=lambda tick: abs(tick[0] - y), default=None)
        if nearest is not None and abs(nearest[0] - y) <= SNAP:
            page.show_place("new", nearest[1].at)
            page.finding_chosen.emit(nearest[1])
        else:
            self._scroll_to(y)
