"""Does one job for each of several items, in a process for each core.

The standard pools lose every job when one process dies, and cannot stop a job that has begun.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from stetline.document.errors import IsScan
from stetline.document.progress import Progress
from stetline.system.signals import cleaning_up, stopping_cleanly
from stetline.system.temporary_files import sweep

Item = TypeVar("Item")
Result = TypeVar("Result")

_BETWEEN_CHECKS = 0.05  # seconds, so that cancelling feels immediate
_CLEANING_UP = 0.5  # seconds; a process that is deep in a library cannot answer a signal


def each_result(
    apart: Callable[[Item], Result],
    here: Callable[[Item], Result],
    items: Sequence[Item],
    cores: int,
    progress: Progress,
) -> Iterator[tuple[Item, Result | None]]:
    """The work is done `here`, where it can be cancelled, if other processes would not help.

    So is any for which `apart` raises IsScan: one scan at a time takes every core, and much memory.
    """
    left, done = list(items), 0
    if min(cores, len(items)) > 1:
        left = []
        for item, result in in_processes(partial(_unless_scan, apart), items, cores, progress):
            if isinstance(result, IsScan):
                left.append(item)
            else:
                progress.reach((done := done + 1) / len(items))
                yield item, result
    for item in left:
        outcome = here(item)
        progress.reach((done := done + 1) / len(items))
        yield item, outcome


def _unless_scan(job: Callable[[Item], Result], item: Item) -> Result | IsScan:
    try:
        return job(item)
    except IsScan:
        return IsScan()


def in_processes(
    job: Callable[[Item], Result], items: Sequence[Item], processes: int, progress: Progress
) -> Iterator[tuple[Item, Result | None]]:
    """Each item as it is finished, with None if its process died. `job` must pickle."""
    # A forked copy of a program with threads, as the window is, can deadlock.
    context = multiprocessing.get_context("spawn")
    waiting, busy = deque(items), dict[Any, Item]()
    workers: dict[Any, BaseProcess] = {}

    def hand_out(pipe: Any) -> None:
        busy[pipe] = waiting.popleft()
        with suppress(OSError):  # If it has died, reading will say so.
            pipe.send(busy[pipe])

    def end_all() -> None:
        for process in workers.values():
            process.terminate()
        for pipe, process in workers.items():
            process.join(_CLEANING_UP)
            process.kill()
            process.join()
            pipe.close()
        sweep()

    with cleaning_up(end_all):
        while waiting or busy:
            while waiting and len(busy) < processes:
                ours, theirs = context.Pipe()
                worker = context.Process(target=_serve, args=(job, theirs), daemon=True)
                worker.start()
                workers[ours] = worker
                theirs.close()
                hand_out(ours)
            progress.check()
            ready: list[Any] = wait(list(busy), _BETWEEN_CHECKS)
            for pipe in ready:
                item = busy.pop(pipe)
                try:
                    result = pipe.recv()
                except (EOFError, OSError):
                    result = None
                else:
                    if waiting:
                        hand_out(pipe)
                yield item, result


def _serve(job: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    with stopping_cleanly(), suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(job(pipe.recv()))
