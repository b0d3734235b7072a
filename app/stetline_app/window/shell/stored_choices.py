"""Stores the reader's work at once, and keeps in memory whatever the disk refuses."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal

from stetline.document.errors import FileError
from stetline.storage.records import RecordFile

T = TypeVar("T")


class WriteQueue:
    """A write that failed is tried again, in its order, before the next and before closing."""

    def __init__(self, work: str) -> None:
        self.trouble = ""  # whole sentences, for as long as a write is waiting
        self._work = work  # "Your decisions"
        self._waiting: deque[Callable[[], object]] = deque()

    def add(self, write: Callable[[], object]) -> str:
        self._waiting.append(write)
        return self.retry()

    def retry(self) -> str:
        """Gives `trouble`, which is empty once all is stored."""
        try:
            while self._waiting:
                self._waiting[0]()
                self._waiting.popleft()
        except FileError as refusal:
            # The file's own name is a hash, and the reader can choose no other.
            cause = getattr(refusal.__cause__, "strerror", None) or refusal.cause.rstrip(".")
            self.trouble = f"{self._work} are not being saved in {refusal.path.parent}: {cause}."
        else:
            self.trouble = ""
        return self.trouble

    def clear(self) -> None:
        self._waiting.clear()
        self.trouble = ""


class ChoicesFile(Protocol[T]):
    records: RecordFile

    def load(self) -> T: ...

    def update(self, change: Callable[[T], T]) -> T: ...


class StoredChoices(QObject, Generic[T]):
    """What one file holds. If the disk refuses a change, it still holds in the window."""

    changed = Signal(object)  # the choices as they were before
    not_saved = Signal(str)

    def __init__(self, file: ChoicesFile[T], nothing: T, name: str) -> None:
        super().__init__()
        self.file, self.now, self.writes = file, nothing, WriteQueue(name)
        self.refresh()

    def refresh(self) -> T:
        """Take in what another window has stored."""
        with suppress(FileError):
            self.now = self.now if self.writes.trouble else self.file.load()
        return self.now

    def change(self, change: Callable[[T], T]) -> None:
        before, stored = self.now, list[T]()
        refusal = self.writes.add(lambda: stored.append(self.file.update(change)))
        self.now = stored[0] if stored else change(before)
        self.changed.emit(before)
        if refusal:
            self.not_saved.emit(refusal)
