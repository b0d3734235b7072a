import zipfile

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from stetline.formats.reading import read_document
from stetline.review.sites import text_of
from tests.app.reader import LEFT
from tests.docx_builder import comment, deleted, inserted, para

OLD = [
    "The Supplier shall deliver the goods.",
    "Pay within 30 days of the date of the invoice, with interest at 2 percent.",
    "Risk stays with the Supplier until delivery. Title passes on payment.",
    "Notices go to the Supplier in writing.",
]
NEW = [each.replace("Supplier", "Provider").replace("30", "45").replace("2", "9") for each in OLD]


@pytest.fixture
def turn(reader):
    reader.compare(OLD, NEW)
    return reader


def answers(reader):
    """The renaming is changes 0, 3 and 4, and the payment 1 and 2."""
    marks = reader.view.review.state.marks
    return {at: each.wording or each.decision for at, each in marks.items() if each.decision}


def edits(reader):
    return [(text_of(each.at), each.wording) for each in reader.view.review.state.position.edits]


def type_in(words):
    QTest.keyClicks(QApplication.focusWidget(), words)


def retype(reader, old, new):
    field = reader.view.review.editor.text
    field.moveCursor(field.textCursor().MoveOperation.Start)
    assert field.find(old)
    type_in(new)


def click_line(reader, number, held=Qt.KeyboardModifier.NoModifier, x=120):
    lines = reader.view.review.list
    items = [lines.item(row) for row in range(lines.count()) if lines.item(row).toolTip()]
    y = lines.visualItemRect(items[number]).center().y()
    QTest.mouseClick(lines.viewport(), LEFT, held, QPoint(x, y))


def test_a_change_overrides_its_point_before_or_after(turn):
    assert "2 open of 2 points" in turn.labels()
    turn.keys("J", "X", "J", "R", "K", "A")
    assert answers(turn) == {0: "reject", 3: "accepted", 4: "accepted"}
    assert "1 open of 2 points" in turn.labels()
    turn.keys("J", "J", "D", "X", "R")
    assert answers(turn) == {0: "reject", 3: "discuss", 4: "reject"}
    turn.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert answers(turn) == {0: "reject"}


def test_several_points_are_decided_at_once(turn):
    click_line(turn, 0)
    click_line(turn, 1, Qt.KeyboardModifier.ControlModifier)
    assert "2 selected" in turn.labels()
    turn.press("Reject")
    assert answers(turn) == dict.fromkeys(range(5), "reject")
    click_line(turn, 0, x=15)
    assert len(turn.view.review.list.entries) == 5


def test_countering_a_renaming_once_counters_it_throughout(turn):
    turn.keys("J", "O")
    type_in("Vendor")
    turn.keys("Return")
    assert answers(turn) == dict.fromkeys((0, 3, 4), "Vendor")
    assert turn.button("Counter").isChecked()
    turn.keys("O")
    type_in("Seller")
    turn.keys("Escape", "O")
    assert answers(turn) == dict.fromkeys((0, 3, 4), "Vendor")
    turn.press("Take Back")
    assert answers(turn) == {}


def test_any_sentence_is_edited_and_the_edit_taken_back(turn):
    turn.keys("Ctrl+Shift+H")
    turn.click("passes")
    turn.keys("E")
    assert turn.view.review.editor.text.toPlainText() == "Title passes on payment."
    retype(turn, "payment", "signature")
    turn.keys("F8")  # Moving on keeps what was typed.
    assert edits(turn) == [("payment", "signature")]
    turn.keys("Ctrl+6", "Down", "E")
    turn.press("Take Back")
    assert edits(turn) == []


def test_a_key_acts_only_on_what_is_highlighted(reader):
    slip = "The Buyer shall pay the the price when it is due."
    notice = "The notice shall be given in {} (30) days."
    old, new = ([f"Pay {n}.", slip, notice.format(w)] for n, w in ((5, "thirty"), (9, "sixty")))
    reader.compare(old, new)
    reader.keys("J", "Ctrl+5", "Down", "A")
    assert answers(reader) == {1: "accepted"}
    reader.keys("Down", "Right", "Down", "R")
    assert answers(reader) == {1: "accepted"}
    assert "No change is highlighted" in reader.status()


