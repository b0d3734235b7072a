"""Saving, with real processes that die, run out of room or save at the same moment."""

import json
import subprocess
import sys

import pytest

SAVE = """
import os, resource, signal, sys
from pathlib import Path
from stetline.document.errors import FileError
from stetline.storage.atomic import write_atomically
{mishap}
try:
    write_atomically(Path(sys.argv[1]), b"new" * 100_000)
except FileError as error:
    sys.exit(str(error))
"""
COUNT = """
import sys
from pathlib import Path
from stetline.storage.records import RecordFile
file = RecordFile(Path(sys.argv[1]), 1, lambda record: True)
for number in range(25):
    file.update(lambda record: record | {f"{sys.argv[2]} {number}": True})
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These use POSIX limits.")


def save(path, mishap):
    command = [sys.executable, "-c", SAVE.format(mishap=mishap), path]
    return subprocess.run(command, capture_output=True, text=True)


def test_being_killed_during_a_save_leaves_the_earlier_file_whole(tmp_path):
    (path := tmp_path / "redline.docx").write_bytes(b"earlier")
    done = save(path, "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)")
    assert (done.returncode, path.read_bytes()) == (-9, b"earlier")


def test_running_out_of_room_is_told_and_leaves_nothing_behind(tmp_path):
    (path := tmp_path / "redline.docx").write_bytes(b"earlier")
    done = save(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))")
    assert "redline.docx: It could not be saved" in done.stderr
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"earlier"]


def test_processes_that_save_at_once_lose_nothing_of_each_others(tmp_path):
    path = tmp_path / "marks.json"
    windows = [subprocess.Popen([sys.executable, "-c", COUNT, path, name]) for name in "abc"]
    assert [window.wait() for window in windows] == [0, 0, 0]
    assert len(json.loads(path.read_text())) == 3 * 25 + 1
