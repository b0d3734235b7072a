"""One version of a deal, with the round that led to it. A click opens that round."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt

from stetline.document.readable import counted
from stetline.export.review_wording import not_tracked
from stetline.negotiation.answers import Decision
from stetline.storage.deals import DealVersion, Whereabouts
from stetline_app.window.jobs.compare.deal.work import FollowedDeal
from stetline_app.window.jobs.compare.versions.clickable_card import ClickableCard
from stetline_app.window.shell.controls import button, icon_button, label
from stetline_app.window.shell.layouts import STRETCH, fill, hbox, vbox

_TROUBLES = {
    Whereabouts.MISSING: "Not found. It was in {}.",
    Whereabouts.CHANGED: "This file has changed since it joined the deal.",
}


class RoundCard(ClickableCard):
    def __init__(self, version: DealVersion, number: int, name: str) -> None:
        """The first version is number 0."""
        super().__init__(version.path, name, "strong")
        self._number, self._name = number, name
        heading = (
            f"Round {number}" + ", our reply" * version.is_reply if number else "First version"
        )
        self._top = hbox((label(heading, "muted"), 1), spacing=0)
        self._detail = label(role="muted", wrap=True)
        self._remedies = hbox(spacing=6)
        column = vbox(self._top, self.title, self.verdict, on=self, margins=(14, 4, 6, 12))
        fill(column, self._detail, self._remedies)
        column.setSpacing(3)
        if not number:
            self.setCursor(Qt.CursorShape.ArrowCursor)

    def add_control(self, icon: str, meaning: str, does: Callable[[], object]) -> None:
        self._top.addWidget(icon_button(icon, meaning.format(self._name), does))

    def add_remedies(self, remedies: dict[str, Callable[[], object]]) -> None:
        for words, does in remedies.items():
            self._remedies.addWidget(made := button(words, does))
            made.setAccessibleName(f"{words}: {self._name}")
        fill(self._remedies, STRETCH)

    def show_round(self, followed: FollowedDeal | None) -> None:
        where = followed.whereabouts[self._number] if followed else Whereabouts.IN_PLACE
        line, is_grave = _TROUBLES.get(where, "").format(self.path.parent), where in _TROUBLES
        details = [_moved(self.path)] * (where is Whereabouts.MOVED)
        if followed and followed.history and self._number:
            each = followed.history.rounds[self._number - 1]
            changes = [c for c in followed.history.changes if c.round == self._number]
            back = sum(change.round == self._number for change in followed.came_back)
            parts = [counted(len(changes), "change") if changes else "No differences"]
            parts += [f"Wording came back in {counted(back, 'place')}"] * bool(back)
            parts += [not_tracked(each.untracked)] * bool(each.untracked)
            line, is_grave = "\n".join(parts), bool(back or each.untracked)
            details += [f"Tracked by {', '.join(each.by)}"] * bool(each.by)
            answers = followed.answers or {}
            decided = Counter(answers[c.id].decision for c in changes if c.id in answers)
            tally = [f"{decided[d]:,} {d.label.lower()}" for d in Decision if decided[d]]
            details += [f"Your decisions: {', '.join(tally)}"] * bool(tally)
        self.line.setText(line)
        self._detail.setText("\n".join(details))
        for part, is_shown in ((self.line, line), (self._detail, details), (self.sign, is_grave)):
            part.setVisible(bool(is_shown))
        self.setAccessibleDescription(line)


def _moved(path: Path) -> str:
    return f"It was moved or renamed, and was found in {path.parent}."
