"""The findings by kind, the worst first. The current one opens into a card."""

from itertools import pairwise

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidgetItem,
    QWidget,
)

from stetline.proofreading.finding import LocatedFinding
from stetline_app.window.document_view.underlines import UnderlineKind, underline_colour
from stetline_app.window.jobs.proofread.finding_card import FindingCard
from stetline_app.window.jobs.proofread.finding_states import (
    DISMISSED,
    TITLES,
    FindingStates,
    identity,
)
from stetline_app.window.jobs.proofread.side_tree import ROW_HEIGHT, SideTree
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import Index, plain_tip

FINDING = Qt.ItemDataRole.UserRole  # an index into `FindingList.findings`
TEXT_INSET = 32
CONTEXT_LETTERS = 40  # after a lone mark, which says nothing by itself
_SIGNS: dict[UnderlineKind, str] = {"error": "●", "warning": "▲", "note": "○", "fixed": "✓"}


def kind_of(finding: LocatedFinding, states: FindingStates) -> UnderlineKind:
    return "fixed" if states.is_fixed(finding) else finding.severity.value


def spoken(finding: LocatedFinding) -> str:
    where = f" in {finding.clause}" if finding.clause else ""
    return f"{finding.severity.capitalize()}{where}: {finding.message}"


def _excerpt(finding: LocatedFinding) -> str:
    if any(map(str.isalnum, finding.text)) and finding.rule != "sentence-capital":
        return " ".join(finding.text.split())
    text, start, end = finding.paragraph.text, finding.start, finding.end
    closes = not text[end : end + 1].isalnum() and text[start - 1 : start].strip()
    around = text[:end].split()[-4:] if closes else text[start : end + CONTEXT_LETTERS].split()
    return " ".join(around) or TITLES[finding.rule]


class FindingList(SideTree):
    finding_chosen = Signal(object)
    place_asked = Signal(object)
    master_asked = Signal()

    def __init__(self, states: FindingStates) -> None:
        super().__init__("Findings")
        self.states = states
        self.findings: list[LocatedFinding] = []  # as listed
        self.current: LocatedFinding | None = None
        self.card: FindingCard | None = None
        self._items: list[QTreeWidgetItem] = []
        self._dismissed: set[LocatedFinding] = set()  # as listed
        self._carded: QTreeWidgetItem | None = None
        self.setIndentation(0)
        self.setExpandsOnDoubleClick(False)
        self.setItemDelegate(_Rows(self))
        self.currentItemChanged.connect(self._take_current)
        self.itemClicked.connect(self._take_click)
        self.refresh()

    def refresh(self) -> None:
        """The current finding stays current; if it has left its group, the next takes its place."""
        groups = self.states.groups()
        shut = {g.text(0) for g in self.top_items() if not g.isExpanded()}
        shut |= {DISMISSED} - {g.text(0) for g in self.top_items()}
        wanted, position = self._successors(), self.verticalScrollBar().value()
        if self.card is not None and self.card.isAncestorOf(self.focusWidget() or self):
            self.setFocus()
        self.blockSignals(True)
        self.clear()
        self.current = self.card = self._carded = None
        self.findings, self._items = [], []
        self._dismissed = {each for g in groups if g.title == DISMISSED for each in g.findings}
        for title, findings in groups:
            group = QTreeWidgetItem(self, [title])
            group.setData(0, Qt.ItemDataRole.AccessibleTextRole, f"{title}, {len(findings)}")
            for finding in findings:
                self._add(group, finding)
            group.setExpanded(title not in shut)
        self.blockSignals(False)
        listed = {self._standing(each): each for each in self.findings}
        if successor := next((listed[each] for each in wanted if each in listed), None):
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
            self.choose(successor)

    def choose(self, finding: LocatedFinding) -> None:
        item = self._items[self.findings.index(finding)]
        if group := item.parent():
            group.setExpanded(True)
        self.setCurrentItem(item)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_card()

    def _standing(self, finding: LocatedFinding) -> tuple[object, bool]:
        return identity(finding), finding in self._dismissed

    def _successors(self) -> list[tuple[object, bool]]:
        if self.current is None:
            return []
        at = self.findings.index(self.current)
        order = [self._standing(f) for f in (*self.findings[at:], *self.findings[:at][::-1])]
        return [each for each in order if each[1] == order[0][1]]

    def _add(self, group: QTreeWidgetItem, finding: LocatedFinding) -> None:
        item = QTreeWidgetItem(group, [_excerpt(finding)])
        item.setData(0, FINDING, len(self.findings))
        item.setData(0, Qt.ItemDataRole.AccessibleTextRole, spoken(finding))
        item.setToolTip(0, plain_tip(spoken(finding)))
        self.findings.append(finding)
        self._items.append(item)

    def _take_click(self, item: QTreeWidgetItem) -> None:
        if item.data(0, FINDING) is None:
            item.setExpanded(not item.isExpanded())
        else:
            self.finding_chosen.emit(self.current)

    def _take_current(self, item: QTreeWidgetItem | None) -> None:
        if item is None or (number := item.data(0, FINDING)) is None or item is self._carded:
            return
        if self.card is not None and self._carded is not None:
            self.card.hide()  # Qt deletes it only later.
            self.removeItemWidget(self._carded, 0)
            self._carded.setData(0, Qt.ItemDataRole.SizeHintRole, None)
        self.current, self._carded = self.findings[number], item
        self.card = card = FindingCard(self.current, self.states)
        if layout := card.layout():
            layout.setContentsMargins(TEXT_INSET, self.row_height, 16, 12)
        card.place_asked.connect(self.place_asked)
        card.master_asked.connect(self.master_asked)
        card.resized.connect(self._fit_card)
        self.setItemWidget(item, 0, card)
        stops: list[QWidget] = [self, *card.findChildren(QAbstractButton)]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        self._fit_card()
        self.finding_chosen.emit(self.current)

    def _fit_card(self) -> None:
        if self.card is not None and self._carded is not None:
            height = self.card.heightForWidth(self.viewport().width())
            self._carded.setSizeHint(0, QSize(1, height))
            self.doItemsLayout()
            self.scrollToItem(self._carded)

    @property
    def row_height(self) -> int:
        return round(self.fontMetrics().height() * ROW_HEIGHT)


