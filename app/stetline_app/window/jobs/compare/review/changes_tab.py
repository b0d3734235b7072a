"""The list of points with its filter and its order, and the count of those that are open."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QCheckBox, QFrame, QMenu, QProgressBar, QWidget

from stetline.document.readable import counted
from stetline.negotiation.answers import Decision
from stetline_app.window.jobs.compare.review.change_list import ChangeList
from stetline_app.window.jobs.compare.review.listing import EVERYTHING, FILTERS, Filter, chosen
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import (
    ElidedLabel,
    announce,
    button,
    label,
    menu_button,
    plain_tip,
)
from stetline_app.window.shell.layouts import FLUSH, STRETCH, hbox, vbox


class ChangesTab(QWidget):
    listed = Signal()

    def __init__(self, state: ReviewState, weightiest_first: QAction) -> None:
        super().__init__()
        self._state, self._weightiest_first = state, weightiest_first
        self.filter = EVERYTHING
        self.list = ChangeList(state)
        self.filters = QMenu(self)
        self._one_filter = QActionGroup(self)
        self.filters.aboutToShow.connect(self._offer_filters)
        self.filter_button = menu_button(EVERYTHING.name, self.filters, "quiet")
        self.filter_button.setAccessibleName("Show only")
        self._order = QCheckBox("Weightiest first")
        self._order.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._order.clicked.connect(weightiest_first.trigger)
        self._order.setToolTip("Untracked edits, then by kind of change. Nothing is left out.")
        self._left_out = ElidedLabel()
        self._left_out_bar = QFrame()
        self.count = ElidedLabel(role="muted")
        self._done = QProgressBar(textVisible=False)
        self._done.setAccessibleName("Points decided")
        self._remark = label(role="caution", wrap=True)
        self._arrange()
        weightiest_first.toggled.connect(self._list)
        state.reviewed.connect(self._list)
        state.reviewed.connect(self._count)
        state.position_changed.connect(self._count)
        self._list()
        self._count()

    def show_only(self, wanted: Filter) -> None:
        """A change stays listed when it is decided, so that nothing slips from under the reader."""
        self.filter = wanted
        self._list()
        announce(self, f"{wanted.name}. {self._left_out.text()}")

    def _list(self) -> None:
        state, ranked = self._state, self._weightiest_first.isChecked()
        entries = chosen(
            state.entries, state.changes, state.shown_marks, self.filter, weightiest_first=ranked
        )
        self.list.list_points(entries)
        left_out = len(state.changes) - sum(len(entry.changes) for entry in entries)
        self._left_out.setText(f"{counted(left_out, 'change')} not listed" if left_out else "")
        self._left_out_bar.setVisible(bool(left_out))
        self.filter_button.setText(self.filter.name)
        self._order.setChecked(ranked)
        self.listed.emit()

    def _offer_filters(self) -> None:
        self.filters.clear()
        for group in FILTERS:
            self.filters.addSeparator()
            for each in group:
                count = each.count_in(self._state.changes, self._state.shown_marks)
                if count or each in (self.filter, EVERYTHING):
                    choice = self.filters.addAction(f"{each.name}\t{count:,}")
                    choice.setActionGroup(self._one_filter)
                    choice.setCheckable(True)
                    choice.setChecked(each is self.filter)
                    choice.triggered.connect(partial(self.show_only, each))

    def _count(self) -> None:
        state = self._state
        decisions = [mark.decision for mark in state.shown_marks.values()]
        pending = [f"{decisions.count(d):,} {d.label.lower()}" for d in Decision if d in decisions]
        points, undecided = len(state.entries), state.open_points
        self.count.setText(f"{undecided:,} open of {counted(points, 'point')}")
        self.count.setToolTip(", ".join([counted(len(state.changes), "change"), *pending]))
        self._done.setMaximum(max(points, 1))
        self._done.setValue(points - undecided)
        answers = counted(len(state.left_behind), "answer")
        kept = f"Also kept: {answers} from other options or another save."
        self._remark.setText(state.trouble or state.carried or (kept if state.left_behind else ""))
        self._remark.setToolTip(plain_tip("\n".join(filter(None, state.left_behind))))
        self._remark.setVisible(bool(self._remark.text()))

    def _arrange(self) -> None:
        choices = hbox(self.filter_button, STRETCH, self._order, margins=(6, 4, 10, 2))
        self._left_out_bar.setProperty("role", "notice")
        left_out = hbox((self._left_out, 1), on=self._left_out_bar, margins=(14, 0, 6, 0))
        left_out.addWidget(button("List all", lambda: self.show_only(EVERYTHING), "link"))
        foot = QFrame()
        foot.setProperty("role", "vote")  # ruled above
        vbox(self._remark, self.count, self._done, on=foot, margins=(14, 9, 14, 12))
        vbox(choices, self._left_out_bar, self.list, foot, on=self, margins=FLUSH, spacing=0)
