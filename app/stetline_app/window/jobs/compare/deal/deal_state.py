"""The deal that is open. Each change to it is stored at once, and its history follows."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from stetline.document.errors import FileError
from stetline.storage.deals import Deal, DealFiles, DealVersion, new_deal, version_of
from stetline_app.samples import is_sample
from stetline_app.window.jobs.compare.deal import work
from stetline_app.window.jobs.compare.work import CompareChoices
from stetline_app.window.shell.task import Task

Versions = tuple[DealVersion, ...]
_VERSION_ENDING = re.compile(r"[\s_(-]+(?:v|version|draft|round)[\s_.]*\d[\d.]*\)?$", re.IGNORECASE)


class DealState(QObject):
    changed = Signal()
    acted_on = Signal()  # so that what was said of an earlier failure can go
    failed = Signal(object)  # the exception

    def __init__(
        self, parent: QObject, folder: Path, choices: Callable[[], CompareChoices]
    ) -> None:
        super().__init__(parent)
        self._folder, self._choices, self._files = folder, choices, DealFiles(folder)
        self.deal = new_deal("")
        self.followed: work.FollowedDeal | None = None  # of just these versions
        self.task = Task(self)
        self.task.finished.connect(self._take)
        self.task.failed.connect(self._fail)

    @property
    def is_of_samples(self) -> bool:
        return any(map(is_sample, self.deal.paths[:1]))

    def hold(self, deal: Deal | None) -> None:
        self.task.cancel()
        self.acted_on.emit()
        self.deal, self.followed = deal or new_deal(""), None
        self.changed.emit()

    def begin_with(self, paths: Sequence[Path]) -> None:
        """A stored deal that has these versions is opened, in place of a second like it."""
        wanted = {path.absolute() for path in paths}
        same = (deal for deal in self._files.all() if wanted and wanted <= set(deal.paths))
        self.hold(next(same, None))
        if self.deal.versions:
            self.follow()
        elif paths:
            self.add(paths)

    def follow(self) -> None:
        """As the disk has it now: a reply may have joined it, and decisions been made."""
        stored = next((each for each in self._files.all() if each.key == self.deal.key), self.deal)
        self.acted_on.emit()
        self._follow(stored)

    def cancel(self) -> None:
        self.task.cancel()
        self.changed.emit()

    def add(self, paths: Sequence[Path]) -> None:
        try:
            added = {each.path: each for each in map(version_of, paths)}
            if added.keys() <= set(self.deal.paths):
                cause = "It is in this deal already. Give a new version a name of its own."
                raise FileError(paths[0], cause)
        except FileError as refusal:
            self.failed.emit(refusal)
            return
        name = _VERSION_ENDING.sub("", paths[0].stem) or paths[0].stem

        def longer(deal: Deal) -> Deal:
            fresh = (each for path, each in added.items() if path not in deal.paths)
            return deal._replace(name=deal.name or name, versions=(*deal.versions, *fresh))

        self._change(longer)

    def rename(self, name: str) -> None:
        if name and name != self.deal.name:
            self._store(lambda deal: deal._replace(name=name))

    def put_in_place_of(self, version: DealVersion, path: Path) -> None:
        try:
            now = version_of(path, is_reply=version.is_reply)
        except FileError as refusal:
            self.failed.emit(refusal)
        else:
            self._rearrange(lambda versions: tuple(now if v == version else v for v in versions))

    def leave_out(self, version: DealVersion) -> None:
        self._rearrange(lambda versions: tuple(each for each in versions if each != version))

    def move_earlier(self, version: DealVersion) -> None:
        def swapped(versions: Versions) -> Versions:
            at = versions.index(version) if version in versions else 0
            return (
                (*versions[: at - 1], version, versions[at - 1], *versions[at + 1 :])
                if at
                else versions
            )

        self._rearrange(swapped)

    def forget(self) -> bool:
        try:
            self._files.forget(self.deal)
        except FileError as refusal:
            self.failed.emit(refusal)
            return False
        self.hold(None)
        return True

    def _rearrange(self, change: Callable[[Versions], Versions]) -> None:
        self._change(lambda deal: deal._replace(versions=change(deal.versions)))

    def _change(self, change: Callable[[Deal], Deal]) -> None:
        self.acted_on.emit()
        self._store(change)
        self._follow(self.deal)

    def _store(self, change: Callable[[Deal], Deal]) -> None:
        """The change holds in this window even if the disk refuses it."""
        before, self.deal = self.deal, change(self.deal)
        if self.is_of_samples or not (before.versions or self.deal.versions):
            return
        try:
            self.deal = self._files.update(before, change)
        except FileError as refusal:
            self.failed.emit(refusal)

    def _follow(self, deal: Deal) -> None:
        self.deal = deal
        if self.followed and self.followed.versions != deal.versions:
            self.followed = None
        following = partial(work.follow, deal.versions, self.followed, self._choices())
        if deal.versions:
            self.task.start(partial(following, self._folder))
        else:
            self.task.cancel()
        self.changed.emit()

    def _take(self, followed: work.FollowedDeal) -> None:
        self.followed = followed
        moves = dict(zip(self.deal.versions, followed.versions, strict=False))
        if followed.versions != self.deal.versions:
            self._store(lambda d: d._replace(versions=tuple(moves.get(v, v) for v in d.versions)))
        if followed.versions != self.deal.versions:  # Another window has changed it meanwhile.
            self._follow(self.deal)
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self.followed = None
        self.changed.emit()
        self.failed.emit(error)
