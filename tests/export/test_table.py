import csv
import io
from zipfile import ZipFile

import docx
import pytest

from stetline.api.reviewing import review_diff
from stetline.export.table_csv import table_csv
from stetline.export.table_docx import table_docx
from stetline.negotiation.answers import Answer, Decision
from tests.comparison.marked import compared

MARKS = {0: Answer(Decision.REJECT, "Keep <30> & no more.\nAsk Zoë.")}


def review(old="It is due. Pay in 30 days.", new="It is due. Pay in 45 days."):
    return review_diff(compared(old, new), proofreading=None)


def rows(review, marks=None):
    data = table_csv(review, marks or {})
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_row_gives_the_change_in_its_sentence_with_the_decision():
    assert rows(review(), MARKS) == [
        ["No.", "Clause", "Before", "After", "Kind", "Decision", "Note"],
        [
            "1",
            "Opening text",
            "Pay in ⟦30⟧ days.",
            "Pay in ⟦45⟧ days.",
            "Time",
            "To reject",
            MARKS[0].note,
        ],
    ]


def test_an_inserted_word_is_read_with_the_old_sentence():
    found = rows(review("It is due now.", "It is not due now."))
    assert found[1][2:4] == ["It is due now.", "It is ⟦not ⟧due now."]


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1+1", "-2+3", "@cmd", " =1", "＝1", "1.10", "(1)"])
def test_a_spreadsheet_takes_no_cell_for_a_formula_or_another_number(text):
    assert rows(review(), {0: Answer(note=text)})[1][-1] == f"'{text}"


def test_a_contract_s_own_formula_stays_text():
    assert rows(review("It is due.", "It is due.¶=HYPERLINK(1)"))[1][3] == "'=HYPERLINK(1)"


def test_a_run_of_typed_numbers_is_one_row():
    old = "1. It starts.¶2. It goes on.¶3. It ends at last."
    new = "1. It starts.¶2. Something new happens here.¶3. It goes on.¶4. It ends at last."
    found = rows(review(old, new))
    assert [found[2][0], *found[2][2:5]] == ["2–3", "2 to 3", "3 to 4", "Renumbering"]


def test_the_word_table_marks_the_words():
    document = docx.Document(io.BytesIO(table_docx(review(), MARKS)))
    cells = document.tables[0].rows[1].cells
    assert [cell.text for cell in cells][2:] == [
        "Pay in 30 days.",
        "Pay in 45 days.",
        "Time",
        "To reject",
        MARKS[0].note,
    ]
    assert [r.text for r in cells[2].paragraphs[0].runs if r.style and r.style.font.strike] == [
        "30"
    ]


def test_counter_wording_stands_with_its_decision():
    marks = {0: Answer(Decision.COUNTER, wording="<forty> & no more")}
    document = docx.Document(io.BytesIO(table_docx(review(), marks)))
    decision = document.tables[0].rows[1].cells[5].text
    assert decision == rows(review(), marks)[1][5] == "Countered: <forty> & no more"


def test_the_paragraph_after_the_word_table_takes_no_room():
    last = docx.Document(io.BytesIO(table_docx(review(), {}))).paragraphs[-1].paragraph_format
    assert (last.space_before, last.space_after, last.line_spacing.twips) == (0, 0, 1)


def test_the_word_table_has_no_properties():
    names = ZipFile(io.BytesIO(table_docx(review(), {0: Answer(note="\x00\x1b")}))).namelist()
    assert [name for name in names if not name.startswith(("word/", "_rels/", "["))] == []
