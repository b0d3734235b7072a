"""What stands beside the page: tabs for the findings, the outline and the defined terms."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from stetline.document.readable import counted
from stetline_app.window.jobs.proofread.finding_list import FindingList
from stetline_app.window.jobs.proofread.finding_states import FindingStates
from stetline_app.window.jobs.proofread.side_tree import OutlineTree, TermTree
from stetline_app.window.shell.controls import ElidedLabel, button, label, set_role
from stetline_app.window.shell.layouts import FLUSH, hbox, vbox

NOTHING_FOUND = (
    "Nothing to mend was found. The checks look for slips, and do not judge the drafting"
)


class ProofreadPanel(QTabWidget):
    place_asked = Signal(object)  # a Found

    def __init__(self, states: FindingStates) -> None:
        super().__init__(documentMode=True)
        self._states = states
        self.setMinimumWidth(280)
        bar = self.tabBar()
        bar.setAccessibleName("Lists")
        bar.setExpanding(True)
        bar.setDrawBase(False)
        set_role(bar, "lists")
        self.findings = FindingList(states)
        self.outline, self.terms = OutlineTree(states.contract), TermTree(states.contract)
        self.tally = label(role="muted", wrap=True)
        self.last_step = ElidedLabel(role="muted", is_name=False)
        self._undo_bar = QFrame()
        self.addTab(self._findings_tab(), "Findings")
        self.addTab(self.outline, "Outline")
        self.addTab(self.terms, "Terms")
        for each in (self.findings, self.outline, self.terms):
            each.place_asked.connect(self.place_asked)
        states.stepped.connect(self._offer_undo)
        self._offer_undo()

    def show_tab(self, index: int) -> None:
        self.setCurrentIndex(index)
        (self.findings, self.outline, self.terms)[index].setFocus()

    def show_tally(self, rules_off: int) -> None:
        states = self._states
        parts = [states.tally() if states.report.findings else NOTHING_FOUND]
        if fixed := sum(len(each.fixable) for each in states.fixed):
            parts.append(f"{fixed:,} {'fix' if fixed == 1 else 'fixes'} chosen for export")
        if rules_off:
            parts.append(f"{counted(rules_off, 'check')} switched off")
        self.tally.setText(". ".join(parts) + ".")

    def _findings_tab(self) -> QWidget:
        self.tally.setContentsMargins(14, 10, 10, 2)
        self._undo_bar.setProperty("role", "vote")  # ruled above
        row = hbox((self.last_step, 1), on=self._undo_bar, margins=(14, 3, 6, 3))
        row.addWidget(
            button("Undo", self._states.history.undo, "link"), 0, Qt.AlignmentFlag.AlignRight
        )
        tab = QWidget()
        vbox(self.tally, self.findings, self._undo_bar, on=tab, margins=FLUSH, spacing=0)
        return tab

    def _offer_undo(self) -> None:
        self.last_step.setText(self._states.history.undoText())
        self._undo_bar.setVisible(self._states.history.canUndo())
