from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

from stetline_app.window.sentence_rules.inspector import ScoreBars, signed
from tests.app.reader import LEFT, filler
from tests.docx_builder import inserted, para


def clauses(days, count=60):
    return [para(f"Clause {n} allows {days + n} days.", level=0) for n in range(1, count + 1)]


def test_stepping_goes_through_the_changes_and_round(reader):
    reader.compare(clauses(100), clauses(200))
    assert "60 changes" in reader.labels()
    reader.keys("F8")
    reader.press("Next Point")
    assert "2 of 60" in reader.labels()
    assert reader.view.review.list.currentItem().text() == "102 days → 202 days"
    reader.keys("Shift+F8", "Shift+F8")
    assert "60 of 60" in reader.labels()
    assert reader.screen()[-1] == "60. Clause 60 allows [-160-]{+260+} days."
    assert reader.status() == "That was the first point. Starting over."


def test_the_text_follows_the_list_and_the_list_the_text(reader):
    reader.compare(clauses(100), clauses(200))
    changes = reader.view.review.list
    (item,) = changes.findItems("150 days → 250 days", Qt.MatchFlag.MatchExactly)
    assert changes.item(changes.row(item) - 1).text().startswith("50")
    changes.scrollToItem(item)
    QTest.mouseClick(changes.viewport(), LEFT, pos=changes.visualItemRect(item).center())
    assert "50. Clause 50 allows [-150-]{+250+} days." in reader.screen()
    reader.keys("Down")
    assert "51 of 60" in reader.labels()
    reader.page.setFocus()
    reader.keys("Home")
    assert changes.currentItem().text() == "101 days → 201 days"
    reader.click("103")
    assert changes.currentItem().text() == "103 days → 203 days"


def test_the_strip_leads_to_a_change(reader):
    reader.compare(
        [*filler(90), "Pay 30.", *filler(30, "Other")],
        [*filler(90), "Pay 45.", *filler(30, "Other")],
    )
    reader.press("Changes only")
    strip = reader.view.strip
    (tick,) = set(strip.ticks())
    assert round(tick / strip.height(), 1) == 0.7
    QTest.mouseClick(strip, LEFT, pos=QPoint(8, int(tick)))
    assert "Pay [-30-]{+45+}." in reader.screen()


def test_a_boundary_shows_its_votes(reader):
    reader.compare("😀 Pay 30 to Acme, Inc. The fee is 3.", "😀 Pay 45 to Acme, Inc. The fee is 4.")
    inspector = reader.view.inspector
    assert not inspector.isVisible()
    reader.click_after("Inc.")
    version = reader.view.diff.new
    explanation = version.explain(version.document.paragraphs[0], len("😀 Pay 45 to Acme, Inc."))
    read = reader.labels(inspector)
    assert {"Why a boundary?", "Ends the sentence"} <= set(read)
    assert "Acme, Inc. ¦ The fee" in inspector.quotation.text()
    assert len(explanation.votes) > 1
    for vote in explanation.votes:
        assert {vote.title, vote.reason} <= set(read)
    begins, inside, last, outside = map(signed, explanation.totals)
    assert inspector.total.findChild(ScoreBars).accessibleName() == (
        f"Total: Begins a sentence {begins}, Inside a sentence {inside}, "
        f"Ends a sentence {last}, In no sentence {outside}"
    )
    assert f"Margin {explanation.margin:.1f} " in inspector.margin.text()
    reader.keys("Esc")
    assert not inspector.isVisible()


def test_a_stop_that_is_no_boundary_is_explained_too(reader):
    reader.compare("Pay 30 to Mr. Smith.", "Pay 45 to Mr. Smith.")
    reader.click_after("Mr.")
    assert "Why no boundary?" in reader.labels()
    assert "Mr. ‸ Smith" in reader.view.inspector.quotation.text()
    reader.keys("Ctrl+]")
    assert "Why a boundary?" in reader.labels()


def test_hidden_boundary_marks_take_no_clicks(reader):
    reader.compare("Pay 30 now.", "Pay 45 now.")
    reader.menu("View", "Sentence Boundaries")
    reader.click_after("now.")
    assert not reader.view.inspector.isVisible()