def test_a_round_goes_out_with_our_words_and_without_our_notes(turn, tmp_path):
    turn.keys("J", "J", "O")
    retype(turn, "45 days", "40 working weeks")
    turn.keys("Return", "T")
    type_in("We can meet you here.")
    turn.keys("Return", "N")
    type_in("Walk away above 42")
    turn.keys("Ctrl+Shift+E")
    assert any("Still open: 1 point." in each for each in turn.labels(turn.dialog()))
    QTest.keyClicks(turn.dialog().author, "Us")
    turn.press("Save As…")
    turn.save_as(path := tmp_path / "reply.docx")
    reply = read_document(path)
    assert reply.paragraphs[1].text == NEW[1].replace("45 days", "40 working weeks")
    assert [each.text for each in reply.comments] == ["We can meet you here."]
    assert not holds(path, b"Walk away")
    for is_ticked in (False, True):
        turn.press("Close")
        turn.menu("File", "Export", "Issues List in Excel…")
        if is_ticked:
            turn.press("Include our 1 &private note")
        turn.press("Save As…")
        turn.save_as(path := tmp_path / f"issues {is_ticked}.xlsx")
        assert (holds(path, b"meet you"), holds(path, b"Walk away")) == (True, is_ticked)


def holds(path, words):
    with zipfile.ZipFile(path) as package:
        return any(words in package.read(name) for name in package.namelist())


def test_what_an_answer_breaks_is_fixed_before_saving(reader, tmp_path):
    uses = ["“{}” means the wheat.", "Insure the {} at once.", "Deliver the {} by sea."]
    reader.compare(*([each.format(term) for each in uses] for term in ("Goods", "Products")))
    reader.keys("J", "X", "K", "R", "X", "A", "Ctrl+Shift+E")
    assert "What our answers break" in reader.labels(reader.dialog())
    reader.press("Continue…")
    QTest.keyClicks(reader.dialog().author, "Us")
    reader.press("Save As…")
    reader.save_as(path := tmp_path / "reply.docx")
    assert read_document(path).paragraphs[2].text == "Deliver the Products by sea."


def test_a_reply_keeps_their_comments_whatever_a_redline_did(reader, tmp_path):
    reader.compare("Pay 30.", [para("Pay 45.", comment("Cave?"))])
    reader.keys("J", "R", "Ctrl+E")
    QTest.keyClicks(reader.dialog().author, "Us")
    reader.press("Remove its 1 &comment")
    reader.press("Save As…")
    reader.save_as(tmp_path / "redline.docx")
    reader.press("Close")
    reader.menu("File", "Export", "Reply…")
    reader.press("Save As…")
    reader.save_as(path := tmp_path / "reply.docx")
    assert [each.text for each in read_document(path).comments] == ["Cave?"]
    reader.press("Close")
    reader.menu("File", "Export", "Word Redline…")
    assert reader.dialog().comments.isChecked()


def test_the_list_tells_a_private_note_from_a_comment_to_them(turn):
    turn.keys("J")
    view, pictures = turn.view.review.list.viewport(), []
    for key in "NT":
        turn.keys(key)
        type_in("Why?")
        turn.keys("Return")
        pictures.append(view.grab().toImage())
        turn.keys("Ctrl+Z")
    assert pictures[0] != pictures[1]


def test_a_redline_can_keep_their_authors_and_a_page_can_drop_comments(reader, tmp_path):
    reader.compare("Pay 30.", [para("Pay ", deleted("30"), inserted("45"), ".", comment("Cave?"))])
    reader.keys("Ctrl+E")
    QTest.keyClicks(reader.dialog().author, "Us")
    reader.press("Keep the revised file’s own &authors")
    reader.press("Save As…")
    reader.save_as(path := tmp_path / "redline.docx")
    assert {each.author for each in read_document(path).revisions} == {"Ann"}
    for is_ticked in (False, True):
        reader.press("Close")
        reader.menu("File", "Export", "Web Page…")
        if is_ticked:
            reader.press("Leave out its 1 &comment")
        reader.press("Save As…")
        reader.save_as(path := tmp_path / f"{is_ticked}.html")
        assert ("Cave?" in path.read_text(encoding="utf-8")) is not is_ticked
