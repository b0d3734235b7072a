import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from stetline_app.window.shell import theme
from tests.app.reader import LEFT, filler
from tests.docx_builder import bold, cell, footnote, hidden, link, para, picture, row, table, val

MOVED = "Each notice must be given in writing to the address that is stated above."


def test_a_fold_opens_and_closes_where_it_stands(reader):
    reader.compare([*filler(3), "Pay 30."], [*filler(3), "Pay 45."])
    folded = ["(3 unchanged sentences)", "Pay [-30-]{+45+}."]
    assert reader.screen() == folded
    reader.click("3 unchanged")
    assert reader.screen() == [folded[0], *filler(3), folded[1]]
    reader.click("3 unchanged")
    assert reader.screen() == folded


def test_the_page_does_not_jump_at_a_fold_near_its_end(reader):
    def version(days):
        return [*(f"Clause {n} allows {days} days." for n in range(50)), *filler(40)]

    reader.compare(version(30), version(45))
    reader.keys("End")
    closed = reader.rect("40 unchanged")
    reader.click("40 unchanged")
    assert reader.rect("40 unchanged") == closed
    reader.page.verticalScrollBar().setValue(reader.page.position + 200)
    assert reader.rect("40 unchanged") == closed.translated(0, -200)
    reader.click("40 unchanged")
    assert reader.rect("40 unchanged") == closed.translated(0, -200)


def test_a_fold_inside_a_paragraph_opens_by_keyboard(reader):
    same = "The Supplier delivers the goods. The Customer inspects them on arrival."
    reader.compare(f"{same} Pay 30.", f"{same} Pay 45.")
    assert reader.screen() == ["(… 2 …) Pay [-30-]{+45+}."]
    reader.keys("Right", "Return")
    assert reader.screen() == [f"(− hide) {same} Pay [-30-]{{+45+}}."]
    reader.keys("Return")
    assert reader.screen() == ["(… 2 …) Pay [-30-]{+45+}."]


def test_context_and_the_whole_document_can_be_shown(reader):
    reader.compare([*filler(4), "Pay 30."], [*filler(4), "Pay 45."])
    reader.menu("View", "Context Around Changes", "1 sentence")
    assert reader.screen() == ["(3 unchanged sentences)", filler(4)[3], "Pay [-30-]{+45+}."]
    reader.press("Changes only")
    assert reader.screen() == [*filler(4), "Pay [-30-]{+45+}."]


def test_side_by_side_keeps_matching_paragraphs_level(reader):
    added = "Interest runs on every late payment from the day on which it fell due. " * 4
    reader.compare(
        ["Deliver the goods.", "Pay in 30 days."], ["Deliver the goods.", added, "Pay in 45 days."]
    )
    reader.press("Side by side")
    assert reader.screen("old")[-1] == "Pay in [-30-] days."
    assert reader.screen("new")[-1] == "Pay in {+45+} days."
    old, new = reader.rect("Pay in", "old"), reader.rect("Pay in", "new")
    assert old.top() == pytest.approx(new.top())
    assert old.right() < new.left()


def test_a_merged_cell_spans_its_columns(reader):
    def fees(amount):
        total = cell(f"Total of {amount} a year", properties=val("gridSpan", 2))
        return [table(["Hosting", f"{amount} a month", "Net"], row(total, "Gross"))]

    reader.compare(fees(500), fees(700))
    assert reader.rect("Hosting").top() == pytest.approx(reader.rect("a month").top())
    assert reader.rect("Gross").left() == pytest.approx(reader.rect("Net").left())
    assert reader.rect("Total").top() > reader.rect("Hosting").bottom()


def test_a_move_leads_to_its_other_end(reader):
    middle = filler(60)
    reader.compare([MOVED, *middle], [*middle, MOVED])
    reader.press("Changes only")
    reader.keys("Home")
    assert reader.screen()[0].endswith(f"↓) <<{MOVED}<<")
    reader.click("Moved")
    assert reader.screen()[-1].endswith(f"↑) >>{MOVED}>>")
    reader.click("Moved")
    assert reader.screen()[0].endswith(f"<<{MOVED}<<")


def move_to_the_end(reader, edited):
    reader.compare([MOVED, *filler(60)], [*filler(60), edited])
    reader.press("Changes only")


