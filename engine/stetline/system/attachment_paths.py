"""Paths such as “Signed.eml#Lease.docx”, which name one document in an email."""

import os
from pathlib import Path

MARK = "#"


def attachment_path(email: Path, name: str) -> Path:
    return email.with_name(f"{email.name}{MARK}{name}")


def file_and_attachment(path: Path) -> tuple[Path, str]:
    """The file on the disk, and the name that follows it. A file may have the mark in its name."""
    if not os.path.lexists(path):
        for at in reversed(range(1, len(path.name))):
            if path.name[at] == MARK and os.path.isfile(file := path.parent / path.name[:at]):  # noqa: PTH113
                return file, path.name[at + 1 :]
    return path, ""
