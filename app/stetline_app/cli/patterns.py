"""File names with * or ? in them, which Windows leaves to each program to expand."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from stetline import FileError

OWNER_FILE = "~$"  # Word keeps one beside each document that it has open


def expanded(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        name = str(path).removeprefix("\\\\?\\")
        if os.path.lexists(path) or not ("*" in name or "?" in name):
            yield path
            continue
        # A bracket is an ordinary character in a name: “Lease [draft]*.docx”.
        found = map(Path, glob.glob(str(path).replace("[", "[[]")))  # noqa: PTH207
        files = sorted(f for f in found if f.is_file() and not f.name.startswith(OWNER_FILE))
        if not files:
            raise FileError(path, "No file has a name like this. Check the folder and the ending.")
        yield from files
