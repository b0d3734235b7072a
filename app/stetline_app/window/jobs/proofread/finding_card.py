"""The current finding: its reason, its evidence, its fix, and what can be done about it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from stetline.document.readable import counted, quoted
from stetline.proofreading.finding import LocatedFinding
from stetline.sentences.explanation import Vote
from stetline_app.window.jobs.proofread.finding_places import FindingPlaces, link_button
from stetline_app.window.jobs.proofread.finding_states import FindingStates
from stetline_app.window.sentence_rules.inspector import ScoreBars
from stetline_app.window.shell.controls import ElidedLabel, button, label, literal
from stetline_app.window.shell.layouts import FLUSH, fill, hbox, vbox

VOTE_LABELS = ("begins", "inside", "ends", "no term")


def fix_in_words(finding: LocatedFinding) -> str:
    if finding.joined and finding.fixable:
        return f"Make {counted(len(finding.fixable), 'correction')}"
    if (fix := finding.fix) is None:
        return ""
    old = finding.paragraph.text[fix.start : fix.end]
    if not fix.replacement:
        return f"Delete {quoted(old)}"
    return f"{'Change to' if old else 'Insert'} {quoted(fix.replacement)}"


class FindingCard(QWidget):
    place_asked = Signal(object)  # a TextRange
    master_asked = Signal()
    resized = Signal()

    def __init__(self, finding: LocatedFinding, states: FindingStates) -> None:
        super().__init__()
        self._finding, self._states = finding, states
        self._column = column = QVBoxLayout(self)
        column.setSpacing(7)
        column.addWidget(label(finding.message, wrap=True))
        self.places = FindingPlaces(finding, states.contract)
        self.places.place_asked.connect(self.place_asked)
        column.addWidget(self.places)
        self.places.setVisible(self.places.has_several)
        if finding.fixable and not states.is_dismissed(finding):
            self._add_fix()
        self._add_buttons()
        if finding.votes:
            self._votes = _ballot(finding.votes)
            self._why = link_button("Why is this flagged?")
            self._why.clicked.connect(self._toggle_votes)
            column.addWidget(self._why, 0, Qt.AlignmentFlag.AlignLeft)
            column.addWidget(self._votes)
            self._votes.hide()

    def sizeHint(self) -> QSize:
        """The list sets its height, from its width."""
        return QSize(1, 1)

    def _add_fix(self) -> None:
        recurs = self._finding.others and not self._finding.joined
        words = fix_in_words(self._finding) + " everywhere" * bool(recurs)
        box = QCheckBox()
        box.setAccessibleName(words)
        box.setChecked(self._states.is_fixed(self._finding))
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.setText(literal(words))
        box.setMinimumWidth(1)
        box.setToolTip("The exported copy shows a chosen fix as a tracked change.")
        box.clicked.connect(lambda: self._states.toggle_fix(self._finding))
        self._column.addWidget(box)

    def _add_buttons(self) -> None:
        finding, states = self._finding, self._states
        is_dismissed = states.is_dismissed(finding)
        row = QHBoxLayout()
        words = "Restore" if is_dismissed else "Dismiss"
        row.addWidget(button(words, lambda: states.toggle_dismissed(finding)))
        if finding.rule == "spelling" and not is_dismissed:
            row.addWidget(button("Add to dictionary", lambda: states.add_word(finding)))
        borrows = finding.rule == "undefined-term" and (finding.severity == "note" or finding.cause)
        if borrows and states.master is None and not is_dismissed:
            row.addWidget(button("Open that document…", self.master_asked.emit))
        row.addStretch()
        self._column.addLayout(row)

    def _toggle_votes(self) -> None:
        self._votes.setVisible(self._votes.isHidden())
        self._why.setText("Why is this flagged?" if self._votes.isHidden() else "Hide the votes")
        self.resized.emit()


def _ballot(votes: Sequence[Vote]) -> QWidget:
    longest = max(abs(score) for vote in votes for score in vote.scores) or 1.0
    ballot = QWidget()
    column = vbox(on=ballot, margins=FLUSH, spacing=2)
    intro = "Each voter scores whether these words begin, lie inside or end a term, or are none."
    column.addWidget(label(intro, "muted", wrap=True))
    heads = hbox(spacing=0)
    for words in VOTE_LABELS:
        head = ElidedLabel(words, "muted")
        head.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heads.addWidget(head, 1)
    fill(column, 4, heads)
    for vote in votes:
        fill(column, 6, label(vote.title, "strong", wrap=True))
        column.addWidget(label(vote.reason, "muted", wrap=True))
        column.addWidget(ScoreBars(vote.title, vote.scores, longest, heads=VOTE_LABELS))
    return ballot
