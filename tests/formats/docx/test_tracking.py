import pytest

from stetline.document.model import RevisionStamp
from tests.docx_builder import (
    DATE,
    cell,
    deleted,
    footnote,
    inserted,
    margin,
    para,
    row,
    run,
    section_break,
    table,
    text_box,
    tracked,
    val,
)


@pytest.fixture
def both(texts):
    return lambda *blocks: (texts(*blocks), texts(*blocks, tracked="reject"))


def test_runs_are_accepted_or_rejected(both):
    assert both(para("In ", deleted("30"), inserted("60"))) == (["In 60"], ["In 30"])


def test_deleted_insertion_is_in_neither_version(both):
    assert both(para("Pay", inserted(deleted(" now", author="Bo")))) == (["Pay"], ["Pay"])


def test_move(both):
    moved = para(tracked("moveFrom", run("a")), "b", tracked("moveTo", run("a")))
    assert both(moved) == (["ba"], ["ab"])


def test_dropped_mark_joins_paragraphs_under_the_surviving_mark(read):
    first = para("Pay ", mark=tracked("del"), style="Heading1")
    [joined] = read(first, para("now.", properties=val("jc", "right"))).paragraphs
    assert (joined.text, joined.format.alignment, len(joined.sources)) == ("Pay now.", "right", 2)
    assert not joined.spans[0].format.bold


def test_dropped_mark_before_a_table_or_the_end(both):
    gone, kept = para(deleted("a"), mark=tracked("del")), para("b", mark=tracked("del"))
    assert both(gone, table(["t"]), kept) == (["t", "b"], ["a", "t", "b"])


def test_rows_and_cells(both):
    grid = table(
        row("old", properties=tracked("del")),
        row("same", cell("new", properties=tracked("cellIns"))),
    )
    assert both(grid) == (["same", "new"], ["old", "same"])


def test_table_with_no_rows_left_goes(read):
    [block] = read(table(row("old", properties=tracked("del"))), "End").body.blocks
    assert block.text == "End"


def test_emptied_cell_keeps_a_paragraph(texts):
    assert texts(table([cell(para(deleted("a"), mark=tracked("del")))])) == [""]


def test_rejecting_restores_formats(read):
    words = run("Pay", "<w:b/>" + tracked("rPrChange", "<w:rPr><w:i/></w:rPr>"))
    block = para(words, properties=val("jc", "center") + tracked("pPrChange", "<w:pPr/>"))

    def look(way):
        [p] = read(block, tracked=way).paragraphs
        return p.format.alignment, p.spans[0].format.bold, p.spans[0].format.italic

    assert (look("accept"), look("reject")) == (("centre", True, False), ("left", False, True))


def test_removed_paragraphs_and_notes_take_no_number(read):
    gone = para(deleted("a", footnote("x")), level=0, mark=tracked("del"))
    kept, _note = read(gone, para("b", footnote("y"), level=0)).paragraphs
    assert (kept.number, kept.inlines[0].label) == ("1.", "1")


def test_removed_section_break_hands_on_its_header(read):
    ending = f"<w:sectPr>{margin('header', 'Draft')}</w:sectPr>"
    [section] = read(para(properties=ending, mark=tracked("del")), "End").sections
    assert section.headers[0].story.blocks[0].text == "Draft"
    assert len(read(section_break(), "End").sections) == 2


def test_revisions_are_recorded_once_and_told(read):
    document = read(para(inserted("a"), inserted("b"), text_box(para(deleted("c", author="Bo")))))
    assert document.revisions == (
        RevisionStamp("insert", "Ann", DATE),
        RevisionStamp("delete", "Bo", DATE),
    )
    assert document.paragraphs[0].spans[0].revision == RevisionStamp("insert", "Ann", DATE)
    assert document.notices == (
        "It is read as it would stand with its 2 tracked changes accepted.",
    )