def test_find_counts_each_version_and_opens_folds(reader):
    same = ["Termination needs notice.", "😀 The Term is one year.", *filler(2)]
    reader.compare([*same, "Pay monthly."], [*same, "Pay each term."])
    reader.keys("Ctrl+F")
    QTest.keyClicks(reader.view.find_bar.phrase, "term")
    reader.keys("Return")
    assert reader.view.find_bar.tally.text() == "1 of 2   ·   1 in the original, 2 in the revised"
    assert "😀 The Term is one year." in reader.screen()
    assert reader.highlighted() == "Term"
    reader.keys("Return")
    assert reader.highlighted() == "term"
    reader.keys("Esc")
    assert reader.screen()[0] == "(4 unchanged sentences)"
    assert reader.page.hasFocus()


def test_find_follows_a_phrase_of_the_original_through_a_change(reader):
    reader.compare("Pay within 30 days.", "Pay within 45 days.")
    reader.keys("Ctrl+F")
    QTest.keyClicks(reader.view.find_bar.phrase, "within 30 days")
    reader.keys("Return")
    assert reader.highlighted() == "within 30 days"
    QTest.keyClicks(reader.view.find_bar.phrase, "x")
    reader.keys("Return")
    assert "Not found as whole words in either version" in reader.labels()


def test_equal_documents_say_what_was_not_compared(reader):
    reader.compare("Pay the fee.", [para("Pay the ", inserted("fee"), ".")])
    assert "No differences" in reader.labels()
    tracked, layout = reader.view.notices.words.text().split("\n")
    assert "new.docx" in tracked
    assert "tracked" in tracked
    assert layout.startswith("Document properties, and data that changes nothing on the page")


def test_empty_documents_take_every_key(reader):
    reader.compare([para()], [para()])
    reader.keys("F8", "Right", "Shift+Right", "Ctrl+A", "Ctrl+C", "Ctrl+]", "End", "Ctrl+2")
    assert "No differences" in reader.labels()


def test_markup_in_a_document_stays_text(reader):
    markup = "<img src='seal.png'><b>Pay</b>"
    reader.compare("Sign here.", f"Sign here. {markup} now.")
    reader.click_after("now.")
    assert markup in reader.screen()[0]
    tip = reader.view.review.list.item(1).toolTip()
    assert "&lt;img" in tip
    assert "<img" not in tip
    formats = {label.textFormat() for label in reader.window.findChildren(QLabel)}
    assert formats == {Qt.TextFormat.PlainText}


def test_every_button_has_a_name(reader):
    reader.compare("Pay 30.", "Pay 45.")
    buttons = reader.job.findChildren(QAbstractButton)
    buttons.remove(reader.page.back_button)  # It is named for its place when it appears.
    assert [each for each in buttons if not (each.text() or each.accessibleName())] == []


def test_a_clicked_boundary_stays_in_view_as_the_inspector_narrows_the_page(reader):
    def version(days):
        long = f"The Customer has {days} days " + "to look over each and every delivery " * 9
        return [f"{long}of lot {n}." for n in range(30)]

    reader.compare(version(30), version(45))
    reader.window.resize(1000, 700)
    reader.wait()
    height = reader.page.viewport().height()
    ends = [line.split()[-1] for line in reader.screen()]
    lowest = [end for end in ends if reader.rect(end).bottom() < height][-1]
    reader.click_after(lowest)
    assert reader.view.inspector.isVisible()
    assert 0 < reader.rect(lowest).bottom() < height


def test_comparing_again_keeps_the_readers_place(reader):
    reader.compare(clauses(100), clauses(200))
    reader.view.go_to(39)
    for again in (lambda: reader.keys("F5"), lambda: reader.menu("View", "Ignore", "Formatting")):
        again()
        assert "40 of 60" in reader.labels()
        assert "40. Clause 40 allows [-140-]{+240+} days." in reader.screen()
        assert reader.page.hasFocus()


def test_the_inspector_opens_by_keyboard_at_the_current_change(reader):
    reader.compare(clauses(100), clauses(200))
    reader.keys("F8", "F8", "F8", "Ctrl+]")
    assert "203 days. ¦" in reader.view.inspector.quotation.text()
