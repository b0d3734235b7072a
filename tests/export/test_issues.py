import io
from zipfile import ZipFile

import docx
import msoffcrypto
import pytest
from lxml import etree

from stetline.api.comparing import compare_files
from stetline.api.exporting import save_table
from stetline.api.issues import save_issues_list
from stetline.api.reviewing import review_diff
from stetline.api.saving import Release
from stetline.comparison.options import Ignoring
from stetline.document.errors import FileError
from stetline.export.hidden_text.withholding import without_hidden_words
from stetline.export.issues.issues_table import issues_table
from stetline.formats.encryption import encrypted_docx
from stetline.negotiation.answers import (
    Answer,
    Decision,
    OwnComment,
    OwnEdit,
    Position,
    ThreadAnswer,
)
from stetline.sentences.split_document import TextRange
from tests.comparison.marked import compared
from tests.docx_builder import commented, deleted, hidden, para, write_docx

ACCEPT, REJECT = Answer(Decision.ACCEPTED), Answer(Decision.REJECT)
COUNTER = Answer(Decision.COUNTER, "We could live with 42.", "40", "Forty is usual.")
NOTHING = Position({})


def reviewed(old, new):
    return review_diff(compared(old, new), proofreading=None)


def reviewed_files(folder, old, new, **options):
    files = write_docx(folder / "a.docx", *old), write_docx(folder / "b.docx", *new)
    return review_diff(compare_files(*files, **options), proofreading=None)


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    old = ["1. Pay in 30 days. Keep records.", "2. The rooms shall be clean.", "3. It is final."]
    new = [
        para("1. Pay in ", commented("Our bank insists.", "45"), " days. Keep records."),
        para("2. The rooms ", commented("Too strict.", "may"), " be clean."),
        para("3. It is ", commented("Is it?", "final"), "."),
    ]
    return reviewed_files(tmp_path_factory.mktemp("issues"), old, new)


def rows(review, position=NOTHING):
    table = issues_table(review, position, without_hidden_words(review.diff), private_notes=False)
    return [
        ["\n".join("".join(text for text, _ in line) for line in cell) for cell in row]
        for row in table.rows
    ]


def excel_rows(data):
    archive = ZipFile(io.BytesIO(data))
    strings = etree.fromstring(archive.read("xl/sharedStrings.xml"))
    texts = ["".join(each.itertext()) for each in strings]
    page = etree.fromstring(archive.read("xl/worksheets/sheet1.xml"))
    assert page.find(".//{*}f") is None
    assert page.find(".//{*}hyperlink") is None
    assert {cell.get("t") for cell in page.iter("{*}c") if len(cell)} == {"s"}
    return [[texts[int(c[0].text)] if len(c) else "" for c in row] for row in page.iter("{*}row")]


def all_text(path):
    archive = ZipFile(path)
    return "".join(archive.read(name).decode() for name in archive.namelist())


def test_each_open_point_has_both_positions_our_answer_and_the_comments(review):
    position = Position(
        {0: COUNTER, 1: ACCEPT},
        edits=(OwnEdit(review.diff.new.find("records")[0], "full records"),),
        threads=(ThreadAnswer("1", "Ours does not."),),
    )
    first, edit, remark = rows(review, position)
    assert first[2:] == [
        "Pay in 30 days.",
        "Pay in 45 days.",
        "Counter\nPay in 40 days.",
        "Ann, 5 Jan 2026: Our bank insists.\nOur reply: Ours does not.\n"
        "Our comment: Forty is usual.",
    ]
    assert edit[1:5] == [
        "1\nOur new edit",
        "Keep records.",
        "Keep records.",
        "We propose:\nKeep full records.",
    ]
    assert (remark[1], remark[5]) == ("3\nComment", "Ann, 5 Jan 2026: Is it?")


def test_a_resolved_thread_is_no_issue_but_our_comment_is(review):
    position = Position({0: ACCEPT, 1: ACCEPT}, threads=(ThreadAnswer("3", resolved=True),))
    assert rows(review, position) == []
    ours = (OwnComment(review.diff.new.find("rooms")[0], "Which?"),)
    (row,) = rows(review, position._replace(comments=ours))
    assert row[2:4] == ["The rooms shall be clean.", "The rooms may be clean."]
    assert "Our comment: Which?" in row[5]


def test_a_point_that_is_accepted_in_part_stays_open():
    review = reviewed("Pay 10 pounds within 30 days.", "Pay 20 pounds within 45 days.")
    (row,) = rows(review, Position({0: REJECT, 1: COUNTER}))
    assert row[4].endswith("\nPay 10 pounds within 40 days.")
    (row,) = rows(review, Position({0: ACCEPT}))
    assert [line.partition(":")[0] for line in row[4].splitlines()] == ["Accept", "Open"]


def test_an_accepted_clause_takes_its_renumbering_with_it():
    old = "1. It starts.¶2. It goes on.¶3. It ends at last."
    review = reviewed(
        old, "1. It starts.¶2. Something new is due.¶3. It goes on.¶4. It ends at last."
    )
    assert [row[2:4] for row in rows(review)] == [["Not in our draft.", "2. Something new is due."]]
    assert rows(review, Position({0: ACCEPT})) == []


