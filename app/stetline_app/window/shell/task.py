"""Long work, done off the UI thread."""

from collections.abc import Callable
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer, Signal

from stetline.document.errors import Cancelled, FileError
from stetline.document.progress import Progress
from stetline_app.window.shell import faults

POLL_MS = 15  # about a frame


class Task(QObject):
    """Runs one piece of work at a time; starting another cancels the one before.

    The worker touches nothing of Qt's. The UI thread polls it, and every signal comes from there.
    """

    progressed = Signal(float)
    told = Signal(str)  # what a slow step is doing; empty between such steps
    finished = Signal(object)
    failed = Signal(object)  # the exception
    stopped = Signal()  # by `stop`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: _Worker | None = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._worker is not None

    def start(self, work: Callable[[Progress], object]) -> None:
        self.cancel()
        self._worker = _Worker(work)
        self._worker.start()
        self._timer.start()

    def cancel(self) -> None:
        """Returns at once. The worker stops at its next check, and its result is dropped."""
        if self._worker is not None:
            self._worker.cancelled.set()
        self._worker = None
        self._timer.stop()

    def stop(self) -> None:
        """For work whose outcome must be known: it may be too late, and then it finishes."""
        if self._worker is not None:
            self._worker.cancelled.set()

    def wait(self) -> None:
        if self._worker is not None:
            self._worker.join()

    def complete(self) -> None:
        """Wait for the work, and give its outcome now."""
        self.wait()
        self._poll()

    def _poll(self) -> None:
        if (worker := self._worker) is None:
            return
        if worker.is_alive():
            self.told.emit(worker.words)
            self.progressed.emit(worker.fraction)
            return
        self.cancel()
        if isinstance(worker.error, Cancelled):
            self.stopped.emit()
        elif worker.error is not None:
            self.failed.emit(worker.error)
            faults.report(worker.error)
        else:
            self.finished.emit(worker.result)


class _Worker(Thread):
    def __init__(self, work: Callable[[Progress], object]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.cancelled = Event()
        self.fraction, self.words = 0.0, ""
        self.result: object = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self._work(Progress(self._report, self.cancelled.is_set, say=self._say))
        except Exception as error:
            self.error = error

    def _report(self, fraction: float) -> None:
        self.fraction = fraction

    def _say(self, words: str) -> None:
        self.words = words


def in_words(error: Exception) -> str:
    """An unforeseen error is named by its type alone, as its message may quote the document."""
    if isinstance(error, FileError):
        return f"{error.path.name}: {error.cause}"
    return f"Stetline met a fault of its own ({type(error).__name__}). Your files are unchanged."
