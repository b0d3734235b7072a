import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from stetline_app.cli.main import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "b [1].txt", "b 1.txt", "~$a.txt"):
        Path(name).write_text("The Tenant pays.")
    Path("old.txt").mkdir()


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.txt", ["a.txt", "b 1.txt", "b [1].txt"]),
        ("?.txt", ["a.txt"]),
        ("b [1].txt", ["b [1].txt"]),
        ("b [1]*", ["b [1].txt"]),
    ],
)
def test_a_pattern_stands_for_its_files(capsys, pattern, names):
    assert main(["check", pattern]) == 0
    by_pattern = capsys.readouterr().out
    assert main(["check", *names]) == 0
    assert by_pattern == capsys.readouterr().out
    assert all(name in by_pattern for name in names)


def test_a_pattern_stands_for_several_versions(capsys, monkeypatch):
    monkeypatch.setattr("stetline.api.versions.core_count", lambda: 1)
    assert main(["compare", "a.txt", "b*.txt", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["versions"]) == 2


def test_a_pattern_that_fits_nothing_is_refused(capsys):
    assert main(["check", "*.docx"]) == 2
    assert "*.docx: No file has a name like this" in capsys.readouterr().err


def test_standard_input_is_not_saved_over(capsys, monkeypatch):
    with Path("a.txt").open() as file:
        monkeypatch.setattr("sys.stdin", file)
        assert main(["paragraphs", "-", "-o", "a.txt"]) == 2
    assert "overwrite one of the inputs" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["paragraphs", "a.txt"], "out.txt"),
        (["compare", "a.txt", "b 1.txt"], "out.html"),
        (["check", "a.txt"], "out.docx"),
    ],
)
def test_a_write_protected_file_is_not_saved_over(capsys, words, name):
    Path(name).write_text("Earlier.")
    Path(name).chmod(0o444)
    assert main([*words, "-o", name]) == 2
    assert "write-protected" in capsys.readouterr().err
    assert Path(name).read_text() == "Earlier."


def test_a_closed_pipe_does_not_say_that_a_contract_is_clean():
    Path("a.txt").write_text("The Tenant shall pay within thirty (60) days.")
    reading, writing = os.pipe()
    os.close(reading)
    script = "from stetline_app.cli.main import main; exit(main(['check', 'a.txt']))"
    done = subprocess.run([sys.executable, "-c", script], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode in (1, 141), done.stderr) == (True, b"")
