"""A deal's page: its rounds beside its history."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QFrame,
    QLineEdit,
    QProgressBar,
    QScrollArea,
    QWidget,
)

from stetline.document.errors import FileError
from stetline.storage.deals import DealVersion, Whereabouts, version_of
from stetline_app.samples import is_sample, sample_deal
from stetline_app.window.jobs.compare.deal.deal_state import DealState
from stetline_app.window.jobs.compare.deal.history_text import HistoryText
from stetline_app.window.jobs.compare.deal.round_card import RoundCard
from stetline_app.window.jobs.compare.versions.clickable_card import distinct_names
from stetline_app.window.jobs.compare.work import CompareChoices
from stetline_app.window.shell.controls import announce, button, confirm, icon_button, label
from stetline_app.window.shell.layouts import FLUSH, STRETCH, fill, hbox, vbox
from stetline_app.window.shell.passwords import PasswordPrompt
from stetline_app.window.shell.task import in_words
from stetline_app.window.start.attachment_dialog import ask_for_attachment
from stetline_app.window.start.file_types import FILE_TYPES

ROUNDS_WIDTH = 350
EMPTY = (
    "Drop the deal’s versions here, the earliest first. Each is compared with the one before it, "
    "and Stetline shows every clause round by round."
)
LOST = "The history needs every version as it was. Find the one that is marked, or leave it out."
OTHER_FILE = "{} is not the file that joined the deal: its contents differ. Use it all the same?"
FORGET = "Forget the deal “{}”? Its files, and your decisions on them, are not touched."


class DealPage(QWidget):
    open_asked = Signal(Path, Path, str)  # with the id of a change to go to, or none
    leave_asked = Signal()

    def __init__(
        self, folder: Path, passwords: PasswordPrompt, choices: Callable[[], CompareChoices]
    ) -> None:
        super().__init__()
        self._passwords = passwords
        self.state = DealState(self, folder, choices)
        self.cards: list[RoundCard] = []
        self._listed: object = None  # what the cards were made for
        self.text, self.problem = HistoryText(), label(role="error", wrap=True)
        self.name = QLineEdit(placeholderText="The deal’s name", maxLength=200)
        self.name.setAccessibleName("The deal’s name")
        self._repeated = QCheckBox("Only clauses changed in several rounds")
        self._samples = button("Try the samples", lambda: self.begin_with(sample_deal()), "link")
        self._forget = button("Forget this deal…", self._offer_to_forget, "quiet")
        self._again = button("Read again", self.state.follow)
        self._cancel = button("Cancel", self.state.cancel)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(160)
        self._stack = vbox(spacing=8)
        self._arrange()
        self.name.editingFinished.connect(lambda: self.state.rename(self.name.text().strip()))
        self._repeated.toggled.connect(self._show)
        self.text.change_chosen.connect(self._open_change)
        self.state.changed.connect(self._show)
        self.state.acted_on.connect(self.problem.hide)
        self.state.failed.connect(self._report_failure)
        self.state.task.progressed.connect(lambda share: self._bar.setValue(round(100 * share)))

    def begin_with(self, paths: Sequence[Path]) -> None:
        self.state.begin_with(sample_deal() if any(map(is_sample, paths[:1])) else paths)

    def take_files(self, paths: list[Path]) -> None:
        if self.state.is_of_samples:
            self.state.begin_with(paths)
        elif paths:
            self.state.add(paths)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.state.cancel()
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        deal, followed, running = self.state.deal, self.state.followed, self.state.task.running
        if not (self.name.hasFocus() and self.name.isModified()):
            self.name.setText(deal.name)
        self._list_versions()
        for card in self.cards:
            card.show_round(followed)
        history = followed.history if followed else None
        if followed and history:
            self.text.show_history(followed, self._repeated.isChecked())
        elif len(deal.versions) < 2:
            self.text.show_words(EMPTY)
        else:
            self.text.show_words("Reading the versions…" if running else LOST * bool(followed))
        for part, is_shown in (
            (self._bar, running),
            (self._cancel, running),
            (self._again, deal.versions[1:] and not (running or history)),
            (self._repeated, history and history.rounds[1:]),
            (self._samples, not deal.versions),
            (self._forget, deal.versions and not self.state.is_of_samples),
        ):
            part.setVisible(bool(is_shown))
        if followed and history and not running:
            announce(self, f"{deal.name}. Wording came back in {len(followed.came_back):,} places.")

    def _list_versions(self) -> None:
        versions, followed = self.state.deal.versions, self.state.followed
        places = followed.whereabouts if followed else (Whereabouts.IN_PLACE,) * len(versions)
        if self._listed == (versions, places):
            return
        self._listed = versions, places
        for card in self.cards:
            card.hide()
            card.deleteLater()
        names = distinct_names(self.state.deal.paths)
        self.cards = [
            self._card(number, *each)
            for number, each in enumerate(zip(versions, names, places, strict=True))
        ]
        fill(self._stack, *self.cards)

    def _card(self, number: int, version: DealVersion, name: str, where: Whereabouts) -> RoundCard:
        card, state = RoundCard(version, number, name), self.state
        card.clicked.connect(partial(self._open_round, number))
        if number:
            card.add_control("previous", "Move {} earlier", partial(state.move_earlier, version))
        card.add_control("close", "Leave out {}", partial(state.leave_out, version))
        find = partial(self._find, version)
        if where is Whereabouts.MISSING:
            card.add_remedies({"Find it…": find})
        elif where is Whereabouts.CHANGED:
            keep = partial(state.put_in_place_of, version, version.path)
            card.add_remedies({"Use it as it is": keep, "Find the earlier file…": find})
        return card

    def _open_round(self, number: int, change_id: str = "") -> None:
        if number:
            self.open_asked.emit(*self.state.deal.paths[number - 1 : number + 1], change_id)

    def _open_change(self, key: str) -> None:
        number, _, change_id = key.partition("-")
        self._open_round(int(number), change_id)

    def _folder(self) -> str:
        known = (p.parent for p in reversed(self.state.deal.paths) if not is_sample(p))
        return str(next(filter(Path.is_dir, known), Path.home()))

    def _browse(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Add versions", self._folder(), FILE_TYPES)
        if names:
            self.take_files(list(map(Path, names)))

    def _find(self, version: DealVersion) -> None:
        title = f"Find {version.path.name}"
        name, _ = QFileDialog.getOpenFileName(self, title, self._folder(), FILE_TYPES)
        if not name:
            return
        use = partial(self.state.put_in_place_of, version, path := Path(name))
        try:
            is_same = version_of(path).digest == version.digest
        except FileError as refusal:
            self._report_failure(refusal)
            return
        if is_same:
            use()
        else:
            confirm(self, "Another file", OTHER_FILE.format(path.name), "&Use It", use)

    def _offer_to_forget(self) -> None:
        def forget() -> None:
            if self.state.forget():
                self.leave_asked.emit()

        confirm(self, "Forget the deal", FORGET.format(self.state.deal.name), "&Forget", forget)

    def _report_failure(self, error: Exception) -> None:
        self.problem.setText(in_words(error))
        self.problem.show()
        announce(self, self.problem.text())
        self._passwords.ask(error, retry=self.state.follow)
        ask_for_attachment(self, error, self._use_attachment)

    def _use_attachment(self, email: Path, attachment: Path) -> None:
        for version in self.state.deal.versions:
            if version.path == email:
                self.state.put_in_place_of(version, attachment)

    def _arrange(self) -> None:
        bar = QFrame()
        bar.setProperty("role", "bar")
        back = icon_button("back", "Choose two versions", self.leave_asked.emit)
        top = hbox(back, label("Deal", "strong"), (self.name, 2), on=bar, margins=(8, 7, 12, 7))
        self.name.setMaximumWidth(420)
        top.addStretch(1)
        fill(top, self._bar, self._cancel, self._again, self._repeated, self._forget)
        rounds = QScrollArea(widgetResizable=True)
        rounds.setFrameShape(QFrame.Shape.NoFrame)
        rounds.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # The latest round is the one to answer.
        scroller = rounds.verticalScrollBar()
        scroller.rangeChanged.connect(lambda _, end: scroller.setValue(end))
        rounds.setFixedWidth(ROUNDS_WIDTH)
        rounds.setWidget(column := QWidget())
        adding = hbox(button("Add versions…", self._browse), self._samples, STRETCH)
        hint = label("Or drop the next version anywhere on this page.", "muted", wrap=True)
        vbox(self.problem, self._stack, 4, adding, hint, STRETCH, on=column, margins=(12,) * 4)
        self.text.setAcceptDrops(False)
        self.name.setAcceptDrops(False)
        vbox(bar, (hbox(rounds, (self.text, 1)), 1), on=self, margins=FLUSH, spacing=0)
        self.problem.hide()
