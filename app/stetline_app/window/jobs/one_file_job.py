"""A job that takes one file, and starts work as soon as it has one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from stetline.api.reading import Source
from stetline_app.window.jobs.life_cycle import Job, V
from stetline_app.window.shell.preferences import Preferences
from stetline_app.window.start.one_file_page import Invitation, OneFilePage


class OneFileJob(Job[V]):
    start: OneFilePage

    def __init__(
        self,
        preferences: Preferences,
        invitation: Invitation,
        steps: Sequence[tuple[float, str]] = (),
    ) -> None:
        super().__init__(preferences, OneFilePage(preferences, invitation), steps)
        self.start.chosen.connect(self.open_in_place)

    def open(self, source: Source) -> None:
        raise NotImplementedError

    def open_in_place(self, source: Source) -> None:
        self.ask_if_unsaved(partial(self.open, source))

    def take_files(self, paths: list[Path]) -> None:
        if len(paths) > 1:
            self.show_page(self.start)
        self.start.take_files(paths)
