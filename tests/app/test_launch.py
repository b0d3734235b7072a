import subprocess
import sys

import pytest

from stetline_app import display
from stetline_app.display import WindowUnavailable
from stetline_app.launch import open_window
from stetline_app.samples import sample_pair

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="displays are checked on Linux")


def test_the_samples_exist():
    assert [path.is_file() for path in sample_pair()] == [True, True]


def test_the_window_opens_on_a_comparison_and_nothing_loads_before_it_is_needed():
    script = """
import sys
from stetline_app.launch import open_window
from stetline_app.samples import sample_pair
assert "PySide6" not in sys.modules
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
application = QApplication([])
from stetline_app.window.application import build_window
build_window()
later = ("proofread", "transcript")
heavy = {"numpy", "lxml", "regex", *(f"stetline_app.window.jobs.{job}" for job in later)}
assert not heavy & sys.modules.keys()
def close_when_compared():
    for window in application.topLevelWidgets():
        if window.isVisible() and not window.job.busy:
            print(ascii(window.windowTitle()))
            window.close()
timer = QTimer(interval=20, timeout=close_when_compared)
timer.start()
sys.exit(open_window(*sample_pair()))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120
    )
    title = "Services Agreement v1.docx → Services Agreement v2.docx – Stetline"
    assert (done.returncode, done.stdout.strip()) == (0, ascii(title))


@on_linux
def test_no_display_is_one_line(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(WindowUnavailable, match=r"^There is no display .*stetline compare.*$"):
        open_window()


@on_linux
def test_a_display_that_does_not_answer_is_one_line(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "nowhere")  # has no number, so no connection is tried
    # A machine without X's libraries is told of those first.
    with pytest.raises(WindowUnavailable, match=r"'nowhere' does not answer|needs the system lib"):
        open_window()


@on_linux
def test_an_unknown_platform_is_named(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "papyrus")
    with pytest.raises(WindowUnavailable, match="no platform called 'papyrus'"):
        open_window()


def test_missing_libraries_come_with_one_command_for_them_all(monkeypatch):
    def fail(_):
        raise ImportError("libEGL.so.1: cannot open shared object file: No such file or directory")

    with monkeypatch.context() as patch:
        patch.setattr(display, "_loads", lambda name: name != "libxcb-cursor.so.0")
        patch.setattr(display.shutil, "which", lambda name: name == "apt-get")
        patch.setattr(display.importlib, "import_module", fail)
        with pytest.raises(WindowUnavailable) as refusal:
            open_window()
    assert str(refusal.value) == (
        "The window needs the system libraries libEGL.so.1, libxcb-cursor.so.0. "
        "Install them with: sudo apt-get install libegl1 libxcb-cursor0"
    )
