"""Edits to a PDF that leave its words, as they are stored, just as they were."""

import zipfile

import pytest

import stetline
from tests import scan_builder
from tests.comparison.pdf.printing import FEES, RENT, REPAIR, TERM, headed, listed, rows
from tests.docx_builder import PAGE, footnote, hidden, margin, para, run, table, write_docx
from tests.pdf_builder import lines, patch, raised, rule, text, wrapped, write_pdf

BAN = "You shall not sell it."
OVER_NOT = (130, 190, 22, 14)


def with_not(size=10, setting="", clip=""):
    word = f"q {clip} {text(132, 200, 'not', size, setting=setting)} Q\n"
    return text(72, 200, "You shall") + word + text(156, 200, "sell it.")


def summaries(diff):
    return [(change.new, change.summary) for change in diff.changes]


@pytest.mark.parametrize(
    "page",
    [
        lines(BAN) + patch(*OVER_NOT),
        lines(BAN) + patch(*OVER_NOT, grey=0),
        patch(*OVER_NOT, grey=0) + lines(BAN),
        lines(BAN) + patch(143, 190, 8, 14),
        patch(60, 150, 300, 100, grey=0.96) + with_not(setting="1 g"),
        with_not(setting="0.96 g"),
        with_not(setting="7 Tr"),
        with_not(setting="1 Tr 1 G"),
        with_not(setting="1 Tz"),
        with_not(size=0.5),
        with_not(clip="0 0 1 1 re W n"),
    ],
    ids=lambda _: "",
)
def test_word_that_the_page_does_not_show_is_hidden(against_pdf, page):
    assert summaries(against_pdf([BAN], page)) == [("not", "Hidden, page 1")]


def test_shading_and_a_border_hide_nothing(against_pdf):
    border = "q 60 560 300 60 re S Q\n"
    dark = patch(*OVER_NOT, grey=0.1) + with_not(setting="1 g")
    for page in (patch(*OVER_NOT, grey=0.8) + lines(BAN) + border, dark):
        diff = against_pdf([BAN], page)
        assert (diff.changes, diff.notices[:-1]) == ((), ())


def test_patch_that_is_clipped_away_from_the_words_hides_nothing(pdf_changes):
    clipped = f"q 0 0 10 10 re W n {patch(0, 0, 612, 792)} Q\n"
    assert pdf_changes([BAN], lines(BAN) + clipped) == []


def test_word_that_is_too_small_in_the_draft_too_is_no_change(pdf_changes):
    blocks = [para("You shall ", run("not", '<w:sz w:val="2"/>'), " sell it.")]
    assert pdf_changes(blocks, with_not(size=1)) == []


def test_one_struck_or_white_figure_changes_the_sum(against_pdf):
    white = text(72, 200, "Pay 100") + text(114, 200, "0", setting="1 g")
    assert summaries(against_pdf(["Pay 1000"], white)) == [("1000", "Hidden, page 1")]
    struck = lines("Pay 1000") + rule(114, 197, 6)
    assert summaries(against_pdf(["Pay 1000"], struck)) == [("1000", "Struck through, page 1")]


def test_tick_in_the_other_column_is_a_change(pdf_changes):
    heading = ["Cost", "Buyer", "Seller"]
    draft = [heading, ["Tax", "X", ""], ["Fee", "", "X"]]
    assert pdf_changes([table(*draft)], rows(*draft)) == []
    assert pdf_changes([table(*draft)], rows(heading, ["Tax", "", "X"], draft[2]))
    assert pdf_changes([table(*draft)], rows(*draft[:2], ["Fee", "X", ""]))


def test_figures_do_not_join_across_cells(pdf_changes):
    assert pdf_changes([table(["1", "200"], ["3", "4"])], rows(["12", "00"], ["3", "4"]))


def test_only_a_word_that_fills_its_line_breaks_with_no_hyphen(pdf_changes):
    assert pdf_changes(["It is notable."], lines("It is not", "able.")) == [("notable", "not able")]
    assert pdf_changes(["It is notable."], lines("It is", "notab", "le.")) == []


