"""The splitter's speed beside nupunkt's, and its growth on hostile text.

    python -m tests.benchmarks.sentences DATA

DATA holds en-bva, en-cyber and en-scotus as `*.jsonl.gz`. nupunkt is timed if it is installed.
Times are processor time, and the systems take each document in turn. The first pass is the one
that a user meets; the second favours a system that remembers the text.
"""

import argparse
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from stetline import split_sentences
from stetline.training.sentences.labelled import read_labelled

COURTS = ("en-bva", "en-cyber", "en-scotus")
RUNS = [
    ".",
    ". ",
    "1",
    "1.",
    "1. ",
    "(",
    "(a) ",
    ".)",
    "a.",
    "1.\n",
    "www.",
    "/1/1 1:",
    "• ",
    ". (",
]
SHORT_RUN, GROWTH = 50_000, 8


def seconds(split, texts):
    started = time.process_time()
    for text in texts:
        split(text)
    return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    files = [file for name in COURTS for file in sorted(arguments.data.glob(f"{name}.*.gz"))]
    texts = [document.text for file in files for document in read_labelled(file)]
    systems = {"stetline": split_sentences}
    if find_spec("nupunkt"):
        peer = import_module("nupunkt")
        systems["nupunkt"] = lambda text: peer.sentence_spans(text, line_breaks=True)
    for split in systems.values():
        split("Load the model. Then start the clock.")
    print(f"Millions of characters a second, on {len(texts)} documents:")
    for which in ("first", "second"):
        times = [[seconds(split, [text]) for split in systems.values()] for text in texts]
        for name, own in zip(systems, zip(*times, strict=True), strict=True):
            print(f"  {name:10} {which:6} pass {sum(map(len, texts)) / sum(own) / 1e6:.1f}")
    print(f"One short sentence: {seconds(split_sentences, ['Pay the fee.'] * 200) * 5:.1f} ms")

    print(f"Time for {GROWTH} times the text ({GROWTH} is linear, {GROWTH**2} quadratic):")
    for piece in RUNS:
        short, long = (
            min(seconds(split_sentences, [piece * (length // len(piece))]) for _ in range(2))
            for length in (SHORT_RUN, SHORT_RUN * GROWTH)
        )
        print(f"  {piece!r:10} {long / short:5.1f}  {long:.2f} s")


if __name__ == "__main__":
    main()
