"""The frame round the jobs: menus, title, status line, and the remembered size."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDesktopServices,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QTabWidget

from stetline_app.shell.controls import tell
from stetline_app.shell.job import Job, MenuEntry, fill_menu, local_files
from stetline_app.shell.preferences import Preferences, packed, unpacked
from stetline_resources import resource

FIRST_SIZE = QSize(1280, 820)
OTHER_KEYS = "Ctrl+Tab goes to the next job. Every other command is in the menus, with its keys."


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences, jobs: Sequence[Job]) -> None:
        super().__init__()
        self._preferences = preferences
        self._subjects = dict.fromkeys(jobs, "")
        self._own_entries = self._own_commands()
        self.jobs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.setCentralWidget(self.jobs)
        self.jobs.tabBar().setAccessibleName("Jobs")
        self.jobs.tabBar().setProperty("role", "jobs")
        self.jobs.tabBar().setDrawBase(False)
        # Tab would otherwise stick at the bar, which is hidden while there is one job.
        self.jobs.setFocusProxy(None)  # type: ignore[arg-type]
        self.jobs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for job in jobs:
            self.jobs.addTab(job, job.name)
            job.subject_changed.connect(partial(self._set_subject, job))
            job.said.connect(self.statusBar().showMessage)
        self.jobs.currentChanged.connect(self._switch)
        self.setAcceptDrops(True)
        self.statusBar().setSizeGripEnabled(False)
        preferences.not_saved.connect(self._report_unsaved_settings)
        if not self.restoreGeometry(unpacked(preferences.now.window_geometry)):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize()))
        self._switch()
        if aside := preferences.file.records.set_aside:
            self.statusBar().showMessage(
                f"Your settings could not be read, and are now in {aside}."
            )

    @property
    def job(self) -> Job:
        return list(self._subjects)[self.jobs.currentIndex()]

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
        for job in self._subjects:
            job.finish()
        self._preferences.change(window_geometry=packed(self.saveGeometry()))

    def _own_commands(self) -> dict[str, list[MenuEntry]]:
        leave = QAction("&Quit", self, menuRole=QAction.MenuRole.QuitRole)
        leave.setShortcut(QKeySequence("Ctrl+Q"))
        leave.triggered.connect(self.close)
        keys = QAction("&Keyboard", self)
        keys.setShortcuts(QKeySequence.StandardKey.HelpContents)
        keys.triggered.connect(lambda: tell(self, "Keyboard", self._key_help()))
        about = QAction("&About Stetline", self, menuRole=QAction.MenuRole.AboutRole)
        about.triggered.connect(self._about)
        licences = resource("THIRD-PARTY-NOTICES.txt")  # Only a bundle has it.
        notices = QAction("&Third-Party Notices", self, visible=licences.exists())
        notices.triggered.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(licences)))
        return {"&File": [None, leave], "&Help": [keys, notices, about]}

    def _key_help(self) -> str:
        return f"{self.job.key_help}\n\n{OTHER_KEYS}".lstrip()

    def _about(self) -> None:
        from importlib.metadata import version  # slow to import, and needed only here

        promise = "It works offline: your documents never leave this computer."
        tell(self, "About Stetline", f"Stetline {version('stetline')}\n\n{promise}")

    def _report_unsaved_settings(self) -> None:
        self.statusBar().showMessage("Your settings could not be saved. They last until you quit.")

    def _switch(self) -> None:
        for action in self.menuBar().actions():
            self.menuBar().removeAction(action)
            if (earlier := action.parent()) is not None:
                earlier.deleteLater()
        entries = self.job.menus()
        for title in dict.fromkeys(["&File", *entries, "&Help"]):
            menu = QMenu(title, self)
            fill_menu(menu, [*entries.get(title, ()), *self._own_entries.get(title, ())])
            self.menuBar().addMenu(menu)
        self._set_subject(self.job, self._subjects[self.job])

    def _set_subject(self, job: Job, subject: str) -> None:
        self._subjects[job] = subject
        if job is self.job:
            # Qt reads a lone “[*]” as the place for its mark of unsaved work.
            subject = subject.replace("[*]", "[*][*]")
            self.setWindowTitle(f"{subject} – Stetline" if subject else "Stetline")
