import pytest
from lxml import etree

from stetline.document.errors import Cancelled
from stetline.document.model import OBJECT, InlineKind
from stetline.document.progress import Progress
from stetline.formats.reading import read_document
from tests.docx_builder import (
    bold,
    cell,
    comment,
    control,
    deleted,
    field,
    field_code,
    field_mark,
    hidden,
    link,
    para,
    row,
    run,
    table,
    val,
    write_docx,
)


def sym(font, code):
    return run(f'<w:sym w:font="{font}" w:char="{code}"/>')


def test_each_span_leads_back_to_its_element(read):
    [paragraph] = read(para(" Pay ", bold("now\t!"))).paragraphs
    assert paragraph.text == " Pay now\t!"
    assert [(s.start, s.end, s.source.text) for s in paragraph.spans] == [
        (0, 5, " Pay "),
        (5, 8, "now"),
        (8, 9, None),
        (9, 10, "!"),
    ]


def test_breaks_and_hyphens(texts):
    marks = '<w:br/><w:cr/><w:br w:type="page"/><w:noBreakHyphen/><w:softHyphen/><w:ptab/>'
    assert texts(para(run(marks))) == ["\n\n\f\u2011\u00ad\t"]


def test_reserved_characters_keep_their_length(texts):
    assert texts(para(run("<w:t>a&#13;&#10;b\u2029c\ufffc\xa0</w:t>"))) == ["a  b c\ufffd\xa0"]


def test_symbols_become_unicode(texts):
    symbols = sym("Symbol", "F0B3"), sym("Symbol", "006D"), sym("Wingdings", "F0FE")
    assert texts(para(*symbols, sym("Arial", "00A7"))) == ["≥μ☑§"]


def test_unknown_symbols_stay_distinct(texts):
    [text] = texts(para(sym("Webdings", "F031"), sym("Webdings", "F032"), sym("Marlett", "F031")))
    assert len(set(text)) == 3


def test_emoji_is_read_from_its_fallback(texts):
    emoji = (
        '<mc:AlternateContent><mc:Choice Requires="x"><x:symEx/></mc:Choice>'
        "<mc:Fallback><w:t>👍</w:t></mc:Fallback></mc:AlternateContent>"
    )
    assert texts(para(run(emoji))) == ["👍"]


def test_ruby_gives_its_base_then_its_reading(texts):
    ruby = f"<w:ruby><w:rt>{run('こう')}</w:rt><w:rubyBase>{run('甲')}</w:rubyBase></w:ruby>"
    assert texts(para(run(ruby))) == ["甲こう"]


@pytest.mark.parametrize("wrap", [control, "<x:new>{}</x:new>".format])
def test_wrappers_are_read_through_at_every_level(texts, wrap):
    grid = table(wrap(f"<w:tr>{wrap(cell(wrap(para(wrap(run('Fee'))))))}</w:tr>"))
    assert texts(wrap(grid), para(run(wrap("<w:t>Tax</w:t>")))) == ["Fee", "Tax"]


def test_text_outside_its_proper_place_is_still_read(texts):
    assert texts(table(para("Stray"), row("Fee")), run("Loose")) == ["Stray", "Fee", "Loose"]


def test_nested_and_merged_cells(read):
    top = cell(table(["Rye"]), "", properties=val("gridSpan", 2) + val("vMerge", "restart"))
    [grid] = read(table([top], [cell(properties="<w:vMerge/>")])).body.blocks
    upper, lower = (line.cells[0] for line in grid.rows)
    assert upper.blocks[0].rows[0].cells[0].blocks[0].text == "Rye"
    assert (upper.columns, upper.continues_above, lower.continues_above) == (2, False, True)


def test_hidden_text_is_read_marked_and_told(read):
    document = read(para("Pay ", hidden("never")))
    assert [span.format.hidden for span in document.paragraphs[0].spans] == [False, True]
    assert document.notices == ("It holds hidden text, which was read and is marked as hidden.",)


def test_comments_are_read_with_their_paragraph(read):
    document = read("Fees.", para("Pay", comment("Too soon?")))
    assert [(c.author, c.text, c.paragraph.text) for c in document.comments] == [
        ("Ann", "Too soon?", "Pay")
    ]


