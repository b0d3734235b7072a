import json

import pytest

from stetline.api import folders as api
from stetline_app.cli.main import main
from tests.docx_builder import write_docx
from tests.locked_files import locked_docx

LEASE = "The Tenant pays the Rent to the Landlord within {} days of the first day of each month."


@pytest.fixture
def folders(tmp_path, monkeypatch):
    monkeypatch.setattr(api, "core_count", lambda: 1)  # Starting processes is slow.
    for name, days in (("agreed", 30), ("signed", 45)):
        (tmp_path / name).mkdir()
        write_docx(tmp_path / name / f"{days}.docx", LEASE.format(days))
    write_docx(tmp_path / "agreed/deed.docx", "The Seller sells.")
    (tmp_path / "signed/locked.docx").write_bytes(locked_docx("The Seller sells.", "secret"))
    return tmp_path / "agreed", tmp_path / "signed"


def test_the_command_reports_and_names_what_it_could_not_read(folders, capsys, monkeypatch):
    assert main(["compare", *map(str, folders)]) == 2
    printed = capsys.readouterr()
    assert "1 different, 1 doubtful, 1 unmatched, 0 the same" in printed.out
    assert "locked.docx: The file is password-protected" in printed.err
    monkeypatch.setenv("STETLINE_PASSWORD", "secret")
    assert main(["compare", *map(str, folders), "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert [(row["verdict"], len(row["changes"])) for row in rows] == [
        ("different", 1),
        ("same", 0),
    ]


def test_a_row_opens_its_comparison_or_asks_for_its_password(reader, folders):
    reader.drop(reader.window, *folders)
    reader.wait()
    reader.press("Open: 30.docx  →  45.docx")
    assert "[-30-]{+45+}" in reader.screen()[0]
    reader.press("Choose Documents")
    reader.job.folders_page.cards[1].clicked.emit()
    reader.dialog().password.setText("secret")
    reader.dialog().accept()
    reader.wait()
    assert "1 different, 0 doubtful, 0 unmatched, 1 the same." in reader.labels()
