import pytest

from stetline.formats.docx.markup import FALLBACK, W
from tests.docx_builder import (
    STYLES,
    abstract_list,
    cell,
    endnote,
    footnote,
    list_instance,
    list_level,
    margin,
    para,
    picture,
    row,
    run,
    section_break,
    style,
    table,
    text_box,
    val,
)
from tests.redline.opened import spelt

FEES = [["Item", "Fee"], ["Setting up", "$500"], ["Support", "$90"]]


def headers(document):
    return [
        [p.text for m in section.headers for p in m.story.blocks if p.text]
        for section in document.sections
    ]


def test_rows_come_and_go_whole(redline):
    made = redline([table(*FEES), ""], [table(FEES[0], FEES[2], ["Training", "$70"]), ""])
    marks = [[e.tag for e in each.iterfind(f"{W}trPr/*")] for each in made.body.iter(W + "tr")]
    assert marks == [[], [W + "del"], [], [W + "ins"]]


def test_a_column_is_tracked_as_cells(redline):
    wider = [table(*([*cells, note] for cells, note in zip(FEES, "ABC", strict=True))), ""]
    assert redline([table(*FEES), ""], wider).count("cellIns") == 3
    assert redline(wider, [table(*FEES), ""]).count("cellDel") == 3


def test_merged_cells_part_again_on_rejecting(redline):
    merged = row(cell("Total", properties=val("gridSpan", 2)))
    made = redline([table(FEES[0], ["Total"]), ""], [table(FEES[0], merged), ""])
    assert [made.read(a).body.blocks[0].rows[1].cells[0].columns for a in (False, True)] == [1, 2]


def test_an_edited_note_is_marked_in_place(redline):
    made = redline(*([para("Fees", footnote(f"Due in {n} days."))] for n in (30, 45)))
    assert made.lines() == ["Fees†"]
    assert made.lines("footnotes") == ["Due in [-30-]{+45+} days."]


def test_a_deleted_note_is_brought_into_a_file_that_has_none(redline):
    made = redline([para("Fees", endnote("Net of tax."), " are due.")], ["Fees are due."])
    assert made.lines() == ["Fees[-‡-] are due."]
    assert made.lines("endnotes") == ["[-Net of tax.-]"]


def test_a_deleted_note_takes_an_id_of_its_own(redline):
    old = [para("Fees", footnote("Net of tax."), " are due."), "The term is a year."]
    made = redline(old, ["Fees are due.", para("The term is a year.", footnote("Renewable."))])
    assert made.texts(False)[2:] == ["Net of tax."]
    assert made.texts(True)[2:] == ["Renewable."]


def test_a_text_box_and_its_fallback_show_the_same_changes(redline):
    made = redline(*([para(text_box(f"Draft of {day} May"))] for day in (1, 2)))
    copies = [spelt(box) for box in made.body.iter(W + "txbxContent")]
    assert copies == ["Draft of [-1-]{+2+} May"] * 2
    assert made.body.find(f".//{FALLBACK}//{W}ins") is not None


def test_a_replaced_picture_is_brought_along(redline):
    made = redline(*([para("Signed ", picture(name))] for name in ("old seal", "new seal")))
    assert made.lines() == ["Signed [-▣-]{+▣+}"]
    assert {b"old seal", b"new seal"} <= set(made.files.values())


def test_deleted_text_brings_its_style_and_its_list(redline):
    numbering = abstract_list(1, list_level(0, "Part %1", "upperRoman")) + list_instance(1, 1)
    parts = {"styles": STYLES + style("Recital", characters="<w:i/>"), "numbering": numbering}
    made = redline([para("Whereas", style="Recital", level=0), "Fees."], ["Fees."], parts)
    first = made.read(False).paragraphs[0]
    assert (first.number, first.format.style, first.spans[0].format.italic) == (
        "Part I",
        "Recital",
        True,
    )


def test_a_list_that_is_named_but_not_defined_is_no_change(redline):
    kept = para("Fees are due.", level=0, num=2)
    made = redline([para("Whereas", level=0, num=3), kept], [kept])
    assert made.count("pPrChange") == 0


