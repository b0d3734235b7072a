"""Works on several pages at once, on as many cores as the memory allows."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from stetline.document.progress import Progress
from stetline.formats.scans.sheets import ScanSheet
from stetline.system.cores import core_count
from stetline.system.memory import return_freed_memory

Result = TypeVar("Result")

MOST_WORKERS = 4  # more would mostly wait for Python's lock
# In bytes. The program itself takes up to 200 MB more.
MEMORY, FOR_A_PIXEL, FOR_A_PAGE_READ = 380_000_000, 21, 500_000
POLL = 0.1  # seconds between looks at Cancel


def worker_count(sheets: Sequence[ScanSheet]) -> int:
    spare = MEMORY - FOR_A_PAGE_READ * len(sheets) - max(x.bytes_to_draw for x in sheets)
    room = spare // max(1, FOR_A_PIXEL * max(x.pixels for x in sheets))
    return max(1, min(core_count(), MOST_WORKERS, room))


def on_each_sheet(
    work: Callable[[ScanSheet, Progress], Result],
    sheets: Sequence[ScanSheet],
    progress: Progress,
    doing: str,
) -> list[Result]:
    """The caller's callbacks are called only in the caller's thread."""
    stopped, results = Event(), list[Result]()
    with ThreadPoolExecutor(worker_count(sheets)) as pool:
        try:
            for job in [pool.submit(work, x, Progress(cancel=stopped.is_set)) for x in sheets]:
                progress.reach(len(results) / len(sheets))
                progress.tell(f"{doing} page {len(results) + 1} of {len(sheets)} of the scan…")
                while not wait([job], POLL).done:
                    progress.check()
                results.append(job.result())
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
    return_freed_memory()
    progress.tell("")
    return results
