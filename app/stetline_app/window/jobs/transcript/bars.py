"""The bars round the page: the header with its slider, the notices, and the line on the gap."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QSlider

from stetline.paragraphs.transcript.stops import ADDED
from stetline.paragraphs.windows import THRESHOLD
from stetline_app.window.shell.controls import (
    ElidedLabel,
    action_button,
    button,
    icon_button,
    label,
    menu_button,
)
from stetline_app.window.shell.layouts import STRETCH, fill, hbox
from stetline_app.window.shell.menus import Commands

NOTCHES = 9  # on each side of the model's own threshold
NOTCH = 0.05
HINT = "Click between two sentences to add or remove a break, or use the arrow keys and Enter."
SLIDER_STYLE = """
QSlider { min-height: 20px; }
QSlider::groove { height: 2px; background: palette(placeholder-text); }
QSlider::handle { width: 12px; margin: -7px 0; border: 2px solid palette(window);
    border-radius: 8px; background: palette(link); }
QSlider::handle:focus { border-color: palette(text); }
"""


def command_button(words: str, action: QAction, role: str = "") -> QPushButton:
    made = button(words, action.trigger, role)
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


class TranscriptHeader(QFrame):
    threshold_changed = Signal(float)
    cancel_asked = Signal()

    def __init__(self, name: str, threshold: float, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.count = label(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedWidth(120)
        self._cancel = button("Cancel", self.cancel_asked.emit, "link")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-NOTCHES, NOTCHES)
        self.slider.setValue(round((threshold - THRESHOLD) / NOTCH))
        self.slider.setStyleSheet(SLIDER_STYLE)
        self.slider.setAccessibleName("Paragraph length, from shorter to longer")
        self.slider.setFixedWidth(150)
        self.slider.setPageStep(2)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(
            lambda notch: self.threshold_changed.emit(THRESHOLD + NOTCH * notch)
        )
        copy = command_button("Copy", commands["copy_all"])
        copy.setToolTip("Copy the whole transcript, with its speakers and cites")

        row = hbox(on=self, margins=(8, 7, 12, 7), spacing=8)
        row.addWidget(action_button(commands["new"], "back"))
        fill(row, ElidedLabel(name, "strong"), self.count, self.progress, self._cancel, STRETCH)
        fill(row, label("Shorter", "muted"), self.slider, label("Longer", "muted"), 8)
        fill(row, action_button(commands["find"], "find"), copy)
        row.addWidget(menu_button("Export", commands.submenus["export"]))

    def slide(self, notches: int) -> None:
        self.slider.setValue(self.slider.value() + notches)

    def finish(self) -> None:
        self.progress.hide()
        self._cancel.hide()


class NoticeBar(QFrame):
    def __init__(self, notices: tuple[str, ...]) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.setAccessibleName("Notices")
        words = label("\n".join(notices), wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = icon_button("close", "Hide the notices", self.hide)
        row = hbox((words, 1), on=self, margins=(14, 5, 8, 5))
        row.addWidget(close, 0, Qt.AlignmentFlag.AlignTop)


class StopsBar(QFrame):
    """Offers stops and capitals for speech that has none, and says when they were added."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._words = label(wrap=True)
        self._switch = command_button("", commands["stops"], "link")
        hbox((self._words, 1), self._switch, on=self, margins=(14, 5, 8, 5))

    def follow(self, *, is_offered: bool, is_on: bool) -> None:
        self._words.setText(ADDED if is_on else "This speech has hardly any punctuation.")
        self._switch.setText("Take them out" if is_on else "Add stops and capitals")
        self.setVisible(is_offered or is_on)


class GapBar(QFrame):
    """It is always there, so that the page does not move under a click."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.words = ElidedLabel(HINT, is_name=False)
        row = hbox((self.words, 1), on=self, margins=(14, 3, 8, 3))
        row.addWidget(command_button("Why a boundary?", commands["inspect"], "link"))
        row.addWidget(command_button("Undo", commands["undo"], "link"))
