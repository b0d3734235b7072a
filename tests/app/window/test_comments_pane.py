import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from stetline.negotiation.answers import Decision, ThreadAnswer
from stetline_app.window.jobs.compare.comments.card import ThreadCard
from tests.app.reader import filler
from tests.docx_builder import commented, deleted, para

OLD = ["Pay in 30 days.", "Keep it dry.", "Deliver it promptly by road.", *filler(40)]
NEW = [
    "Pay in 60 days.",
    para("Keep it ", commented("How dry?", "dry"), "."),
    para("Deliver it ", deleted(commented("Too vague.", "promptly ")), "by road."),
    *filler(40),
]


def compared(reader, old=OLD, new=NEW):
    reader.compare(old, new)
    reader.qtbot.waitUntil(lambda: reader.view.review.state.outcome is not None)
    return reader.view.comments, reader.view.review.state


def card(reader, words):
    cards = reader.view.comments.findChildren(ThreadCard)
    return next(each for each in cards if each.isVisible() and words in reader.labels(each))


def write(reader, words, *keys):
    QTest.keyClicks(QApplication.focusWidget(), words)
    reader.keys(*keys)


def test_a_thread_stands_level_with_its_text_and_scrolls_with_it(reader):
    pane, _ = compared(reader)
    assert reader.labels(card(reader, "How dry?")) == ["Ann, 5 Jan 2026", "How dry?"]
    assert not card(reader, "How dry?").geometry().intersects(card(reader, "Too vague.").geometry())
    reader.menu("View", "Changes Only")
    for position in (0, 20):
        reader.page.verticalScrollBar().setValue(position)
        assert card(reader, "How dry?").y() == pytest.approx(reader.rect("dry").top(), abs=12)
    bar = reader.page.verticalScrollBar()
    bar.setValue(bar.value() + int(reader.rect("promptly").top()) - 4)
    assert card(reader, "Too vague.").y() == pytest.approx(0, abs=12)
    bar.setValue(0)
    reader.keys("]", "Down")
    assert card(reader, "Too vague.").y() == pytest.approx(reader.rect("promptly").top(), abs=12)
    assert pane.mapTo(reader.window, pane.rect().topLeft()).y() == (
        reader.page.mapTo(reader.window, reader.page.rect().topLeft()).y()
    )


def test_keys_answer_a_thread_and_decide_only_its_change(reader):
    pane, state = compared(reader)
    reader.keys("J", "]", "A")  # The first comment is on no change.
    assert not state.marks
    reader.keys("Return")
    write(reader, "Dry as a road", "Return", "Tab", "Tab", "Tab", "Space")
    assert state.position.threads == (ThreadAnswer("1", "Dry as a road", resolved=True),)
    assert {"Resolved", "To the other side"} <= set(reader.labels(card(reader, "Dry as a road")))
    reader.press("Reopen")
    reader.press("Delete")
    assert not state.position.threads
    reader.keys("]", "R")
    assert {at: each.decision for at, each in state.marks.items()} == {1: Decision.REJECT}
    reader.keys("J")
    assert pane.chosen is None


def test_a_new_comment_is_kept_and_its_text_stays_in_view(reader, open_reader):
    old, new = OLD[:3], ["Pay in 60 days.", *OLD[1:3]]
    pane, state = compared(reader, old, new)
    assert not pane.isVisible()
    reader.keys("J", "M")
    write(reader, "Never mind", "Escape")
    assert not pane.isVisible()
    reader.click("2 unchanged")
    reader.drag("Keep", "dry")
    reader.keys("M")
    write(reader, "Where?")
    reader.view.review.save_typing()  # as before an export
    assert [(*each.at[1:], each.text) for each in state.position.comments] == [(0, 11, "Where?")]
    compared(later := open_reader(), old, new)
    later.menu("View", "Close All Folds")
    assert "Keep it dry." in later.screen()
    assert later.labels(card(later, "Where?")) == ["To the other side", "Where?"]


def test_a_comment_that_they_removed_is_shown_and_takes_no_answer(reader):
    _, state = compared(reader, [para(commented("Ask tax.", "Pay"), " now.")], ["Pay now."])
    reader.keys("]", "Return")
    assert reader.labels(card(reader, "Ask tax."))[0] == "Only in the original"
    assert not card(reader, "Ask tax.").editor.isVisible()
    assert not state.position.threads
