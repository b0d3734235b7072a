"""Which of this Linux system's libraries go into the bundle, and under what licences."""

import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

Entry = tuple[str, str, str]  # PyInstaller's: its name in the bundle, its source, its kind

SYSTEM_FOLDERS = ("/lib", "/usr/lib")
# Every desktop has these, and they must match its own graphics drivers, fonts and printers.
_THE_DESKTOPS_OWN = re.compile(
    r"lib(stdc\+\+|gcc_s|fontconfig|freetype|dbus-1|g(lib|thread)-2\.0|cups"
    r"|X11|X11-xcb|xcb|xkbcommon|wayland-\w+)\.so"
)


def only_needed(binaries: list[Entry]) -> list[Entry]:
    """Drop the system's libraries that were taken only for something that has been left out."""
    system = {entry[0]: entry for entry in binaries if _is_the_systems(entry)}
    kept = [entry for entry in binaries if entry[0] not in system]
    for _, source, _ in kept:  # grows as it is read
        for name in _needed_by(source):
            if name in system and not _THE_DESKTOPS_OWN.match(name):
                kept.append(system.pop(name))
    return kept


def _is_the_systems(entry: Entry) -> bool:
    name, source, kind = entry
    return kind == "BINARY" and source.startswith(SYSTEM_FOLDERS) and "libpython" not in name


def _needed_by(source: str) -> list[str]:
    listing = subprocess.run(["objdump", "-p", source], capture_output=True, text=True).stdout
    return re.findall(r"NEEDED\s+(\S+)", listing)


def system_notices(sources: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The Debian package of each library that came from the system, and its copyright file."""
    names = [
        f"*/{Path(each).resolve().name}" for each in sources if each.startswith(SYSTEM_FOLDERS)
    ]
    if names:
        found = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
        for package in sorted({line.partition(":")[0] for line in found.splitlines()}):
            path = Path("/usr/share/doc", package, "copyright")
            yield package, path.read_text(encoding="utf-8", errors="replace")
