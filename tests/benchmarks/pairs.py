"""Checks the comparison's laws on real pairs, and measures how much it gives a reader to read.

    python -m tests.benchmarks.pairs FOLDER [--only GLOB]

FOLDER holds <pair>/old.docx and <pair>/new.docx. Marked characters are those inserted or
deleted, and a fragment is an unbroken stretch of one kind of change.
"""

import argparse
import time
import traceback
from itertools import groupby
from pathlib import Path

from stetline.api.comparing import compare_files
from stetline.comparison.result import Op, lines_in
from tests.comparison.laws import check_laws, segment_text


def burden(diff):
    pieces = [
        piece
        for line in lines_in(block for story in diff.stories for block in story.blocks)
        for piece in [*((s.op, len(segment_text(line, s))) for s in line.segments), (line.mark, 1)]
    ]
    marked = sum(size for op, size in pieces if op in (Op.INSERT, Op.DELETE))
    return marked, sum(not (op.in_old and op.in_new) for op, _ in groupby(op for op, _ in pieces))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="*")
    arguments = parser.parse_args()
    pairs = sorted(path.parent for path in arguments.folder.glob(f"{arguments.only}/old.docx"))
    sound = 0
    print("pair\tchanges\tmarked\tfragments\tseconds")
    for pair in pairs:
        old, new = pair / "old.docx", pair / "new.docx"
        try:
            started = time.process_time()
            diff = compare_files(old, new)
            seconds = time.process_time() - started
            check_laws(diff)
            assert not compare_files(old, old).changes
            assert not compare_files(new, new).changes
        except Exception:
            print(f"{pair.name}\tFAILED\n{traceback.format_exc()}")
        else:
            sound += 1
            print(pair.name, len(diff.changes), *burden(diff), f"{seconds:.2f}", sep="\t")
    print(f"{sound} of {len(pairs)} pairs keep every law")
    return int(sound != len(pairs))


if __name__ == "__main__":
    raise SystemExit(main())
