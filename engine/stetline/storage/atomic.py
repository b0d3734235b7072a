"""Writing a file so that a crash or a full disk leaves the earlier one whole."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from stetline.document.errors import FileError


def check_destination(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse a destination that cannot be written, or that is one of the files being read."""
    try:
        if not path.parent.is_dir():
            raise FileError(path, "Its folder does not exist. Create it, or save somewhere else.")
        if path.is_dir():
            raise FileError(path, "This is a folder. Give a file's name to save to.")
        if path.exists() and any(each and each.exists() and path.samefile(each) for each in inputs):
            raise FileError(
                path, "Saving here would overwrite one of the inputs. Choose another name."
            )
    except OSError as error:
        raise _unwritable(path, error) from error


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """A `private` file can be read by its owner alone."""
    target = Path(os.path.realpath(path))  # Saving to a link replaces the file, not the link.
    scratch = target.with_name(f".stetline-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if target.exists() and not private:
                shutil.copymode(target, scratch)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def _unwritable(path: Path, error: OSError) -> FileError:
    cause = error.strerror or type(error).__name__
    return FileError(path, f"It could not be saved ({cause}). Try another name or folder.")
