"""Starts Qt for the command line, which makes a PDF with no window and no display."""

import sys
from pathlib import Path

from stetline.document.errors import FileError
from stetline_app.display import missing_libraries


def start_qt(output: Path) -> None:
    try:
        from PySide6.QtGui import QGuiApplication
    except ImportError as error:
        advice = missing_libraries(error, {}).replace("The window needs", "A PDF needs")
        raise FileError(output, advice) from error
    if QGuiApplication.instance() is None:
        # Elsewhere the usual platform needs no display, and the offscreen one finds no fonts.
        QGuiApplication(["stetline", *(["-platform", "offscreen"] * (sys.platform == "linux"))])
