"""Why a sentence ends here, or does not: each voter's scores, their totals and the margin."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QVBoxLayout, QWidget

from stetline.document.model import OBJECT
from stetline.sentences.explanation import Explanation, Scores
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import announce, icon_button, label
from stetline_app.window.shell.layouts import STRETCH, fill, hbox, vbox

LABELS = {
    "B": "Begins a sentence",
    "I": "Inside a sentence",
    "L": "Ends a sentence",
    "O": "In no sentence",
}
HEADS = tuple(LABELS.values())
SCROLL_BAR = 12  # pixels, as in the style sheet
BAR_HEIGHT = 6


def signed(score: float) -> str:
    return f"{score:+.1f}".replace("-", "−") if round(score, 1) else "0"


class ScoreBars(QWidget):
    """One bar for each label: to the right of its axis for, to the left against."""

    def __init__(
        self,
        name: str,
        scores: Scores,
        longest: float,
        chosen: str = "",
        heads: Iterable[str] = HEADS,
    ) -> None:
        super().__init__()
        self._scores, self._longest, self._chosen = scores, longest, chosen
        pairs = zip(heads, scores, strict=True)
        self.setAccessibleName(f"{name}: " + ", ".join(f"{w} {signed(s)}" for w, s in pairs))
        self.setFixedHeight(self.fontMetrics().height() + BAR_HEIGHT + 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width = theme.colours(), self.width() / len(LABELS)
        text_height = self.fontMetrics().height() + 4
        with QPainter(self) as painter:
            for at, (letter, score) in enumerate(zip(LABELS, self._scores, strict=True)):
                axis, reach = round((at + 0.5) * width), width / 2 - 5
                if letter == self._chosen:
                    painter.setPen(QColor(colours.accent))
                    painter.drawRoundedRect(
                        QRectF(at * width, 0, width - 1, self.height() - 1), 4, 4
                    )
                track = QRectF(axis - reach, text_height, 2 * reach, BAR_HEIGHT)
                painter.fillRect(track, QColor(colours.rule))
                bar = QRectF(axis, text_height, reach * score / self._longest, BAR_HEIGHT)
                colour = colours.accent if score > 0 else colours.deleted
                painter.fillRect(bar.normalized(), QColor(colour))
                painter.fillRect(axis, text_height - 2, 1, BAR_HEIGHT + 4, QColor(colours.faint))
                painter.setPen(QColor(colours.text if round(score, 1) else colours.muted))
                above = QRectF(at * width, 0, width, text_height)
                painter.drawText(above, Qt.AlignmentFlag.AlignCenter, signed(score))


class Inspector(QWidget):
    close_asked = Signal()

    def __init__(self, controls: QWidget | None = None) -> None:
        """`controls` stand below the votes."""
        super().__init__()
        self.setAccessibleName("Boundary inspector")
        self.setMinimumWidth(290)
        self.question = label(role="strong")
        self.quotation = label(role="quotation", wrap=True)
        self.verdict = label(role="heading", wrap=True)
        self.margin = label(role="muted", wrap=True)
        self._votes = QScrollArea(widgetResizable=True)
        self._votes.setAccessibleName("Votes")
        self._votes.setFrameShape(QFrame.Shape.NoFrame)
        self._votes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._votes.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

        top = hbox((self.question, 1))
        top.addWidget(icon_button("close", "Close the inspector", self.close_asked.emit))
        # All but the total scrolls, or a short window would leave the votes no room.
        self._votes.setWidget(scrolled := QWidget())
        self._finding = finding = QVBoxLayout(scrolled)
        self._ballot, self.total = QWidget(), QWidget()
        finding.setContentsMargins(0, 0, 10, 0)
        finding.setSpacing(8)
        fill(finding, self.quotation, self.verdict, self.margin, self._ballot, STRETCH)
        self._below = vbox(self.total, margins=(0, 0, 10 + SCROLL_BAR, 0))
        column = vbox(top, (self._votes, 1), self._below, on=self, margins=(14, 6, 4, 0))
        if controls is not None:
            column.addWidget(controls)

    def explain(self, explanation: Explanation) -> None:
        ends = explanation.ends_sentence
        self.question.setText("Why a boundary?" if ends else "Why no boundary?")
        quoted = (
            f"{explanation.before}{explanation.token} {'¦' if ends else '‸'} {explanation.after}"
        )
        self.quotation.setText(" ".join(quoted.replace(OBJECT, "").split()))
        self.verdict.setText(explanation.verdict)
        self.margin.setText(_margin(explanation))
        everything = [explanation.totals, *(vote.scores for vote in explanation.votes)]
        longest = max(abs(score) for scores in everything for score in scores) or 1.0
        total = ScoreBars("Total", explanation.totals, longest, explanation.label)
        self._ballot = _replaced(self._finding, self._ballot, _ballot(explanation, longest))
        self.total = _replaced(self._below, self.total, _entry("Total", "", total))
        self._votes.verticalScrollBar().setValue(0)
        votes = " ".join(vote.reason for vote in explanation.votes)
        announce(self, f"{explanation.verdict}. {votes}")


def _margin(explanation: Explanation) -> str:
    if explanation.overruled:
        return "Your rule decides here, so the other voters are not heard."
    other = "goes on" if explanation.ends_sentence else "ends"
    return f"Margin {explanation.margin:.1f} over the best reading in which the sentence {other}."


def _replaced(layout: QLayout, earlier: QWidget, later: QWidget) -> QWidget:
    layout.replaceWidget(earlier, later)
    later.show()
    earlier.hide()
    earlier.deleteLater()
    return later


def _ballot(explanation: Explanation, longest: float) -> QWidget:
    ballot = QWidget()
    column = vbox(on=ballot, margins=(0, 4, 0, 8), spacing=6)
    heads = hbox(spacing=0)
    for words in HEADS:
        head = label(words, "muted", wrap=True)
        head.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heads.addWidget(head, 1)
    column.addLayout(heads)
    for vote in explanation.votes:
        entry = _entry(vote.title, vote.reason, ScoreBars(vote.title, vote.scores, longest))
        entry.setToolTip(vote.voter)
        column.addWidget(entry)
    return ballot


def _entry(title: str, reason: str, bars: ScoreBars) -> QFrame:
    entry = QFrame()
    entry.setProperty("role", "vote")
    column = vbox(label(title, "strong", wrap=True), on=entry, margins=(0, 8, 0, 0), spacing=2)
    if reason:
        column.addWidget(label(reason, "muted", wrap=True))
    column.addWidget(bars)
    return entry
