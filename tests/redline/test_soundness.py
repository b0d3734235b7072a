"""Redlines that Word must be able to settle, of files with unusual endings, marks and ids."""

import pytest

from stetline.formats.docx.markup import W
from tests.docx_builder import (
    bold,
    cell,
    control,
    deleted,
    field,
    field_code,
    field_mark,
    footnote,
    margin,
    para,
    row,
    section_break,
    table,
    text_box,
    tracked,
    val,
)
from tests.redline.opened import PARAGRAPH_ID, marks_of

BEGIN, SEPARATE, END = map(field_mark, ("begin", "separate", "end"))
OPEN, CLOSE = '<w:bookmarkStart w:id="9" w:name="fees"/>', '<w:bookmarkEnd w:id="9"/>'
OAK, START = table(["Oak", "40"]), table(["Start", "1 May", "noon"])
PLACES = {
    "body": lambda blocks: (blocks, {}),
    "cell": lambda blocks: ([table(row(cell(*blocks))), ""], {}),
    "note": lambda blocks: ([para("Fees", footnote(*blocks))], {}),
    "header": lambda blocks: (["Fees"], {"section": margin("header", *blocks)}),
}
ENDINGS = {
    "a table after the last paragraph": (["Kept."], ["Kept.", OAK, ""]),
    "a table in place of the last paragraph": (["Gone for good."], [OAK, "Fresh", OAK, "Other"]),
    "two tables": (["Kept."], ["Kept.", OAK, "Next", START, "Last"]),
    "a table for a paragraph and a table": (["The Tenant shall pay.", OAK, ""], [START, ""]),
}


@pytest.mark.parametrize(
    ("place", "name"), [*zip(PLACES, ENDINGS, strict=True), ("cell", next(iter(ENDINGS)))]
)
@pytest.mark.parametrize("flip", [1, -1])
def test_tables_at_the_end_neither_touch_nor_need_the_last_mark(redline, place, name, flip):
    (old, old_parts), (new, new_parts) = map(PLACES[place], ENDINGS[name][::flip])
    made = redline(old, new, old_parts, new_parts)
    assert made.faults_in_word() == []
    if place == "cell":
        assert not list(marks_of(made.body.find(f".//{W}tc")[-1]))


@pytest.mark.parametrize("flip", [1, -1])
@pytest.mark.parametrize(
    "versions",
    [
        ([OAK], [OAK, "Signed"]),
        (["Terms."], [section_break(text="Terms."), "Annex."]),
        (["Fees"], [para("Fees", text_box("Draft", "Two"), footnote("Net."))]),
    ],
)
def test_no_story_has_its_last_mark_tracked(redline, versions, flip):
    made = redline(*versions[::flip])
    assert made.faults_in_word() == []


@pytest.mark.parametrize("flip", [1, -1])
def test_a_header_that_came_or_went_keeps_its_last_mark_and_shows_nothing(redline, flip):
    parts = [{}, {"header": para("Draft", level=0)}][::flip]
    made = redline(["Fees."], ["Fees."], *parts)
    assert made.faults_in_word() == []
    [emptied] = made.read(flip == -1).sections[0].headers
    assert [(each.number, each.text) for each in emptied.story.blocks] == [("", "")]


def test_a_copied_header_repeats_no_id(redline):
    namespace = PARAGRAPH_ID[1:].partition("}")[0]
    shared = para(OPEN, "Agreed form", CLOSE).replace(
        "<w:p>", f'<w:p xmlns:w14="{namespace}" w14:paraId="1A2B3C4D">'
    )
    old, new = (
        ["Terms.", section_break(margin("header", first)), "Annex."] for first in ("Terms", shared)
    )
    made = redline(old, new, {"header": "Schedule"})
    ids = [p.get(PARAGRAPH_ID) for root in made.xml.values() for p in root.iter(W + "p")]
    assert (made.count("hdr"), ids.count("1A2B3C4D"), made.count("bookmarkStart")) == (2, 1, 1)


GONE = tracked("del")


@pytest.mark.parametrize(
    "ending",
    [
        table(row("", properties=GONE), CLOSE),
        table(row(para(CLOSE), properties=GONE), ["Kept"]),
        table(row("Kept", cell(para(CLOSE), properties=tracked("cellDel")))),
        control(para(deleted("Gone"), mark=GONE) + CLOSE),
        para(control(CLOSE), mark=GONE) + OAK,
    ],
)
@pytest.mark.parametrize("is_start", [False, True])
def test_a_bookmark_keeps_an_end_that_lay_in_deleted_content(redline, ending, is_start):
    new = [para(OPEN, "The fees."), ending, "Signed"]
    if is_start:
        new = ["The fees.", ending.replace(CLOSE, OPEN), para("Signed", CLOSE)]
    made = redline(["The fees.", "Signed"], new)
    assert (made.count("bookmarkStart"), made.count("bookmarkEnd")) == (1, 1)


