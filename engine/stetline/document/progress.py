"""How a long call reports its progress and learns that it should stop."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from stetline.document.errors import Cancelled


@dataclass(frozen=True, slots=True)
class Progress:
    """The caller's callbacks, and the share of the whole job that this step covers."""

    report: Callable[[float], object] | None = None
    cancel: Callable[[], bool] | None = None
    start: float = 0.0
    end: float = 1.0
    say: Callable[[str], object] | None = None

    def check(self) -> None:
        if self.cancel is not None and self.cancel():
            raise Cancelled

    def reach(self, fraction: float) -> None:
        """Say how much of this step is done, and stop here if the caller has cancelled."""
        self.check()
        if self.report is not None:
            self.report(self._overall(fraction))

    def tell(self, words: str) -> None:
        """Say what a slow step is doing, or with no words that it is over."""
        if self.say is not None:
            self.say(words)

    def part(self, start: float, end: float) -> "Progress":
        return replace(self, start=self._overall(start), end=self._overall(end))

    def _overall(self, fraction: float) -> float:
        return self.start + (self.end - self.start) * fraction


UNWATCHED = Progress()
