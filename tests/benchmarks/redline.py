"""Times the whole `stetline compare -o` process, self-check included, beside any peers.

FOLDER holds <pair>/old.docx and <pair>/new.docx. A peer's command may use {old}, {new} and {out}.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import median

from lxml import etree

from stetline.formats.docx.markup import SECTION, W

STETLINE = Path(sys.executable).with_name("stetline")
OURS = shlex.quote(str(STETLINE)) + " compare {old} {new} -o {out}"
# What a redline needs of other people's code, started as the command starts it.
LIBRARIES = f"{shlex.quote(sys.executable)} -c " + shlex.quote(
    "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1';"
    "import lxml.etree, numpy, pydivsufsort, rapidfuzz, regex"
)
MAIN = "word/document.xml"


def measure(command, folder, scratch):
    """Seconds, and megabytes at the peak."""
    names = {"old": folder / "old.docx", "new": folder / "new.docx", "out": scratch / "out.docx"}
    started = time.perf_counter()
    words = [word.format(**names) for word in shlex.split(command)]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        print(f"  {words[0]} failed on {folder.name}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def medians(commands, folder, scratch, repeats):
    """The commands take turns, so that a busy moment falls on all of them alike."""
    rounds = [[measure(each, folder, scratch) for each in commands] for _ in range(repeats)]
    return [tuple(map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def lengthened(pair, times, scratch):
    """The pair with its text repeated, which leaves the comparison no unique anchors."""
    folder = scratch / f"{pair.name} x{times}"
    folder.mkdir()
    for name in ("old.docx", "new.docx"):
        with zipfile.ZipFile(pair / name) as source, zipfile.ZipFile(folder / name, "w") as copy:
            root = etree.fromstring(source.read(MAIN))
            body = root.find(W + "body")
            blocks = [etree.tostring(block) for block in body if block.tag != SECTION]
            body[:0] = map(etree.fromstring, blocks * (times - 1))
            for entry in source.namelist():
                copy.writestr(entry, etree.tostring(root) if entry == MAIN else source.read(entry))
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND")
    parser.add_argument("--only", default="*", metavar="GLOB")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--tenfold", action="store_true", help="also time ten times the text")
    parser.add_argument("--libraries", action="store_true", help="also time importing them alone")
    arguments = parser.parse_args()
    commands = [OURS, *arguments.peer, *[LIBRARIES] * arguments.libraries]
    totals = [0.0] * len(commands)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for pair in sorted(arguments.folder.glob(f"{arguments.only}/")):
            results = medians(commands, pair, scratch, arguments.repeats)
            (seconds, memory), *peers = results
            line = f"{pair.name:38}{seconds:6.2f} s{memory:5.0f} MB"
            for other, peak in peers:
                line += (
                    f" | {other:6.2f} s{peak:5.0f} MB: {seconds / other:.2f}, {memory / peak:.2f}"
                )
            if arguments.tenfold:
                longer, _ = measure(OURS, lengthened(pair, 10, scratch), scratch)
                line += f" | tenfold {longer:.2f} s: {longer / seconds:.1f}"
            print(line, flush=True)
            totals = [total + result[0] for total, result in zip(totals, results, strict=True)]
    ratios = "".join(f" | {total:.1f} s: {totals[0] / total:.2f}" for total in totals[1:])
    print(f"{'all':38}{totals[0]:6.1f} s{ratios}")


if __name__ == "__main__":
    main()
