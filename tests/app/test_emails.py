import pytest

from stetline.api import versions
from tests.docx_builder import docx_parts, write_docx, zipped
from tests.mail_builder import email


@pytest.fixture
def both(tmp_path):
    attached = ((f"{days}.docx", zipped(docx_parts(f"Pay in {days} days."))) for days in (30, 45))
    (tmp_path / "both.eml").write_bytes(bytes(email("Hello", *attached)))
    return tmp_path / "both.eml"


def choose(reader, row):
    dialog = reader.dialog()
    assert dialog.list.item(1).text() == "45.docx"
    dialog.list.setCurrentRow(row)
    dialog.accept()
    reader.wait()


def test_both_versions_can_be_chosen_from_one_email(reader, both):
    reader.drop(reader.window, both, both)
    reader.press("Compare")
    choose(reader, 0)
    choose(reader, 1)
    assert reader.screen() == ["Pay in [-30-]{+45+} days."]


def test_one_of_several_versions_is_chosen_when_it_is_opened(reader, both, monkeypatch):
    monkeypatch.setattr(versions, "core_count", lambda: 1)
    base, other = (write_docx(both.with_name(name), "Pay in 45 days.") for name in "ab")
    reader.drop(reader.window, base, both, other)
    reader.wait()
    reader.press("Open: both.eml")
    choose(reader, 1)
    assert reader.job.versions.cards[0].line.text() == "No differences"
