"""The page where copies are added, their conflicts are settled, and the merged file is saved."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QScrollArea,
    QWidget,
)

from stetline.api.merging import Merge, UnsoundMerge, marked_versions, merge_files, save_merge
from stetline.document.progress import Progress
from stetline.document.readable import counted
from stetline.negotiation.merge.conflicts import Conflict
from stetline.negotiation.merge.making import MergeOptions
from stetline_app.samples import is_sample, sample_team_copies
from stetline_app.window.jobs.compare.merge.conflict_view import ConflictView
from stetline_app.window.jobs.compare.merge.copy_list import CopyList
from stetline_app.window.jobs.compare.merge.outgoing_dialog import OutgoingMergeDialog
from stetline_app.window.shell.controls import announce, button, icon, icon_button, label
from stetline_app.window.shell.layouts import FLUSH, STRETCH, fill, hbox, vbox
from stetline_app.window.shell.passwords import PasswordPrompt
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.saving import Outcome, Saving
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.start.attachment_dialog import ask_for_attachment

SIDE_WIDTH = 320
TITLE = "Merge colleagues’ copies"
NO_BASE = (
    "Drop the file that you handed round here, and then the copies that came back, tracked or "
    "not. You get one file with each edit under its author, and everyone’s comments."
)


class MergePage(QWidget):
    closed = Signal()

    def __init__(self, preferences: Preferences, passwords: PasswordPrompt, saving: Saving) -> None:
        super().__init__()
        self._preferences, self._passwords, self._saving = preferences, passwords, saving
        self.merged: Merge | None = None
        self._conflicts: list[Conflict] = []
        self._choices: dict[Hashable, str | None] = {}  # They outlast a change to the files.
        self._saved_choices: dict[Hashable, str | None] = {}
        self.task, self.files, self.view = Task(self), CopyList(), ConflictView()
        self.conflict_list = QListWidget()
        self.headline, self.summary = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.problem, self._list_title = label(role="error", wrap=True), label(role="strong")
        self.for_us = button("Save for Our Side…", self.save_for_our_side)
        self.for_them = button("Save for the Other Side…", self.save_for_other_side)
        self._samples = button("Try the samples", self.try_samples, "link")
        self._again = button("Merge Again", self.merge)
        self._cancel = button("Cancel", self.cancel)
        self._bar = QProgressBar(textVisible=False)
        self._arrange()
        self.files.changed.connect(self.merge)
        self.view.chosen.connect(self.choose)
        self.conflict_list.currentRowChanged.connect(self._show_conflict)
        self.task.progressed.connect(lambda share: self._bar.setValue(round(100 * share)))
        self.task.finished.connect(self._present)
        self.task.failed.connect(self._report_failure)
        self._refresh()

    def start(self, base: Path | None, copies: Sequence[Path]) -> None:
        """A merge of this base that is under way is taken up again."""
        if base is not None and base.absolute() != self.files.base and not is_sample(base):
            self.files.hold(base, copies)

    def take_files(self, paths: list[Path]) -> None:
        self.files.take_files(paths)

    def try_samples(self) -> None:
        base, *copies = sample_team_copies()
        self.files.hold(base, copies)

    def unsaved(self) -> str:
        """What would be lost with this page."""
        base = self.files.base
        is_lost = base and not is_sample(base) and self._choices != self._saved_choices
        return "Your choices in the merge are in no saved file." if is_lost else ""

    def merge(self) -> None:
        self.task.cancel()
        self.merged = None
        self.problem.hide()
        if self.files.base is not None and self.files.copies:
            known = self._passwords.known
            self._bar.setValue(0)
            self.task.start(partial(merge_files, self.files.base, self.files.named, known))
        self._refresh()

    def cancel(self) -> None:
        self.task.cancel()
        self._refresh()

    def choose(self, number: int, author: str | None) -> None:
        """Settle a conflict, and go on to the next that is open."""
        if self.merged is not None:
            self.merged.choose(number, author)
            self._choices[_identity(self._conflicts[number - 1])] = author
            waiting = self.merged.undecided
            following = next((each for each in (*waiting, number) if each > number), None)
            self._refresh(following or next(iter(waiting), number))
            self.conflict_list.setFocus()

    def save_for_our_side(self) -> None:
        self._save(" merged.docx", MergeOptions())

    def save_for_other_side(self) -> None:
        if self.merged is not None:
            then = partial(self._save, " marked up.docx")
            OutgoingMergeDialog(self, self._preferences, then, len(self.merged.undecided)).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            super().keyPressEvent(event)

    def _save(self, ending: str, options: MergeOptions) -> None:
        merged, base, choices = self.merged, self.files.base, dict(self._choices)
        if merged is None or base is None:
            return

        def write(path: Path, progress: Progress) -> Outcome:
            try:
                _, *notices = save_merge(merged, path, options, progress)
            except UnsoundMerge as fault:
                return Outcome("It failed its self-check", notices=[fault.cause], is_saved=False)
            self._saved_choices = choices
            proved = f"Rejecting its changes gives {base.name}, and each merged edit is in."
            return Outcome("Verified", proved, notices)

        suggested = (Path.home() if is_sample(base) else base.parent) / f"{base.stem}{ending}"
        self._saving.ask_where("Save the merged file", suggested, write, [base, *self.files.copies])

    def _present(self, merged: Merge) -> None:
        self.merged = merged
        for conflict in merged.conflicts:
            if (key := _identity(conflict)) in self._choices:
                merged.choose(conflict.number, self._choices[key])
        self._refresh(next(iter(merged.undecided), 1))
        announce(self, f"{self.headline.text()}. {self.summary.text()}")

    def _report_failure(self, error: Exception) -> None:
        self._refresh()
        self.problem.setText(in_words(error))
        self.problem.show()
        self._passwords.ask(error, retry=self.merge)
        ask_for_attachment(self, error, self._use_attachment)

    def _use_attachment(self, email: Path, attachment: Path) -> None:
        base, copies = self.files.base, [attachment if p == email else p for p in self.files.copies]
        self.files.hold(attachment if base == email else base, copies)

    def _refresh(self, number: int = 0) -> None:
        merged, running = self.merged, self.task.running
        self._conflicts = merged.conflicts if merged else []
        waiting = set(merged.undecided if merged else ())
        self.conflict_list.clear()
        for conflict in self._conflicts:
            names = " or ".join(version.author for version in conflict.versions)
            words = "  ".join(filter(None, (conflict.clause, names)))
            is_open = conflict.number in waiting
            item = QListWidgetItem(icon("discuss" if is_open else "accepted"), words)
            state = "open" if is_open else "settled"
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{words}, {state}")
            self.conflict_list.addItem(item)
        self.conflict_list.setCurrentRow(number - 1)
        self._list_title.setText(f"Conflicts: {len(waiting):,} open" if self._conflicts else "")
        self.view.setVisible(bool(self._conflicts))
        for each in (self.for_us, self.for_them):
            each.setEnabled(merged is not None)
        self._bar.setVisible(running)
        self._cancel.setVisible(running)
        self._again.setVisible(bool(self.files.base and self.files.copies) and not running)
        self._samples.setVisible(self.files.base is None)
        headline, summary = self._words(len(waiting))
        self.headline.setText(headline)
        self.summary.setText(summary)

    def _words(self, waiting: int) -> tuple[str, str]:
        if self.merged is None:
            if self.files.base is None:
                return TITLE, NO_BASE
            if not self.files.copies:
                return TITLE, "Now drop the copies that came back here."
            return "Merging…" if self.task.running else "Not merged", ""
        edits = self.merged.edits
        each = ", ".join(f"{count:,} by {author}" for author, count in edits.items())
        summary = f"Edits merged: {each}."
        settled = "Every conflict is settled" if self._conflicts else "No conflicts"
        headline = f"{counted(waiting, 'conflict')} to settle" if waiting else settled
        return headline, summary if edits else "No edits are merged."

    def _show_conflict(self, row: int) -> None:
        if self.merged is not None and 0 <= row < len(self._conflicts):
            marked = marked_versions(self.merged, row + 1)
            is_settled = row + 1 not in self.merged.undecided
            self.view.show_conflict(self._conflicts[row], marked, is_settled)

    def _arrange(self) -> None:
        bar = QFrame()
        bar.setProperty("role", "bar")
        back = icon_button("back", "Choose two versions", self.closed.emit)
        top = hbox(back, (label("Merge", "strong"), 1), on=bar, margins=(8, 7, 12, 7))
        fill(top, self._bar, self._cancel, self._again, self.for_us, self.for_them)
        self._again.setToolTip("Read the files again")
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(160)
        self.conflict_list.setAccessibleName("Conflicts")
        self.conflict_list.setProperty("role", "recent")
        self.conflict_list.setMinimumHeight(120)
        self.conflict_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side, main = QWidget(), QWidget()
        listed = (self._list_title, (self.conflict_list, 1))
        vbox(self.files, 10, *listed, on=side, margins=(16, 16, 8, 12))
        column = vbox(self.headline, self.summary, on=main, margins=(20, 14, 20, 16))
        fill(column, hbox(self._samples, STRETCH), self.problem, 14, self.view, STRETCH)
        self.problem.hide()
        left, right = _scrolling(side), _scrolling(main)
        left.setFixedWidth(SIDE_WIDTH)
        vbox(bar, (hbox(left, (right, 1), spacing=0), 1), on=self, margins=FLUSH, spacing=0)


def _scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def _identity(conflict: Conflict) -> Hashable:
    sides = frozenset((each.author, each.summary, each.text) for each in conflict.versions)
    return conflict.clause, conflict.sentence, sides
