"""What the jobs that take one file have in common: a start page, and commands on one view."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from stetline_app.samples import is_sample
from stetline_app.window.shell.job import Job, Keys, make_action
from stetline_app.window.shell.passwords import PasswordPrompt
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.reading_commands import ReadingCommands
from stetline_app.window.shell.saving import Saving
from stetline_app.window.shell.zoom import Zoom
from stetline_app.window.start.one_file_page import Invitation, OneFilePage
from stetline_app.window.start.source import Source


class OneFileCommands(ReadingCommands):
    def __init__(self, owner: QWidget, preferences: Preferences, noun: str) -> None:
        super().__init__(owner, preferences)
        action = partial(make_action, owner)
        self.new = action(f"&New {noun}", Keys.New, "Ctrl+D")
        self.open = action(f"&Open {noun}…", Keys.Open)
        self.sample = action("&Try the Sample")
        self.undo = action("&Undo", Keys.Undo)
        self.redo = action("&Redo", Keys.Redo)


class View(Protocol):
    @property
    def subject(self) -> str:
        """For the title bar."""

    def allowed(self) -> dict[QAction, bool]:
        """The commands that are not always open to the reader."""

    def set_zoom(self, factor: float) -> None: ...


V = TypeVar("V", bound=View)


class OneFileJob(Job, Generic[V]):
    def __init__(self, preferences: Preferences, invitation: Invitation) -> None:
        super().__init__()
        self.preferences = preferences
        self.start = OneFilePage(preferences, invitation)
        self.view: V | None = None
        self._zoom, self._saving = Zoom(self, preferences), Saving(self)
        self._passwords = PasswordPrompt(self)
        self._on_view: list[QAction] = []
        self._on_start: list[QAction] = []
        self.addWidget(self.start)
        self.start.chosen.connect(self._open_in_place)
        self.start.return_asked.connect(self._return_to_view)
        self._zoom.changed.connect(lambda: self.view and self.view.set_zoom(self._zoom.factor))
        self._zoom.said.connect(self.said)
        self._saving.said.connect(self.said)

    def open(self, source: Source) -> None:
        raise NotImplementedError

    def take_files(self, paths: list[Path]) -> None:
        if len(paths) > 1:
            self._choose_document()
        self.start.take_files(paths)

    def _take_commands(
        self, commands: OneFileCommands, on_view: Mapping[QAction, Callable[[V], object]]
    ) -> None:
        commands.new.triggered.connect(self._choose_document)
        commands.open.triggered.connect(self.start.browse)
        commands.recent.chosen.connect(self._open_in_place)
        commands.sample.triggered.connect(self.start.try_sample)
        commands.paste.triggered.connect(self.start.zone.paste)
        self._zoom.obey(commands)
        for action, acts in on_view.items():
            action.triggered.connect(lambda _=False, acts=acts: self.view and acts(self.view))
        self._on_start, self._on_view = [commands.paste], [*on_view, *commands.zooming]
        self._show(self.start)

    def _open_in_place(self, source: Source) -> None:
        self.ask_if_unsaved(partial(self.open, source))

    def _choose_document(self) -> None:
        self._show(self.start)

    def _return_to_view(self) -> None:
        if isinstance(self.view, QWidget):
            self._show(self.view)

    def _remember(self, source: Source | None) -> None:
        if isinstance(source, Path) and not is_sample(source):
            self.preferences.remember_files([source])

    def _show(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        self.focus_on(page)
        self.start.return_button.setVisible(self.view is not None)
        self._enable_commands()
        self.said.emit("")
        view = self._view_on_show()
        self.subject_changed.emit(view.subject if view else "")

    def _view_on_show(self) -> V | None:
        page: object = self.currentWidget()
        return self.view if page is self.view else None

    def _enable_commands(self) -> None:
        for action in self._on_start:
            action.setEnabled(self.currentWidget() is self.start)
        allowed = view.allowed() if (view := self._view_on_show()) else None
        for action in self._on_view:
            action.setEnabled(allowed is not None and allowed.get(action, True))
