"""Passwords in the terminal. None is taken as an argument, which other users could see."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from stetline.api.reading import Password
from stetline.document.errors import PasswordError
from stetline_app.cli.terminal import printable

VARIABLE = "STETLINE_PASSWORD"  # one password to a line
MOST_TRIES = 3

Result = TypeVar("Result")


def with_password(work: Callable[[Password], Result]) -> Result:
    """Do the work, and do it again with each password that it turns out to need."""
    known = os.environ.get(VARIABLE, "").splitlines()
    tries = Counter[Path]()
    while True:
        try:
            return work(known)
        except PasswordError as locked:
            if not _has_terminal():
                if known:
                    raise
                cause = (
                    f"The file is password-protected. Set {VARIABLE}, or run this in a terminal."
                )
                raise PasswordError(locked.path, cause) from None
            if tries[locked.path] == MOST_TRIES:
                raise
            typed = _ask(locked.path, again=tries[locked.path] > 0)
            if not typed:
                raise
            tries[locked.path] += 1
            known.insert(0, typed)


def _has_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _ask(path: Path, again: bool) -> str:
    from getpass import getpass

    try:
        return getpass(f"{'That did not open it. ' * again}Password for {printable(str(path))}: ")
    except EOFError:
        return ""
