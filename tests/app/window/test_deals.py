import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.docx_builder import DATE, deleted, inserted, para, write_docx


@pytest.fixture
def files(tmp_path):
    (tmp_path / "deal").mkdir()
    return [
        write_docx(tmp_path / "deal" / f"Acme v{n}.docx", f"Draft {n}.", f"Pay <b>{fee}</b> now.")
        for n, fee in enumerate(("$5", "$9", "$5"), 1)
    ]


def start_deal(reader, files):
    reader.press("Follow a deal")
    reader.drop(reader.window, *files)
    reader.wait()
    return reader.job.deal_page


def reopen(reader):
    reader.job.start.deals.list.chosen.emit(0)
    reader.wait()
    return reader.job.deal_page


def test_a_deal_keeps_its_versions_and_decisions_together(open_reader, files):
    reader = open_reader()
    page = start_deal(reader, files[:2])
    reader.drop(reader.window, files[2])
    reader.wait()
    text = page.text.toPlainText()
    assert text.startswith("Wording that came back")
    assert "Pay <b>$9 $5</b> now." in text

    page.text.anchorClicked.emit(QUrl(f"#{page.state.followed.history.changes[-1].id}"))
    reader.wait()
    assert (reader.view.diff.old_was_sent, reader.page.emphasis.change) == (True, 1)
    reader.keys("R", "Ctrl+Shift+E")
    QTest.keyClicks(reader.dialog().author, "Us")
    reader.press("Save As…")
    reader.save_as(files[0].with_name("Reply.docx"))
    reader.press("Close")

    reader = open_reader()
    assert reader.job.start.deals.list.item(0).text() == "Acme   –   4 versions"
    page = reopen(reader)
    assert {"Your decisions: 1 to reject", "Round 3, our reply", "Tracked by Us"} <= set(
        reader.labels(page)
    )
    # Our reply put $9 back, which is no news to us.
    assert [each.round for each in page.state.followed.history.came_back] == [3, 2]
    assert page.text.toPlainText().count(" is back in round ") == 1
    reader.job.offer_to_clear_reviews()
    next(b for b in reader.dialog(QMessageBox).buttons() if "Clear" in b.text()).click()
    assert (reader.job.start.deals.deals, page.cards) == ([], [])


def test_a_moved_changed_or_missing_file_is_said_and_found_again(reader, files, monkeypatch):
    start_deal(reader, files)
    reader.press("Choose two versions")
    files[0].rename(files[0].with_name("First.docx"))
    away = files[1].rename(reader.folder / "Elsewhere.docx")
    write_docx(files[2], "Another text.")
    page = reopen(reader)
    assert {
        f"It was moved or renamed, and was found in {files[0].parent}.",
        f"Not found. It was in {files[0].parent}.",
        "This file has changed since it joined the deal.",
    } <= set(reader.labels(page))
    assert page.text.toPlainText().startswith("The history needs every version")

    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(away), ""))
    reader.press("Find it…")
    reader.press("Use it as it is")
    assert page.state.followed.history.versions == ("First.docx", "Elsewhere.docx", "Acme v3.docx")
    reader.press("Move Acme v3.docx earlier")
    reader.press("Leave out First.docx")
    (stored,) = reader.job.start.deals.files.all()
    assert stored.paths == [files[2], away]


def test_the_start_page_leads_to_a_merge_that_takes_dropped_files(reader, files):
    reader.press("Merge colleagues’ copies")
    reader.drop(reader.window, *files[:2])
    reader.wait()
    assert reader.job.merge_page.files.base == files[0]


def test_a_clean_turn_does_not_settle_what_we_left_open(reader, tmp_path):
    theirs = para("The tenant ", deleted("shall"), inserted("may"), " keep the rooms clean.")
    ours = inserted(" and flood", author="Us").replace(DATE, "2090-01-01T00:00:00Z")
    reply = write_docx(tmp_path / "Reply.docx", theirs, para("We insure against fire", ours, "."))
    clean = "The tenant may keep the rooms clean.", "We insure against fire and flood."
    start_deal(reader, [reply, write_docx(tmp_path / "Clean.docx", *clean)]).cards[1].clicked.emit()
    reader.wait()
    review = reader.view.review
    assert review.tracking_bar.isVisible()
    reader.press("1 left open earlier, 1 no longer tracked")
    assert review.panel.effects.isVisible()
    assert "No longer tracked, and so clean text" in review.state.overview()
