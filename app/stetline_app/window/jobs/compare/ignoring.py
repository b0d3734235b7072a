"""Choosing which differences to overlook, and showing that some are."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from stetline.api.reading import Source
from stetline.comparison.options import NOTHING, Ignoring
from stetline_app.window.shell.controls import set_role

WORDS = {
    "formatting": "&Formatting",
    "case": "&Case",
    "white_space": "&White Space",
    "headers_and_footers": "&Headers and Footers",
    "notes": "Footnotes and End&notes",
    "moves": "&Moves (Show Them as Deleted and Added)",
}


class IgnoreChoices(QObject):
    """They belong to one comparison, and are never stored."""

    chosen = Signal()  # by the reader
    changed = Signal()  # for whatever reason

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._sources: frozenset[Source] = frozenset()  # if none, those to be compared next
        self.menu = QMenu("I&gnore", owner)
        self._choices = {field: self.menu.addAction(WORDS[field]) for field in Ignoring._fields}
        for choice in self._choices.values():
            choice.setCheckable(True)
            choice.triggered.connect(self._take_choice)

    @property
    def now(self) -> Ignoring:
        return Ignoring(*(choice.isChecked() for choice in self._choices.values()))

    def bind_to(self, sources: Iterable[Source | None]) -> None:
        self._sources = _known(sources)

    def follow_files(self, sources: Iterable[Source | None]) -> None:
        """Nothing is ignored in a document that the choices were not made for."""
        coming = _known(sources)
        if not self._sources:
            self._sources = coming
        elif not coming <= self._sources:
            self._sources = coming
            self.follow(NOTHING)

    def leave_for(self, sources: Iterable[Source | None]) -> None:
        """While documents are being chosen, so that what will not apply is not on show."""
        if self._sources and not _known(sources) <= self._sources:
            self._sources = frozenset()
            self.follow(NOTHING)

    def follow(self, ignoring: Ignoring) -> None:
        """A cancelled comparison must not leave the menu at odds with the page."""
        if ignoring != self.now:
            for choice, is_on in zip(self._choices.values(), ignoring, strict=True):
                choice.setChecked(is_on)
            self.changed.emit()

    def _take_choice(self) -> None:
        self.changed.emit()
        self.chosen.emit()


def _known(sources: Iterable[Source | None]) -> frozenset[Source]:
    return frozenset(s.absolute() if isinstance(s, Path) else s for s in sources if s is not None)


class IgnoreButton(QPushButton):
    """It stands out while anything is ignored."""

    def __init__(
        self, parent: QWidget, choices: IgnoreChoices, *, only_when_on: bool = False
    ) -> None:
        super().__init__(parent)
        self._choices, self._only_when_on = choices, only_when_on
        self.setMenu(choices.menu)
        self.setProperty("opens", True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        choices.changed.connect(self._mirror)
        self._mirror()

    def _mirror(self) -> None:
        names = self._choices.now.names
        more = f" +{len(names) - 1}" if names[1:] else ""
        self.setText(f"Ignoring {names[0]}{more}" if names else "Ignore")
        self.setToolTip(f"Ignoring {', '.join(names) or 'nothing'}")
        set_role(self, "caution" if names else "quiet")
        if self._only_when_on:
            self.setVisible(bool(names))
