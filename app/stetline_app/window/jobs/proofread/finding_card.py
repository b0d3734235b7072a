"""The current finding: its reason, its evidence, its fix, and what can be done about it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from stetline.document.readable import quoted
from stetline.proofreading.finding import LocatedFinding, RelatedPlace
from stetline.sentences.explanation import Vote
from stetline.sentences.split_document import TextRange
from stetline_app.window.jobs.proofread.finding_states import FindingStates
from stetline_app.window.sentence_rules.inspector import ScoreBars
from stetline_app.window.shell.controls import ElidedLabel, button, label, literal
from stetline_app.window.shell.layouts import FLUSH, fill, hbox, vbox

EVIDENCE_SHOWN = 4  # any more go in a menu
VOTE_LABELS = ("begins", "inside", "ends", "no term")


def fix_in_words(finding: LocatedFinding) -> str:
    if (fix := finding.fix) is None:
        return ""
    old = finding.paragraph.text[fix.start : fix.end]
    if not fix.replacement:
        return f"Delete {quoted(old)}"
    return f"{'Change to' if old else 'Insert'} {quoted(fix.replacement)}"


class FindingCard(QWidget):
    place_asked = Signal(object)  # a Found
    master_asked = Signal()
    resized = Signal()

    def __init__(self, finding: LocatedFinding, states: FindingStates) -> None:
        super().__init__()
        self._finding, self._states = finding, states
        self._occurrence = 0
        self._column = column = QVBoxLayout(self)
        column.setSpacing(7)
        column.addWidget(label(finding.message, wrap=True))
        self._add_evidence()
        if finding.fix is not None and not states.is_dismissed(finding):
            self._add_fix()
        self._add_buttons()
        if finding.votes:
            self._votes = _ballot(finding.votes)
            self._why = _link("Why is this flagged?")
            self._why.clicked.connect(self._toggle_votes)
            column.addWidget(self._why, 0, Qt.AlignmentFlag.AlignLeft)
            column.addWidget(self._votes)
            self._votes.hide()

    def sizeHint(self) -> QSize:
        """The list sets its height, from its width."""
        return QSize(1, 1)

    def _add_evidence(self) -> None:
        finding, positions = self._finding, self._states.contract.document.positions
        here = [each for each in finding.evidence if each.at.paragraph in positions]
        links = vbox(spacing=0)
        for each in here if len(here) <= EVIDENCE_SHOWN else ():
            link = _link(self._worded(each))
            link.clicked.connect(lambda _=False, at=each.at: self.place_asked.emit(at))
            links.addWidget(link)
        if len(here) > EVIDENCE_SHOWN:
            link = _link(f"Go to one of the {len(here):,}…")
            link.clicked.connect(lambda _=False, link=link: self._list_evidence(here, link))
            links.addWidget(link)
        if finding.others:
            self._next = _link(f"In {len(finding.others) + 1:,} places: go to the next")
            self._next.clicked.connect(self._go_to_next)
            links.addWidget(self._next)
        if links.count():
            self._column.addLayout(links)

    def _add_fix(self) -> None:
        words = fix_in_words(self._finding) + " everywhere" * bool(self._finding.others)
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
        borrows = finding.rule == "undefined-term" and finding.severity == "note"
        if borrows and states.master is None and not is_dismissed:
            row.addWidget(button("Open that document…", self.master_asked.emit))
        row.addStretch()
        self._column.addLayout(row)

    def _worded(self, evidence: RelatedPlace) -> str:
        clause = self._clause(evidence.at)
        return f"{evidence.label}: {clause}" if clause else evidence.label

    def _clause(self, at: TextRange) -> str:
        return self._states.contract.outline[at.paragraph].clause

    def _list_evidence(self, evidence: Sequence[RelatedPlace], under: QWidget) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for each in evidence:
            entry = menu.addAction(literal(self._worded(each)))
            entry.triggered.connect(lambda _=False, at=each.at: self.place_asked.emit(at))
        menu.popup(under.mapToGlobal(under.rect().bottomLeft()))

    def _go_to_next(self) -> None:
        places = (self._finding.at, *self._finding.others)
        self._occurrence = (self._occurrence + 1) % len(places)
        self._next.setText(f"Place {self._occurrence + 1:,} of {len(places):,}: go to the next")
        self.place_asked.emit(places[self._occurrence])

    def _toggle_votes(self) -> None:
        self._votes.setVisible(self._votes.isHidden())
        self._why.setText("Why is this flagged?" if self._votes.isHidden() else "Hide the votes")
        self.resized.emit()


def _link(words: str) -> QPushButton:
    link = button(literal(words), lambda: None, "link")
    link.setStyleSheet("* { text-align: left; padding: 2px 3px; } *:focus { padding: 1px 2px; }")
    link.setMinimumWidth(1)
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    return link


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
