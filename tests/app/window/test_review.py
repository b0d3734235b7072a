from threading import Event

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from stetline.document.errors import FileError
from stetline.storage.reviews import ReviewFile
from stetline_app.window.jobs.compare.review import work
from tests.app.reader import LEFT, filler
from tests.docx_builder import deleted, inserted, para

OLD = ["The goods are blue.", "Pay within 30 days.", "The price is $500."]
NEW = ["The goods are green.", "Pay within 45 days.", "The price is $900."]


def clauses(*texts):
    return [para(text, level=0) for text in texts]


@pytest.fixture
def state(reader):
    reader.compare(clauses(*OLD), clauses(*NEW))
    return reader


def tips(reader):
    changes = reader.view.review.list
    return [tip for row in range(changes.count()) if (tip := changes.item(row).toolTip())]


def show_only(reader, name):
    reader.keys("Ctrl+Shift+L")
    menu = reader.view.review.panel.changes.filters
    (choice,) = [each for each in menu.actions() if each.text().startswith(f"{name}\t")]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(choice).center())
    reader.wait()


def rows(tree):
    """Each section's title with the words of the rows that it shows."""
    sections = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return {
        each.text(0): [each.child(at).text(0) for at in range(each.childCount())]
        for each in sections
    }


def click_row(tree, section, row=None):
    item = tree.topLevelItem(section)
    item = item if row is None else item.child(row)
    QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())


def test_the_page_and_decisions_do_not_wait_for_the_review(reader, qtbot, monkeypatch):
    go_on, reviewed = Event(), work.reviewed
    monkeypatch.setattr(work, "reviewed", lambda *given: go_on.wait(60) and reviewed(*given))
    monkeypatch.setattr(reader, "wait", lambda: None)
    reader.compare("Pay within 30 days.", "Pay within 45 days.")
    qtbot.waitUntil(lambda: bool(reader.view and reader.view.review.state.can_mark), timeout=60_000)
    reader.keys("J", "R")
    assert reader.screen() == ["Pay within [-30-]{+45+} days."]
    assert reader.listed()[1] == "30 → 45"
    go_on.set()
    qtbot.waitUntil(lambda: not reader.job.busy, timeout=60_000)
    assert reader.view.review.list.currentItem().text() == "30 days → 45 days"
    assert "Time\nTo reject" in tips(reader)[0]


def test_a_failed_review_says_so_and_leaves_the_changes(reader, monkeypatch):
    monkeypatch.setattr(work, "reviewed", lambda *_: {}["secret words"])
    reader.compare("Pay 30.", "Pay 45.")
    assert reader.view.review.tracking_bar.isVisible()
    assert "could not be reviewed" in reader.view.review.tracking_bar.words.text()
    assert "secret" not in " ".join(reader.labels())
    assert reader.listed()[1] == "30 → 45"


def test_a_filter_counts_what_it_leaves_out_and_the_page_keeps_all(state):
    show_only(state, "Amount")
    assert state.listed()[1:] == ["$500 → $900"]
    assert "2 changes not listed" in state.labels()
    assert "1. The goods are [-blue-]{+green+}." in state.screen()
    state.keys("J")
    assert "3 of 3" in state.labels()
    state.press("List all")
    assert len(tips(state)) == 3
    show_only(state, "Time")
    state.keys("Ctrl+L", "Ctrl+L")
    assert len(tips(state)) == 3


def test_ranking_leaves_nothing_out(state):
    state.press("Weightiest first")
    assert state.listed()[1::2] == ["$500 → $900", "30 days → 45 days", "blue → green"]
    state.keys("J", "J")
    assert "2 of 3" in state.labels()


def test_untracked_changes_are_announced_and_the_others_signed(reader):
    tracked = para("Pay within ", deleted("30"), inserted("45"), " days.", level=0)
    reader.compare(clauses(*OLD), [*clauses(OLD[0]), tracked, *clauses(NEW[2])])
    assert "1 change was not tracked" in reader.labels()
    reader.keys("J")
    assert "Tracked by Ann, " in reader.view.review.decision_bar.facts.text()
    reader.press("List only these")
    assert reader.listed()[1:] == ["$500 → $900"]
    assert reader.view.review.decision_bar.facts.text().endswith("Not tracked")


def test_an_edit_under_a_tracked_change_is_shown_though_nothing_differs(reader):
    reader.compare("Pay 30.", [para("Pay ", deleted("90"), inserted("30"), ".")])
    assert "1 change was not tracked" in reader.labels()
    reader.press("1 hidden under tracked changes")
    (hidden,) = rows(reader.view.review.panel.effects)["Edits hidden under tracked changes"]
    assert "30 → 90" in hidden


def test_a_changed_definition_leads_to_the_clause_that_uses_it(reader):
    def version(meaning):
        return [f"“Goods” means the {meaning}.", *filler(3), "The Seller shall insure the Goods."]

    reader.compare(version("wheat"), version("barley"))
    reader.keys("Ctrl+4")
    effects = reader.view.review.panel.effects
    cause, use = rows(effects)["“Goods” changed"]
    assert "wheat → barley" in cause
    assert "insure the Goods." in use
    assert not any("insure" in line for line in reader.screen())
    click_row(effects, 0, 1)
    assert "The Seller shall insure the Goods." in reader.screen()


