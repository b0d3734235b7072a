"""Words that a PDF has in the same order, but in another column or at another height."""

from functools import partial

import pytest

from tests.comparison.pdf.printing import RENT, TERM, both_ways, rows
from tests.docx_builder import docx_parts, para, run, table, zipped
from tests.pdf_builder import lines, pdf, text, wrapped

HEADING = ["Task", "Buyer", "Supplier"]


def docx(*blocks):
    return zipped(docx_parts(*blocks))


@pytest.fixture
def changes(tmp_path):
    return partial(both_ways, tmp_path)


def test_figure_in_another_column(changes):
    was, now = ["Insurance", "$900", ""], ["Insurance", "", "$900"]
    assert changes(pdf(rows(HEADING, was)), pdf(rows(HEADING, now)), redlined=True) == [
        "[“$900” in column 2 on page 1] → [“$900” in column 3 on page 1]"
    ]
    pasted = "\n".join(map("\t".join, (HEADING, was))).encode()
    for draft in (docx(table(HEADING, was)), pasted):
        assert changes(draft, pdf(rows(HEADING, was))) == []
        assert changes(draft, pdf(rows(HEADING, now)))


def test_table_that_is_set_narrower_is_no_change(changes):
    cells = HEADING, ["Insurance", "", "$900"]
    assert changes(pdf(rows(*cells)), pdf("0.5 0 0 0.5 0 0 cm " + rows(*cells))) == []


def test_text_that_flows_into_the_next_column_is_no_change(changes):
    printed = f"{RENT} {TERM}".replace(".", ",", 1).split()
    words = [" ".join(printed[at : at + 2]) for at in range(0, len(printed), 2)]
    old, new = (pdf(lines(*words[:cut]) + lines(*words[cut:], x=320)) for cut in (6, 8))
    assert changes(old, new) == []


def test_word_that_crossed_the_edge_of_a_cell(changes):
    heading, was, now = ["Who", "What"], ["Buyer not", "liable"], ["Buyer", "not liable"]
    for old, new in ((was, now), (now, was)):
        for draft in (docx(table(heading, old)), pdf(rows(heading, old))):
            (summary,) = changes(draft, pdf(rows(heading, new)))
            assert "“not”" in summary
    assert changes(docx(table(was)), pdf(rows(now)))
    assert changes(pdf(rows(was)), pdf(rows(now)))


@pytest.mark.parametrize(("size", "y"), [(6, 196), (10, 196), (6, 202)])
def test_raised_or_lowered_digit(changes, size, y):
    level = lines("Pay 102 pounds.")
    shifted = lines("Pay 10") + text(108, y, "2", size) + text(120, 200, "pounds.")
    for draft in (pdf(level), docx("Pay 102 pounds."), b"Pay 102 pounds."):
        (summary,) = changes(draft, pdf(shifted))
        assert summary.endswith("script, page 1")


def test_digit_that_word_raises_too(changes):
    draft = docx(para("Of 40 m", run("2", '<w:vertAlign w:val="superscript"/>'), " in all."))
    raised = pdf(lines("Of 40 m") + text(114, 196, "2", 6) + text(124, 200, "in all."))
    assert changes(draft, raised) == changes(b"Of 40 m2 in all.", raised) == []
    lifted = docx(para("Of 40 m", run("2", '<w:position w:val="8"/>'), " in all."))
    assert changes(lifted, raised) == []
    assert len(changes(draft, pdf(wrapped("Of 40 m2 in all.")), redlined=True)) == 1
