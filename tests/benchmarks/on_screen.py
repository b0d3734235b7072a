"""How long after Compare is pressed a pair is on screen, and how responsive the window stays.

    python tests/benchmarks/on_screen.py FOLDER [--runs 5] [--side-by-side] [--whole]

FOLDER holds old.docx and new.docx. Each run is a new process, so nothing is warm. The window
opens on the display, or off screen where there is none. Exits 1 if the median is over the target.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

TARGET_SECONDS = 2.0
TICK_MS = 2
PAGES_SCROLLED = 40


def measure(folder: Path, side_by_side: bool, whole: bool) -> dict[str, float]:
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtTest import QTest

    from stetline_app.window.application import build_window, start_application

    application = start_application()
    window, job = build_window()
    job.commands["side_by_side"].setChecked(side_by_side)
    job.commands["changes_only"].setChecked(not whole)
    window.show()
    QTest.qWaitForWindowExposed(window)
    job.prepare()  # as the window does while the files are chosen
    while job.busy:
        time.sleep(0.02)
        application.processEvents()
    job.take_files([folder / "old.docx", folder / "new.docx"])
    application.processEvents()

    loop, timer = QEventLoop(), QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    ticks, cpu = [time.perf_counter()], time.process_time()
    shown: list[tuple[float, float]] = []

    def tick() -> None:
        ticks.append(time.perf_counter())
        if job.view is not None and not shown:
            shown.append((ticks[-1], time.process_time()))
        if not job.busy:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    job.start.compare_button.click()
    loop.exec()
    if job.view is None:
        sys.exit(job.start.problem.text())
    (shown_at, cpu_shown), cpu_reviewed = shown[0], time.process_time()

    page, frames = job.view.page, []
    for _ in range(PAGES_SCROLLED):
        start = time.perf_counter()
        QTest.keyClick(page, Qt.Key.Key_PageDown)
        page.viewport().repaint()
        frames.append(time.perf_counter() - start)
    return {
        "changes": len(job.view.diff.changes),
        "on screen (s)": shown_at - ticks[0],
        "processor time (s)": cpu_shown - cpu,
        "review and links (s)": ticks[-1] - shown_at,
        "their processor time (s)": cpu_reviewed - cpu_shown,
        "longest stall (ms)": 1000 * max(after - before for before, after in pairwise(ticks)),
        "slowest page down (ms)": 1000 * max(frames),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--side-by-side", action="store_true")
    parser.add_argument("--whole", action="store_true", help="with Changes only switched off")
    parser.add_argument("--once", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.once:
        print(json.dumps(measure(options.folder, options.side_by_side, options.whole)))
        return 0

    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    runs = []
    for _ in range(options.runs):
        with tempfile.TemporaryDirectory() as settings:
            done = subprocess.run(
                [sys.executable, __file__, *sys.argv[1:], "--once"],
                env=os.environ | {"STETLINE_CONFIG_DIR": settings},
                stdout=subprocess.PIPE,
            )
        if done.returncode:
            return 2
        runs.append(json.loads(done.stdout))
    print(f"{options.folder.name}: {runs[0]['changes']} changes, {len(runs)} runs")
    for name in list(runs[0])[1:]:
        values = [run[name] for run in runs]
        print(f"{name:26}median {statistics.median(values):7.2f}   worst {max(values):7.2f}")
    return int(statistics.median(run["on screen (s)"] for run in runs) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
