"""Times the whole `stetline merge` process for three copies, beside a redline of the same pair.

PAIR holds old.docx and new.docx. The first is the base and the second is one copy. The other two
are the base with a word changed in every tenth long paragraph.
"""

import argparse
import shlex
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import median

from lxml import etree

from stetline.formats.docx.markup import TEXT
from tests.benchmarks.redline import MAIN, STETLINE


def edited(base, path, first):
    with zipfile.ZipFile(base) as source, zipfile.ZipFile(path, "w") as copy:
        root = etree.fromstring(source.read(MAIN))
        long = [text for text in root.iter(TEXT) if " the " in (text.text or "")[40:]]
        for text in long[first::10]:
            text.text = " each ".join(text.text.rsplit(" the ", 1))
        for entry in source.namelist():
            copy.writestr(entry, etree.tostring(root) if entry == MAIN else source.read(entry))
    return path


def seconds(words):
    started = time.perf_counter()
    if subprocess.run([STETLINE, *words], stdout=subprocess.DEVNULL, check=False).returncode > 1:
        raise SystemExit(f"{shlex.join(map(str, words))} failed")
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pair", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    old, new = arguments.pair / "old.docx", arguments.pair / "new.docx"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        others = [edited(old, scratch / f"copy {first}.docx", first) for first in (0, 5)]
        commands = (["compare", old, new], ["merge", old, new, *others])
        rounds = [
            [seconds([*words, "-o", scratch / "out.docx"]) for words in commands]
            for _ in range(arguments.repeats)
        ]
    redline, merge = map(median, zip(*rounds, strict=True))
    print(f"redline {redline:.2f} s, merge of three {merge:.2f} s: {merge / redline:.1f} times")


if __name__ == "__main__":
    main()
