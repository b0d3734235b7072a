"""Above the page: whether the other side tracked all that they changed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton

from stetline.comparison.result import Change
from stetline.export.review_wording import untracked_line
from stetline.export.wording import place_name
from stetline.review.result import Review
from stetline_app.window.jobs.compare.review.listing import spoken
from stetline_app.window.jobs.compare.review.state import ReviewState
from stetline_app.window.shell.controls import (
    ElidedLabel,
    announce,
    button,
    icon,
    label,
    literal,
    plain_tip,
    set_role,
)
from stetline_app.window.shell.layouts import STRETCH, hbox

NAMED = 4  # untracked changes that get a link each; more would crowd the bar


class TrackingBar(QFrame):
    """It takes its room at once if it will be needed, so that the page does not jump later."""

    change_chosen = Signal(int)
    list_asked = Signal()
    effects_asked = Signal()

    def __init__(self, state: ReviewState) -> None:
        super().__init__()
        self._state = state
        self._named: dict[QPushButton, Change] = {}
        self.setAccessibleName("Tracking")
        self.setProperty("role", "bar")
        self._sign = label()
        self._sign.setFixedWidth(18)
        self.words = ElidedLabel(
            "Looking for changes that were not tracked…", "muted", is_name=False
        )
        self._row = hbox(self._sign, self.words, STRETCH, on=self, margins=(14, 2, 8, 2), spacing=4)
        self.setMinimumHeight(self.fontMetrics().height() + 18)
        if not (state.diff.new.document.revisions and state.changes):
            self.hide()
        state.reviewed.connect(self._report)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_links()

    def _report(self) -> None:
        review = self._state.outcome.review if self._state.outcome else None
        words = untracked_line(review) if review else self._state.failure
        is_grave = review is None or bool(review.untracked or review.concealed or review.unmarked)
        still = review.left_open if review else ()
        cleaned = sum(not each.is_tracked for each in still)
        if cleaned and not is_grave:
            words, is_grave = "They made clean text of what we had not agreed", True
        self.words.setText(words)
        self.words.setToolTip(plain_tip(words))
        set_role(self.words, "strong" if is_grave else "")
        set_role(self, "caution bar" if is_grave else "bar")
        self._sign.setPixmap(icon("caution" if is_grave else "accepted").pixmap(15, 15))
        self.setVisible(bool(words or still))
        if review is not None and is_grave:
            if not review.unmarked:  # That line is long, and has no links to give way.
                self.words.setMinimumWidth(self.words.sizeHint().width())
            self._add_links(review)
        if still:
            earlier = f"{len(still):,} left open earlier"
            earlier += f", {cleaned:,} no longer tracked" * bool(cleaned)
            self._row.addWidget(button(earlier, self.effects_asked.emit, "link"))
            self._name_links()
        announce(self, words)

    def _add_links(self, review: Review) -> None:
        changes, untracked = review.diff.changes, review.untracked
        self._row.insertSpacing(2, 8)
        for index in untracked if len(untracked) <= NAMED else ():
            link = self._link("", partial(self.change_chosen.emit, index))
            self._named[link] = changes[index]
            link.setToolTip(plain_tip(spoken(changes, (index,))))
        if review.concealed:
            hidden = f"{len(review.concealed):,} hidden under tracked changes"
            self._link(hidden, self.effects_asked.emit)
        if untracked:
            self._row.addWidget(button("List only these", self.list_asked.emit, "link"))
        self._name_links()

    def _name_links(self) -> None:
        """Short of room, each gives its clause's number alone."""
        for each in self.findChildren(QPushButton):
            each.show()  # Until then, a new one takes no room in the row.
        for link, change in self._named.items():
            link.setText(literal(place_name(change)))
        if self._row.sizeHint().width() > self.width():
            for link, change in self._named.items():
                link.setText(literal(change.clause or "Opening"))

    def _link(self, words: str, does: Callable[[], object]) -> QPushButton:
        link = button(words, does, "link")
        link.setMinimumWidth(1)
        self._row.insertWidget(self._row.count() - 1, link)
        return link
