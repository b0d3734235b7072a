import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from stetline.formats.reading import read_document
from stetline_app.window.jobs.proofread.choices_dialog import ChoicesDialog
from stetline_app.window.shell.word_export_dialog import SendingDialog
from tests.app.reader import LEFT, Reader, filler
from tests.docx_builder import bold, cell, para, row, table, write_docx

CONTRACT = [
    para(bold("Definitions"), level=0),
    para("“Fee” means the sum of ten dollars a month.", level=1),
    para(bold("Payment"), level=0),
    para("You shall pay the Fee within thirty (60) days of the invocie.", level=1),
    para("You shall keep the the receipt until the Retention Date.", level=1),
    *filler(30),
    para(bold("Interest"), level=0),
    para("A Fee that is late under Section 2.1 bears interest.", level=1),
]


class Proofreader(Reader):
    def __init__(self, qtbot, folder):
        super().__init__(qtbot, folder)
        self.job = self.switch_to("Proofread")

    def open(self, blocks=CONTRACT, name="draft.docx"):
        self.drop(self.window, write_docx(self.folder / name, *blocks))
        self.wait()

    def listed(self):
        return {
            group.text(0): [group.child(at).text(0) for at in range(group.childCount())]
            for group in self.view.list.top_items()
        }

    def pick(self, text):
        rows = self.view.list
        (item,) = rows.findItems(text, Qt.MatchFlag.MatchRecursive)
        point = rows.visualItemRect(item).center()
        QTest.mouseClick(rows.viewport(), LEFT, pos=point)
        self.wait()

    def underlined(self):
        return [
            (self.page.rows.lines[line].line.new.text[start.offset : end.offset], kind)
            for line, underlines in sorted(self.page.emphasis.underlines.items())
            for (start, end, _), kind, _ in underlines
        ]

    def dialog(self, kind):
        (found,) = [each for each in self.window.findChildren(kind) if each.isVisible()]
        return found


@pytest.fixture
def lawyer(application, qtbot, tmp_path):
    lawyer = Proofreader(qtbot, tmp_path)
    lawyer.open()
    return lawyer


def test_findings_are_grouped_worst_first_and_underlined(lawyer):
    assert list(lawyer.listed().items()) == [
        ("Words and figures that disagree", ["thirty (60) days"]),
        ("Repeated words", ["the the"]),
        ("Undefined terms", ["Retention Date"]),
        ("Spelling", ["invocie"]),
    ]
    assert lawyer.underlined()[:2] == [("thirty (60) days", "error"), ("invocie", "warning")]
    lawyer.click("Retention")
    lawyer.wait()
    assert "“Retention Date” is not defined." in lawyer.labels(lawyer.view.list)
    before = lawyer.labels(lawyer.view.list)
    lawyer.press("Why is this flagged?")
    assert lawyer.view.list.current.votes[0].reason in set(lawyer.labels()) - set(before)


def test_a_finding_about_two_places_shows_both_and_jumps_between_them(lawyer):
    first, second = "“Fee” means ten dollars a month.", "“Fee” means nine dollars a week."
    lawyer.open([first, "You shall pay the Fee.", *filler(80), second], "twice.docx")
    lawyer.keys("F8")
    assert {first, second} <= set(lawyer.labels(lawyer.view.list))
    assert [text for text, _ in lawyer.underlined()] == ["Fee", "Fee"]
    seen = []
    for _ in range(3):
        seen.append([each in "".join(lawyer.screen()) for each in (first, second)])
        lawyer.keys("O")
    assert seen == [[False, True], [True, False], [False, True]]


def test_dismiss_moves_on_and_undo_comes_back(lawyer):
    lawyer.keys("F8", "Ctrl+1", "Tab", "Space")
    assert lawyer.listed()["Dismissed"] == ["thirty (60) days"]
    assert ("thirty (60) days", "error") not in lawyer.underlined()
    assert (lawyer.view.list.current.text, lawyer.view.header.count.text()) == ("the the", "1 of 3")
    lawyer.keys("Ctrl+Z")
    assert "Dismissed" not in lawyer.listed()
    assert lawyer.view.list.current.text == "thirty (60) days"


def test_a_dismissal_holds_in_the_next_draft_and_not_in_another_contract(lawyer):
    lawyer.keys("F8", "Del")
    lawyer.open(["A new opening paragraph.", *CONTRACT], "draft 2.docx")
    assert lawyer.listed()["Dismissed"] == ["thirty (60) days"]
    lease = ["The flat is let for a year, and the rent is fixed for the whole of that time."]
    lawyer.open([*lease, CONTRACT[3], "Pets are not allowed in any room."], "lease.docx")
    assert "Dismissed" not in lawyer.listed()


def test_words_and_checks_can_be_set_aside_and_brought_back(lawyer):
    lawyer.pick("invocie")
    lawyer.press("Add to dictionary")
    lawyer.pick("the the")
    lawyer.menu("Finding", "Switch Off This Check")
    assert list(lawyer.listed()) == ["Words and figures that disagree", "Undefined terms"]
    lawyer.press("Checks…")
    lawyer.dialog(ChoicesDialog).words.setCurrentRow(0)
    lawyer.press("Remove")
    lawyer.press("Repeated words")
    assert len(lawyer.listed()) == 4


