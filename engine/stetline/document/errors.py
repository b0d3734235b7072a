"""The ways in which a call ends without a result."""

import os
from pathlib import Path


class FileError(Exception):
    """A file that cannot be read or written. The message names it, the cause and what to do."""

    def __init__(self, path: str | os.PathLike[str], cause: str) -> None:
        super().__init__(path, cause)
        self.path = Path(path)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


class PasswordError(FileError):
    """A protected file for which no password was given, or none that opens it."""


class AttachmentError(FileError):
    """An email with several documents. Each of the `choices` is a path that names one of them."""

    def __init__(
        self, path: str | os.PathLike[str], cause: str, choices: tuple[Path, ...] = ()
    ) -> None:
        super().__init__(path, cause)
        self.choices = choices


class IsScan(Exception):
    """A file with scanned pages, which the caller asked not to have read."""


class Cancelled(Exception):
    """The caller's `cancel` callback asked a long call to stop."""
