"""Writing a file so that a crash or a full disk leaves the earlier one whole."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from stetline.document.errors import FileError
from stetline.system.attachment_paths import file_and_attachment
from stetline.system.file_sharing import is_held_open
from stetline.system.temporary_files import scratch_file, sweep_beside

IS_INPUT = "Saving here would overwrite one of the inputs. Choose another name."
WRITE_PROTECTED = "It is write-protected (read-only). Choose another name."
HELD_OPEN = "It is open in Word or another program. Close it there, or choose another name."
# A virus scanner or a sync client holds a file for a moment after it has changed.
_PAUSES = (0.02, 0.1, 0.3)

_sweep_once = cache(sweep_beside)


def check_destination(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse a destination that cannot be written, or that is one of the files being read."""
    try:
        if not path.parent.is_dir():
            raise FileError(path, "Its folder does not exist. Create it, or save somewhere else.")
        if path.is_dir():
            raise FileError(path, "This is a folder. Give a file's name to save to.")
        files = (file_and_attachment(each)[0] for each in inputs if each)
        if path.exists() and any(each.exists() and path.samefile(each) for each in files):
            raise FileError(path, IS_INPUT)
        _refuse_protected(path)
        if all(is_held_open(path) for _ in _attempts()):
            raise FileError(path, HELD_OPEN)
    except OSError as error:
        raise _unwritable(path, error) from error


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """A `private` file can be read by its owner alone. Any other is so until it is whole."""
    target = Path(os.path.realpath(path))  # Saving to a link replaces the file, not the link.
    try:
        if not private:
            _refuse_protected(path)
        earlier = target.stat() if target.exists() else None
        _sweep_once(target.parent)
        with scratch_file(target.parent) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            if not _replace(Path(file.name), target):
                raise FileError(path, HELD_OPEN)
    except OSError as error:
        raise _unwritable(path, error) from error
    if not private:
        _give_permissions(target, earlier)


def _refuse_protected(path: Path) -> None:
    """Renaming over a file needs no right to write to it, and an administrator has every right."""
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise FileError(path, WRITE_PROTECTED)


def _attempts() -> Iterator[None]:
    yield
    for pause in _PAUSES:
        time.sleep(pause)
        yield


def _replace(scratch: Path, target: Path) -> bool:
    """False if the target is held open, which Windows reports as a lack of permission."""
    for _ in _attempts():
        try:
            scratch.replace(target)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EBUSY):
                raise
        else:
            return True
    return False


def _give_permissions(target: Path, earlier: os.stat_result | None) -> None:
    """Those of the file that it replaced, or of any new file. On Windows it has its folder's."""
    if sys.platform != "win32":
        with suppress(OSError):  # Some disks have none, and it is safe for it to stay private.
            if earlier is None:
                os.umask(mask := os.umask(0o077))
                target.chmod(0o666 & ~mask)
                return
            if earlier.st_gid != target.stat().st_gid:
                os.chown(target, -1, earlier.st_gid)
            target.chmod(stat.S_IMODE(earlier.st_mode))


def _unwritable(path: Path, error: OSError) -> FileError:
    cause = error.strerror or type(error).__name__
    return FileError(path, f"It could not be saved ({cause}). Try another name or folder.")
