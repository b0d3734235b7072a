"""The life cycle of every job: choose documents, work or cancel, show the view, save, close."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from stetline.document.progress import Progress
from stetline_app.samples import is_sample
from stetline_app.window.shell.controls import confirm, tell
from stetline_app.window.shell.find_bar import FindBar
from stetline_app.window.shell.menus import Commands, MenuBuilder
from stetline_app.window.shell.passwords import PasswordPrompt
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.shell.saving import Saving
from stetline_app.window.shell.task import Task, in_words
from stetline_app.window.shell.zoom import Zoom
from stetline_app.window.start.attachment_dialog import ask_for_attachment
from stetline_app.window.start.start_page import StartPage
from stetline_app.window.start.working_page import WorkingPage


class JobView(QWidget):
    """A job's result on screen."""

    said = Signal(str)  # for the status bar
    changed = Signal()  # in a way that may enable or disable a command
    zoom_asked = Signal(int)
    subject: str  # for the title bar
    find_bar: FindBar

    def set_zoom(self, factor: float) -> None:
        raise NotImplementedError

    def unsaved(self) -> str:
        """Offers the disk again what it refused, and says what would be lost with this view."""
        raise NotImplementedError

    def finish(self) -> None:
        """It is about to go: stop its work, and store what should be remembered."""

    def offer_menu(self, actions: Iterable[QAction | None], where: QPoint) -> None:
        """A context menu, in which None is a separator."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in actions:
            menu.addAction(action or menu.addSeparator())
        menu.popup(where)


V = TypeVar("V", bound=JobView)


class Job(QStackedWidget, Generic[V]):
    """A start page, a progress page and a view. It lives as long as the window.

    A job calls `run` with its work, and is given the result in `present`.
    """

    key_help = ""  # for Help > Keyboard: the keys that no menu shows, a line for each
    failure_title = ""
    subject_changed = Signal(str)  # for the title bar
    said = Signal(str)  # for the status bar

    def __init__(
        self, preferences: Preferences, start: StartPage, steps: Sequence[tuple[float, str]] = ()
    ) -> None:
        super().__init__()
        self.preferences, self.start, self.working = preferences, start, WorkingPage(steps)
        self.view: V | None = None
        self.commands, self.passwords = Commands(self), PasswordPrompt(self)
        self.task, self.saving, self.zoom = Task(self), Saving(self), Zoom(self, preferences)
        self._came_from: QWidget = start  # the page on show when the work began
        self._retry: Callable[[], object] = lambda: None
        self._to_focus: QWidget | None = None
        self.addWidget(start)
        self.addWidget(self.working)
        start.return_asked.connect(lambda: self.show_page(self.view or start))
        self.working.cancel_asked.connect(self.cancel)
        self.task.told.connect(self.working.tell)
        self.task.progressed.connect(self._show_progress)
        self.task.finished.connect(self.present)
        self.task.failed.connect(self._report_failure)
        self.zoom.changed.connect(lambda: self.view and self.view.set_zoom(self.zoom.factor))
        self.zoom.said.connect(self.said)
        self.saving.said.connect(self.said)

    @property
    def busy(self) -> bool:
        return any(task.running for task in self.findChildren(Task))

    def menu(self, title: str) -> MenuBuilder[V]:
        return self.commands.menu(title, self.view_on_show)

    def take_files(self, paths: list[Path]) -> None:
        """Files were dropped on the window."""
        raise NotImplementedError

    def use_attachment(self, email: Path, attachment: Path) -> None:
        """The work stopped at an email with several documents, and one has now been chosen."""
        self.start.use_attachment(email, attachment)

    def run(self, work: Callable[[Progress], object], retry: Callable[[], object]) -> None:
        """`work` runs off the UI thread. `retry` starts it afresh, once a password is given."""
        if not self.is_showing(self.working):
            self._came_from = self.currentWidget() or self.start
        self._retry = retry
        self._enter_work()
        self.task.start(work)

    def cancel(self) -> None:
        self._leave_work()
        self.said.emit("Cancelled.")

    def present(self, result: Any) -> None:
        raise NotImplementedError

    def show_view(self, view: V) -> None:
        self.view = view
        view.said.connect(self.said)
        view.changed.connect(self.commands.enable)
        view.zoom_asked.connect(self.zoom.step)
        view.set_zoom(self.zoom.factor)
        self.addWidget(view)
        self.show_page(view)

    def discard(self, view: V | None) -> None:
        """It can still be read until the event loop next runs."""
        if view is not None:
            view.finish()
            self.removeWidget(view)
            view.deleteLater()

    def show_page(self, page: QWidget) -> None:
        if self.is_showing(self.working) and page is not self.working:
            self.task.cancel()
        self.setCurrentWidget(page)
        self.start.return_button.setVisible(self.view is not None)
        self._to_focus = self.start.first_control() if page is self.start else page
        if self.isVisible():  # Work that ends out of sight must not take another job's keys.
            self.come_forward(with_focus=True)
        self.commands.enable()
        self.said.emit("")
        view = self.view_on_show()
        self.subject_changed.emit(view.subject if view else "")

    def is_showing(self, *pages: QWidget | None) -> bool:
        return self.currentWidget() in pages

    def view_on_show(self) -> V | None:
        return self.view if self.is_showing(self.view) else None

    def come_forward(self, *, with_focus: bool) -> None:
        waiting, self._to_focus = self._to_focus, None
        if waiting is not None and with_focus:
            waiting.setFocus()

    def remember_files(self, *sources: object) -> None:
        if own := [each for each in sources if isinstance(each, Path) and not is_sample(each)]:
            self.preferences.remember_files(own)

    def unsaved(self) -> str:
        return self.view.unsaved() if self.view else ""

    def ask_if_unsaved(self, replace_document: Callable[[], object]) -> None:
        if self.view and (at_stake := self.view.unsaved()):
            question = f"{at_stake}\n\nGo on, and lose that work?"
            confirm(self, "Not saved", question, "&Go On Anyway", replace_document)
        else:
            replace_document()

    def finish(self) -> None:
        """The window is closing. A file that is being saved is finished; other work stops."""
        for task in self.findChildren(Task):
            if task is not self.saving.task:
                task.cancel()
        self.saving.task.wait()
        if self.view is not None:
            self.view.finish()

    def _enter_work(self) -> None:
        self.working.tell("")
        self.working.show_progress(0)
        self.show_page(self.working)

    def _show_progress(self, fraction: float) -> None:
        self.working.show_progress(fraction)

    def _leave_work(self, *, failed: bool = False) -> None:
        if self.is_showing(self.working):
            self.show_page(self._came_from)

    def _report_failure(self, error: Exception) -> None:
        self._leave_work(failed=True)
        if self.passwords.ask(error, retry=self._retry):
            return
        if ask_for_attachment(self, error, self.use_attachment):
            return
        if self.is_showing(self.start):
            self.start.show_error(error)
        else:
            tell(self, self.failure_title, in_words(error), warning=True)