def test_a_brought_list_does_not_number_what_had_no_number(redline):
    old = {"numbering": abstract_list(1, list_level(0, "Part %1")) + list_instance(1, 1)}
    kept = para("Fees are due.", level=0, num=2)
    made = redline([para("Whereas", level=0), kept], [kept], old)
    assert [each.number for each in made.read(False).paragraphs] == ["Part 1", ""]


def test_lists_and_styles_under_other_ids_are_no_change(redline):
    def version(key, num):
        numbering = abstract_list(num, list_level(0, "%1.")) + list_instance(num, num)
        parts = {"styles": STYLES + style(key, name="Clause"), "numbering": numbering}
        return [para("Fees", style=key, level=0, num=num)], parts

    (old, old_parts), (new, new_parts) = version("Clause", 1), version("Klausel", 7)
    assert redline(old, new, old_parts, new_parts).count("pPrChange") == 0


@pytest.mark.parametrize("definition", [style("Recital"), '<w:style w:styleId="Recital"/>'])
def test_a_style_that_the_new_version_names_but_lacks_stays_undefined(redline, definition):
    blocks = [para("Whereas", style="Recital")]
    made = redline(blocks, blocks, {"styles": STYLES + definition})
    assert [made.read(a).paragraphs[0].format.style for a in (False, True)] == ["Recital", ""]


@pytest.mark.parametrize("styles", [style("Normal"), style("Title")])
def test_naming_the_default_style_is_no_change_even_where_it_is_not_flagged(redline, styles):
    made = redline([para("Fees", style="Normal")], ["Fees"], {}, {"styles": styles})
    assert made.count("pPrChange") == 0


def test_a_redefined_style_is_tracked(redline):
    blocks = [para(run("no warranty", val("rStyle", "Small")))]
    parts = (
        {"styles": STYLES + style("Small", kind="character", characters=each)}
        for each in ("<w:i/>", "<w:vanish/>")
    )
    made = redline(blocks, blocks, *parts)
    assert [made.read(a).paragraphs[0].spans[0].format.hidden for a in (False, True)] == [
        False,
        True,
    ]


def test_what_word_cannot_track_is_named(redline):
    def listed(pattern):
        numbered = f"<w:numPr>{val('numId', 1)}</w:numPr>"
        numbering = abstract_list(1, list_level(0, pattern)) + list_instance(1, 1)
        return {"styles": STYLES + style("Clause", paragraph=numbered), "numbering": numbering}

    blocks = [para("Fees", style="Clause")]
    made = redline(blocks, blocks, listed("Article %1"), listed("Section %1")).made
    assert "Word cannot track: " in made.verdict
    assert "automatic number" in made.verdict


def test_a_header_that_came_or_went(redline):
    plain, headed = {}, {"header": "Draft"}
    assert headers(redline(["Fees."], ["Fees."], plain, headed).read(False)) == [[]]
    assert headers(redline(["Fees."], ["Fees."], headed, plain).read(False)) == [["Draft"]]


def test_headers_across_a_removed_section(redline):
    old = ["Cover page", section_break(margin("header", "Cover")), "The terms."]
    made = redline(old, ["The terms."], {"header": "Draft 1"}, {"header": "Draft 2"})
    assert headers(made.read(False)) == [["Cover"], ["Draft 1"]]
    assert headers(made.read(True)) == [["Draft 2"]]


def test_a_header_that_two_sections_now_share(redline):
    def version(first):
        return ["The terms.", section_break(margin("header", first)), "The schedule."]

    made = redline(version("Terms"), version("Agreed form"), {"header": "Schedule"}, {})
    assert headers(made.read(False)) == [["Terms"], ["Schedule"]]
    assert headers(made.read(True)) == [["Agreed form"], ["Agreed form"]]


def test_a_paragraph_that_became_a_section_break(redline):
    made = redline(["The terms.", "Annex."], [section_break(text="The terms."), "Annex."])
    assert [len(made.read(accept).sections) for accept in (False, True)] == [1, 2]
