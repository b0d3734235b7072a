"""The frame round the jobs: menus, title, status line, and the remembered size."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QPaintEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QTabBar, QWidget

from stetline_app.window.jobs.life_cycle import Job
from stetline_app.window.shell import theme
from stetline_app.window.shell.controls import confirm, local_files
from stetline_app.window.shell.help_menu import add_help
from stetline_app.window.shell.layouts import FLUSH, vbox
from stetline_app.window.shell.menus import Commands, MenuBuilder
from stetline_app.window.shell.preferences import Preferences, packed, unpacked

FIRST_SIZE = QSize(1280, 820)
CONTROL = "Meta" if sys.platform == "darwin" else "Ctrl"  # There, Qt's “Ctrl” is Command.


class MainWindow(QMainWindow):
    painted = Signal()

    def __init__(
        self, preferences: Preferences, makers: Mapping[str, Callable[[], Job[Any]]]
    ) -> None:
        """Each job is made when its tab, which bears its name, is first shown."""
        super().__init__()
        self._preferences, self._makers = preferences, makers
        self._jobs: dict[str, Job[Any]] = {}
        self._subjects: dict[Job[Any], str] = {}
        self._last_said: dict[Job[Any], str] = {}
        self._may_close = False
        self._commands = Commands(self)
        self._add_commands()
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self._stack = QStackedWidget()
        self._arrange()
        self.tabs.currentChanged.connect(self._switch)
        self.setAcceptDrops(True)
        preferences.not_saved.connect(self._report_unsaved_settings)
        if not self.restoreGeometry(unpacked(preferences.now.window_geometry)):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize()))
        self._switch()
        if aside := preferences.file.records.set_aside:
            self._say(self.job, f"Your settings could not be read, and are now in {aside}.")

    @property
    def job(self) -> Job[Any]:
        job = self._stack.currentWidget()
        assert isinstance(job, Job)
        return job

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()):
            # Never a move, after which a file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.job.take_files(local_files(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        at_stake = [words for job in self._jobs.values() if (words := job.unsaved())]
        at_stake += self._preferences.unsaved()
        if at_stake and not self._may_close:
            event.ignore()
            question = "\n\n".join([*at_stake, "Quit, and lose that work?"])
            confirm(self, "Not saved", question, "&Quit Anyway", self._close_anyway)
            return
        for job in self._jobs.values():
            job.finish()
        self._preferences.change(window_geometry=packed(self.saveGeometry()))

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()

    def _arrange(self) -> None:
        self.setCentralWidget(middle := QWidget())
        vbox(self.tabs, (self._stack, 1), on=middle, margins=FLUSH, spacing=0)
        self.tabs.setAccessibleName("Jobs")
        self.tabs.setProperty("role", "jobs")
        for name in self._makers:
            self.tabs.addTab(name)
        self.statusBar().setSizeGripEnabled(False)

    def _add_commands(self) -> None:
        """They follow the job's own, in the menus that have the same titles."""
        file, go = self._menu("&File"), self._menu("&Go")
        file.separate()
        file.add("&Quit", self.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        self._add_appearances(self._menu("&View"))
        go.separate()
        # As commands, these keys also work where the focus is among other tabs.
        go.add("Next &Job", lambda: self._step(1), f"{CONTROL}+Tab")
        go.add("Pre&vious Job", lambda: self._step(-1), f"{CONTROL}+Shift+Tab")
        add_help(self._menu("&Help"), self, lambda: self.job.key_help)

    def _add_appearances(self, view: MenuBuilder[None]) -> None:
        stored = self._preferences.now.appearance
        theme.choose(now := stored if stored in theme.APPEARANCES else "system")
        view.separate()
        menu, group = view.submenu("A&ppearance", "appearance"), QActionGroup(self)
        for name in theme.APPEARANCES:
            action = group.addAction(menu.add(f"&{name.title()}", partial(self._appear, name)))
            action.setCheckable(True)
            action.setChecked(name == now)

    def _appear(self, appearance: str) -> None:
        theme.choose(appearance)
        self._preferences.change(appearance=appearance)

    def _menu(self, title: str) -> MenuBuilder[None]:
        return self._commands.menu(title, lambda: None)

    def _step(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def _report_unsaved_settings(self) -> None:
        self.statusBar().showMessage("Your settings could not be saved. They last until you quit.")

    def _switch(self) -> None:
        name = list(self._makers)[self.tabs.currentIndex()]
        if (job := self._jobs.get(name)) is None:
            job = self._jobs[name] = self._makers[name]()
            job.subject_changed.connect(partial(self._set_subject, job))
            job.said.connect(partial(self._say, job))
            self._stack.addWidget(job)
            job.show_page(job.start)
        is_choosing = self.tabs.hasFocus()  # The arrow keys go on along the tabs.
        self._stack.setCurrentWidget(job)
        job.come_forward(with_focus=not is_choosing)
        self._show_menus(job.commands.menus)
        self._set_subject(job, self._subjects.get(job, ""))
        self._say(job, self._last_said.get(job, ""))

    def _show_menus(self, menus: Mapping[str, QMenu]) -> None:
        for action in self.menuBar().actions():
            self.menuBar().removeAction(action)
            if (earlier := action.parent()) is not None:
                earlier.deleteLater()
        for title in dict.fromkeys([*menus, *self._commands.menus]):
            menu = QMenu(title, self)
            for part in (menus, self._commands.menus):
                menu.addActions(part[title].actions() if title in part else [])
            self.menuBar().addMenu(menu)

    def _say(self, job: Job[Any], words: str) -> None:
        """What a job says out of sight waits until it is shown."""
        self._last_said[job] = words
        if job is self.job:
            self.statusBar().showMessage(words)

    def _set_subject(self, job: Job[Any], subject: str) -> None:
        self._subjects[job] = subject
        if job is self.job:
            # Qt reads a lone “[*]” as the place for its mark of unsaved work.
            subject = subject.replace("[*]", "[*][*]")
            self.setWindowTitle(f"{subject} – Stetline" if subject else "Stetline")
