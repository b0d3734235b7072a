"""Differences that leave the words as they are: those that hide or re-read them, and the rest."""

import pytest

from stetline.api.comparing import compare_files
from stetline.api.reviewing import review_diff
from stetline.comparison.formatting.remaining import remaining_differences
from stetline.comparison.options import Ignoring
from stetline.comparison.result import Op, lines_in
from tests.docx_builder import (
    NAMESPACES,
    STYLES,
    cell,
    docx_parts,
    field,
    footnote,
    inserted,
    para,
    picture,
    relationship,
    row,
    run,
    style,
    table,
    text_box,
    tracked,
    val,
    zipped,
)

UNFORMATTED = Ignoring(formatting=True)
SPACED = '<w:spacing w:line="360"/>'


def listed(diff):
    return [(change.summary, *change.tags) for change in diff.changes]


def word_in(properties):
    return [para("It is ", run("not", properties), " due.")]


def clause(properties):
    return [para("It is not due.", properties=properties)]


def in_cell(properties):
    return [table(row("Fee", cell("$900", properties=properties)))]


def in_row(properties):
    return [table(row("Fee", "$900", properties=properties))]


def sized(content, size):
    return [
        para(content.replace("<wp:inline>", f'<wp:inline><wp:extent cx="{size}" cy="9000000"/>'))
    ]


def marked(name, text):
    return f'<w:bookmarkStart w:id="1" w:name="{name}"/>{run(text)}<w:bookmarkEnd w:id="1"/>'


@pytest.mark.parametrize(
    ("where", "properties", "summary"),
    [
        (word_in, val("w", 1), "Character width 100% → 1%"),
        (word_in, val("spacing", -200), "Character spacing 0 pt → -10 pt"),
        (word_in, val("position", 10), "Height above the line 0 pt → 5 pt"),
        (word_in, val("sz", 2), "Size 0 → 1 pt"),
        (word_in, val("fitText", 20), "Fitting of text to a width changed"),
        (word_in, "<w:rtl/>", "Writing direction changed"),
        (word_in, "<x:novel/>", "Unknown markup (novel) changed"),
        (clause, '<w:framePr w:x="20000"/>', "Set in a frame"),
        (clause, '<w:spacing w:line="20" w:lineRule="exact"/>', "Line spacing changed"),
        (clause, '<w:ind w:left="20000"/>', "Indent 0 → 1000 pt"),
        (clause, '<w:ind w:right="-9000"/>', "Indents changed"),
        (clause, '<w:shd w:val="solid" w:color="auto"/>', "Paragraph shading none → 000000"),
        (clause, '<w:ind w:right="9300"/>', "Indents changed"),
        (in_cell, '<w:shd w:fill="000000"/>', "Cell shading none → 000000"),
        (in_cell, '<w:tcW w:w="40"/>', "Column width changed"),
        (in_cell, "<w:hMerge/>", "Cell merged across"),
        (in_row, "<w:hidden/>", "Row hidden"),
        (in_row, '<w:trHeight w:val="10" w:hRule="exact"/>', "Row height changed"),
    ],
)
def test_what_can_hide_words_has_weight_and_is_never_ignored(word, where, properties, summary):
    diff = word(where(""), where(properties), ignoring=UNFORMATTED)
    assert listed(diff) == [(summary, "visibility")]
    assert diff.changes[0].kind == "format"
    assert next(remaining_differences(diff.old.document, diff.new.document)).weighty


def test_words_hidden_through_a_style_or_the_defaults(word):
    text, squeezed = [para("Not due.", style="Clause")], val("w", 1)
    plain = {"styles": STYLES + style("Clause")}
    defaults = (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{squeezed}</w:rPr></w:rPrDefault></w:docDefaults>"
    )
    for styles in (STYLES + style("Clause", characters=squeezed), defaults + plain["styles"]):
        diff = word(text, text, plain, {"styles": styles}, ignoring=UNFORMATTED)
        assert listed(diff) == [("Character width 100% → 1%", "visibility")]


