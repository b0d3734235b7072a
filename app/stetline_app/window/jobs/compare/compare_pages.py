"""The Compare job's pages: which is on show, and which commands it allows."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from stetline_app.window.jobs.compare import work
from stetline_app.window.jobs.compare.commands import KEY_HELP, CompareCommands
from stetline_app.window.jobs.compare.start_page import StartPage
from stetline_app.window.sentence_rules.stored_rules import StoredRules
from stetline_app.window.shell.job import Job, MenuEntry
from stetline_app.window.shell.passwords import PasswordPrompt
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.task import Task
from stetline_app.window.start.drop_zone import DropZone
from stetline_app.window.start.source import SourcePair
from stetline_app.window.start.working_page import WorkingPage

if TYPE_CHECKING:
    from stetline_app.window.jobs.compare.comparison_view import ComparisonView
    from stetline_app.window.jobs.compare.versions.versions_page import VersionsPage


class ComparePages(Job):
    key_help = KEY_HELP
    pair_chosen = Signal(Path, Path)  # among several versions

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.rules = StoredRules(preferences.folder)
        self.commands = CompareCommands(self, preferences)
        self._passwords = PasswordPrompt(self)
        self.start = StartPage(preferences, self.commands.ignoring)
        self.versions: VersionsPage | None = None  # made when it is first asked for
        self.working = WorkingPage(work.STEPS)
        self.view: ComparisonView | None = None
        self._comparing = Task(self)
        self._shown: SourcePair | None = None  # The start page may hold others by now.
        for page in (self.start, self.working):
            self.addWidget(page)
        self.start.return_asked.connect(lambda: self._show(self.view or self.start))
        self.start.several_asked.connect(self._show_versions)
        self.start.changed.connect(self._enable_commands)
        self.start.changed.connect(self._leave_ignoring)
        self.commands.ignoring.chosen.connect(self._bind_ignoring)

    def menus(self) -> dict[str, list[MenuEntry]]:
        return self.commands.menus()

    def take_files(self, paths: list[Path]) -> None:
        if self.versions and self.currentWidget() is self.versions:
            self.versions.take_files(paths)
        else:
            self._show(self.start)
            self.start.take_files(paths)

    def _bind_ignoring(self) -> None:
        page, ignoring = self.currentWidget(), self.commands.ignoring
        if self.versions and page is self.versions:
            ignoring.bind_to(self.versions.version_list.files)
        else:
            ignoring.bind_to((self._shown if page is self.view else self.start.sources) or ())

    def _leave_ignoring(self) -> None:
        if self.currentWidget() is self.start:
            self.commands.ignoring.leave_for(
                [self.start.original.source, self.start.revised.source]
            )

    def _choices(self) -> work.CompareChoices:
        ignoring, known = self.commands.ignoring.now, self._passwords.known
        return work.CompareChoices(self.preferences.now, self.rules.rules, ignoring, known)

    def _show(self, page: QWidget) -> None:
        if page is self.currentWidget() and page.isVisible():
            return
        if page is not self.working:
            self._comparing.cancel()
        self.setCurrentWidget(page)
        ready = page is self.start and self.start.sources is not None
        self.focus_on(self.start.compare_button if ready else page)
        self._enable_commands()
        self.said.emit("")
        subject = ""
        if self.view and page is self.view:
            self.commands.ignoring.follow_files(self._shown or ())
            self.commands.ignoring.follow(self.view.diff.ignoring)
            subject = self.view.subject
        elif self.versions and page is self.versions:
            self.versions.compare()
        self.subject_changed.emit(subject)

    def _enable_commands(self) -> None:
        commands, page, view = self.commands, self.currentWidget(), self.view
        commands.set_comparing(page is self.view)
        commands.back.setEnabled(view is not None and page is view and view.page.back.isEnabled())
        commands.paste.setEnabled(page is self.start)
        commands.swap.setEnabled(page in (self.start, self.view))
        commands.ignoring.menu.menuAction().setEnabled(page is not self.working)
        ready = page is self.start and self.start.sources is not None
        commands.compare.setEnabled(ready or page in (self.view, self.versions))

    def _show_versions(self, dropped: list[Path]) -> None:
        """Several versions: those dropped, or else the files that are on show or chosen."""
        if self.versions is None:
            from stetline_app.window.jobs.compare.versions.versions_page import VersionsPage

            self.versions = VersionsPage(self.commands.ignoring, self._passwords, self._choices)
            self.versions.open_asked.connect(self.pair_chosen)
            self.versions.leave_asked.connect(lambda: self._show(self.start))
            self.addWidget(self.versions)
        if dropped:
            self.versions.version_list.hold(dropped[0], dropped[1:])
        elif self.currentWidget() is self.view and self._shown:
            self.versions.begin_with(*self._shown)
        elif self.currentWidget() is self.start:
            self.versions.begin_with(self.start.original.source, self.start.revised.source)
        self._show(self.versions)

    def _browse(self, zone: DropZone) -> None:
        """Cancelling the file dialog leaves the comparison on show."""
        if self.start.browse(zone):
            self._show(self.start)
