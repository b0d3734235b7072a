import errno
import os
import shutil
from pathlib import Path

import pytest

from stetline import FileError
from stetline.storage.atomic import check_destination, write_atomically
from stetline.storage.settings import Settings, SettingsFile


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "out.html"
    path.write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match=r"out\.html.*No space left"):
        write_atomically(path, b"later")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("out.html", "earlier")
    ]


def test_saving_again_does_not_open_a_file_to_others(tmp_path):
    path = tmp_path / "out.html"
    path.touch(0o600)
    before = path.stat().st_mode
    write_atomically(path, b"later")
    assert (path.read_bytes(), path.stat().st_mode) == (b"later", before)


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    draft = tmp_path / "draft.txt"
    draft.touch()
    (tmp_path / "out.html").hardlink_to(draft)
    with pytest.raises(FileError, match="overwrite"):
        check_destination(tmp_path / "out.html", [None, draft])


def test_a_link_that_leads_to_itself_is_saved_over(tmp_path):
    path = tmp_path / "out.html"
    path.symlink_to(path)
    write_atomically(path, b"page")
    assert path.read_bytes() == b"page"


def test_settings_start_as_the_defaults_and_write_nothing(tmp_path):
    assert SettingsFile(tmp_path / "new").load() == Settings()
    assert not list(tmp_path.iterdir())


def test_two_windows_keep_each_others_settings(tmp_path):
    first, second = SettingsFile(tmp_path), SettingsFile(tmp_path)
    first.update(zoom_percent=120)
    second.update(recent_files=("a.docx",))
    assert first.load() == Settings(zoom_percent=120, recent_files=("a.docx",))


def test_format_1_opens_whole(tmp_path):
    shutil.copy(Path(__file__).parent / "formats" / "settings-1.json", tmp_path / "settings.json")
    assert SettingsFile(tmp_path).load() == Settings(
        recent_files=("a.docx",),
        window_geometry="AA==",
        panel_layout="AQ==",
        proofread_layout="Ag==",
        side_by_side=True,
        changes_only=False,
        context_sentences=2,
        show_boundaries=False,
        show_change_list=False,
        zoom_percent=150,
        weightiest_first=True,
        author="Ann",
        remove_comments=True,
    )


@pytest.mark.parametrize(
    "content",
    [
        b'{"format": 1, "zoom',
        b"\xff",
        b"[]",
        b'{"format": 2}',
        b'{"format": 1, "zoom_percent": "x"}',
    ],
)
def test_a_damaged_or_newer_file_is_set_aside(tmp_path, content):
    settings = SettingsFile(tmp_path)
    settings.records.path.write_bytes(content)
    assert settings.update(side_by_side=True) == Settings(side_by_side=True)
    assert settings.records.set_aside.read_bytes() == content
