"""The places that a finding is about, each with its words and a link to it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from stetline.contract.analysis import Contract
from stetline.document.readable import readable
from stetline.proofreading.finding import LocatedFinding, RelatedPlace
from stetline.sentences.split_document import TextRange
from stetline_app.window.shell.controls import button, label, literal
from stetline_app.window.shell.layouts import FLUSH, vbox

EVIDENCE_SHOWN = 4  # any more go in a menu
CONTEXT = 45  # letters on each side of a place's own words
LONGEST = 120  # letters of its own words


def related_in(contract: Contract, finding: LocatedFinding) -> list[RelatedPlace]:
    """Its evidence, without what lies in another document."""
    return [each for each in finding.evidence if each.at.paragraph in contract.document.positions]


class FindingPlaces(QWidget):
    place_asked = Signal(object)  # a TextRange

    def __init__(self, finding: LocatedFinding, contract: Contract) -> None:
        super().__init__()
        self._contract, self._shown = contract, 0
        self._column = vbox(on=self, margins=FLUSH, spacing=0)
        related = related_in(contract, finding)
        self._places = (finding.at, *(finding.others or (each.at for each in related)))
        if len(related) > EVIDENCE_SHOWN:
            link = link_button(f"Go to one of the {len(related):,}…")
            link.clicked.connect(lambda: self._list(related, link))
            self._column.addWidget(link)
        elif related:
            is_listed = any(each.at == finding.at for each in related)
            for each in related if is_listed else (RelatedPlace("Here", finding.at), *related):
                self._add(each)
        self._next: QPushButton | None = None
        if finding.others:
            self._next = link_button(f"In {len(self._places):,} places: go to the next")
            self._next.clicked.connect(self.go_to_next)
            self._column.addWidget(self._next)

    @property
    def has_several(self) -> bool:
        return len(self._places) > 1

    def go_to_next(self) -> None:
        self._go_to(self._places[(self._shown + 1) % len(self._places)])

    def _go_to(self, at: TextRange) -> None:
        if at in self._places:
            self._shown = self._places.index(at)
            if self._next:
                count = len(self._places)
                self._next.setText(f"Place {self._shown + 1:,} of {count:,}: go to the next")
        self.place_asked.emit(at)

    def _add(self, place: RelatedPlace) -> None:
        link = link_button(self._worded(place))
        link.clicked.connect(lambda: self._go_to(place.at))
        words = label(self._excerpt(place.at), "muted", wrap=True)
        words.setContentsMargins(3, 0, 0, 4)
        self._column.addWidget(link)
        self._column.addWidget(words)

    def _worded(self, place: RelatedPlace) -> str:
        clause = self._contract.outline[place.at.paragraph].clause
        return f"{place.label}: {clause}" if clause else place.label

    def _excerpt(self, at: TextRange) -> str:
        first, last = self._contract.split.sentences_around(*at)
        text, own_end = at.paragraph.text, min(at.end, at.start + LONGEST)
        start, end = max(first, at.start - CONTEXT), min(last, own_end + CONTEXT)
        if start > first:
            start = max(text.find(" ", start, at.start), start)
        if end < last and (space := text.rfind(" ", own_end, end)) >= 0:
            end = space
        words = " ".join(readable(at.paragraph, start, end).split())
        return "…" * (start > first) + words + "…" * (end < last)

    def _list(self, related: Sequence[RelatedPlace], under: QWidget) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for each in related:
            entry = menu.addAction(literal(self._worded(each)))
            entry.triggered.connect(lambda _=False, at=each.at: self._go_to(at))
        menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def link_button(words: str) -> QPushButton:
    link = button(literal(words), lambda: None, "link")
    link.setStyleSheet("* { text-align: left; padding: 2px 3px; } *:focus { padding: 1px 2px; }")
    link.setMinimumWidth(1)
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    return link
