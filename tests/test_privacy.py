"""Nothing tries the network. The kernel watches, so native libraries are covered too."""

import platform
import signal
import subprocess
import sys

import pytest

from stetline_resources import resource
from tests.docx_builder import para, relationship, run, write_docx

SOCKET_CALLS = {"x86_64": 41, "aarch64": 198}
pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or platform.machine() not in SOCKET_CALLS,
    reason="The guard is a Linux seccomp filter.",
)

# Ends the process, in whichever thread, if it asks for any socket but a local one.
GUARD = f"""
import ctypes, socket, struct
LOAD, EQUAL, RETURN, ALLOW, KILL = 0x20, 0x15, 0x06, 0x7FFF0000, 0x80000000
steps = [
    (LOAD, 0, 0, 0),  # the system call's number
    (EQUAL, 0, 3, {SOCKET_CALLS.get(platform.machine())}),
    (LOAD, 0, 0, 16),  # its first argument
    (EQUAL, 1, 0, socket.AF_UNIX),
    (RETURN, 0, 0, KILL),
    (RETURN, 0, 0, ALLOW),
]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
program = struct.pack("HP", len(steps), ctypes.addressof(code))
libc = ctypes.CDLL(None)
NO_NEW_PRIVILEGES, SET_SECCOMP, FILTER, DUMPABLE = 38, 22, 2, 4
assert libc.prctl(DUMPABLE, 0, 0, 0, 0) == libc.prctl(NO_NEW_PRIVILEGES, 1, 0, 0, 0) == 0
assert libc.prctl(SET_SECCOMP, FILTER, program, 0, 0) == 0
"""

JOBS = """
import sys
from stetline_app.cli.main import main
from stetline_app.window.application import build_window, start_application

old, new, transcript, linked = sys.argv[1:]
application = start_application()
window, job = build_window()
window.show()
application.processEvents()
assert main(["compare", old, new, "-o", "redline.docx", "--table", "changes.docx"]) == 0
assert main(["compare", old, new, "-o", "redline.pdf", "--full", "--layout=text"]) == 0
assert main(["find", "redline.pdf", "Supplier"]) == 0
assert main(["compare", linked, old, "-o", "linked.docx"]) == 0
assert main(["check", new]) == 1
assert main(["paragraphs", transcript]) == 0
assert "onnxruntime" in sys.modules
"""


def guarded(script, folder, *arguments):
    command = [sys.executable, "-c", GUARD + script, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def test_the_guard_catches_native_code_that_only_asks_for_a_socket(tmp_path):
    done = guarded("libc.socket(socket.AF_INET, socket.SOCK_STREAM, 0)", tmp_path)
    assert done.returncode == -signal.SIGSYS


def test_no_job_tries_the_network(tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)  # The product must set it itself.
    picture = run('<w:drawing><a:blip r:link="rId9"/></w:drawing>')
    links = relationship("rId9", "image", "https://example.invalid/seal.png", "External")
    linked = write_docx(tmp_path / "with picture.docx", para("Signed", picture), links=links)
    names = "Services Agreement v1.docx", "Services Agreement v2.docx", "Hearing transcript.vtt"
    done = guarded(JOBS, tmp_path, *(resource("samples", name) for name in names), linked)
    assert done.returncode == 0, done.stderr