@pytest.mark.parametrize("flip", [1, -1])
@pytest.mark.parametrize("former", [("", ""), (val("vMerge", "restart"), "<w:vMerge/>")])
def test_a_pending_cell_merge_or_split_is_accepted_first(redline, flip, former):
    def fees(top, bottom):
        return [table(*(row(cell(properties=p), "40") for p in (top, bottom))), ""]

    name = "vMergeOrig" if former[0] else "vMerge"
    pending = (f'<w:cellMerge w:id="1" w:author="Ann" w:{name}="{s}"/>' for s in ("rest", "cont"))
    made = redline(*[fees(*former), fees(*pending)][::flip])
    merged = [made.read(a).body.blocks[0].rows[1].cells[0].continues_above for a in (False, True)]
    assert merged[::flip] == [bool(former[0]), not former[0]]
    assert made.count("cellMerge") == 0


@pytest.mark.parametrize(("place", "flip"), list(zip(PLACES, [1, -1] * 2, strict=True)))
def test_a_stray_code_stays_a_code(redline, place, flip):
    versions = [para("See clause 4 below.")], [para("See clause", field_code(" \\h "), "below.")]
    (old, old_parts), (new, new_parts) = map(PLACES[place], versions[::flip])
    made = redline(old, new, old_parts, new_parts)
    codes = (
        e.text for root in made.xml.values() for e in root.iter(W + "instrText", W + "delInstrText")
    )
    assert "".join(codes) == " \\h "


@pytest.mark.parametrize("flip", [1, -1])
@pytest.mark.parametrize(
    ("stray", "at"), [(BEGIN, 1), (END, 1), (END, 2), (BEGIN + field_code("TOC") + SEPARATE, 0)]
)
def test_a_mark_with_no_partner_beside_a_deleted_table_of_contents(redline, stray, at, flip):
    contents = [para(BEGIN, field_code("TOC"), SEPARATE, "Scope"), "Term", para(END, "Intro")]
    rest = [para(stray * (n == at), text) for n, text in enumerate(("Title", "Intro", ""))]
    made = redline(*[["Title", *contents, ""], rest][::flip])
    assert made.texts(flip == -1) == ["Title", "Scope", "Term", "Intro", ""]
    assert made.texts(flip == 1) == ["Title", "Intro", ""]


@pytest.mark.parametrize(
    "new",
    [
        [para("Title", BEGIN, field_code("TOC")), para(END, "Intro")],
        [para("Title", BEGIN), para(SEPARATE, "Scope"), para(SEPARATE), para(END, "Intro")],
    ],
)
def test_what_is_left_of_a_broken_table_of_contents_hides_nothing_on_rejecting(redline, new):
    old = ["Title", para(BEGIN, field_code("TOC"), SEPARATE, "Scope"), "Term", para(END, "Intro")]
    assert redline(old, new).texts(False) == ["Title", "Scope", "Term", "Intro"]


@pytest.mark.parametrize("flip", [1, -1])
def test_code_left_unmarked_in_a_deleted_field_goes_with_it(redline, flip):
    left = deleted(BEGIN, field_code("REF a")), field_code(" \\h "), deleted(SEPARATE, "4", END)
    made = redline(*[["See it."], [para("See ", *left, "it.")]][::flip])
    assert made.lines() == ["See it."]


@pytest.mark.parametrize(("names", "fields"), [(("_Ref3", "_Ref4"), 1), (("_Ref4", "_Ref3"), 2)])
def test_a_restyled_reference_is_replaced_only_if_it_leads_elsewhere(redline, names, fields):
    def clauses(*marks):
        return [
            para(f'<w:bookmarkStart w:id="{n}" w:name="{m}"/>', t, f'<w:bookmarkEnd w:id="{n}"/>')
            for n, (m, t) in enumerate(zip(marks, ("Fees", "Term"), strict=True))
        ]

    old = [*clauses("_Ref1", "_Ref2"), para("See ", field("REF _Ref1", "above"))]
    new = [*clauses(*names), para("See ", field("REF _Ref3", bold("above")))]
    assert redline(old, new).count("fldChar") == 3 * fields