def test_a_band_of_a_table_style_blacks_out_its_rows(word):
    band = (
        '<w:tblStylePr w:type="band2Horz"><w:tcPr><w:shd w:fill="000000"/></w:tcPr></w:tblStylePr>'
    )
    fees = [table(["Role"], ["Analyst"], ["Partner"], properties=val("tblStyle", "T"))]
    styles = (
        {"styles": f'<w:style w:type="table" w:styleId="T">{s}</w:style>'} for s in ("", band)
    )
    (change,) = word(fees, fees, *styles).changes
    assert (change.new, change.tags) == ("Partner", ("visibility",))


def test_many_of_one_sort_are_one_change_apart_from_one_that_hides(word):
    texts = [f"Clause {n} applies." for n in range(25)]
    new = [para(run(t, '<w:rFonts w:ascii="Arial"/>'), properties=SPACED) for t in texts]
    new[9] = para(texts[9], properties='<w:spacing w:line="10"/>')
    diff = word(texts, new)
    assert listed(diff) == [
        ("Font, 24 paragraphs (default → Arial)",),
        ("Line spacing, 24 paragraphs",),
        ("Line spacing changed", "visibility"),
    ]
    assert len(diff.places[1]) == 24
    assert len(word(texts, new, ignoring=UNFORMATTED).changes) == 1


def test_a_default_spelled_out_or_a_rounded_length_is_no_difference(word):
    spelled = '<w:keepNext w:val="0"/><w:spacing w:before="123" w:after="0" w:line="240"/>'
    new = para(
        run("Due.", val("w", "100%") + val("rtl", 0) + val("lang", "fr")), properties=spelled
    )
    assert not word([para("Due.", properties='<w:spacing w:before="6pt"/>')], [new]).changes


def test_half_a_paragraph_split_off_into_a_frame(word):
    new = [para("The rent is due monthly.", properties='<w:framePr w:x="20000"/>'), "It may rise."]
    assert ("Set in a frame, 1 paragraph", "visibility") in listed(
        word(["The rent is due monthly. It may rise."], new)
    )


def test_a_new_floating_shape_may_cover_words(word):
    shape = run('<w:pict><v:rect style="position:absolute;width:90pt"/></w:pict>')
    review = review_diff(word(["Not due."], [para(shape, "Not due.")]), proofreading=None)
    assert listed(review.diff) == [("Added: [object]", "visibility")]


@pytest.mark.parametrize("code", ["REF cap \\h", "SEQ fee"])
def test_a_sum_turned_into_a_field_is_never_ignored(word, code):
    diff = word(["Pay 100."], [para("Pay ", field(code, "100"), ".")], ignoring=UNFORMATTED)
    assert [change.tags for change in diff.changes] == [("visibility",)]


def test_a_date_turned_into_a_field(word):
    diff = word(["1 May"], [para(field("DATE", "1 May"))])
    assert listed(diff) == [("Field added: DATE", "visibility")]


@pytest.mark.parametrize(
    "reference",
    [
        lambda name: field(f"REF {name} \\h", "above"),
        lambda name: f'<w:hyperlink w:anchor="{name}">{run("above")}</w:hyperlink>',
    ],
)
def test_a_reference_counts_by_where_it_leads(word, reference):
    def contract(name, marked_clause):
        clauses = (para(marked(name, t) if t == marked_clause else t) for t in ("Fees.", "Term."))
        return [*clauses, para("See ", reference(name))]

    assert not word(contract("_Ref1", "Fees."), contract("_Ref2", "Fees.")).changes
    assert listed(word(contract("_Ref1", "Fees."), contract("_Ref1", "Term."))) == [
        ("Reference led to “Fees.”, now to “Term.”", "visibility", "reference")
    ]


@pytest.mark.parametrize("content", [picture("a plan"), text_box("Not binding.")])
def test_a_shrunken_object_is_replaced_as_one_change(word, content):
    diff = word(sized(content, 2_000_000), sized(content, 1000))
    (change,) = diff.changes
    assert (change.kind, change.tags) == ("format", ("visibility",))
    assert change.summary.endswith("changed: size")
    segments = next(lines_in(diff.stories[0].blocks)).segments
    assert [segment.op for segment in segments] == [Op.DELETE, Op.INSERT]
    assert not word(sized(content, 2_000_000), sized(content, 2_000_300)).changes


