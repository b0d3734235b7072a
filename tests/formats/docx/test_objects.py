import pytest

from stetline.document.model import OBJECT, InlineKind
from tests.docx_builder import (
    NAMESPACES,
    docx_parts,
    endnote,
    footnote,
    margin,
    para,
    picture,
    relationship,
    run,
    section_break,
    text_box,
    tracked,
    val,
)


@pytest.fixture
def inlines(read):
    def inlines(*blocks, **options):
        return [i for p in read(*blocks, **options).paragraphs for i in p.inlines]

    return inlines


def math(*pieces):
    return "".join(f"<m:r><m:t>{piece}</m:t></m:r>" for piece in pieces)


def equation(content):
    return f"<m:oMath>{content}</m:oMath>"


def test_notes_have_their_numbers_and_their_text(read):
    document = read(para("Pay", footnote("Net."), endnote("Ibid."), footnote("Gross.")))
    assert [p.text for p in document.paragraphs] == ["Pay" + OBJECT * 3, "Net.", "Ibid.", "Gross."]
    assert [s.title for s in document.stories] == ["", "Footnote 1", "Endnote i", "Footnote 2"]


def test_note_numbers_follow_their_section(inlines):
    settings = val("numFmt", "upperLetter") + val("numRestart", "eachSect")
    notes = inlines(
        para(footnote("a"), footnote("b")),
        section_break(),
        para(footnote("c")),
        section=f"<w:footnotePr>{settings}</w:footnotePr>",
    )
    assert [note.label for note in notes] == ["1", "2", "A"]


def test_custom_mark_takes_no_number(inlines):
    starred = footnote("a").replace("/>", ' w:customMarkFollows="1"/><w:t>†</w:t>')
    assert [note.label for note in inlines(para(starred, footnote("b")))] == ["†", "1"]


def test_note_that_refers_to_itself_is_read_once(texts):
    again = run('<w:footnoteReference w:id="1"/>')
    assert texts(para(footnote(para("a", again)))) == [OBJECT, "a" + OBJECT]


def test_missing_note_and_header_are_told(read):
    note = run('<w:footnoteReference w:id="4"/>')
    assert read(para(note), section='<w:headerReference r:id="none"/>').notices == (
        "It refers to 1 footnote or endnote that is missing from the file.",
        "It refers to 1 header or footer that is missing from the file.",
    )


def test_text_box_is_read_once(texts):
    assert texts(para(text_box("Draft"))) == [OBJECT, "Draft"]


def test_text_box_of_a_strict_file_is_read(texts):
    extension = 'e:txbxContent xmlns:e="http://schemas.microsoft.com/office/word/2006/wordml"'
    box = f"<w:drawing><{extension}>{para('Draft')}</e:txbxContent></w:drawing>"
    assert texts(para(run(box))) == [OBJECT, "Draft"]


def test_group_holds_several_text_boxes(texts):
    boxes = (f"<v:rect><w:txbxContent>{para(t)}</w:txbxContent></v:rect>" for t in "ab")
    group = f"<w:pict><v:group>{''.join(boxes)}</v:group></w:pict>"
    assert texts(para(run(group))) == [OBJECT, "a", "b"]


def test_picture_is_known_by_its_bytes(inlines):
    one, copy, other = inlines(para(picture("seal"), picture("seal"), picture("logo")))
    assert one.kind is InlineKind.PICTURE
    assert one.fingerprint == copy.fingerprint != other.fingerprint


def test_watermark_shows_its_words(inlines):
    mark = '<w:pict><v:shape><v:textpath string="{}"/></v:shape></w:pict>'.format
    draft, final = inlines(para(run(mark("DRAFT")), run(mark("FINAL"))))
    assert (draft.label, final.label) == ("DRAFT", "FINAL")
    assert draft.fingerprint != final.fingerprint


def test_chart_is_known_by_its_values(read_parts):
    def chart(figure):
        drawing = run('<w:drawing><x:chart r:id="c"/></w:drawing>')
        parts = docx_parts(para(drawing), links=relationship("c", "chart", "c.xml"))
        title = "<a:p><a:t>Fe</a:t><a:t>es</a:t></a:p>"
        parts["word/c.xml"] = f"<x:space {NAMESPACES}>{title}<x:v>{figure}</x:v></x:space>"
        return read_parts(parts).paragraphs[0].inlines[0]

    assert chart("4.4").label == "Fees"
    assert chart("4.4").fingerprint == chart("4.4000000000000004").fingerprint
    assert chart("4.4").fingerprint != chart("4.5").fingerprint


def test_imported_passage_is_an_object_and_a_notice(read_parts):
    def imported(words):
        parts = docx_parts('<w:altChunk r:id="c"/>', "End", links=relationship("c", "aFChunk", "c"))
        return read_parts(parts | {"word/c": words})

    one, two = imported("may"), imported("shall")
    assert [p.text for p in one.paragraphs] == [OBJECT, "End"]
    assert one.paragraphs[0].inlines[0].fingerprint != two.paragraphs[0].inlines[0].fingerprint
    assert "1 imported passage" in one.notices[0]


def test_equation_ignores_run_cuts_but_not_structure(inlines):
    fraction = f"<m:f><m:num>{math('a')}</m:num><m:den>{math('b+c')}</m:den></m:f>"
    forms = math("ab+c"), math("a", "b+", "c"), fraction
    whole, cut, divided = inlines(para(*map(equation, forms)))
    assert whole.fingerprint == cut.fingerprint != divided.fingerprint
    assert divided.label == "a/(b+c)"


def test_equation_respects_tracked_changes(inlines):
    block = para(equation(math("x=") + tracked("del", math("1")) + tracked("ins", math("2"))))
    assert [inlines(block, tracked=way)[0].label for way in ("accept", "reject")] == ["x=2", "x=1"]


def test_sections_inherit_headers_and_share_their_stories(read):
    opening = margin("header", "Draft") + margin("footer", "Cover", slot="first") + "<w:titlePg/>"
    first, second = read(section_break(opening, "One"), "Two").sections
    assert (first.last_paragraph.text, second.last_paragraph) == ("One", None)
    assert [m.story for m in first.headers] == [m.story for m in second.headers]
    assert [(m.story.title, m.shown) for m in second.headers] == [
        ("Header", True),
        ("First-page footer", False),
    ]
    assert first.headers[1].shown
