"""One version's summary. A click opens its comparison."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from stetline.api.versions import VersionSummary
from stetline.comparison.result import Change
from stetline.export.review_wording import tag_tally
from stetline.review.tags import rank
from stetline_app.window.jobs.compare.review.listing import spoken
from stetline_app.window.jobs.compare.versions.clickable_card import ClickableCard
from stetline_app.window.shell.controls import ElidedLabel, button, icon_button, label
from stetline_app.window.shell.layouts import fill, hbox, vbox

WEIGHTIEST = 3  # changes quoted
SEVERAL = "The email holds several documents. Open it to choose one."


def weightiest(changes: Sequence[Change]) -> list[str]:
    ranked = sorted(range(len(changes)), key=lambda index: rank(changes[index]))
    ranked.sort(key=lambda index: changes[index].is_doubtful)  # Doubts must not crowd out the rest.
    return [f"•  {spoken(changes, (index,))}" for index in ranked[:WEIGHTIEST]]


class VersionCard(ClickableCard):
    open_asked = Signal(Path)
    base_asked = Signal(Path)
    removal_asked = Signal(Path)

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path, name, "heading")
        self.clicked.connect(partial(self.open_asked.emit, path))
        self._tags = label(role="muted", wrap=True)
        self._changes = [ElidedLabel(role="muted", is_name=False) for _ in range(WEIGHTIEST)]
        self._notices = label(role="muted", wrap=True)
        top = hbox((self.title, 1))
        for words, asked, role in (
            ("Make it the original", self.base_asked, "link"),
            ("Open", self.open_asked, ""),
        ):
            top.addWidget(made := button(words, partial(asked.emit, path), role))
            made.setAccessibleName(f"{words}: {name}")
        fill(top, icon_button("close", f"Leave out {name}", partial(self.removal_asked.emit, path)))
        column = vbox(top, self.verdict, on=self, margins=(18, 10, 10, 14), spacing=4)
        fill(column, self._tags, *self._changes, self._notices)

    def show_summary(self, summary: VersionSummary) -> None:
        changes = summary.changes
        quoted = weightiest(changes)
        tags = tag_tally(changes)
        error = SEVERAL if summary.choices else summary.error
        self.line.setText(f"Not compared. {error}" if error else summary.line)
        self._tags.setText(tags and f"By kind: {tags}")
        # A notice is on the comparison too; here it matters most where nothing else is said.
        self._notices.setText("" if changes else "\n".join(summary.notices))
        for each, words in zip(self._changes, [*quoted, *[""] * WEIGHTIEST], strict=False):
            each.setText(words)
        for part in (self._tags, *self._changes, self._notices):
            part.setVisible(bool(part.text()))
        self.sign.setVisible(bool(summary.error or summary.untracked))
        self.setAccessibleDescription(self.line.text())