def test_figure_that_goes_up_with_the_pages_is_not_always_their_number(pdf_changes, between_pdfs):
    def schedules(*numbers):
        return [
            text(72, 72, f"Schedule {number}") + wrapped(words)
            for number, words in zip(numbers, (RENT, TERM), strict=True)
        ]

    assert between_pdfs(schedules(1, 2), schedules(4, 5)) == [("1", "4"), ("2", "5")]
    pages = headed("Cap", "Cap 3", "Cap 4")
    assert pdf_changes([RENT, TERM, REPAIR], *pages, header="Cap", footer=para(PAGE))


def test_page_without_the_header_is_a_change(against_pdf):
    pages = headed("Subject to contract", "", "Subject to contract")
    diff = against_pdf([RENT, TERM, REPAIR], *pages, header="Subject to contract")
    assert listed(diff) == [("", "[no header on page 2]")]


def test_first_row_that_comes_again_is_a_change(against_pdf):
    pages = rows(*FEES[1:]), rows(FEES[1], ["Heating", "70"])
    diff = against_pdf([table(*FEES[1:], ["Heating", "70"])], *pages)
    assert listed(diff) == [("", "[a table’s first row again on page 2]")]


def test_note_that_another_mark_calls_is_a_change(against_pdf):
    def printed(marks):
        calls = lines("Pay rent.") + raised(126, 200, marks[0]) + lines("Pay duty.", y=224)
        notes = raised(72, 704, "1") + text(78, 704, "Gross.", 8)
        notes += raised(72, 716, "2") + text(78, 716, "Net.", 8)
        return calls + raised(126, 224, marks[1]) + rule(72, 690, 140) + notes

    blocks = [para("Pay rent.", footnote("Gross.")), para("Pay duty.", footnote("Net."))]
    assert listed(against_pdf(blocks, printed("12"))) == []
    assert listed(against_pdf(blocks, printed("21")))[0] == (
        "",
        "[mark “2” in place of note 1’s on page 1]",
    )


def test_a_paragraph_that_a_scan_repeats_has_its_place_on_the_page(tmp_path):
    first, second = "The Tenant shall pay the rent.", "The Landlord shall repair the roof."
    agreed = write_docx(tmp_path / "agreed.docx", first, second)
    signed = scan_builder.save(tmp_path / "signed.png", scan_builder.page(first, second, "", first))
    (change,) = stetline.compare(agreed, signed).changes
    assert (change.new, [place.page for place in change.scan]) == (first, [1])


def test_a_figure_in_a_header_does_not_pass_for_a_page_number(tmp_path):
    agreed = write_docx(tmp_path / "agreed.docx", RENT, TERM, header="Lease of Unit 1")
    pages = (text(72, 40, f"Lease of Unit {n}") + wrapped(x) for n, x in ((1, RENT), (2, TERM)))
    (change,) = stetline.compare(agreed, write_pdf(tmp_path / "signed.pdf", *pages)).changes
    assert change.new == "Lease of Unit 2"


@pytest.mark.parametrize("keep", [False, True])
def test_a_redline_of_a_pdf_leaves_out_the_drafts_hidden_text(tmp_path, keep):
    draft = para("You shall", hidden(" SECRET"), " not sell it."), para(hidden("A SECRET line."))
    switched_off = margin("header", "An old SECRET heading", slot="first")
    agreed = write_docx(tmp_path / "agreed.docx", *draft, RENT, section=switched_off)
    page = lines(BAN) + wrapped(RENT, y=300) + text(72, 400, "Unseen rider.", setting="3 Tr")
    comparison = stetline.compare(agreed, write_pdf(tmp_path / "signed.pdf", page))
    comparison.save(tmp_path / "redline.docx", keep_hidden_text=keep)
    with zipfile.ZipFile(tmp_path / "redline.docx") as file:
        body = file.read("word/document.xml")
    assert (b"SECRET" in body, b"rider" in body) == (keep, True)
