"""What stands beside the page: the points, their knock-on effects, findings and our own edits."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabWidget, QWidget

from stetline.document.readable import readable
from stetline.negotiation.answers import OwnEdit
from stetline_app.window.jobs.compare.review.changes_tab import ChangesTab
from stetline_app.window.jobs.compare.review.pointer_list import PointerList
from stetline_app.window.jobs.compare.review.pointers import Pointer, PointerSection
from stetline_app.window.jobs.compare.review.state import ReviewState

CHANGES, EFFECTS, FINDINGS, OURS = range(4)
NO_EFFECTS = "No changed definition reaches other clauses, and no reference was left behind."
NO_FINDINGS = "Proofreading found nothing to mend in the revised version."


class ReviewPanel(QTabWidget):
    pointed = Signal(object)  # what a `Pointer` leads to

    def __init__(self, parent: QWidget, state: ReviewState, weightiest_first: QAction) -> None:
        super().__init__(parent, documentMode=True)
        self._state = state
        self.setMinimumWidth(250)
        bar = self.tabBar()
        bar.setAccessibleName("Lists")
        bar.setProperty("role", "lists")
        bar.setExpanding(True)
        bar.setDrawBase(False)
        bar.setUsesScrollButtons(False)
        bar.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.changes = ChangesTab(state, weightiest_first)
        self.effects, self.findings = PointerList("Knock-on effects"), PointerList("Findings")
        self.ours = PointerList("Our own edits")
        self._edits: tuple[OwnEdit, ...] = ()
        self.addTab(self.changes, "Points")
        for name, each in (
            ("Effects", self.effects),
            ("Findings", self.findings),
            ("Ours", self.ours),
        ):
            self.addTab(each, name)
            each.list_sections([], "Reviewing the changes…")
            each.chosen.connect(self.pointed)
        self.setTabToolTip(EFFECTS, "Unchanged clauses that the changes reach")
        self.setTabToolTip(FINDINGS, "What proofreading finds, with what is new in this turn first")
        self.setTabToolTip(OURS, "Our own edits. E opens one, to change it or take it back.")
        self.setTabVisible(OURS, False)
        for tab in (CHANGES, EFFECTS, FINDINGS):
            self.setTabVisible(tab, bool(state.changes))
        state.reviewed.connect(self._list_review)
        state.position_changed.connect(self._list_edits)

    @property
    def is_empty(self) -> bool:
        return not any(map(self.isTabVisible, range(self.count())))

    def show_tab(self, index: int) -> None:
        if self.isTabVisible(index):
            self.setCurrentIndex(index)
            (self.changes.list, self.effects, self.findings, self.ours)[index].setFocus()

    def clear_highlights(self) -> None:
        """Something else is highlighted now."""
        for each in self.findChildren(PointerList):
            each.clearSelection()

    def _list_edits(self) -> None:
        edits, diff = self._state.position.edits, self._state.diff
        if edits == self._edits:
            return
        self._edits, rows, order = edits, [], diff.new.document.positions
        for at, wording in sorted(edits, key=lambda e: (order[e.at.paragraph], e.at.start)):
            place, old, new = diff.new_outline[at.paragraph], readable(*at).strip(), wording.strip()
            words = (
                f"{old} → {new}" if old and new else f"{'Added' if new else 'Deleted'}: {old}{new}"
            )
            title = f"{place.clause} {place.caption}".strip() or "Opening text"
            rows.append(Pointer(title, words if old or new else "Spacing", ("new", at)))
        self.ours.list_sections([PointerSection("Our own edits", rows, len(rows))])
        self.setTabText(OURS, f"Ours {len(rows):,}")
        self.setTabVisible(OURS, bool(rows))

    def _list_review(self) -> None:
        if (outcome := self._state.outcome) is None:
            for each in (self.effects, self.findings):
                each.list_sections([], self._state.failure)
            return
        self.effects.list_sections(outcome.effects, NO_EFFECTS)
        self.findings.list_sections(outcome.findings, NO_FINDINGS)
        if reached := sum(section.total for section in outcome.effects):
            self.setTabText(EFFECTS, f"Effects {reached:,}")
            self.setTabVisible(EFFECTS, True)
        if new := len(outcome.review.new_findings):
            self.setTabText(FINDINGS, f"Findings {new:,}")
