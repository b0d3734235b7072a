"""One conflict, with the base and each person's version side by side."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from stetline.comparison.result import Op
from stetline.document.model import PARAGRAPH_MARK
from stetline.negotiation.merge.conflicts import Conflict, MarkedWords
from stetline_app.window.shell.controls import ElidedLabel, button, label, literal
from stetline_app.window.shell.layouts import FLUSH, STRETCH, fill, hbox, vbox
from stetline_app.window.shell.theme import colours

CONTEXT = 160  # letters of unchanged text on either side of an edit
EARLIER_WINS = "Until you choose, the earlier file wins."
IN_A_COMMENT = "In the file for our side, what you do not choose stands in a comment."


class ConflictView(QWidget):
    chosen = Signal(int, object)  # the conflict's number, and an author or None for the base

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[WordingCard] = []
        self._title, self._lead = ElidedLabel(role="heading"), label(role="muted", wrap=True)
        self._row = hbox(spacing=12)
        vbox(self._title, self._lead, 8, self._row, STRETCH, on=self, margins=FLUSH)

    def show_conflict(
        self, conflict: Conflict, marked: Sequence[list[MarkedWords]], is_settled: bool
    ) -> None:
        for card in self.cards:
            card.hide()
            card.deleteLater()
        number, versions = conflict.number, conflict.versions
        clause = f", at {conflict.clause}" * bool(conflict.clause)
        self._title.setText(f"Conflict {number}{clause}")
        waiting = "" if is_settled else f"{EARLIER_WINS} "
        why = f"{conflict.obstacle} If you want this edit, make it in Word."
        self._lead.setText(why if conflict.obstacle else waiting + IN_A_COMMENT)
        old = _in_brief([each for each in marked[0] if each.op.in_old])
        as_it_was = [MarkedWords(Op.EQUAL, each.text) for each in old]
        self.cards = [WordingCard("The base", "As it was handed round", as_it_was)]
        is_base = not any(version.merged for version in versions)
        choose = partial(self.chosen.emit, number)
        self.cards[0].offer("Keep the Base", partial(choose, None), is_base, is_settled)
        for version, words in zip(versions, marked, strict=True):
            self.cards.append(
                card := WordingCard(version.author, version.summary, _in_brief(words))
            )
            if not conflict.obstacle:
                deed = literal(f"Use {version.author}’s")
                card.offer(deed, partial(choose, version.author), version.merged, is_settled)
        fill(self._row, *((card, 1) for card in self.cards))


class WordingCard(QFrame):
    def __init__(self, title: str, summary: str, words: list[MarkedWords]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(170)
        self._words = words
        self.text = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.text.setMinimumWidth(1)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setText(_html(words))
        self.state = label(role="muted")
        top = hbox((ElidedLabel(title, "strong"), 1), self.state)
        self._column = vbox(top, on=self, margins=(14, 12, 14, 14))
        fill(self._column, label(summary, "muted", wrap=True), 4, (self.text, 1))

    def offer(self, deed: str, does: Callable[[], object], is_in: bool, is_settled: bool) -> None:
        self.use = button(deed, does)
        self.use.setCheckable(True)
        self.use.setChecked(is_in and is_settled)
        self.state.setText(("Chosen" if is_settled else "In for now") * is_in)
        self._column.insertWidget(1, self.use)  # above the text, which may be long

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "text"):
            self.text.setText(_html(self._words))
        super().changeEvent(event)


def _html(words: list[MarkedWords]) -> str:
    now = colours()
    styles = {
        Op.DELETE: (now.deleted, now.deleted_tint, "line-through"),
        Op.INSERT: (now.inserted, now.inserted_tint, "underline"),
        Op.MOVED_FROM: (now.moved, now.moved_tint, "line-through"),
        Op.MOVED_TO: (now.moved, now.moved_tint, "underline"),
        Op.FORMAT: (now.formatted, now.formatted_tint, "none"),
    }
    spans = []
    for op, text in words:
        style = (
            "color:{};background:{};text-decoration:{}".format(*styles[op]) if op in styles else ""
        )
        spans.append(f'<span style="{style}">{escape(text).replace(PARAGRAPH_MARK, "<br>")}</span>')
    return f'<p style="white-space:pre-wrap;line-height:125%">{"".join(spans)}</p>'


def _in_brief(words: list[MarkedWords]) -> list[MarkedWords]:
    """Words that are added or deleted are never cut short."""
    found = []
    for at, (op, text) in enumerate(words):
        if op in (Op.MOVED_FROM, Op.MOVED_TO):
            text = _shortened(text, keep_start=True, keep_end=False)
        elif op is Op.EQUAL and len(words) > 1:
            text = _shortened(text, keep_start=at > 0, keep_end=at < len(words) - 1)
        found.append(MarkedWords(op, text))
    return found


def _shortened(text: str, *, keep_start: bool, keep_end: bool) -> str:
    if len(text) <= CONTEXT * (keep_start + keep_end) + CONTEXT // 2:
        return text
    start, end = text[:CONTEXT].rsplit(" ", 1)[0], text[-CONTEXT:].split(" ", 1)[-1]
    return f"{start} " * keep_start + "…" + f" {end}" * keep_end