def test_the_numbering_of_notes(word):
    text = [para("Due.", footnote("Or later."))]
    lettered = {"settings": f"<w:footnotePr>{val('numFmt', 'lowerLetter')}</w:footnotePr>"}
    assert [change.tags for change in word(text, text, {}, lettered).changes] == [("visibility",)]


def test_word_shows_the_fallback_of_markup_that_it_does_not_know(word):
    either = (
        f'<mc:AlternateContent><mc:Choice Requires="x">{run("$5")}</mc:Choice>'
        f"<mc:Fallback>{run('$9')}</mc:Fallback></mc:AlternateContent>"
    )
    assert ("$5 → $9",) in listed(word(["Pay $5"], [para("Pay ", either)]))


@pytest.fixture
def with_part(tmp_path):
    """Compares two files that differ only in a part that the main text links to."""

    def compare(kind, contents, *blocks):
        paths = tmp_path / "old.docx", tmp_path / "new.docx"
        for path, content in zip(paths, contents, strict=True):
            parts = docx_parts(*blocks, links=relationship("own", kind, "own.xml"))
            path.write_bytes(zipped(parts | {"word/own.xml": content}))
        return listed(compare_files(*paths))

    return compare


def test_the_value_that_a_control_is_bound_to(with_part):
    bound = '<w:sdtPr><w:dataBinding w:xpath="/deal/fee"/></w:sdtPr>'
    control = f"<w:sdt>{bound}<w:sdtContent>{run('$5')}</w:sdtContent></w:sdt>"
    deals = [f"<deal><fee>{fee}</fee></deal>" for fee in ("$5", "$9")]
    assert with_part("customXml", deals, "Pay $5") == []
    assert with_part("customXml", deals, para(control)) == [
        ("Value that Word will put here added: $9", "visibility")
    ]


def test_the_property_that_a_field_will_show(with_part):
    stored = [f'<all><property name="Fee"><text>{fee}</text></property></all>' for fee in "59"]
    assert with_part("custom-properties", stored, para(field("DOCPROPERTY Fee", "5"))) == [
        ("Value that Word will put here added: 9", "visibility")
    ]


def test_a_theme_colour_overrules_the_stated_one(with_part):
    themes = (
        f'<a:theme {NAMESPACES}><a:themeElements><a:clrScheme><a:dk1><a:srgbClr val="{colour}"/>'
        "</a:dk1></a:clrScheme></a:themeElements></a:theme>"
        for colour in ("000000", "FFFFFF")
    )
    text = word_in('<w:color w:val="000000" w:themeColor="text1"/>')
    assert with_part("theme", themes, *text) == [("Colour black → FFFFFF", "visibility")]


def test_an_unknown_part(with_part):
    assert [each[1:] for each in with_part("novel", ["<a/>", "<b/>"], "Due.")] == [("visibility",)]


@pytest.mark.parametrize(("is_tracked", "flags"), [(False, [True, True]), (True, [False, False])])
def test_layout_and_hiding_count_as_untracked_only_where_they_are(word, is_tracked, flags):
    was = {n: tracked(f"{n}Change", f"<w:{n}/>") * is_tracked for n in ("rPr", "pPr")}
    squeezed = run("not", val("w", 1) + was["rPr"])
    new = [
        para("It is ", squeezed, " due.", properties=SPACED + was["pPr"]),
        para("Pay", inserted(" now")),
    ]
    review = review_diff(word(["It is not due.", "Pay"], new), proofreading=None)
    assert [c.tags for c in review.diff.changes[:2]] == [("visibility",), ("cosmetic",)]
    assert [c.untracked for c in review.diff.changes] == [*flags, False]
    assert all(review.revisions) == is_tracked
    assert not review.concealed


def test_formatting_tracked_in_an_earlier_round_is_not_concealed(word):
    earlier = para("Due.", properties=SPACED + tracked("pPrChange", "<w:pPr/>"))
    diff = word([earlier, "Pay"], [earlier, para("Pay", inserted(" now", author="Bo"))])
    review = review_diff(diff, proofreading=None)
    assert not review.concealed
    assert not review.untracked
