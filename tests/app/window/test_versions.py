import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from stetline.api import versions
from tests.app.reader import LEFT
from tests.docx_builder import write_docx
from tests.locked_files import locked_docx


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Starting processes is slow, and has tests of its own."""
    monkeypatch.setattr(versions, "core_count", lambda: 1)


@pytest.fixture
def drafts(tmp_path):
    (tmp_path / "torn.docx").write_bytes(b"PK\x03\x04 and no more")
    return [
        write_docx(tmp_path / "base.docx", "Pay the Rent in 30 days."),
        tmp_path / "torn.docx",
        write_docx(tmp_path / "later.docx", "Pay the Rent in 45 days."),
        write_docx(tmp_path / "lower.docx", "Pay the rent in 30 days."),
    ]


def lines(reader):
    return [card.line.text() for card in reader.job.versions.cards]


def test_a_bad_file_does_not_stop_the_rest_and_a_click_opens_one(reader, drafts):
    reader.drop(reader.window, *drafts)
    reader.wait()
    torn, later, _ = lines(reader)
    assert torn.startswith("Not compared. ")
    assert later == "1 change: 1 replacement"
    assert any("30 days → 45 days" in each for each in reader.labels())
    QTest.mouseClick(reader.job.versions.cards[1], LEFT, pos=QPoint(6, 20))
    reader.wait()
    assert reader.screen() == ["Pay the Rent in [-30-]{+45+} days."]
    reader.press("Choose Documents")
    assert later in reader.labels()


def test_the_line_up_follows_the_readers_choices(reader, drafts):
    reader.drop(reader.window, *drafts)
    reader.press("Leave out torn.docx")
    reader.menu("View", "Ignore", "Case")
    assert lines(reader) == ["1 change: 1 replacement", "No differences"]
    reader.press("Make it the original: later.docx")
    assert lines(reader) == ["1 change: 1 replacement"] * 2


def test_a_bad_original_is_named(reader, drafts):
    reader.drop(reader.window, *drafts[1:])
    reader.wait()
    assert reader.job.versions.problem.text().startswith("torn.docx: ")
    assert lines(reader) == ["Not compared"] * 2


def test_a_protected_version_asks_for_its_password(reader, drafts, tmp_path):
    (locked := tmp_path / "locked.docx").write_bytes(locked_docx("Pay the Rent.", "rye"))
    reader.drop(reader.window, drafts[0], locked, drafts[2])
    reader.wait()
    assert "password" in lines(reader)[0]
    reader.press("Open: locked.docx")
    QTest.keyClicks(reader.dialog().password, "rye")
    reader.dialog().accept()
    reader.wait()
    assert reader.screen() == ["Pay the Rent[- in 30 days-]."]
    reader.press("Choose Documents")
    assert lines(reader)[0] == "1 change: 1 deletion"


def test_the_samples_show_the_review_and_a_further_version(reader):
    reader.press("Try the samples")
    assert reader.window.windowTitle().startswith("Services Agreement v1.docx → Services")
    assert any("[-" in line for line in reader.screen())
    assert reader.job.preferences.now.recent_files == ()
    assert "3 changes were not tracked" in reader.labels()
    outcome = reader.view.review.state.outcome
    assert [section.title for section in outcome.effects + outcome.findings] == [
        "References that now mislead",
        "“Customer Data” changed",
        "New in this turn",
    ]
    reader.press("Compare Several Versions")
    assert [card.path.stem[-2:] for card in reader.job.versions.cards] == ["v2", "v3"]
    assert lines(reader)[0].endswith("3 changes were not tracked")
