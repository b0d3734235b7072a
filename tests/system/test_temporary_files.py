"""What is left on the disk when a process is stopped in mid-save or mid-conversion."""

import os
import select
import signal
import subprocess
import sys
import tempfile

import pytest

from stetline.storage.atomic import write_atomically
from stetline.system.temporary_files import scratch_file, scratch_folder, sweep, sweep_beside

with_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")
SAVING = """
import os, pathlib, sys, time
from stetline.storage.atomic import write_atomically
os.fsync = lambda _: print(flush=True) or time.sleep(60)
def save(*_, **__):
    write_atomically(pathlib.Path("saved/out.txt"), b"We would settle at 60.")
"""
COMMAND = """
from stetline_app.cli import main
main._open_window = save
main.main([])
"""
WINDOW = """
import threading
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from stetline_app.cli import main
application = QApplication([])
QTimer.singleShot(0, threading.Thread(target=save).start)
main.main([])
"""
WORKER = """
from stetline.api.workers import in_processes
from stetline.document.progress import UNWATCHED
if __name__ == "__main__":
    from stetline_app.cli import main
    main._open_window = lambda *_, **__: list(in_processes(save, [1], 1, UNWATCHED))
    main.main([])
"""
CONVERTING = """
import pathlib
from stetline.formats import libreoffice, reading
from stetline.system.signals import stopping_cleanly
libreoffice.find_program = lambda: pathlib.Path("soffice").absolute()
class Watched:
    reach = lambda *_: None
    check = lambda _: print(flush=True)
with stopping_cleanly():
    reading.read_document("lease.rtf", progress=Watched())
"""


@pytest.fixture
def left(tmp_path, monkeypatch):
    """Lists what lies in the temporary folder and in the one that is saved to."""
    folders = tmp_path / "temporary", tmp_path / "saved"
    for folder in folders:
        folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folders[0]))
    monkeypatch.setattr(tempfile, "tempdir", str(folders[0]))
    return lambda: sorted(path for folder in folders for path in folder.iterdir())


@pytest.fixture
def start(tmp_path, left):
    """Runs a script until it prints a line."""
    started = []

    def start(script):
        (tmp_path / "script.py").write_text(script)
        command = [sys.executable, "script.py"]
        started.append(process := subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE))
        assert process.stdout.readline()
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


@with_signals
@pytest.mark.parametrize(
    ("script", "name"),
    [(COMMAND, "SIGTERM"), (COMMAND, "SIGHUP"), (WINDOW, "SIGTERM"), (WORKER, "SIGHUP")],
    ids=["command", "closed terminal", "window", "worker"],
)
def test_a_signal_in_mid_save_leaves_nothing(start, left, script, name):
    process = start(SAVING + script)
    assert [path.stat().st_mode & 0o777 for path in left()] == [0o600, 0o600]
    process.send_signal(signal.Signals[name])
    assert (process.wait(30), left()) == (-signal.Signals[name], [])


def test_what_a_kill_leaves_is_swept_at_the_next_start_and_no_sooner(start, left):
    from stetline_app.cli.main import main

    process = start(SAVING + "save()")
    main(["--version"])
    assert len(left()) == 2
    process.kill()
    process.wait()
    main(["--version"])
    assert left() == []


@with_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_libreoffice_ends_with_stetline(tmp_path, start, left, name):
    os.mkfifo(tmp_path / "alive")
    (tmp_path / "soffice").write_text(f"#!/bin/sh\nsleep 60 > '{tmp_path}/alive' &\nwait\n")
    (tmp_path / "soffice").chmod(0o700)
    (tmp_path / "lease.rtf").write_text("{\\rtf1 Pay.}")
    process = start(CONVERTING)
    with (tmp_path / "alive").open() as alive:
        assert [path.stat().st_mode & 0o777 for path in left()] == [0o600, 0o700]
        process.send_signal(signal.Signals[name])
        process.wait(30)
        assert select.select([alive], [], [], 30)[0]
    if name == "SIGKILL":
        sweep()
    assert left() == []


def test_the_library_leaves_signals_alone(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(signal.getsignal(signal.SIGTERM)))
    write_atomically(tmp_path / "out.txt", b"Pay.")
    assert seen == [signal.SIG_DFL]


def test_what_is_in_use_is_not_swept_however_old(tmp_path, left):
    with scratch_folder(), scratch_file(tmp_path / "saved"):
        for path in (before := left()):
            os.utime(path, (0, 0))
        sweep()
        sweep_beside(tmp_path / "saved")
        assert (left(), len(before)) == (before, 4)
    assert left() == []


def test_a_marker_removes_only_the_file_that_is_named_after_it(tmp_path, left):
    (lease := tmp_path / "saved" / "lease.docx").touch()
    (tmp_path / "temporary" / "stetline-0123456789ab.in-use").write_bytes(bytes(lease))
    sweep()
    assert lease.exists()


def test_an_old_file_with_no_marker_goes_at_the_next_save_beside_it(tmp_path, left):
    old, new = (tmp_path / "saved" / f".stetline-0123456789a{end}.tmp" for end in "01")
    for path in (old, new):
        path.touch()
    os.utime(old, (0, 0))
    write_atomically(tmp_path / "saved" / "out.txt", b"Pay.")
    assert left() == [new, tmp_path / "saved" / "out.txt"]
