"""Finding out whether Qt can open a window, since Qt's own answer is to abort the process."""

import ctypes
import importlib
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# The system libraries that Qt's wheel leaves out, and the Debian package of each.
_FOR_ANY_WINDOW = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
_NOT_FOUND = re.compile(r"(lib[\w.+-]+\.so[.\d]*): cannot open shared object")
_WITHOUT_A_WINDOW = "Run it from a desktop session, or use “stetline compare OLD NEW”."


class WindowUnavailable(Exception):
    """The message is one line: what is missing, and what to do about it."""


@contextmanager
def checked_display() -> Iterator[None]:
    """Qt's application is to be made inside this block."""
    try:
        importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise WindowUnavailable(missing_libraries(error, _FOR_ANY_WINDOW | _FOR_X11)) from error
    if sys.platform != "linux":
        yield
        return
    failures = []
    for platform in _platforms():
        try:
            connection = _connect(platform)
        except WindowUnavailable as failure:
            failures.append(failure)
            continue
        # Held open meanwhile, as an X server resets when its last client leaves.
        try:
            yield
        finally:
            if connection is not None:
                library, disconnect, handle = connection
                library[disconnect](handle)
        return
    raise failures[-1]


def missing_libraries(error: Exception, needed: dict[str, str]) -> str:
    """The loader names only the first, so the rest are tried too: one command installs them all."""
    named = _NOT_FOUND.findall(str(error))
    if not named:
        cause = " ".join(str(error).split())
        return (
            f"Qt could not be loaded ({cause}). "
            "Install it again with: pip install --force-reinstall PySide6-Essentials"
        )
    missing = list(dict.fromkeys(named + [name for name in needed if not _loads(name)]))
    if shutil.which("dnf") and not shutil.which("apt-get"):
        command = "sudo dnf install " + " ".join(f"'{name}()(64bit)'" for name in missing)
    else:
        packages = (needed.get(name) or name.lower().replace(".so.", "") for name in missing)
        command = "sudo apt-get install " + " ".join(packages)
    what, them = ("libraries", "them") if missing[1:] else ("library", "it")
    return (
        f"The window needs the system {what} {', '.join(missing)}. Install {them} with: {command}"
    )


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _platforms() -> list[str]:
    """Those that Qt would try, in its order."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [each.partition(":")[0].lower() for each in chosen.split(";")]
    variables = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    return [name for name, variable in variables.items() if os.environ.get(variable)] or ["xcb"]


def _connect(platform: str) -> tuple[ctypes.CDLL, str, ctypes.c_void_p] | None:
    """The client library, the name of its call that disconnects, and the connection."""
    if platform == "xcb":
        if not (display := os.environ.get("DISPLAY")):
            raise WindowUnavailable(f"There is no display for the window. {_WITHOUT_A_WINDOW}")
        _load_plugin(platform, _FOR_X11)
        xcb = ctypes.CDLL("libxcb.so.1")
        xcb.xcb_connect.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(xcb.xcb_connect(None, None))
        if xcb.xcb_connection_has_error(handle):
            xcb.xcb_disconnect(handle)
            raise WindowUnavailable(f"The display {display!r} does not answer. {_WITHOUT_A_WINDOW}")
        return xcb, "xcb_disconnect", handle
    if platform.startswith("wayland"):
        _load_plugin("wayland", _FOR_WAYLAND)
        wayland = ctypes.CDLL("libwayland-client.so.0")
        wayland.wl_display_connect.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(wayland.wl_display_connect(None))
        if not handle:
            raise WindowUnavailable(f"The Wayland display does not answer. {_WITHOUT_A_WINDOW}")
        return wayland, "wl_display_disconnect", handle
    _load_plugin(platform, {})
    return None


def _load_plugin(platform: str, needed: dict[str, str]) -> None:
    from PySide6.QtCore import QCoreApplication

    plugins = [
        plugin
        for folder in QCoreApplication.libraryPaths()
        for plugin in sorted(Path(folder, "platforms").glob("libq*.so"))
        if plugin.stem in (f"libq{platform}", f"libq{platform}-generic")
    ]
    if not plugins:
        raise WindowUnavailable(
            f"Qt has no platform called {platform!r}. Unset QT_QPA_PLATFORM and try again."
        )
    try:
        ctypes.CDLL(str(plugins[0]))
    except OSError as error:
        raise WindowUnavailable(missing_libraries(error, needed)) from error