def test_a_replacement_inside_a_move_is_shown_where_it_arrives_with_the_old_word(reader):
    move_to_the_end(reader, MOVED.replace("writing", "person"))
    reader.keys("Shift+F8")
    assert "(was “writing” ↑) {+person+}" in reader.screen()[-1]
    reader.click("was “writing”")
    assert "(now “person” ↓) [-writing-]" in reader.screen()[0]


def test_a_move_says_where_it_arrives_that_it_lost_words(reader):
    move_to_the_end(reader, MOVED.replace(" in writing", ""))
    reader.keys("End")
    assert reader.screen()[-1].startswith("(Moved here, with words deleted ↑) >>Each notice")


def test_formatting_inside_a_move_is_named_and_is_no_second_move(reader):
    before, after = MOVED.split("writing")
    move_to_the_end(reader, para(before, bold("writing"), after))
    reader.keys("Home")
    assert reader.screen()[0].count("Moved") == 1
    reader.keys("End")
    assert "(Bold ↑) >>writing>>" in reader.screen()[-1]


def test_a_move_that_was_wholly_reformatted_is_reached_where_it_arrives(reader):
    move_to_the_end(reader, para(bold(MOVED)))
    reader.keys("F8")
    assert reader.view.review.list.currentItem().text().startswith("Moved")
    assert f">>{MOVED}>>" in reader.screen()[-1]


def test_a_tab_always_parts_its_neighbours(reader):
    names = [f"{'i' * count}X\tTitle{count}." for count in range(1, 13)]
    reader.compare([*names, "Pay 30."], [*names, "Pay 45."])
    reader.press("Changes only")
    for count in range(1, 13):
        gap = reader.rect(f"Title{count}.").left() - reader.rect(f"{'i' * count}X").right()
        assert gap > 6


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        (["Pay now. Then go."], ["Pay now. ", "Then go."], "{+¶+}"),
        (["Pay now.", "Then go."], ["Pay now.", "", "Then go."], "{+¶+}"),
        ("Pay now", "Pay\xa0now", "[-␣-]{+°+}"),
        ("Pay now", "Pay\tnow", "{+→+}"),
        ("Pay now", "Pay\nnow", "{+↵+}"),
        ("Pay now", "Pay n\u200bow", "¤"),
    ],
)
def test_a_change_that_leaves_no_ink_is_given_a_sign(reader, old, new, shown):
    reader.compare(old, new)
    assert shown in " ".join(reader.screen())


def test_a_changed_number_shows_both_and_its_text_hangs(reader):
    clause = para("The Customer shall pay each invoice. " * 8, level=0)
    reader.compare([clause], [para("A new first clause.", level=0), clause])
    assert reader.screen()[1].startswith("[-1.-] {+2.+}")


def test_formatting_explains_itself_and_can_be_left_out(reader):
    reader.compare("Pay the fee.", [para("Pay the ", bold("fee"), ".")])
    assert reader.screen() == ["Pay the ~fee~."]
    assert "bold" in reader.page.tip_at(reader.rect("fee").center()).lower()
    reader.menu("View", "Ignore", "Formatting")
    assert "No differences" in reader.labels()


def test_hidden_text_and_objects_are_labelled(reader):
    reader.compare("Pay.", [para("Pay.", hidden(" Or not."), picture("seal"))])
    (line,) = reader.screen()
    assert "(hidden) {+ Or not.+}" in line
    assert "{+[picture]+}" in line
    assert "hidden" in reader.view.notices.words.text()


def test_a_link_shows_its_address_and_nothing_more(reader):
    def version(days):
        return [para("See ", link("https://example.invalid/terms", "the terms"), f" in {days}.")]

    reader.compare(version(3), version(4))
    assert (
        reader.page.tip_at(reader.rect("terms").center()) == "Link to https://example.invalid/terms"
    )


def test_unchanged_notes_share_one_fold(reader):
    def version(word):
        notes = footnote("First note."), footnote(f"A {word} note."), footnote("Third note.")
        return [para("Pay", notes[0], " the", notes[1], " fee", notes[2], ".")]

    reader.compare(version("short"), version("long"), {"header": "Draft"}, {"header": "Draft"})
    assert reader.screen()[-3:] == [
        "Footnote 2",
        "A [-short-]{+long+} note.",
        "(Unchanged: 2 footnotes, 1 header)",
    ]
    reader.click("Unchanged: 2")
    assert {"First note.", "Third note.", "Draft"} <= set(reader.screen())


