"""The licences and credits of everything in the bundle, as one text."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from itertools import chain
from pathlib import Path

from libraries import system_notices
from packaging.requirements import Requirement

from stetline_resources import resource

HERE = Path(__file__).parent
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".so", ".dll")
QT = """\
Qt and Qt for Python (PySide6, Shiboken) are used under the GNU Lesser General Public License,
version 3. They are unchanged, and are separate libraries in the PySide6 and shiboken6 folders,
which you may replace with your own builds. Their source code is at https://download.qt.io/, and
the licences of what Qt itself includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""


def notices(binaries: Iterable[str]) -> str:
    """`binaries` are the sources of the libraries that were bundled."""
    sections = [
        *_of_the_resources(),
        ("Python", _python_licence()),
        ("Qt", QT),
        *((f"{d.name} {d.version}", _licences(d)) for d in _needed("stetline", {}).values()),
        *(system_notices(binaries) if sys.platform == "linux" else ()),
        *(
            (path.stem, path.read_text(encoding="utf-8"))
            for path in sorted(HERE.glob("licences/*"))
        ),
    ]
    rule = "=" * 78
    return "\n\n".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}" for title, text in sections)


def _of_the_resources() -> Iterator[tuple[str, str]]:
    for path in sorted(resource().rglob("*")):
        if path.suffix == ".txt" and path.stem.isupper():  # a notice, or a licence
            yield f"{path.parent.name}: {path.name}", path.read_text(encoding="utf-8")
    reporters = resource("sentences", "words", "reporters.txt").read_text(encoding="utf-8")
    header = (line[1:].strip() for line in reporters.splitlines() if line.startswith("#"))
    yield "sentences: reporters.txt", "\n".join(header)


def _python_licence() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    path = next(path for folder in folders for path in folder.glob("LICENSE.txt"))
    return path.read_text(encoding="utf-8")


def _needed(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    package = distribution(name)
    if package.name not in found:
        found[package.name] = package
        for requirement in map(Requirement, package.requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                _needed(requirement.name, found)
    return found


def _licences(package: Distribution) -> str:
    files = (
        f for f in package.files or () if _LICENCE_FILE.search(str(f)) and f.suffix not in _CODE
    )
    texts = [Path(str(file.locate())).read_text("utf-8", errors="replace") for file in files]
    stated = (package.metadata.get_all(key, []) for key in ("License-Expression", "License"))
    return "\n\n".join(dict.fromkeys(texts)) or f"Licence: {', '.join(chain(*stated))}"
