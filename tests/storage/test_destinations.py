import errno
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from stetline import FileError
from stetline.formats.reading import read_document
from stetline.storage import atomic
from stetline.storage.atomic import check_destination, write_atomically

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has share modes")
READ, WRITE, DELETE = 0x8000_0000, 0x4000_0000, 0x1_0000
SHARE_READ, SHARE_ALL, OPEN_EXISTING = 1, 7, 3


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic, "_PAUSES", (0,))
    (tmp_path / "out.txt").write_text("Earlier.")
    return tmp_path / "out.txt"


def assert_refused(path, cause, *attempts):
    for attempt in (*attempts, lambda path: write_atomically(path, b"Later.")):
        with pytest.raises(FileError, match=rf"out\.txt.*{cause}"):
            attempt(path)
    assert list(path.parent.iterdir()) == [path]
    assert read_document(path).paragraphs[0].text == "Earlier."


@contextmanager
def held(path, access, sharing):
    import _winapi

    handle = _winapi.CreateFile(str(path), access, sharing, 0, OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def test_a_write_protected_file_is_refused(path):
    path.chmod(0o444)
    assert_refused(path, "write-protected", check_destination)


def test_a_file_that_cannot_be_replaced_is_to_be_closed(path, monkeypatch):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", denied)
    assert_refused(path, "open in Word.*Close it there")


@on_windows
def test_a_file_that_word_has_open_is_read_and_not_replaced(path):
    with held(path, READ | WRITE, SHARE_READ):
        assert_refused(path, "open in Word.*Close it there", check_destination)


@on_windows
def test_a_file_that_a_sync_client_has_open_is_read(path):
    with held(path, READ | WRITE | DELETE, SHARE_ALL):
        assert read_document(path).paragraphs[0].text == "Earlier."


@pytest.mark.skipif(sys.platform == "win32", reason="a file has its folder's permissions")
@pytest.mark.parametrize("earlier_mode", [None, 0o640])
def test_a_file_is_private_until_it_is_whole(path, monkeypatch, earlier_mode):
    usual = path.stat().st_mode & 0o777
    path.chmod(earlier_mode) if earlier_mode else path.unlink()
    modes = []
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(os.fstat(file).st_mode & 0o777))
    write_atomically(path, b"Later.")
    assert (modes, path.stat().st_mode & 0o777) == ([0o600], earlier_mode or usual)
