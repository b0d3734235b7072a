"""Keeps a document's text from acting on the terminal that shows it."""

import json
import os
import re
import shutil
import sys

from stetline.document.progress import Progress

# Control characters, which start escape sequences, and those that reorder the line.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text on one line."""
    return _ACTIVE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def warn(words: str) -> None:
    print(f"stetline: {printable(words)}", file=sys.stderr)


def show_step(words: str) -> None:
    """On one line of a terminal, which the next words overwrite. No words clear it."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(printable(words)[:width].ljust(width), end="\r", file=sys.stderr, flush=True)


WATCHED = Progress(say=show_step)


def print_json(record: object) -> None:
    """In ASCII, which reads the same whatever the terminal's or the pipe's encoding."""
    print(json.dumps(record, indent=1))


def has_colour() -> bool:
    capable = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return sys.stdout.isatty() and capable and not os.environ.get("NO_COLOR")
