"""The files in a folder and in the folders within it, as a file manager would show them."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

UNSHOWN_STARTS = (".", "~$")  # the second is Word's mark of an open document
UNSHOWN_NAMES = ("thumbs.db", "desktop.ini", "__macosx")


def files_within(folder: Path, apart_from: Path) -> Iterator[Path]:
    """A folder that cannot be listed, or that is a link, is given in place of its files."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(filter(_is_shown, listing), key=lambda entry: entry.name.casefold())
    except OSError:
        yield folder
        return
    for entry in entries:
        path = Path(entry.path)
        if not entry.is_dir(follow_symlinks=False):
            yield path
        elif path.resolve() != apart_from.resolve():
            yield from files_within(path, apart_from)


def _is_shown(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith(UNSHOWN_STARTS) or entry.name.lower() in UNSHOWN_NAMES:
        return False
    status = entry.stat(follow_symlinks=False)
    on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return not (on_windows or getattr(status, "st_flags", 0) & stat.UF_HIDDEN)
