"""The Compare job's start page, where the two versions are chosen."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from stetline.api.reading import Source
from stetline.document.errors import FileError
from stetline_app.samples import sample_pair, sample_scan
from stetline_app.window.jobs.compare.deal.deal_list import DealList
from stetline_app.window.jobs.compare.ignoring import IgnoreButton, IgnoreChoices
from stetline_app.window.shell.controls import button, icon_button, label
from stetline_app.window.shell.layouts import STRETCH, fill, hbox
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.task import in_words
from stetline_app.window.start.column import centred_column
from stetline_app.window.start.drop_zone import DropZone
from stetline_app.window.start.file_types import FILE_TYPES
from stetline_app.window.start.start_page import StartPage

COLUMN_WIDTH = 820
SourcePair = tuple[Source, Source]  # the original, then the revised


def folders_in(sources: SourcePair) -> tuple[Path, Path] | None:
    old, new = sources
    if isinstance(old, Path) and isinstance(new, Path) and all(map(os.path.isdir, (old, new))):
        return old, new
    return None


class PairPage(StartPage):
    changed = Signal()
    compare_asked = Signal()
    several_asked = Signal(list)  # the files dropped, if any were
    deal_asked = Signal()
    merge_asked = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, "comparison")
        self.ignoring = IgnoreChoices(self)
        self.original, self.revised = DropZone("Original"), DropZone("Revised")
        self.compare_button = button("Compare", self.compare_asked.emit, "primary")
        self._ignore_button = IgnoreButton(self, self.ignoring, only_when_on=True)
        self.deals = DealList(preferences.folder)
        self.recent.chosen.connect(lambda path: self.take_files([path]))
        for zone in (self.original, self.revised):
            zone.changed.connect(self._refresh)
            zone.browse_asked.connect(partial(self.browse, zone))
            zone.several_given.connect(self.take_files)
            zone.refused.connect(self.show_problem)
        self._arrange()
        self.recent.refresh()
        self.deals.refresh()
        self._refresh()

    @property
    def sources(self) -> SourcePair | None:
        old, new = self.original.source, self.revised.source
        return None if old is None or new is None else (old, new)

    def first_control(self) -> QWidget:
        return self.compare_button if self.sources else self

    def hold(self, old: Source | None, new: Source | None) -> None:
        self.original.hold(old)
        self.revised.hold(new)

    def _whose(self, error: Exception) -> str:
        """Which version is at fault, where the name that the two files share cannot say."""
        old, new = self.original.source, self.revised.source
        if not (isinstance(error, FileError) and isinstance(old, Path) and isinstance(new, Path)):
            return ""
        if old.name != new.name or old == new:
            return ""
        return {old: "The original, ", new: "The revised, "}.get(error.path, "")

    def take_files(self, paths: list[Path]) -> None:
        if len(paths) > 2:
            self.several_asked.emit(paths)
        elif len(paths) == 2:
            self.hold(*paths)
            if folders_in((paths[0], paths[1])):
                self.compare_asked.emit()
        elif paths:
            self._next_zone().hold(paths[0])

    def use_attachment(self, email: Path, attachment: Path) -> None:
        """If both versions are in the one email, the original is asked for first."""
        (self.original if self.original.source == email else self.revised).hold(attachment)
        self.compare_asked.emit()

    def browse(self, zone: DropZone) -> bool:
        held = (zone.source, self.original.source, self.revised.source)
        known = [path for path in held if isinstance(path, Path)]
        known += map(Path, self._preferences.now.recent_files)
        folder = str(known[0].parent if known else Path.home())
        title = f"Choose the {zone.version.lower()} version"
        name, _ = QFileDialog.getOpenFileName(self, title, folder, FILE_TYPES)
        if name:
            zone.hold(Path(name))
        return bool(name)

    def browse_for_folders(self) -> None:
        ask = partial(QFileDialog.getExistingDirectory, self)
        old = ask("Choose the folder of agreed drafts", str(Path.home()))
        if new := old and ask("Choose the folder to check against it", str(Path(old).parent)):
            self.take_files([Path(old), Path(new)])

    def paste(self) -> None:
        """Into the zone that was clicked, or else the first that is empty."""
        clicked = [zone for zone in (self.original, self.revised) if zone.hasFocus()]
        (clicked[0] if clicked else self._next_zone()).paste()

    def swap(self) -> None:
        self.hold(self.revised.source, self.original.source)

    def try_samples(self) -> None:
        self.take_files(list(sample_pair()))
        self.compare_asked.emit()

    def try_scan(self) -> None:
        self.take_files(list(sample_scan()))
        self.compare_asked.emit()

    def show_error(self, error: Exception) -> None:
        self.show_problem(self._whose(error) + in_words(error))

    def _next_zone(self) -> DropZone:
        return self.original if self.original.source is None else self.revised

    def _refresh(self) -> None:
        self.problem.hide()
        was_ready = self.compare_button.isEnabled()
        self.compare_button.setEnabled(self.sources is not None)
        if self.sources is not None and not was_ready and self.isVisible():
            self.compare_button.setFocus()
        self.changed.emit()

    def _arrange(self) -> None:
        zones = hbox((self.original, 1))
        swap = icon_button("swap", "Swap the original and the revised", self.swap)
        swap.setText("Swap")
        fill(zones, swap, (self.revised, 1))
        links = hbox(STRETCH, button("Try the samples", self.try_samples, "link"))
        links.addWidget(button("Try a signed scan", self.try_scan, "link"))
        links.addWidget(button("Several versions", lambda: self.several_asked.emit([]), "link"))
        links.addWidget(button("Two folders", self.browse_for_folders, "link"))
        links.addWidget(button("Follow a deal", self.deal_asked.emit, "link"))
        links.addWidget(button("Merge colleagues’ copies", self.merge_asked.emit, "link"))
        fill(links, self.return_button, STRETCH)

        centred = Qt.AlignmentFlag.AlignHCenter
        column = centred_column(self, COLUMN_WIDTH)
        column.addStretch(2)
        column.addWidget(label("Compare two versions", "title"), 0, centred)
        column.addWidget(label("Your documents never leave this computer.", "muted"), 0, centred)
        fill(column, 22, zones, self.problem, 16)
        column.addWidget(self.compare_button, 0, centred)
        column.addLayout(links)
        column.addWidget(self._ignore_button, 0, centred)
        fill(column, self.deals, self.recent)
        column.addStretch(3)