def test_field_result_is_text_and_its_code_is_not(read):
    simple = f'<w:fldSimple w:instr=" REF cap ">{run("7.2")}</w:fldSimple>'
    for markup in (field("REF cap", "7.2"), simple):
        [paragraph] = read(para("See ", markup, ".")).paragraphs
        assert paragraph.text == "See 7.2."
        assert [span.field_code for span in paragraph.spans] == ["", "REF cap", ""]


def test_field_inside_a_code_is_part_of_the_code(read):
    code = field_code("IF ") + field("REF n", "2") + field_code(" > 1")
    outer = field_mark("begin") + code + field_mark("separate") + run("are") + field_mark("end")
    [paragraph] = read(para(outer)).paragraphs
    assert (paragraph.text, paragraph.spans[0].field_code) == ("are", "IF 2 > 1")


def test_field_runs_across_paragraphs(read):
    opening = field_mark("begin") + field_code("TOC") + field_mark("separate")
    document = read(para(opening, "One"), para("Two", field_mark("end")), "Three")
    assert [p.spans[0].field_code for p in document.paragraphs] == ["TOC", "TOC", ""]


def test_field_that_never_ends_hides_nothing(texts):
    assert texts(para(field_mark("begin"), field_code("REF"), "One"), "Two") == ["One", "Two"]


def test_cached_page_number_is_not_text(read):
    [paragraph] = read(para(field("page \\* MERGEFORMAT", "3"), "/", field("NUMPAGES"))).paragraphs
    assert paragraph.text == f"{OBJECT}/{OBJECT}"
    assert [(i.kind, i.fingerprint) for i in paragraph.inlines] == [
        (InlineKind.PAGE_NUMBER, "PAGE"),
        (InlineKind.PAGE_NUMBER, "NUMPAGES"),
    ]


def test_hidden_words_stored_in_a_page_number_stay_hidden(read):
    [paragraph] = read(para(field("PAGE", "3", hidden(" floor is $9")))).paragraphs
    hidden_words = [paragraph.text[s.start : s.end] for s in paragraph.spans if s.format.hidden]
    assert hidden_words == [" floor is $9"]


@pytest.mark.parametrize(
    ("code", "form", "shown"),
    [
        ("FORMCHECKBOX", f"<w:checkBox>{val('default', 0)}</w:checkBox>", "☐"),
        ("FORMCHECKBOX", f"<w:checkBox>{val('default', 0)}<w:checked/></w:checkBox>", "☒"),
        (
            "FORMDROPDOWN",
            f"<w:ddList>{val('result', 1)}{val('listEntry', 'Oslo')}{val('listEntry', 'Bern')}"
            "</w:ddList>",
            "Bern",
        ),
        ("MACROBUTTON NoMacro [Buyer's name]", "", "[Buyer's name]"),
        ('SYMBOL 163 \\f "Symbol"', "", "≤"),
    ],
)
def test_fields_that_store_no_result(texts, code, form, shown):
    begin = field_mark("begin", f"<w:ffData>{form}</w:ffData>")
    assert texts(para(begin, field_code(code), field_mark("end"))) == [shown]


@pytest.mark.parametrize(
    ("markup", "address"),
    [
        (link("https://a.invalid/t", "x"), "https://a.invalid/t"),
        (link("https://a.invalid", "x").replace(">", ' w:anchor="s">', 1), "https://a.invalid#s"),
        (field('HYPERLINK "https://a.invalid" \\l "s" \\o "Tip"', "x"), "https://a.invalid#s"),
        (field('HYPERLINK \\l "_Toc1"', "x"), ""),
        (f'<w:hyperlink w:anchor="Fees">{run("x")}</w:hyperlink>', ""),
    ],
)
def test_only_outside_addresses_are_links(read, markup, address):
    assert [span.link for span in read(para(markup, ".")).paragraphs[0].spans] == [address, ""]


def test_reading_leaves_the_xml_as_it_was(read):
    body = read(para("a", deleted("b"), field("PAGE", "1"), level=0), table(["c"])).body
    assert etree.tostring(body.source.getparent()) == etree.tostring(etree.XML(body.part.blob))


def test_long_read_reports_and_can_be_cancelled(tmp_path):
    path = write_docx(tmp_path / "a.docx", *["Clause"] * 600)
    reports = []
    with pytest.raises(Cancelled):
        read_document(path, progress=Progress(reports.append, lambda: len(reports) == 2))
    assert reports == [0.0, pytest.approx(1 / 3)]
