"""The start page of a job that takes one file. Work starts as soon as there is one."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QProgressBar

from stetline_app.window.shell.controls import button, label
from stetline_app.window.shell.layouts import STRETCH, fill, hbox
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.start.column import centred_column
from stetline_app.window.start.drop_zone import DropZone
from stetline_app.window.start.file_types import file_types
from stetline_app.window.start.start_page import StartPage

COLUMN_WIDTH = 620


class Invitation(NamedTuple):
    noun: str  # "transcript"
    title: str
    promise: str
    sources: str  # where such files come from, or what kinds are read
    sample: Path
    suffixes: tuple[str, ...] = ()  # beside those of any document
    more_samples: tuple[tuple[str, Path], ...] = ()  # each link's words, and its file


class OneFilePage(StartPage):
    chosen = Signal(object)  # a Source
    cancel_asked = Signal()

    def __init__(self, preferences: Preferences, invitation: Invitation) -> None:
        super().__init__(preferences, invitation.noun)
        self._invitation = invitation
        self._noun = noun = invitation.noun
        self.zone = DropZone(noun.capitalize())
        self.zone.setAccessibleName(noun.capitalize())
        self._reading = QProgressBar(textVisible=False, maximum=0)
        self._reading.setAccessibleName(f"Reading the {noun}")
        self.step = label(role="muted")
        self._cancel = button("Cancel", self.cancel_asked.emit, "link")
        self.recent.chosen.connect(self.chosen)
        self.zone.changed.connect(self._take_from_zone)
        self.zone.browse_asked.connect(self.browse)
        self.zone.several_given.connect(self.take_files)
        self.zone.refused.connect(self.show_problem)
        self._arrange()
        self.show_reading(False)
        self.recent.refresh()
        self._take_from_zone()

    def take_files(self, paths: list[Path]) -> None:
        if len(paths) > 1:
            self.show_problem(f"That is {len(paths)} files. Choose one {self._noun} at a time.")
        elif paths:
            self.chosen.emit(paths[0])

    def use_attachment(self, email: Path, attachment: Path) -> None:
        self.chosen.emit(attachment)

    def browse(self) -> None:
        recent = self._preferences.now.recent_files
        folder = str(Path(recent[0]).parent if recent else Path.home())
        title, kinds = f"Choose a {self._noun}", file_types(*self._invitation.suffixes)
        if name := QFileDialog.getOpenFileName(self, title, folder, kinds)[0]:
            self.chosen.emit(Path(name))

    def try_sample(self) -> None:
        self.chosen.emit(self._invitation.sample)

    def show_reading(self, is_reading: bool) -> None:
        self.problem.hide()
        self.step.clear()
        self.step.setVisible(is_reading)
        self._reading.setVisible(is_reading)
        self._cancel.setVisible(is_reading)

    def paste(self) -> None:
        self.zone.paste()

    def _take_from_zone(self) -> None:
        if (source := self.zone.source) is not None:
            self.zone.hold(None)
            self.chosen.emit(source)
        self.zone.name.setText(f"Drop a {self._noun} here, or paste its text")
        self.zone.detail.setText(self._invitation.sources)
        self.zone.setAccessibleDescription(self.zone.name.text())

    def _arrange(self) -> None:
        links = hbox(STRETCH, button("Try the sample", self.try_sample, "link"))
        for words, path in self._invitation.more_samples:
            links.addWidget(button(words, partial(self.chosen.emit, path), "link"))
        fill(links, self.return_button, self._cancel, STRETCH)
        promise = label(self._invitation.promise, "muted")
        column = centred_column(self, COLUMN_WIDTH)
        column.addStretch(2)
        for each in (label(self._invitation.title, "title"), promise):
            column.addWidget(each, 0, Qt.AlignmentFlag.AlignHCenter)
        fill(column, 22, self.zone, self.problem, self._reading, self.step, 10, links, self.recent)
        column.addStretch(3)