def test_copying_gives_the_revised_words_after_an_emoji(reader):
    reader.compare("😀😀 Pay within 30 days of 𠮷 notice.", "😀😀 Pay within 45 days of 𠮷 notice.")
    reader.drag("within", "𠮷")
    reader.keys("Ctrl+C")
    assert reader.clipboard() == "within 45 days of 𠮷"
    reader.keys("Ctrl+Shift+C")
    assert reader.clipboard() == "within [-30-]{+45+} days of 𠮷"


def test_struck_words_alone_can_be_copied(reader):
    reader.compare("Use reasonable efforts.", "Use best efforts.")
    where = reader.rect("reasonable").center().toPoint()
    QTest.mouseClick(reader.page.viewport(), LEFT, pos=where)
    QTest.mouseDClick(reader.page.viewport(), LEFT, pos=where)
    reader.keys("Ctrl+C")
    assert reader.clipboard() == "reasonable"


def test_copying_across_folds_gives_their_text_and_not_their_marks(reader):
    def version(days):
        return [para(f"Pay {days}. It is due. It is final.", level=0), *filler(2), f"Wait {days}."]

    reader.compare(version(30), version(45))
    reader.keys("Ctrl+A", "Ctrl+C")
    assert reader.clipboard().split("\n") == [
        "1.\tPay 45. It is due. It is final.",
        *filler(2),
        "Wait 45.",
    ]


def test_side_by_side_copies_the_version_that_was_selected(reader):
    reader.compare("Pay within 30 days.", "Pay within 45 days.")
    reader.keys("Ctrl+2")
    reader.drag("within", "days", "old")
    reader.keys("Ctrl+C")
    assert reader.clipboard() == "within 30 days"
    reader.keys("Ctrl+Shift+C")
    assert reader.clipboard() == "within [-30-]{+45+} days"


def test_copying_leaves_out_hidden_text_that_a_fold_covers(reader):
    def version(days):
        return [f"Pay {days}.", para("We agree.", hidden(" Our floor is 20.")), f"Wait {days}."]

    reader.compare(version(30), version(45))
    assert "floor" not in " ".join(reader.screen())
    reader.keys("Ctrl+A", "Ctrl+C")
    assert reader.clipboard() == "Pay 45.\nWe agree.\nWait 45."
    assert reader.status().startswith("Copied, without the text that Word hides.")
    reader.drag("Pay", "45")
    reader.keys("Ctrl+C")
    assert reader.status() == "Copied."


def test_the_keyboard_selects_from_the_current_change(reader):
    reader.compare("Pay within 30 days.", "Pay within 45 days.")
    reader.keys("F8", *["Shift+Right"] * 4, "Ctrl+C")
    assert reader.clipboard() == "45 days"


def test_zoom_enlarges_the_text(reader):
    reader.compare("Pay 30.", "Pay 45.")
    before = reader.rect("Pay").height()
    reader.keys("Ctrl+=", "Ctrl+=")
    assert reader.rect("Pay").height() == pytest.approx(1.25 * before)
    reader.keys("Ctrl+0")
    assert reader.rect("Pay").height() == pytest.approx(before)


def test_the_page_turns_dark_with_the_system(reader, application):
    reader.compare("Pay 30.", "Pay 45.")
    try:
        theme.apply(application, theme.DARK)
        assert reader.page.viewport().grab().toImage().pixelColor(2, 2).name() == theme.DARK.paper
    finally:
        application.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    assert reader.page.viewport().grab().toImage().pixelColor(2, 2).name() == theme.LIGHT.paper


@pytest.mark.parametrize("mode", ["Redline", "Side by side"])
def test_every_change_in_the_sample_can_be_reached_and_leaves_ink(reader, mode):
    reader.press("Try the samples")
    reader.press(mode)
    for change in range(len(reader.view.diff.changes)):
        reader.view.go_to(change)
        pieces = [piece for _, box in reader.page.visible_boxes() for piece in box.pieces]
        assert change in reader.page.visible_changes()
        assert any(piece.change == change and piece.text.strip() for piece in pieces)
