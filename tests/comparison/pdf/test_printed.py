"""A PDF against a Word file, a text or another PDF."""

import random

import pytest

from stetline.comparison.comparing import compare_documents
from stetline.formats.reading import read_document, read_pasted
from tests import docx_builder as word
from tests.comparison.pdf.printing import FEES, RENT, REPAIR, TERM, headed, listed, rows
from tests.docx_builder import PAGE, field, footnote, para, run, table, text_box
from tests.pdf_builder import lines, raised, rule, text, wrapped, write_pdf


def test_printing_is_no_change(against_pdf):
    blocks = [
        para(run("Lease", "<w:caps/>")),
        "",
        para(RENT, level=0),
        para(TERM.replace(" ", "  "), level=1),
    ]
    diff = against_pdf(blocks, wrapped("LEASE", f"1. {RENT}"), wrapped(f"1.1 {TERM}"))
    assert not diff.changes
    assert "b.pdf: It is a PDF, so only the printed words" in diff.notices[-1]


@pytest.mark.parametrize(
    ("old", "new"),
    [("30", "60"), ("30", "3 0"), ("30", "3.0"), ("any", "Any"), ("without", "with-out")],
)
def test_smallest_edit_is_found(pdf_changes, old, new):
    assert pdf_changes([RENT], wrapped(RENT.replace(old, new))) == [(old, new)]


def test_pdf_may_be_the_original_and_may_be_compared_again(against_pdf):
    diff = against_pdf([RENT], wrapped(RENT.replace("30", "60")))
    assert listed(compare_documents(diff.new.document, diff.old.document)) == [("60", "30")]


def test_divided_word_is_whole_and_is_named(against_pdf):
    diff = against_pdf(
        ["They shall resign the office."], lines("They shall re-", "sign the office.")
    )
    assert not diff.changes
    assert "“re-sign”" in diff.notices[0]


def test_divided_figure_is_a_change(pdf_changes):
    assert pdf_changes(["Pay 1020 pounds."], lines("Pay 10-", "20 pounds.")) == [("1020", "10-20")]


def test_new_clause_renumbers_the_rest_once(pdf_changes):
    blocks = [para(each, level=0) for each in (RENT, TERM, "Signed.")]
    page = wrapped(f"1. {RENT}", f"2. {REPAIR}", f"3. {TERM}", "4. Signed.")
    assert pdf_changes(blocks, page) == [("", REPAIR), ("2., 3.", "3., 4.")]


def test_moved_clause_is_a_move(against_pdf):
    diff = against_pdf([RENT.replace(", ", ",  "), TERM, REPAIR], wrapped(TERM, REPAIR, RENT))
    assert [change.kind for change in diff.changes] == ["move"]


def test_joined_and_split_paragraphs_are_changes(pdf_changes):
    assert len(pdf_changes([RENT, TERM], wrapped(f"{RENT} {TERM}"))) == 1
    assert len(pdf_changes([f"Pay now. {TERM}"], wrapped("Pay now.", TERM))) == 1


def test_struck_and_white_words_are_changes(against_pdf):
    struck = lines("Pay the Rent.") + rule(120, 197, 30)
    white = text(72, 200, "Pay the") + text(120, 200, "Rent.", setting="1 g")
    for page, summary in ((struck, "truck through"), (white, "idden")):
        (change,) = against_pdf(["Pay the Rent."], page).changes
        assert summary in change.summary


def test_what_does_not_print_is_no_change(pdf_changes):
    blocks = [para("Pay ", word.hidden("soon "), "now.")]
    assert pdf_changes(blocks, lines("Pay now.")) == []


def test_contents_may_have_other_page_numbers(pdf_changes):
    entry = para("Rent\t", field("PAGEREF _Toc1", "3"))
    assert pdf_changes([entry], lines("Rent.............4")) == []
    assert pdf_changes(["Rent\t3"], lines("Rent.............4")) == [("3", "4")]


def test_sign_is_not_taken_for_a_leader(pdf_changes):
    assert pdf_changes(["Balance\t500"], text(72, 200, "Balance") + text(200, 200, "-500"))


def test_running_heads_are_compared_not_dropped(pdf_changes):
    blocks, options = [RENT, TERM, REPAIR], {"header": "Draft 2 of the Lease", "footer": para(PAGE)}
    same, later = "Draft 2 of the Lease", "Draft 9 of the Lease"
    assert pdf_changes(blocks, *headed(same, same, same), **options) == []
    assert pdf_changes(blocks, *headed(later, later, later), **options) == [("2", "9")]
    assert pdf_changes(blocks, *headed(same, later, same), **options) == [("", later)]
    assert pdf_changes(blocks, *headed("", "", ""), **options) == [(same, "")]
    assert pdf_changes(blocks, *headed(same, same, same)) == [("", same)]


def test_footnote_is_compared_as_one(against_pdf):
    page = lines("Pay the Rent.") + raised(150, 200, "1") + rule(72, 690, 140)
    page += raised(72, 704, "1") + text(78, 704, "Gross of all tax.", 8)
    blocks = [para("Pay the Rent.", footnote("Net of all tax.")), TERM]
    (change,) = against_pdf(blocks, page, wrapped(TERM)).changes
    assert (change.clause, change.old, change.new) == ("Footnote 1", "Net", "Gross")