def test_a_stale_reference_offers_the_right_number(reader):
    old = clauses("Price. Pay the price.", "Cap. Liability is limited.", "See Section 2 above.")
    reader.compare(old, [*clauses("Scope. This covers all the goods sold."), *old])
    reader.keys("Ctrl+4")
    effects = reader.view.review.panel.effects
    (stale,) = rows(effects)["References that now mislead"]
    assert "Should be 3" in stale
    click_row(effects, 0, 0)
    assert any("See Section 2 above." in line for line in reader.screen())


def test_new_findings_stand_apart_from_earlier_ones(reader):
    slip = "The Buyer shall pay the the price when it is due."
    notice = "The notice shall be given in {} (30) days."
    reader.compare([slip, notice.format("thirty")], [slip, notice.format("sixty")])
    reader.keys("Ctrl+5")
    findings = reader.view.review.panel.findings
    click_row(findings, 1)
    (new,), earlier = rows(findings).values()
    assert list(rows(findings)) == ["New in this turn", "There before this turn"]
    assert "60" in new
    assert any("twice" in each for each in earlier)


def test_decisions_and_notes_are_saved_as_they_are_made(state, open_reader, qtbot):
    state.keys("A")  # shows the first change, and decides nothing unseen
    assert "3 open of 3 points" in state.labels()
    state.keys("A", "J")
    state.press("Reject")
    state.keys("N")
    QTest.keyClicks(state.view.review.decision_bar.note, "Ask Dad a rate")
    qtbot.waitUntil(lambda: "Ask Dad a rate" in tips(state)[1])
    later = open_reader()  # The first window is never closed, as in a crash.
    later.compare(clauses(*OLD), clauses(*NEW))
    assert "1 open of 3 points" in later.labels()
    later.keys("J", "J")
    assert later.button("Reject").isChecked()
    assert later.view.review.decision_bar.note.text() == "Ask Dad a rate"
    later.keys("U")
    assert "3 of 3" in later.labels()


def test_a_note_stays_with_its_change_when_the_reader_moves_on(state):
    state.keys("J", "N")
    QTest.keyClicks(state.view.review.decision_bar.note, "Why?")
    state.keys("F8")
    assert ["Ours: Why?" in tip for tip in tips(state)] == [True, False, False]
    assert state.view.review.decision_bar.note.text() == ""


def test_decisions_can_be_taken_back(state):
    state.keys("J", "D", "D")
    assert "3 open of 3 points" in state.labels()
    state.keys("R")
    state.menu("Review", "Accept What Is Listed and Undecided")
    assert ["Accepted" in tip for tip in tips(state)] == [False, True, True]
    state.keys("Ctrl+Z")
    assert "2 open of 3 points" in state.labels()


def test_a_refusing_disk_is_reported_and_loses_nothing(state, monkeypatch):
    def refuse(*_):
        raise FileError("reviews/a.json", "The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(ReviewFile, "update", refuse)
        state.keys("J", "R")
    assert "Your decisions are not being saved in reviews: The disk is full." in state.labels()
    state.keys("J", "A", "F5")
    assert "1 open of 3 points" in state.labels()


def test_stored_reviews_are_cleared_only_on_confirmation(state, settings_folder):
    state.keys("J", "A")
    state.menu("Review", "Clear Stored Reviews…")
    state.dialog(QMessageBox).reject()
    assert list(settings_folder.glob("reviews/*.json"))
    state.menu("Review", "Clear Stored Reviews…")
    state.press("Clear &Reviews")
    assert not list(settings_folder.glob("reviews/*.json"))
    assert "3 open of 3 points" in state.labels()


def test_a_change_is_copied_as_rich_text(state):
    state.keys("J", "J", "C")
    assert "[-30-]{+45+}" in state.clipboard()
    assert "line-through" in QGuiApplication.clipboard().mimeData().html()


def test_a_term_leads_to_its_definition_and_back(reader):
    def version(days):
        return ["“Goods” means the wheat.", *filler(3), f"Insure the Goods for {days} days."]

    reader.compare(version(30), version(45))
    reader.click("Goods")
    assert "“Goods” means the wheat." in reader.screen()
    reader.menu("Go", "Back from a Term or Reference")
    assert not reader.job.commands["back"].isEnabled()


def test_two_windows_on_one_pair_keep_each_others_notes_and_decisions(open_reader, qtbot):
    first, second = open_reader(), open_reader()
    for each in (first, second):
        each.compare("Pay 30.", "Pay 45.")
        each.view.go_to(0)
    first.view.review.state.annotate(0, note="Too long")
    second.keys("R")
    assert second.view.review.decision_bar.note.text() == "Too long"
    first.window.activateWindow()
    qtbot.waitUntil(lambda: first.button("Reject").isChecked())
    assert first.view.review.decision_bar.note.text() == "Too long"