def test_a_master_supplies_the_missing_term(lawyer, monkeypatch):
    master = write_docx(lawyer.folder / "master.docx", "“Retention Date” means 1 May 2030.")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(master), ""))
    lawyer.press("Check against a master…")
    assert "Undefined terms" not in lawyer.listed()
    assert "with the terms of master.docx" in lawyer.labels()
    lawyer.press("Check without the master")
    assert "Undefined terms" in lawyer.listed()


def test_a_chosen_fix_outlives_checking_again_and_is_exported(lawyer):
    lawyer.pick("the the")
    lawyer.press("Delete “the”")
    lawyer.keys("F5")
    assert ("the the", "fixed") in lawyer.underlined()
    lawyer.press("Export…")
    lawyer.dialog(SendingDialog).author.setText("Review")
    lawyer.press("Save As…")
    saving = lawyer.dialog(QFileDialog)
    saving.fileSelected.emit(str(lawyer.folder / "out.docx"))
    saving.reject()
    lawyer.wait()
    assert not lawyer.job.unsaved()
    saved = read_document(lawyer.folder / "out.docx")
    text = " ".join(paragraph.text for paragraph in saved.paragraphs)
    assert ("keep the receipt" in text, "invocie" in text) == (True, True)
    assert {each.author for each in (*saved.revisions, *saved.comments)} == {"Review"}


def test_the_export_never_replaces_the_contract(lawyer):
    lawyer.job.preferences.change(author="Review")
    before = (lawyer.folder / "draft.docx").read_bytes()
    lawyer.press("Export…")
    lawyer.press("Save As…")
    lawyer.dialog(QFileDialog).fileSelected.emit(str(lawyer.folder / "draft.docx"))
    lawyer.wait()
    assert "overwrite" in lawyer.dialog(QMessageBox).text()
    assert (lawyer.folder / "draft.docx").read_bytes() == before


def test_outline_and_terms_lead_into_the_page(lawyer):
    terms, outline = lawyer.view.panel.terms, lawyer.view.panel.outline
    assert [(item.text(0), item.text(1).strip()) for item in terms.top_items()] == [
        ("Fee", "2 uses")
    ]
    lawyer.keys("Ctrl+2", "End")
    assert outline.currentItem().text(0).startswith("3.1 A Fee")
    assert lawyer.screen()[-1].endswith("bears interest.")


def test_a_reference_or_a_term_shows_its_text_and_leads_there_and_back(lawyer):
    lawyer.keys("End")
    left = lawyer.screen()
    assert "within thirty (60) days" in lawyer.page.tip_at(lawyer.rect("Section").center())
    lawyer.click("Section")
    assert any("within thirty (60) days" in line for line in lawyer.screen())
    lawyer.press("Back to 3.1")
    assert lawyer.screen() == left
    lawyer.keys("Ctrl+Left", "Return")
    assert any("“Fee” means" in line for line in lawyer.screen())
    lawyer.keys("Alt+Left")
    assert lawyer.screen()[-1].endswith("bears interest.")


def test_a_refused_file_or_cancel_leaves_the_findings_on_show(lawyer):
    (lawyer.folder / "empty.docx").touch()
    lawyer.drop(lawyer.window, lawyer.folder / "empty.docx")
    lawyer.wait()
    assert lawyer.dialog(QMessageBox).text().startswith("empty.docx: ")
    assert lawyer.job.currentWidget() is lawyer.view
    lawyer.dialog(QMessageBox).accept()
    shown = lawyer.view
    lawyer.job.start.try_sample()
    QTest.keyClick(lawyer.job.working, Qt.Key.Key_Escape)
    assert (lawyer.job.currentWidget(), lawyer.status()) == (shown, "Cancelled.")


def test_a_row_that_skips_a_column_starts_under_the_second(lawyer):
    late = row(cell("Second"), properties='<w:gridBefore w:val="1"/>')
    lawyer.open([table(["Left", "Right"], late)], "table.docx")
    assert lawyer.rect("Second").left() == pytest.approx(lawyer.rect("Right").left(), abs=2)


def test_in_a_comparison_a_link_opens_the_fold_that_hides_its_definition(reader):
    old = ["“Fee” means ten dollars.", *filler(3), "Pay the Fee soon."]
    reader.compare(old, [*old[:-1], "Pay the Fee now."])
    reader.qtbot.waitUntil(lambda: bool(reader.page.links), timeout=30_000)
    assert "“Fee” means ten dollars." not in reader.screen()
    assert "ten dollars" in reader.page.tip_at(reader.rect("Fee").center())
    reader.click("Fee")
    assert "“Fee” means ten dollars." in reader.screen()


def test_a_joined_finding_offers_all_its_fixes_at_once(lawyer):
    text = "The buyer shall pay inaccordance with the order.Title passes when theBuyer has paid."
    lawyer.open([text], "joined.docx")
    lawyer.keys("F8")
    lawyer.press("Make 3 corrections")
    (joined,) = lawyer.view.states.fixed
    assert len(joined.fixable) == 3
    lawyer.keys("Ctrl+Z")
    assert lawyer.view.states.fixed == []
