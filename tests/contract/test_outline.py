from stetline.contract.clauses.index import ClauseIndex
from stetline.contract.clauses.outline import Outline
from stetline.formats.reading import read_document, read_pasted
from stetline.sentences.split_document import SplitDocument
from tests.docx_builder import (
    abstract_list,
    bold,
    footnote,
    heading,
    list_instance,
    list_level,
    para,
    table,
    write_docx,
)


def places(document):
    outline = Outline(SplitDocument(document))
    return [outline[paragraph] for paragraph in document.paragraphs]


def clauses(*paragraphs):
    return [place.clause for place in places(read_pasted("\n\n".join(paragraphs)))]


def test_typed_numbers_nest():
    assert clauses(
        "Preamble.",
        "7. Fees",
        "7.2 The Buyer shall:",
        "(a) pay:",
        "(i) now;",
        "(b) wait,",
        "in full.",
    ) == ["", "7", "7.2", "7.2(a)", "7.2(a)(i)", "7.2(b)", "7.2"]


def test_i_after_h_is_a_letter():
    assert clauses("1. Duties", "(h) pack;", "(i) ship;") == ["1", "1(h)", "1(i)"]


def test_parts_and_articles_do_not_pile_up():
    document = read_pasted("Part I\n\nArticle 1\n\nPart II\n\nArticle 2")
    assert [len(list(place.ancestors())) for place in places(document)] == [0, 1, 0, 1]


def test_a_schedule_restarts_the_numbers():
    assert clauses("1. Fees", "2. Term", "Schedule 1", "1. Rates", "2. Taxes")[3:] == [
        "Schedule 1, 1",
        "Schedule 1, 2",
    ]


def test_a_schedules_own_automatic_numbers_are_not_bracketed(tmp_path):
    numbering = abstract_list(1, list_level(0, "Schedule %1"), list_level(1, "%2."))
    blocks = para("Rates", level=0), para("Fees are fixed.", level=1)
    path = write_docx(tmp_path / "a.docx", *blocks, numbering=numbering + list_instance(1, 1))
    assert places(read_document(path))[1].clause == "Schedule 1, 1"


def test_a_schedule_that_is_only_listed_holds_no_clauses():
    assert clauses("Exhibit 10.1", "1. Fees", "Schedule 1: Rates", "2. Term")[1::2] == ["1", "2"]


def test_a_table_of_contents_is_no_part_of_the_outline():
    assert clauses("9. Law ......... 4", "Schedule 1 (Rates) ......... 5", "Recitals follow.") == [
        "Contents",
        "Contents",
        "",
    ]


def test_a_sentence_that_starts_with_a_reference_is_no_clause():
    assert clauses("1. Fees", "Section 4 survives.", "2.5 percent is due.") == ["1", "1", "1"]


def test_a_row_is_captioned_by_its_label_and_its_headings_end_with_it(tmp_path):
    rows = table(["Fees:", "As agreed."], ["5", heading("Ten Percent")])
    path = write_docx(tmp_path / "a.docx", heading("Order Form"), rows, "Signed below.")
    assert [place.caption for place in places(read_document(path))][1:] == [
        "Fees",
        "Fees",
        "Order Form",
        "Ten Percent",
        "Order Form",
    ]


def test_captions_come_from_headings_and_definitions(tmp_path):
    path = write_docx(
        tmp_path / "a.docx",
        para("Payment terms", level=0),
        para("Acme, Inc. pays promptly.", level=1),
        para(bold("Late payment."), " Interest runs on:", level=1),
        para("any fee.", footnote("Or tax."), level=2),
        para("“Fee” means the price."),
    )
    assert [(place.clause, place.caption) for place in places(read_document(path))] == [
        ("1", "Payment terms"),
        ("1.1", "Payment terms"),
        ("1.2", "Late payment"),
        ("1.2(a)", "Late payment"),
        ("1.2", "Fee"),
        ("Footnote 1", ""),
    ]


def test_bare_figures_are_a_number_only_where_the_count_has_reached_them():
    assert clauses("1. Fees", "2 TERM", "2.1 it runs;", "380 Main Street", "7 Elm Road") == [
        "1",
        "2",
        "2.1",
        "2.1",
        "2.1",
    ]


def test_typed_contents_end_where_the_count_starts_again():
    entries = ["Contents", "1. Fees 2", "2. Term 3", "Schedule 1 - Rates"]
    assert clauses(*entries, "Recitals", "1. Fees")[1:] == [*["Contents"] * 3, "", "1"]


def test_a_filing_label_is_no_attachment():
    assert clauses("Exhibit 10.5", "Preamble.", "ARTICLE I") == ["", "", "ARTICLE I"]


def test_roman_headings_hold_their_clauses():
    texts = ("I. Grant", "1. Scope", "2. Term", "II. Fees", "(a) pay;", "IV. Law", "V. Notices")
    assert clauses(*texts) == ["I", "1", "2", "II", "II(a)", "IV", "V"]


def test_recital_i_and_an_initial_head_nothing():
    assert clauses("H. Acme owns it.", "I. Birch wants it.", "II. Terms") == ["", "", "II"]
    assert clauses("1. Notices", "V. Smith") == ["1", "1"]


def test_japanese_article_holds_its_numbered_paragraphs():
    texts = ("第1章 総則", "第2条（期間）", "一年とする。", "第3条（解除）")
    assert clauses(*texts) == ["第1章", "第2条", "第2条", "第3条"]


def run_in(text):
    split = SplitDocument(read_pasted(text))
    numbers = ClauseIndex(split.document, Outline(split)).numbers
    return [each.number for each in numbers if each.is_run_in]


def test_a_clause_may_start_in_mid_paragraph():
    assert run_in("It ends in May 2030. 2. Notices. See Section 2. 2.1 eTools are free.") == [
        "2.",
        "2.1",
    ]
    assert run_in("The Buyer shall:   4.1.1 pay the fee; and   4.1.2 keep it.") == [
        "4.1.1",
        "4.1.2",
    ]


def test_a_cited_number_or_a_name_starts_no_clause():
    assert run_in("ALL OF THE TERMS IN THIS SECTION 8.2 ARE FAIR TO THE BUYER.") == []
    assert run_in("It lasts for the life of the cable NOVA 2. The rest is void.") == []


def test_a_number_with_no_space_counts_where_it_is_next():
    assert clauses("1. Fees", "2.Review of fees", "9.Other") == ["1", "2", "2"]
