"""Cleaning up when the process is told to stop, which by default would skip every `finally`."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

SIGNALS = tuple(getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
# Held while making something that must be cleaned up, so that no thread makes it too late.
NOT_STOPPING = threading.RLock()

_pending: list[Callable[[], object]] = []


@contextmanager
def cleaning_up(action: Callable[[], object]) -> Iterator[None]:
    """Do this when the block ends, or when a signal ends the process. It may be done twice."""
    with NOT_STOPPING:
        _pending.append(action)
    try:
        yield
    finally:
        try:
            action()
        finally:
            _pending.remove(action)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """For Stetline's own processes only: a program that calls the library keeps its signals."""
    is_main = threading.current_thread() is threading.main_thread()
    # One that is ignored, as under nohup, stays so.
    taken = [each for each in SIGNALS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def stop(number: int, _: object = None) -> None:
    """Clean up, and then die of the signal, as whoever sent it expects."""
    with NOT_STOPPING:
        for action in _pending[::-1]:
            with suppress(Exception):
                action()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # The first process of a container does not die of it.
