"""How long an hour of speech takes, and how soon its first paragraphs are on screen.

    python -m tests.benchmarks.transcripts FOLDER [--runs 3]

FOLDER holds the paragraph data's *.dev.jsonl.gz files. The hour is 9,000 words from the spoken
sets, as it stands and with its capitals and punctuation removed. Exits 1 if a target is missed.
"""

import argparse
import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HOUR = 9000  # words
SETS = ("scotus", "uk-inquiry", "podcasts")
TARGETS = {"punctuated": 5.0, "unpunctuated": 12.0}  # seconds, with the model loaded
FIRST_TARGET = 1.0


def hour_of_speech(folder: Path) -> dict[str, str]:
    words: list[str] = []
    for name in SETS:
        with gzip.open(folder / f"{name}.dev.jsonl.gz", "rt", encoding="utf-8") as file:
            spoken = " ".join(" ".join(json.loads(line)["sentences"]) for line in file)
        words += spoken.split()[: HOUR // len(SETS)]
    text = " ".join(words)
    return {"punctuated": text, "unpunctuated": re.sub(r"[^\w\s']", "", text.lower())}


def in_the_library(text: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    from stetline.api.transcripts import segment_transcript

    segment_transcript("This loads the model.")
    clock, processor = time.perf_counter(), time.process_time()
    segment_transcript(text)
    return time.perf_counter() - clock, time.process_time() - processor


def on_screen(path: Path) -> tuple[float, float]:
    """From choosing the file, with the model not yet loaded, until a finished paragraph shows."""
    from PySide6.QtTest import QTest

    from stetline_app.window.application import build_window, start_application

    application = start_application()
    window = build_window()[0]
    window.show()
    QTest.qWaitForWindowExposed(window)
    clock, processor = time.perf_counter(), time.process_time()
    window.tabs.setCurrentIndex(2)
    job = window.job
    job.take_files([path])
    while job.busy and not (job.view and job.view.transcript.breaks):
        time.sleep(0.002)
        application.processEvents()
    job.view.page.viewport().repaint()
    return time.perf_counter() - clock, time.process_time() - processor


def in_new_process(text: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "hour.txt")
        path.write_text(text, encoding="utf-8")
        display = {} if os.environ.get("DISPLAY") else {"QT_QPA_PLATFORM": "offscreen"}
        done = subprocess.run(
            [sys.executable, "-m", __spec__.name, str(path), "--on-screen"],
            env=os.environ | display | {"STETLINE_CONFIG_DIR": scratch},
            capture_output=True,
            check=True,
        )
    clock, processor = json.loads(done.stdout)
    return clock, processor


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--on-screen", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.on_screen:
        print(json.dumps(on_screen(arguments.folder)), flush=True)
        os._exit(0)  # the model is still at work on the rest
    missed = False
    for kind, text in hour_of_speech(arguments.folder).items():
        for what, measure, target in (
            ("whole hour", in_the_library, TARGETS[kind]),
            ("first paragraphs on screen", in_new_process, FIRST_TARGET),
        ):
            runs = [measure(text) for _ in range(arguments.runs)]
            clock, processor = map(statistics.median, zip(*runs, strict=True))
            print(f"{kind}, {what}: {clock:.2f} s ({processor:.2f} s of CPU; target {target:g} s)")
            missed |= clock > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