def test_a_comment_on_a_deleted_sentence_stands_with_it(tmp_path):
    gone = "The landlord shall insure the building."
    new = [para("Pay the rent. ", commented("Not our risk.", deleted(gone)))]
    (row,) = rows(reviewed_files(tmp_path, [f"Pay the rent. {gone}"], new))
    assert row[2:] == [gone, "Deleted.", "Open", "Ann, 5 Jan 2026: Not our risk."]


@pytest.mark.parametrize("suffix", [".docx", ".xlsx"])
def test_private_notes_go_in_only_when_asked_for(review, tmp_path, suffix):
    path, position = tmp_path / f"issues{suffix}", Position({0: COUNTER})
    assert save_issues_list(review, position, path) == []
    assert ("Forty is usual" in all_text(path), "live with" in all_text(path)) == (True, False)
    (notice,) = save_issues_list(review, position, path, private_notes=True)
    assert notice in all_text(path)
    assert "live with" in all_text(path)


def test_word_and_excel_hold_the_same_rows(review, tmp_path):
    position = Position({0: COUNTER._replace(wording="<4 & 0>\nor so")})
    for name in "issues.docx", "issues.xlsx":
        save_issues_list(review, position, tmp_path / name)
    word = [
        [c.text for c in r.cells] for r in docx.Document(tmp_path / "issues.docx").tables[0].rows
    ]
    assert word[1:] == rows(review, position)
    assert excel_rows((tmp_path / "issues.xlsx").read_bytes())[-len(word) :] == word
    assert "<dc:creator></dc:creator>" in all_text(tmp_path / "issues.xlsx")


@pytest.mark.parametrize("note", ["=SUM(A1)", "{=1}", "1.10", "3/4", "https://a.b", "<r>x</r>"])
def test_excel_keeps_every_cell_as_text(review, tmp_path, note):
    path = tmp_path / "issues.xlsx"
    save_issues_list(review, Position({0: Answer(note=note)}), path, private_notes=True)
    assert excel_rows(path.read_bytes())[-3][-1] == note


def test_a_long_cell_goes_on_in_further_rows(review, tmp_path):
    note, path = "a  word\n" * 40 + "x" * 33_000, tmp_path / "issues.xlsx"
    save_issues_list(review, Position({0: Answer(note=note)}), path, private_notes=True)
    own = [row for row in excel_rows(path.read_bytes()) if row[0] == "1"]
    assert "".join(row[-1] for row in own) == note
    assert {row[1] for row in own[1:]} == {"(continued)"}
    page = etree.fromstring(ZipFile(path).read("xl/worksheets/sheet1.xml"))
    assert 300 < max(float(row.get("ht", 0)) for row in page.iter("{*}row")) < 409


def test_hidden_words_stay_out_even_where_our_wording_repeats_them(tmp_path):
    secret = hidden(" Settle at sixty")
    old = [para("Pay 80", secret, "."), para("Keep it", secret, " clean.")]
    new = [para("Pay 90."), para("Keep it", commented("Why so low?", secret), " clean.")]
    review = reviewed_files(tmp_path, old, new, ignoring=Ignoring(case=True))
    last = review.diff.new.document.paragraphs[1]
    position = Position(
        {0: Answer(Decision.COUNTER, wording="85 Settle at sixty")},
        (OwnEdit(TextRange(last, 0, len(last.text)), "Keep it Settle for sixty tidy."),),
    )
    path = tmp_path / "issues.xlsx"
    assert save_issues_list(review, position, path) == ["Hidden text was left out."]
    text = all_text(path)
    assert [word for word in ("Settle", "sixty", "so low") if word in text] == []
    assert [words for words in ("85 [hidden text]", "tidy", "gnored") if words not in text] == []
    save_table(review, position.answers, table := tmp_path / "changes.csv")
    assert "Countered: 85 [hidden text]" in table.read_text("utf-8")
    save_issues_list(review, position, path, release=Release(keep_hidden_text=True))
    assert "sixty" in all_text(path)


def test_a_workbook_has_the_password_of_its_contract(tmp_path):
    old, new = write_docx(tmp_path / "a.docx", "Pay 8."), write_docx(tmp_path / "b.docx", "Pay 9.")
    new.write_bytes(encrypted_docx(new.read_bytes(), "sesame"))
    review = review_diff(compare_files(old, new, password="sesame"), proofreading=None)
    save_issues_list(review, NOTHING, path := tmp_path / "issues.xlsx")
    locked, opened = msoffcrypto.OfficeFile(io.BytesIO(path.read_bytes())), io.BytesIO()
    locked.load_key("sesame")
    locked.decrypt(opened)
    assert excel_rows(opened.getvalue())[-1][3] == "Pay 9."


def test_another_format_is_refused(review, tmp_path):
    with pytest.raises(FileError, match=r"\.docx or \.xlsx"):
        save_issues_list(review, NOTHING, tmp_path / "issues.csv")
    assert list(tmp_path.iterdir()) == []
