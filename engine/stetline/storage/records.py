"""A file of the user’s own data: versioned JSON that no fault or second window loses."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from stetline.document.errors import FileError
from stetline.storage.atomic import write_atomically

FOLDER_VARIABLE = "STETLINE_CONFIG_DIR"
# Another window holds the lock only while it writes one small file.
_LOCK_WAIT_SECONDS = 5

Record = dict[str, Any]
Upgrade = Callable[[Record], Record]  # puts one of an earlier format into the present format
# The folders that hold a file for each document, or pair of documents, that was worked on.
REVIEWS, FIXES, BREAKS = "reviews", "fixes", "breaks"
DEALS = "deals"  # a file for each


def settings_folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen) if chosen else user_config_path("Stetline", appauthor=False)


def records_in(
    folder: Path, version: int, is_sound: Callable[[Record], bool], upgraded: Upgrade = dict
) -> Iterator[Record]:
    """The latest first. A file that cannot be read is passed over, and left as it is."""
    dated = []
    for path in folder.glob("*.json"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    for _, path in sorted(dated, reverse=True):
        with suppress(OSError, ValueError, RecursionError):
            stored = json.loads(path.read_bytes())
            stored = upgraded(stored) if isinstance(stored, dict) else {}
            if stored.get("format") == version and is_sound(stored):
                yield stored


def clear_work(folder: Path) -> int:
    """Delete all reviews, fixes, breaks and deals, those set aside too, and count the files."""
    names = (REVIEWS, FIXES, BREAKS, DEALS)
    paths = [path for name in names for path in (folder / name).glob("*.json")]
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            cause = f"It could not be deleted ({error.strerror}). Check its folder."
            raise FileError(path, cause) from error
    return len(paths)


class RecordFile:
    """A file that is damaged, or of an unknown format, is set aside and reads as empty."""

    def __init__(
        self, path: Path, version: int, is_sound: Callable[[Record], bool], upgraded: Upgrade = dict
    ) -> None:
        self.path = path
        self.set_aside: Path | None = None  # where such a file was put, if one was
        self._version, self._is_sound, self._upgraded = version, is_sound, upgraded
        self._seen = b""  # the sound content last read or written, which needs no second check

    def load(self) -> Record:
        try:
            return self._stored()
        except OSError as error:
            raise self._refusal(error) from error

    def has_changed(self) -> bool:
        """Whether another window has written or deleted it since this one last used it."""
        try:
            return self.path.read_bytes() != self._seen
        except OSError:
            return bool(self._seen)

    def update(self, change: Callable[[Record], Record]) -> Record:
        """Apply `change` to what the disk holds now, so that another window's changes are kept."""
        from filelock import FileLock  # slow to import, and most runs only read

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self.path.with_name(".lock"), timeout=_LOCK_WAIT_SECONDS):
                record = change(self._stored()) | {"format": self._version}
                # Not indented, which takes the slow encoder: a review is saved at each decision.
                write_atomically(self.path, content := json.dumps(record).encode(), private=True)
                self._seen = content
        except OSError as error:
            raise self._refusal(error) from error
        return record

    def _stored(self) -> Record:
        try:
            stored = json.loads(content := self.path.read_bytes())
        except FileNotFoundError:
            self._seen = b""
            return {}
        except (ValueError, RecursionError):
            stored = None
        record = self._upgraded(stored) if isinstance(stored, dict) else {}
        known = record.get("format") == self._version
        if known and (content == self._seen or self._is_sound(record)):
            self._seen = content
            return record
        names = (self.path.with_stem(f"{self.path.stem}.set-aside-{n}") for n in count(1))
        self.set_aside = self.path.rename(next(name for name in names if not name.exists()))
        return {}

    def _refusal(self, error: OSError) -> FileError:
        cause = error.strerror or type(error).__name__
        return FileError(self.path, f"It could not be used ({cause}). Check its folder.")