class _Rows(QStyledItemDelegate):
    def __init__(self, view: FindingList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_group = index.data(FINDING) is None
        height = self._view.row_height + (6 if is_group else option.fontMetrics.height() + 4)
        return index.data(Qt.ItemDataRole.SizeHintRole) or QSize(1, height)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, _: Index) -> None:
        editor.setGeometry(option.rect)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.colours()
        number = index.data(FINDING)
        finding = None if number is None else view.findings[number]
        line = QRect(option.rect)
        line.setTop(line.top() + (6 if finding is None else 0))
        line.setHeight(view.row_height)
        is_focused = view.hasFocus() and index == view.currentIndex()
        painter.save()
        if is_focused or (finding is not None and finding is view.current):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if is_focused else colours.grid))
            painter.setBrush(QColor(colours.paper))
            frame = (option.rect if finding else line).toRectF().adjusted(6.5, 0.5, -4.5, -1.5)
            painter.drawRoundedRect(frame, 6, 6)
        muted = QColor(colours.muted)
        if finding is None:
            group = view.itemFromIndex(index)
            sign, colour = "▾" if group.isExpanded() else "▸", muted
            aside = f"{group.childCount():,}"
            font = QFont(option.font)
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
        else:
            kind, aside = kind_of(finding, view.states), finding.clause
            sign = _SIGNS[kind]
            colour = muted if view.states.is_dismissed(finding) else underline_colour(kind, colours)
        self._write(painter, line, (sign, colour), index.data(), aside)
        if finding is not None and finding is not view.current:
            below = line.adjusted(TEXT_INSET, line.height() - 3, -14, line.height())
            reason = " ".join(finding.message.split())
            reason = option.fontMetrics.elidedText(
                reason, Qt.TextElideMode.ElideRight, below.width()
            )
            painter.setPen(muted)
            painter.drawText(below, Qt.AlignmentFlag.AlignTop, reason)
        painter.restore()

    def _write(
        self, painter: QPainter, line: QRect, sign: tuple[str, QColor], words: str, aside: str
    ) -> None:
        colours, metrics, align = theme.colours(), painter.fontMetrics(), Qt.AlignmentFlag
        painter.setPen(sign[1])
        painter.drawText(QRect(10, line.top(), 20, line.height()), align.AlignCenter, sign[0])
        line = line.adjusted(TEXT_INSET, 0, -14, 0)
        aside = metrics.elidedText(aside, Qt.TextElideMode.ElideMiddle, line.width() // 2)
        room = line.width() - metrics.horizontalAdvance(aside) - 10
        painter.setPen(QColor(colours.muted))
        painter.drawText(line, align.AlignVCenter | align.AlignRight, aside)
        painter.setPen(QColor(colours.text))
        words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)
        painter.drawText(line, align.AlignVCenter | align.AlignAbsolute, words)
