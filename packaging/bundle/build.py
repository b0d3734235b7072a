"""Builds Stetline for this system, with its own Python, into dist/.

Linux gets an archive and macOS a disk image. Windows gets a folder, for windows/stetline.iss.
"""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from notices import notices
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from stetline_resources import resource

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MADE, DIST = ROOT / "build" / "bundle", ROOT / "dist"
LARGEST_MB = 400
NOTICES = "THIRD-PARTY-NOTICES.txt"
ICON = resource("icons", "stetline.svg")
ICON_SIZES = {"win32": ("ico", 256), "darwin": ("icns", 1024)}


def draw_icon(suffix: str, size: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    if not image.save(str(MADE / f"stetline.{suffix}")):
        sys.exit(f"The icon could not be saved as .{suffix}.")


def add_notices(*folders: Path) -> None:
    text = notices((MADE / "binaries.txt").read_text(encoding="utf-8").splitlines())
    for folder in folders:
        (folder / NOTICES).write_text(text, encoding="utf-8")


def finish_for_linux(folder: Path) -> None:
    for path in (ICON, *(HERE.parent / "linux").iterdir()):
        shutil.copy(path, folder)
    # Only Python's own: `strip` damages the libraries that wheels have relinked.
    pythons = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/python3*/*/*.so")]
    subprocess.run(["strip", "--strip-debug", *pythons], check=True)


def pack_for_macos(name: str) -> None:
    application = DIST / "Stetline.app"
    add_notices(application / "Contents" / "Resources" / "stetline_resources")
    # Adding a file breaks the signature, without which Apple's processors will not run it.
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", application], check=True)
    image = ["-volname", "Stetline", "-srcfolder", str(application), "-ov", "-format", "UDZO"]
    subprocess.run(["hdiutil", "create", *image, DIST / f"{name}.dmg"], check=True)


def main() -> None:
    MADE.mkdir(parents=True, exist_ok=True)
    if sys.platform in ICON_SIZES:
        draw_icon(*ICON_SIZES[sys.platform])
    places = ["--distpath", str(DIST), "--workpath", str(MADE / "work")]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places]
    subprocess.run([*command, HERE / "stetline.spec"], check=True)
    folder = DIST / "stetline"
    shutil.copy(ROOT / "LICENSE", folder)
    add_notices(folder, folder / "_internal" / "stetline_resources")
    if platform.system() == "Linux":
        finish_for_linux(folder)
    size = sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6
    print(f"{folder}: {size:.0f} MB")
    if size > LARGEST_MB:
        sys.exit(f"The bundle is over {LARGEST_MB} MB.")
    name = f"stetline-{version('stetline')}-{platform.system()}-{platform.machine()}".lower()
    if platform.system() == "Linux":
        shutil.make_archive(
            str(DIST / name), "gztar", DIST, folder.name, owner="root", group="root"
        )
    elif platform.system() == "Darwin":
        pack_for_macos(name)


if __name__ == "__main__":
    main()
