from stetline.document.formatting import CharacterFormat
from tests.docx_builder import (
    NAMESPACES,
    abstract_list,
    docx_parts,
    heading,
    list_instance,
    list_level,
    para,
    relationship,
    run,
    style,
    table,
    val,
)


def looks(document):
    return [span.format for paragraph in document.paragraphs for span in paragraph.spans]


def defaults(characters):
    return (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{characters}</w:rPr></w:rPrDefault></w:docDefaults>"
    )


def test_defaults_styles_and_direct_formats_are_layered(read):
    styles = (
        defaults(val("sz", 22) + '<w:rFonts w:ascii="Arial"/>')
        + style("Base", characters="<w:b/><w:i/>")
        + style("Clause", based_on="Base", characters=val("i", 0))
    )
    document = read(para(run("x", val("color", "ff0000")), style="Clause"), styles=styles)
    assert looks(document) == [CharacterFormat(bold=True, size=11, font="Arial", colour="FF0000")]


def test_italic_style_in_an_italic_paragraph_is_upright(read):
    styles = style("Quote", characters="<w:i/>") + style(
        "Em", kind="character", characters="<w:i/>"
    )
    block = para(run("a", val("rStyle", "Em")), run("b", "<w:i/>"), style="Quote")
    assert [look.italic for look in looks(read(block, styles=styles))] == [False, True]


def test_styles_based_on_each_other(read):
    styles = style("A", based_on="B", characters="<w:b/>") + style("B", based_on="A")
    assert looks(read(para("x", style="B"), styles=styles))[0].bold


def test_two_spellings_of_one_look_are_equal(read):
    plain = val("b", "false") + val("color", "000000") + val("u", "none") + '<w:shd w:fill="auto"/>'
    shaded, highlighted = '<w:shd w:fill="ffff00"/>', val("highlight", "yellow")
    document = read(para(run("a", plain), run("b", shaded), run("c", highlighted)))
    assert looks(document) == [CharacterFormat(), *[CharacterFormat(highlight="yellow")] * 2]


def test_theme_font_is_resolved(read_parts):
    words = run("x", '<w:rFonts w:ascii="Arial" w:asciiTheme="minorHAnsi"/>')
    parts = docx_parts(para(words), links=relationship("t", "theme", "theme.xml"))
    parts["word/theme.xml"] = (
        f"<a:theme {NAMESPACES}><a:themeElements><a:fontScheme><a:minorFont>"
        '<a:latin typeface="Aptos"/></a:minorFont></a:fontScheme></a:themeElements></a:theme>'
    )
    assert looks(read_parts(parts))[0].font == "Aptos"


def test_table_style_makes_the_first_row_bold(read):
    first_row = '<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr></w:tblStylePr></w:style>'
    styles = style("Grid", kind="table").replace("</w:style>", first_row)
    grid = table(["Fee"], ["$5"], properties=val("tblStyle", "Grid") + val("tblLook", "0020"))
    assert [look.bold for look in looks(read(grid, styles=styles))] == [True, False]


def test_heading_is_known_by_its_name(read):
    look = read(heading("Fees", 2)).paragraphs[0].format
    assert (look.style, look.heading_level) == ("Heading 2", 1)


def test_list_indent_lies_between_the_style_and_the_paragraph(read):
    level = list_level(0, "%1", more='<w:pPr><w:ind w:left="720" w:hanging="360"/></w:pPr>')
    document = read(
        para(style="Body", level=0),
        para(style="Body", level=0, properties='<w:ind w:start="1in"/>'),
        styles=style("Body", paragraph='<w:ind w:left="100"/>'),
        numbering=abstract_list(1, level) + list_instance(1, 1),
    )
    indents = [(p.format.indent, p.format.first_line) for p in document.paragraphs]
    assert indents == [(36, -18), (72, -18)]
