"""Temporary files and folders that hold a document's text, and do not outlive their use.

Each has a marker in the system's temporary folder, which gives its path and is locked while it is
in use. The system drops the lock however the process ends, so an unlocked marker shows what to
sweep away.
"""

import os
import re
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from stetline.system.signals import NOT_STOPPING, cleaning_up

_MARKER = re.compile(r"stetline-([0-9a-f]{12})\.in-use")
_NAME = re.compile(r"\.?stetline-([0-9a-f]{12})\.tmp")
_OLD_SECONDS = 3600  # far longer than any one save or conversion


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """In the system's temporary folder, for its owner alone."""
    with _marked(Path(tempfile.gettempdir()), "") as folder:
        with NOT_STOPPING:
            folder.mkdir(0o700)
        yield folder


@contextmanager
def scratch_file(folder: Path) -> Iterator[BinaryIO]:
    """Open for writing, and for its owner alone. To keep it, close it and rename it."""
    with _marked(folder, ".") as path, ExitStack() as stack:
        with NOT_STOPPING:
            file = stack.enter_context(open(path, "xb", opener=_private))
        yield file


def sweep() -> None:
    """Remove what this user's killed Stetlines left behind."""
    with suppress(OSError):
        for marker, token in _named(tempfile.gettempdir(), _MARKER):
            with suppress(OSError, ValueError):
                _sweep_marked(marker, token)


def sweep_beside(folder: Path) -> None:
    """A power cut leaves a file here, and the restart may empty the folder of its marker."""
    with suppress(OSError):
        for path, token in _named(folder, _NAME):
            with suppress(OSError):
                if _is_old(path) and not _marker(token).exists():
                    _remove(path)


@contextmanager
def _marked(folder: Path, prefix: str) -> Iterator[Path]:
    token = os.urandom(6).hex()
    path = folder.absolute() / f"{prefix}stetline-{token}.tmp"
    marker: BinaryIO | None = None

    def clean_up() -> None:
        is_gone = _remove(path)
        if marker is not None:
            marker.close()
            if is_gone:
                _remove(Path(marker.name))

    with cleaning_up(clean_up):
        # A save must succeed even if the temporary folder is full.
        with NOT_STOPPING, suppress(OSError):
            marker = open(_marker(token), "xb", buffering=0, opener=_private)  # noqa: SIM115
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(marker, fcntl.LOCK_EX)
            marker.write(os.fsencode(path))
        yield path


def _marker(token: str) -> Path:
    return Path(tempfile.gettempdir(), f"stetline-{token}.in-use")


def _sweep_marked(marker: Path, token: str) -> None:
    """Raises `OSError` while the marker is in use."""
    if not stat.S_ISREG(marker.lstat().st_mode):
        return
    if sys.platform == "win32":
        marker.rename(marker)  # which Windows refuses while any process has it open
    with marker.open("rb") as file:
        # A marker is written only once it is locked.
        written = os.fsdecode(file.read())
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    name = _NAME.fullmatch(Path(written).name)
    if _remove(Path(written)) if name and name[1] == token else _is_old(marker):
        marker.unlink()


def _named(folder: Path | str, pattern: re.Pattern[str]) -> Iterator[tuple[Path, str]]:
    """This user's entries with such a name, and the random part of each."""
    for name in os.listdir(folder):  # noqa: PTH208 (a Path for each would take ten times as long)
        if found := pattern.fullmatch(name):
            path = Path(folder, name)
            with suppress(OSError):
                if sys.platform == "win32" or path.lstat().st_uid == os.geteuid():
                    yield path, found[1]


def _is_old(path: Path) -> bool:
    return time.time() - path.lstat().st_mtime > _OLD_SECONDS


def _remove(path: Path) -> bool:
    """Whether it is gone. A link is removed, and not followed."""
    with suppress(OSError):
        if stat.S_ISDIR(path.lstat().st_mode):
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
    return not os.path.lexists(path)


def _private(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)
