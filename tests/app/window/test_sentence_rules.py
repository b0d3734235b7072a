from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QPushButton

from stetline_app.window.sentence_rules.rules_dialog import NO_RULES, RulesDialog
from tests.app.reader import filler

OLD, NEW = (f"Write to the Elmsworth. Clerk within {days} days." for days in (30, 45))
WHOLE = "Write to the Elmsworth. Clerk within [-30-]{+45+} days."


def open_rules(reader):
    reader.menu("Edit", "Sentence Rules…")
    return next(each for each in reader.window.findChildren(RulesDialog) if each.isVisible())


def listed(dialog):
    return [dialog.rules.item(row).text() for row in range(dialog.rules.count())]


def choose_file(reader, button, path):
    reader.press(button)
    (dialog,) = [each for each in reader.window.findChildren(QFileDialog) if each.isVisible()]
    dialog.fileSelected.emit(str(path))
    dialog.reject()
    reader.wait()


def test_a_rule_wins_the_vote_refolds_at_once_and_is_undone_by_its_button(reader):
    reader.compare("Pay Acme Inc. Staff get 30 days.", "Pay Acme Inc. Staff get 45 days.")
    whole = reader.screen()
    reader.click_after("Inc.")
    reader.press("Always split here")
    assert reader.screen() == ["(… 1 …) Staff get [-30-]{+45+} days."]
    assert reader.view.diff.changes[0].sentence == "Staff get 45 days."
    read = reader.labels(reader.view.inspector)
    assert {"Ends the sentence", "Your rule", "Always split between “Inc.” and “Staff”."} <= {*read}
    assert "Company suffix" not in read
    assert reader.button("Always split here").isChecked()
    reader.press("Always split here")
    assert reader.screen() == whole
    assert "Company suffix" in reader.labels()


def test_a_rule_keeps_the_readers_place_and_open_folds(reader):
    def version(last):
        return [*filler(60), last, *filler(3, "Other"), "Ask Elmsworth. Clerks know.", *filler(40)]

    reader.compare(version(OLD), version(NEW))
    reader.click("60 unchanged")
    reader.keys("End")
    reader.click("45 unchanged")
    reader.page.reveal(reader.page.rows.arrivals[0])
    reader.page.verticalScrollBar().setValue(reader.page.position + 200)
    reader.click_after("Ask Elmsworth.")
    before = reader.rect("Ask Elmsworth.")
    reader.press("Never split here")
    assert reader.rect("Ask Elmsworth.") == before
    assert "Why no boundary?" in reader.labels()


def test_an_abbreviation_is_kept_for_the_next_window(open_reader):
    reader = open_reader()
    reader.compare(OLD, NEW)
    reader.click("… 1 …")
    reader.click_after("Elmsworth.")
    reader.press("Always split here")
    reader.press("This is an abbreviation")
    assert reader.screen() == [WHOLE]
    later = open_reader()
    later.compare(OLD, NEW)
    assert later.screen() == [WHOLE]
    assert listed(open_rules(later)) == ["“Elmsworth.” is an abbreviation"]


def test_a_paragraphs_end_cannot_be_overruled(reader):
    reader.compare(OLD, NEW)
    reader.click_after("days.")
    assert not reader.button("Never split here").isEnabled()


def test_rules_are_exported_removed_and_imported(reader, tmp_path):
    reader.compare(OLD, NEW)
    reader.click("… 1 …")
    reader.click_after("Elmsworth.")
    reader.press("Never split here")
    reader.press("Your rules…")
    dialog = reader.window.findChild(RulesDialog)
    assert listed(dialog) == ["Never split between “Elmsworth.” and “Clerk”"]
    reader.view.header.hide()  # It has an Export button too.
    choose_file(reader, "Export…", tmp_path / "ours.json")
    dialog.rules.selectAll()
    reader.press("Remove")
    assert NO_RULES in reader.labels(dialog)
    assert reader.screen() != [WHOLE]
    reader.press("Undo")
    assert reader.screen() == [WHOLE]
    dialog.rules.selectAll()
    reader.press("Remove")
    choose_file(reader, "Import…", tmp_path / "old.docx")
    assert dialog.outcome.text().startswith("old.docx: It holds no sentence rules.")
    choose_file(reader, "Import…", tmp_path / "ours.json")
    assert dialog.outcome.text() == "Imported 1 new rule from ours.json."
    assert reader.screen() == [WHOLE]
    QTest.keyClick(dialog, Qt.Key.Key_Escape)


def test_a_rule_that_cannot_be_saved_still_holds(reader):
    reader.compare(OLD, NEW)
    reader.job.preferences.rules.file.records.path.mkdir(parents=True)
    reader.click("… 1 …")
    reader.click_after("Elmsworth.")
    reader.press("Never split here")
    assert reader.screen() == [WHOLE]
    assert reader.status().startswith("Your sentence rules are not being saved")
    reader.job.preferences.rules.file.records.path.rmdir()


def test_an_ordinary_word_is_offered_as_an_abbreviation_only_if_the_sentence_goes_on(reader):
    def offered(word):
        reader.click_after(word)
        buttons = reader.view.inspector.findChildren(QPushButton)
        return any(each.isVisible() and "abbreviation" in each.text() for each in buttons)

    reader.compare(*(f"Pay {n} for it. See Stand. 4 within {n} days." for n in (3, 5)))
    reader.press("Changes only")
    assert (offered("it."), offered("Stand.")) == (False, True)


def test_the_inspector_names_its_columns_and_keeps_the_total_in_sight(reader):
    reader.window.resize(1200, 480)
    reader.compare("Pay Acme Inc. Staff get 30 days.", "Pay Acme Inc. Staff get 45 days.")
    reader.click_after("Inc.")
    inspector = reader.view.inspector
    assert {"Inside a sentence", "Ends a sentence"} <= set(reader.labels(inspector))
    assert inspector.total.visibleRegion().boundingRect() == inspector.total.rect()
