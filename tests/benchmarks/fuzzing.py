"""Reads and compares damaged copies of our own Word files and PDFs, looking for a crash or a hang.

python -m tests.benchmarks.fuzzing [--first SEED] [--count N]
"""

import argparse
import faulthandler
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from stetline_resources import resource
from tests.mutations import is_read, originals, write_mutant

HANG_SECONDS = 60
SAMPLE_EVERY = 50  # seeds; the sample contract is slower than the small file


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=5000, metavar="N")
    arguments = parser.parse_args()
    sample = resource("samples", "Services Agreement v1.docx").read_bytes()
    outcomes, slowest = Counter(), 0.0
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        whole = originals(folder)
        for seed in range(arguments.first, arguments.first + arguments.count):
            path = write_mutant(folder, seed, None if seed % SAMPLE_EVERY else sample)
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            started = time.process_time()
            try:
                outcome = "read" if is_read(path, whole) else "refused"
            except Exception as error:
                outcome, frame = "failed", traceback.extract_tb(error.__traceback__)[-1]
                print(f"seed {seed}: {error!r} at {frame.filename}:{frame.lineno}", flush=True)
            outcomes[f"{path.suffix[1:]}_{outcome}"] += 1
            slowest = max(slowest, time.process_time() - started)
    faulthandler.cancel_dump_traceback_later()
    print(
        *(f"{name}={count}" for name, count in sorted(outcomes.items())), f"slowest={slowest:.2f}s"
    )
    return any(name.endswith("failed") for name in outcomes)


if __name__ == "__main__":
    raise SystemExit(main())
