"""Choosing a contract. It is checked as soon as there is one."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from stetline_app.launch import sample_pair
from stetline_app.shell.controls import announce, button, label
from stetline_app.shell.preferences import Preferences
from stetline_app.start.drop_zone import DropZone
from stetline_app.start.recent_files import RecentFiles
from stetline_app.start.source import FILE_TYPES

COLUMN_WIDTH = 620
PROMISE = "Terms, references, numbers and typing. Nothing leaves this computer."


class StartPage(QWidget):
    chosen = Signal(object)  # a Source
    return_asked = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.zone = DropZone("Contract")
        self.zone.setAccessibleName("Contract")
        self.zone.changed.connect(self._pass_on)
        self.zone.browse_asked.connect(self.browse)
        self.zone.several_given.connect(self.take_files)
        self.zone.refused.connect(self.show_problem)
        self.problem = label(role="error", wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.return_button = button("Back to the findings", self.return_asked.emit, "link")
        recent = RecentFiles(preferences)
        recent.chosen.connect(self.chosen)
        self._arrange(recent)
        self.problem.hide()
        recent.refresh()

    def take_files(self, paths: list[Path]) -> None:
        if len(paths) == 1:
            self.chosen.emit(paths[0])
        elif paths:
            self.show_problem(f"That is {len(paths)} files. Proofread one contract at a time.")

    def ask_for_file(self, title: str, beside: Path | None = None) -> Path | None:
        known = [beside] if beside else list(map(Path, self._preferences.now.recent_files))
        folder = known[0].parent if known else Path.home()
        name, _ = QFileDialog.getOpenFileName(self, title, str(folder), FILE_TYPES)
        return Path(name) if name else None

    def browse(self) -> None:
        if path := self.ask_for_file("Choose a contract"):
            self.chosen.emit(path)

    def try_sample(self) -> None:
        self.chosen.emit(sample_pair()[1])

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        announce(self, text)

    def _pass_on(self) -> None:
        if (source := self.zone.source) is not None:
            self.zone.hold(None)
            self.chosen.emit(source)

    def _arrange(self, recent: RecentFiles) -> None:
        centred = Qt.AlignmentFlag.AlignHCenter
        links = QHBoxLayout()
        links.setAlignment(centred)
        links.addWidget(button("Try the sample", self.try_sample, "link"))
        links.addWidget(self.return_button)
        middle = QWidget()
        middle.setMaximumWidth(COLUMN_WIDTH)
        column = QVBoxLayout(middle)
        column.addStretch(2)
        column.addWidget(label("Proofread a contract", "title"), 0, centred)
        column.addWidget(label(PROMISE, "muted"), 0, centred)
        column.addSpacing(22)
        column.addWidget(self.zone)
        column.addWidget(self.problem)
        column.addSpacing(10)
        column.addLayout(links)
        column.addWidget(recent)
        column.addStretch(3)
        row = QHBoxLayout(self)
        row.addStretch()
        row.addWidget(middle, COLUMN_WIDTH)
        row.addStretch()
