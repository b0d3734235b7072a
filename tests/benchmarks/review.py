"""Measures what a review adds to a comparison, and that a plain redline loads none of it.

    python -m tests.benchmarks.review OLD NEW [--rounds N]

Each round is a fresh process, so imports and word lists count. Times are CPU seconds, the least
of the rounds. The redline of the pair is then reviewed in place of NEW: it reads
as NEW does, with every change tracked.
"""

import argparse
import gc
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from stetline_app.cli.main import OBJECTS_BETWEEN_COLLECTIONS

REVIEW_MODULES = ("stetline.review.", "stetline.proofread.", "stetline.contract.analysis")


def one_round(old, new):
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as the command does
    seconds, started = {}, time.process_time()

    def lap(name):
        nonlocal started
        now = time.process_time()
        seconds[name], started = now - started, now

    from stetline.api.comparing import compare_files

    diff = compare_files(old, new)
    lap("comparison")
    from stetline.proofreading.options import DEFAULTS
    from stetline.review.reviewing import Reviewer

    reviewer = Reviewer(diff)
    untracked = reviewer.tracking.untracked
    lap("untracked edits")
    changes = reviewer.changes
    lap("tags")
    reviewer.review(DEFAULTS)
    lap("effects and findings")
    seconds["review"] = sum(seconds.values()) - seconds["comparison"]
    print(json.dumps({"seconds": seconds, "changes": len(changes), "untracked": len(untracked)}))


def measure(old, new, rounds):
    script = "import sys; from tests.benchmarks.review import one_round; one_round(*sys.argv[1:])"
    command = [sys.executable, "-c", script, old, new]
    results = [json.loads(subprocess.check_output(command)) for _ in range(rounds)]
    least = {name: min(r["seconds"][name] for r in results) for name in results[0]["seconds"]}
    print(f"{new.name}: {results[0]['changes']} changes, {results[0]['untracked']} untracked")
    for name, seconds in least.items():
        print(f"  {name:22}{seconds:6.2f} s {seconds / least['comparison']:6.2f} of the comparison")


def write_redline(old, new, path):
    script = (
        "import sys; from stetline_app.cli.main import main; main(['compare', *sys.argv[1:]]);"
        f"print('Review modules loaded:', sum(m.startswith({REVIEW_MODULES}) for m in sys.modules))"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", script, old, new, "-o", path], text=True
    )
    print(f"A plain redline. {output.splitlines()[-1]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    measure(arguments.old, arguments.new, arguments.rounds)
    with tempfile.TemporaryDirectory() as folder:
        redline = Path(folder, "tracked.docx")
        write_redline(arguments.old, arguments.new, redline)
        measure(arguments.old, redline, arguments.rounds)


if __name__ == "__main__":
    main()
