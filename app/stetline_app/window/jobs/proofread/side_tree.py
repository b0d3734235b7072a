"""The lists beside the page: what they share, the outline, and the defined terms."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.document.model import paragraphs_in
from stetline.document.readable import counted, readable
from stetline.numbering.series import Rank
from stetline.proofreading.wording import start_of
from stetline.sentences.split_document import TextRange
from stetline_app.window.document_view.links import definition_link
from stetline_app.window.shell.controls import plain_tip

ROW_HEIGHT = 1.75  # lines of text
OPEN_AT_FIRST = 40  # entries; a longer outline starts with only its top level
LONGEST_ENTRY = 90  # letters


class SideTree(QTreeWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTreeWidget { background: palette(window); outline: none; }")
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIndentation(16)

    def top_items(self) -> list[QTreeWidgetItem]:
        return list(filter(None, map(self.topLevelItem, range(self.topLevelItemCount()))))


class PlaceTree(SideTree):
    """Each entry leads to a place on the page."""

    place_asked = Signal(object)  # a Found

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._places: list[TextRange] = []
        self._row = QSize(1, round(self.fontMetrics().height() * ROW_HEIGHT))
        self.setUniformRowHeights(True)
        self.currentItemChanged.connect(self._go)
        self.itemClicked.connect(self._go)

    def add(self, parent: QTreeWidgetItem | None, words: str, at: TextRange) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent or self.invisibleRootItem(), [" ".join(words.split())])
        item.setData(0, Qt.ItemDataRole.UserRole, len(self._places))
        item.setSizeHint(0, self._row)
        self._places.append(at)
        return item

    def say_if_empty(self, words: str) -> None:
        if not self._places:
            QTreeWidgetItem(self, [words]).setFlags(Qt.ItemFlag.NoItemFlags)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt then makes the first entry current, which must not move the page."""
        with QSignalBlocker(self):
            super().focusInEvent(event)

    def _go(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and (number := item.data(0, Qt.ItemDataRole.UserRole)) is not None:
            self.place_asked.emit(self._places[number])


class OutlineTree(PlaceTree):
    def __init__(self, contract: Contract) -> None:
        super().__init__("Outline")
        items: dict[OutlinePlace, QTreeWidgetItem] = {}
        for paragraph in paragraphs_in(contract.document.body.blocks):
            place = contract.outline[paragraph]
            if place.series.rank <= Rank.CLAUSE:
                opening = readable(paragraph, place.text_start, place.text_start + LONGEST_ENTRY)
                parent = next((items[each] for each in place.ancestors() if each in items), None)
                words = f"{place.number} {place.heading or opening}"
                items[place] = self.add(parent, words, start_of(place))
        if len(items) <= OPEN_AT_FIRST:
            self.expandAll()
        for place, item in items.items():
            if place.parent is None and not place.number:  # a title, with the clauses under it
                item.setExpanded(True)
        self.say_if_empty("No headings or numbered clauses")


class TermTree(PlaceTree):
    """A term opens into its uses."""

    def __init__(self, contract: Contract) -> None:
        super().__init__("Defined terms")
        self._contract = contract
        self._terms = sorted(contract.terms, key=lambda term: term.name.casefold())
        self.setColumnCount(2)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(" 9,999 uses "))
        for term in self._terms:
            link = definition_link(contract, term, "new")
            item = self.add(None, term.name, link.at)
            item.setText(1, f"{counted(len(term.uses), 'use') if term.uses else 'not used'}  ")
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setToolTip(0, plain_tip(f"{link.title}\n\n{link.words}"))
            if term.uses:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        self.itemExpanded.connect(self._list_uses)
        self.say_if_empty("No defined terms")

    def _list_uses(self, item: QTreeWidgetItem) -> None:
        if item.childCount():
            return
        for use in self._terms[self.indexOfTopLevelItem(item)].uses:
            clause = self._contract.outline[use.paragraph].clause
            words = readable(use.paragraph, use.start, use.start + LONGEST_ENTRY)
            self.add(item, f"{clause} …{words}", use).setFirstColumnSpanned(True)
