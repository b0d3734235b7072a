"""An original and its versions as this window holds them, compared as they are added."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from stetline.api.versions import VersionSummary, compare_versions
from stetline.comparison.options import NOTHING
from stetline.document.progress import Progress
from stetline_app.window.jobs.compare.work import CompareChoices
from stetline_app.window.shell.task import Task


class VersionList(QObject):
    files_changed = Signal()
    summarised = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.base: Path | None = None
        self.versions: list[Path] = []
        self.summaries: dict[Path, VersionSummary] = {}
        self.task = Task(self)
        self._ignoring = NOTHING
        self._arrived: deque[VersionSummary] = deque()
        for news in (self.task.progressed, self.task.finished):
            news.connect(self._collect)

    @property
    def files(self) -> list[Path]:
        return [self.base, *self.versions] if self.base else self.versions

    def hold(self, base: Path | None, versions: Iterable[Path]) -> None:
        self.task.cancel()
        base = base and base.absolute()
        self.versions = [p for p in dict.fromkeys(map(Path.absolute, versions)) if p != base]
        kept = self.versions if base == self.base else ()
        self.summaries = {path: self.summaries[path] for path in kept if path in self.summaries}
        self.base = base
        self.files_changed.emit()

    def compare(self, choices: CompareChoices, *, afresh: bool = False) -> None:
        """Those that have no summary yet, and those that failed, which a password may now open."""
        self.task.cancel()
        rules, ignoring, password = choices.rules, choices.ignoring, choices.password
        if afresh or ignoring != self._ignoring:
            self.summaries, self._ignoring = {}, ignoring
        self.summaries = {path: each for path, each in self.summaries.items() if not each.error}
        base, waiting = self.base, [path for path in self.versions if path not in self.summaries]
        # A queue of its own, as a cancelled run may yet add to the last one.
        arrived = self._arrived = deque()

        if base is not None and waiting:

            def work(progress: Progress) -> None:
                for summary in compare_versions(
                    base,
                    waiting,
                    ignoring=ignoring,
                    rules=rules,
                    password=password,
                    progress=progress,
                ):
                    arrived.append(summary)

            self.task.start(work)
        self.summarised.emit()

    def cancel(self) -> None:
        self.task.cancel()
        self.summarised.emit()

    def _collect(self) -> None:
        if self._arrived or not self.task.running:
            while self._arrived:
                summary = self._arrived.popleft()
                self.summaries[summary.path] = summary
            self.summarised.emit()