def test_text_boxes_cannot_swap_their_figures(pdf_changes):
    def printed(first, second):
        return wrapped(RENT) + lines("Deposit", first, y=400) + lines("Fee", second, x=300, y=400)

    blocks = [para(text_box("Deposit", "500"), text_box("Fee", "90"), RENT)]
    assert pdf_changes(blocks, printed("500", "90")) == []
    assert pdf_changes(blocks, printed("90", "500"))


def test_heading_of_a_table_may_repeat(pdf_changes):
    assert pdf_changes([table(*FEES)], rows(*FEES[:2]), rows(FEES[0], FEES[2])) == []


def test_long_table_with_a_constant_cell_is_no_running_head(pdf_changes):
    heading, items = ["Item", "Unit"], [[f"Sack of {name}", "Each"] for name in "abcdef"]
    pages = [
        [heading, *items[:2]],
        [heading, ["Semolina", "Each"], *items[2:4]],
        [heading, *items[4:]],
    ]
    (change,) = pdf_changes([table(heading, *items)], *(rows(*page, y=72) for page in pages))
    assert change == ("", "Semolina | Each")


def test_figures_swapped_between_rows_or_cells_are_found(pdf_changes):
    assert (
        len(pdf_changes([table(*FEES)], rows(FEES[0], ["Cleaning", "90"], ["Parking", "500"]))) == 2
    )
    assert pdf_changes([table(["Buyer", "Seller"])], rows(["Seller", "Buyer"]))


def test_new_row_and_filled_cell_stay_in_the_table(against_pdf):
    def cells(diff):
        (printed,) = diff.new.document.body.blocks
        return [[cell.blocks[0].text for cell in row.cells] for row in printed.rows]

    longer = [*FEES[:2], ["Heating", "70"], FEES[2]]
    assert cells(against_pdf([table(*FEES)], rows(*longer))) == longer
    assert cells(against_pdf([table(FEES[0], ["Cleaning", ""], FEES[2])], rows(*FEES))) == list(
        FEES
    )


def test_row_that_a_page_cuts_is_read_cell_by_cell(pdf_changes):
    blocks = [table(["Quarter Day Payment", "the sum that is due on each quarter day"])]
    first, second = (
        rows(["Quarter Day", "the sum that is due"], y=700),
        rows(["Payment", "on each quarter day"]),
    )
    assert pdf_changes(blocks, first, second) == []


def test_pdf_against_text(tmp_path):
    printed = read_document(write_pdf(tmp_path / "a.pdf", wrapped(RENT.replace("30", "60"), TERM)))
    assert listed(compare_documents(read_pasted(f"{RENT}\n{TERM}"), printed)) == [("30", "60")]


def test_two_pdfs_that_break_in_other_places(between_pdfs):
    old = [
        lines("1. They may termi-", "nate the non-", "exclusive licence."),
        wrapped(f"2. {TERM}", "3. End."),
    ]
    clauses = ["1. They may terminate the non-exclusive licence.", f"2. {TERM}", "3. End."]
    assert between_pdfs(old, [wrapped(*clauses, width=60)]) == []
    longer = [clauses[0], f"2. {REPAIR}", f"3. {TERM}", "4. End."]
    assert between_pdfs(old, [wrapped(*longer)]) == [("", REPAIR), ("2., 3.", "3., 4.")]


def test_two_pdfs_forgive_page_numbers_only_in_their_contents(between_pdfs):
    def printed(heading, figure):
        return [lines(heading, "", f"Rent.........{figure}"), wrapped(RENT)]

    assert between_pdfs(printed("Contents", 1), printed("Contents", 2)) == []
    assert between_pdfs(printed("Prices", 1), printed("Prices", 2)) == [("1", "2")]


@pytest.mark.parametrize("seed", range(15))
def test_the_pdf_s_words_are_neither_lost_nor_invented(against_pdf, seed):
    rng = random.Random(seed)
    words = f"{RENT} {TERM} (a) 1. 2.".split()

    def phrase(longest):
        return " ".join(rng.choices(words, k=rng.randint(1, longest)))

    def edited(items, fresh):
        choices = ([[item]] * 5 + [[], [fresh()], [item, fresh()]] for item in items)
        return [each for choice in choices for each in rng.choice(choice)] or [fresh()]

    clauses, cells = [phrase(14) for _ in range(5)], [[phrase(2), phrase(2)] for _ in range(4)]
    blocks = [*(para(each, level=rng.choice([None, 0, 2])) for each in clauses), table(*cells)]
    clauses = [
        " ".join(edited(each.split(), lambda: phrase(1)))
        for each in edited(clauses, lambda: phrase(9))
    ]
    cells = edited(cells, lambda: [phrase(2), phrase(2)])
    document = against_pdf(blocks, wrapped(*clauses) + rows(*cells, y=520)).new.document
    printed = " ".join([*clauses, *(cell for row in cells for cell in row)])
    set_out = " ".join(f"{p.number} {p.text}" for p in document.paragraphs if not p.inlines)
    assert sorted(set_out.replace(" ", "")) == sorted(printed.replace(" ", ""))
