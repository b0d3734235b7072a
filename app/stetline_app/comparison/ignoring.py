"""Choosing which differences to overlook, and showing that some are."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from stetline.compare.options import Ignoring
from stetline_app.shell.controls import set_role
from stetline_app.shell.preferences import Preferences

WORDS = {
    "formatting": "&Formatting",
    "case": "&Case",
    "white_space": "&White Space",
    "headers_and_footers": "&Headers and Footers",
    "notes": "Footnotes and End&notes",
    "moves": "&Moves (Show Them as Deleted and Added)",
}


class IgnoreChoices(QObject):
    chosen = Signal()  # by the reader
    changed = Signal()  # for whatever reason

    def __init__(self, owner: QWidget, preferences: Preferences) -> None:
        super().__init__(owner)
        self._preferences = preferences
        self.menu = QMenu("I&gnore", owner)
        self._choices = {field: self.menu.addAction(WORDS[field]) for field in Ignoring._fields}
        for field, choice in self._choices.items():
            choice.setCheckable(True)
            choice.setChecked(field in preferences.now.ignoring)
            choice.triggered.connect(self._take_choice)

    @property
    def now(self) -> Ignoring:
        return Ignoring(*(choice.isChecked() for choice in self._choices.values()))

    def follow(self, ignoring: Ignoring) -> None:
        """A cancelled comparison must not leave the menu at odds with the page."""
        if ignoring != self.now:
            for choice, is_on in zip(self._choices.values(), ignoring, strict=True):
                choice.setChecked(is_on)
            self._remember()

    def _take_choice(self) -> None:
        self._remember()
        self.chosen.emit()

    def _remember(self) -> None:
        fields = tuple(field for field, choice in self._choices.items() if choice.isChecked())
        self._preferences.change(ignoring=fields)
        self.changed.emit()


class IgnoreButton(QPushButton):
    """It stands out while anything is ignored, as the choice outlasts the comparison."""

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
