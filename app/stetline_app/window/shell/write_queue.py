"""Storing the reader's work at once, and holding on to whatever the disk refuses."""

from collections import deque
from collections.abc import Callable

from stetline.document.errors import FileError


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
