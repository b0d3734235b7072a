# PyInstaller runs this file. build.py first puts the icons and notices in build/bundle.
import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_dynamic_libs,
    collect_submodules,
    copy_metadata,
)

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
MADE = ROOT / "build" / "bundle"
# Qt's plug-ins bring in networking, GTK and Qt Quick, none of which the window uses. Some of them,
# and readline, are under the GPL.
UNUSED = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs|WlShell)|libqgtk|qvnc|qeglfs|qlinuxfb"
    r"|qvkkhr|qminimalegl|virtualkeyboard|qpdf|wl-shell|opengl32sw|libreadline|libgdbm"
    r"|[\\/](translations|tls|networkinformation|generic|egldeviceintegrations)[\\/]"
)

analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT / folder) for folder in ("engine", "app", "resources")],
    binaries=collect_dynamic_libs("pydivsufsort", search_patterns=["*.dll", "*.dylib", "*.so*"]),
    datas=[
        *collect_data_files("stetline_resources"),
        *collect_data_files("chardet"),
        *copy_metadata("stetline"),
    ],
    # Commands, rules and public names are imported by name.
    hiddenimports=[
        *collect_submodules("stetline", lambda name: not name.startswith("stetline.training")),
        *collect_submodules("stetline_app"),
        *collect_submodules("chardet"),  # It is compiled, so its own imports cannot be seen.
    ],
    excludes=["PySide6.QtNetwork", "readline", "tkinter", "setuptools", "pytest", "torch", "yaml"],
    # python-docx opens "parts/../templates", which needs that folder to be on the disk.
    module_collection_mode={"docx.parts": "pyz+py"},
)
binaries = [entry for entry in analysis.binaries if not UNUSED.search(entry[0])]
# The record of where a package was installed from names the builder's folders.
datas = [e for e in analysis.datas if not UNUSED.search(e[0]) and "direct_url" not in e[0]]
if sys.platform == "linux":
    sys.path.insert(0, str(HERE))
    from libraries import only_needed

    binaries = only_needed(binaries)
code = PYZ(analysis.pure)
icon = str(MADE / ("stetline.icns" if sys.platform == "darwin" else "stetline.ico"))


def program(name, console):
    return EXE(
        code,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        argv_emulation=not console and sys.platform == "darwin",
    )


# Outside Linux, a program either has a terminal or is a window.
programs = [program("stetline", console=True)]
if sys.platform != "linux":
    programs.insert(0, program("stetline-window", console=False))
folder = COLLECT(*programs, binaries, datas, name="stetline")
(MADE / "binaries.txt").write_text("\n".join(entry[1] for entry in binaries), encoding="utf-8")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Stetline.app",
        icon=icon,
        version=version("stetline"),
        bundle_identifier="app.stetline.Stetline",
        info_plist={
            "CFBundleExecutable": "stetline-window",
            "LSApplicationCategoryType": "public.app-category.productivity",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.0",  # as onnxruntime's wheel needs
            "NSHighResolutionCapable": True,
            "NSRequiresAquaSystemAppearance": False,
        },
    )
