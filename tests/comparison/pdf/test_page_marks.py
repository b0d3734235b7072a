"""What a PDF's pages show besides words is matched with the other version, or is a change."""

import zlib
from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont

from stetline.comparison.comparing import compare_documents
from stetline.formats.reading import read_document
from tests import docx_builder as word
from tests.comparison.pdf.printing import RENT, REPAIR, TERM, both_ways
from tests.docx_builder import docx_parts, para, run, zipped
from tests.pdf_builder import (
    annotation,
    frame,
    lines,
    patch,
    pdf,
    picture,
    rule,
    stream,
    stroke,
    text,
    wrapped,
)

PAGE = wrapped(RENT)
PLAN, OTHER_PLAN = "00" * 16 + "ff" * 16, "ff" * 16 + "00" * 16


def docx(*blocks, shades=PLAN, image=None, **options):
    parts, file = docx_parts(*blocks, **options), BytesIO()
    (image or Image.frombytes("L", (len(shades) // 2, 1), bytes.fromhex(shades))).save(file, "PNG")
    return zipped(
        {name: file.getvalue() if name.endswith("png") else x for name, x in parts.items()}
    )


def annotated(*annotations, page=PAGE, **options):
    return pdf(page, page_entries=f"/Annots [{' '.join(annotations)}]", **options)


def box(x, y=200, ticked=False):
    return frame(x, y - 8, 9, 9) + stroke((x, y - 8), (x + 9, y + 1)) * ticked


@pytest.fixture
def changes(tmp_path):
    return partial(both_ways, tmp_path)


ADDED = {
    "picture on page 2": pdf(PAGE, picture()),
    "picture on page 1": pdf(PAGE + picture(320, 190, 18, 12)),
    "drawing on page 1": pdf(PAGE + stroke((130, 202), (152, 192))),
    "solid box on page 1": pdf(PAGE + patch(72, 400, 200, 40, grey=0)),
    "white box on page 1": pdf(PAGE + patch(72, 192, 60, 4)),
    "ticked box on page 1": pdf(PAGE + box(55, ticked=True)),
    "sticky note on page 1: “No”": annotated(annotation("Text", 400, 99, 20, 20, "/Contents (No)")),
    "typed note on page 1: “No”": annotated(
        annotation("FreeText", 72, 300, 99, 20, "/Contents (No)")
    ),
    "stamp on page 1": annotated(annotation("Stamp", 300, 400, 90, 40)),
    "handwriting on page 1": annotated(annotation("Ink", 0, 700, 90, 92, "/InkList [[9 9 50 60]]")),
    "form field on page 1: “9”": annotated(annotation("Widget", 72, 300, 99, 20, "/FT /Tx /V (9)")),
    "attachment: “terms.txt”": pdf(
        PAGE,
        catalogue="/Names << /EmbeddedFiles << /Names [(terms.txt) 6 0 R] >> >>",
        more=["<< /Type /Filespec /F (terms.txt) /EF << /F 7 0 R >> >>", stream("Pay twice.")],
    ),
}


@pytest.mark.parametrize("label", ADDED)
def test_added_mark_is_a_change_with_its_page(changes, tmp_path, label):
    for original in (pdf(PAGE), docx(RENT)):
        assert changes(original, ADDED[label]) == [f"Added: [{label}]"]
    printed = read_document(tmp_path / "new.pdf")
    assert not compare_documents(printed, printed).changes


def test_mark_is_a_change_against_text(changes):
    assert changes(RENT.encode(), ADDED["picture on page 2"], redlined=True) == [
        "Added: [picture on page 2]"
    ]


def test_strike_out_names_its_page_and_its_words(changes):
    quad = "/QuadPoints [132 600 162 600 132 590 162 590 ] /C [1 0 0]"
    struck = annotated(annotation("StrikeOut", 136, 190, 30, 12, quad))
    assert "Added: [strike-out on page 1]" in changes(pdf(PAGE), struck)


def test_swapped_picture_page(changes):
    assert changes(*(pdf(PAGE, picture(shades=x)) for x in ("8081", "8080")), redlined=True) == [
        "[picture on page 2] → [another picture on page 2]"
    ]


def test_picture_pages_in_another_order(changes):
    first, second = picture(shades=PLAN), picture(shades=OTHER_PLAN)
    assert changes(pdf(PAGE, first, second), pdf(PAGE, second, first))


def test_note_that_only_the_original_has_is_not_quoted(changes):
    for revised in (pdf(PAGE), docx(RENT)):
        noted = ADDED["sticky note on page 1: “No”"]
        assert changes(noted, revised) == ["Deleted: [sticky note on page 1]"]


def test_stamp_with_another_face(changes):
    def stamped(face):
        look = stream(face, "/Subtype /Form /BBox [0 0 90 40]")
        return annotated(annotation("Stamp", 300, 400, 90, 40, "/AP << /N 6 0 R >>"), more=[look])

    assert len(changes(stamped("0 0 40 40 re f"), stamped("50 0 40 40 re f"))) == 1


def test_tick_in_the_other_box(changes):
    def printed(yes, y=200):
        labels = text(90, y, "Yes") + text(140, y, "No")
        return pdf(lines("Renew?", y=y - 24) + labels + box(75, y, yes) + box(125, y, not yes))

    assert changes(printed(True), printed(True, y=400)) == []
    assert "ticked box on page 1" in " ".join(changes(printed(True), printed(False)))


def test_check_box_of_a_word_form_is_held_against_its_shape_or_field(changes):
    def form(ticked):
        data = f'<w:ffData><w:checkBox><w:default w:val="{ticked:d}"/></w:checkBox></w:ffData>'
        field = word.field_mark("begin", data) + word.field_code("FORMCHECKBOX")
        return docx(para(field + word.field_mark("end"), " Renew the Lease"))

    label = text(90, 200, "Renew the Lease")
    for ticked, state in ((True, "Yes"), (False, "Off")):
        field = annotation("Widget", 75, 192, 9, 9, f"/FT /Btn /AS /{state}")
        for printed in (pdf(label + box(75, ticked=ticked)), annotated(field, page=label)):
            assert changes(form(ticked), printed) == []
            assert len(changes(form(not ticked), printed)) == 1
    assert changes(form(True), pdf(label)) == ["Added: [no ticked box on page 1]"]


def test_hatching_is_one_drawing(changes):
    hatched = pdf(PAGE + "".join(stroke((9 * x, 300), (9 * x + 4, 304)) for x in range(1, 60)))
    assert changes(pdf(PAGE), hatched) == ["Added: [drawing on page 1]"]


def test_sign_that_is_drawn_before_a_figure(changes):
    page = lines("Balance   500")
    assert changes(pdf(page), pdf(page + rule(125, 197, 5))) == ["Added: [drawing on page 1]"]


def test_picture_of_a_word_file(changes):
    draft = docx(RENT, para(word.picture("plan")), TERM)

    def printed(art):
        return pdf(wrapped(RENT) + art + wrapped(TERM, y=400))

    plan = picture(72, 250, 200, 100, PLAN)
    assert changes(draft, printed(plan)) == []
    assert changes(draft, printed(""), redlined=True) == [
        "[picture] → [picture missing from page 1]"
    ]
    assert changes(draft, printed(picture(72, 250, 200, 100, OTHER_PLAN)))
    assert changes(draft, printed(picture(72, 500, 200, 100, PLAN)))
    assert changes(draft, printed(plan + patch(90, 270, 40, 40))) == [
        "Added: [white box on page 1]"
    ]


def price_list(fee):
    image = Image.new("L", (600, 300), 255)
    prices = "\n".join(f"Item {n} costs {fee if n == 3 else 1000} a month" for n in range(12))
    ImageDraw.Draw(image).text((10, 10), prices, 0, ImageFont.load_default(18))
    return image


def printed_image(image, compression, place="200 0 0 100 72 442"):
    file = BytesIO()
    image.save(file, "JPEG", quality=70)
    data = {"DCT": file.getvalue(), "Fl": zlib.compress(image.tobytes()), "": image.tobytes()}
    entries = f"/W {image.width} /H {image.height} /BPC 8 /CS /G"
    filters = f"/F [/AHx {compression and '/' + compression}]"
    return f"q {place} cm BI {entries} {filters} ID {data[compression].hex()}> EI Q\n"


def test_one_figure_altered_in_a_picture_of_a_word_file(changes):
    draft = docx(RENT, para(word.picture("plan")), image=price_list(1000))
    assert changes(draft, pdf(PAGE + printed_image(price_list(1000), "DCT"))) == []
    assert changes(draft, pdf(PAGE + printed_image(price_list(7000), "DCT")))


def test_picture_compressed_again_without_loss_is_no_change(changes):
    def printed(fee, compression):
        return pdf(PAGE + printed_image(price_list(fee), compression, "400 0 0 200 72 300"))

    assert changes(printed(1000, ""), printed(1000, "Fl")) == []
    assert changes(printed(1000, ""), printed(1008, "Fl"))


def test_shape_of_a_word_file_accounts_for_its_own_size_only(changes):
    extent = f'<wp:extent cx="{200 * 12700}" cy="{50 * 12700}"/>'
    shape = f"<w:drawing><wp:anchor>{extent}</wp:anchor></w:drawing>"
    choice = f'<mc:Choice Requires="wps">{shape}</mc:Choice>'
    draft = docx(para(RENT, run(f"<mc:AlternateContent>{choice}</mc:AlternateContent>")))
    arrow = stroke((72, 300), (272, 350))
    assert changes(draft, pdf(PAGE + arrow)) == []
    assert len(changes(draft, pdf(PAGE + arrow + stroke((72, 500), (99, 520))))) == 1


def test_outline_that_moved_on_a_plan(changes):
    def printed(x, y=250):
        return pdf(PAGE + picture(72, y, 300, 200, PLAN) + frame(x, y + 20, 60, 60))

    assert changes(printed(100), printed(100, y=300)) == []
    assert changes(printed(100), printed(106))


def test_logo_rule_underline_and_shading_are_no_change(changes):
    logo = picture(72, 20, 60, 30, PLAN) + rule(72, 60, 400)
    decorated = (
        patch(70, 190, 250, 26, grey=0.8) + PAGE + rule(72, 202, 18) + frame(68, 186, 260, 34)
    )
    two, three = (logo + decorated, logo + wrapped(TERM, REPAIR)), logo + wrapped(REPAIR)
    draft = docx(RENT, TERM, REPAIR, header=para(word.picture("logo")))
    assert changes(draft, pdf(*two)) == []
    assert changes(pdf(*two), pdf(two[0], logo + wrapped(TERM), three)) == []
    assert "Added: [picture on pages 1–2]" in changes(docx(RENT, TERM, REPAIR), pdf(*two))


def test_picture_may_flow_to_the_next_page_but_not_past_a_clause(changes):
    plan, term = picture(72, 250, 200, 100, PLAN), wrapped(TERM, y=400)
    original = pdf(PAGE + plan + term)
    assert changes(original, pdf(PAGE, plan + term)) == []
    assert changes(original, pdf(PAGE + term, plan))


def test_turned_page_is_no_change(changes):
    page = wrapped(RENT, TERM) + picture(72, 400, 200, 100, PLAN) + box(55, ticked=True)
    assert changes(pdf(page), pdf(page, page_entries="/Rotate 90")) == []
    assert changes(pdf(page), pdf(f"0 1 -1 0 {612 + 150} 0 cm {page}")) == []


@pytest.mark.parametrize("as_form", [False, True])
def test_layer_that_is_switched_off(changes, as_form):
    def printed(off):
        figures = [text(96, 200, figure) for figure in ("500", "900")]
        drawn = (
            "/X0 Do /X1 Do" if as_form else "/OC /A BDC {} EMC /OC /B BDC {} EMC".format(*figures)
        )
        return pdf(
            lines("Pay") + drawn,
            catalogue=f"/OCProperties << /OCGs [6 0 R 7 0 R] /D << /OFF [{off} 0 R] >> >>",
            resources="/Properties << /A 6 0 R /B 7 0 R >> /XObject << /X0 8 0 R /X1 9 0 R >>",
            more=[
                *(f"<< /Type /OCG /Name ({name}) >>" for name in "AB"),
                *(
                    stream(figure, f"/Subtype /Form /BBox [0 0 612 792] /OC {6 + at} 0 R")
                    for at, figure in enumerate(figures)
                ),
            ],
        )

    assert changes(printed(6), printed(6)) == []
    assert "idden, page 1" in " ".join(changes(printed(6), printed(7)))


@pytest.mark.parametrize("look", ["<w:vanish/>", '<w:color w:val="FFFFFF"/>', '<w:sz w:val="2"/>'])
def test_word_that_word_hides_and_the_pdf_prints(changes, look):
    draft = docx(para("You shall ", run("not ", look), "sell it."))
    (summary,) = changes(draft, pdf(lines("You shall not sell it.")), redlined=True)
    assert summary.endswith("page 1")


def shall_not(look="", properties=""):
    return para("You shall ", run("not", look), " sell it.", properties=properties)


BLACK_SHADING = '<w:shd w:val="clear" w:fill="000000"/>'
FLAT_ROW = '<w:tr><w:trPr><w:trHeight w:val="1" w:hRule="exact"/></w:trPr>'


@pytest.mark.parametrize(
    ("block", "count"),
    [
        (shall_not('<w:highlight w:val="black"/>'), 1),
        (shall_not('<w:color w:val="000000"/>' + BLACK_SHADING), 1),
        (shall_not('<w:color w:val="FF0000"/><w:shd w:val="clear" w:fill="FF0000"/>'), 1),
        (shall_not('<w:w w:val="1"/>'), 1),
        (shall_not(properties='<w:framePr w:hAnchor="page" w:x="30000" w:y="10"/>'), 1),
        (word.table(FLAT_ROW + word.cell(shall_not()) + "</w:tr>"), 1),
        (shall_not(properties=BLACK_SHADING), 0),
        (shall_not('<w:w w:val="80"/>'), 0),
    ],
)
def test_words_that_word_conceals_and_the_pdf_prints(changes, block, count):
    found = changes(docx(block), pdf(lines("You shall not sell it.")))
    assert ["shown on page 1" in summary for summary in found] == [True] * count


@pytest.mark.parametrize(("style", "count"), [("Bar", 0), ("Normal", 1)])
def test_only_a_style_in_use_accounts_for_a_black_box(changes, style, count):
    styles = (
        f'<w:style w:type="paragraph" w:styleId="Dark"><w:pPr>{BLACK_SHADING}</w:pPr></w:style>'
        '<w:style w:type="paragraph" w:styleId="Bar"><w:basedOn w:val="Dark"/></w:style>'
    )
    draft = docx(RENT, para(properties=f'<w:pStyle w:val="{style}"/>'), styles=styles)
    assert len(changes(draft, pdf(PAGE + patch(72, 400, 200, 40, grey=0)))) == count


def test_white_word_that_the_pdf_sets_on_a_dark_ground(changes):
    page = patch(130, 190, 22, 14, grey=0) + lines("You shall") + text(156, 200, "sell it.")
    printed, white = pdf(page + text(132, 200, "not", setting="1 g")), '<w:color w:val="FFFFFF"/>'
    for look, count in ((white, 1), (white + '<w:shd w:val="clear" w:fill="000000"/>', 0)):
        assert (
            len(changes(docx(para("You shall ", run("not", look), " sell it.")), printed)) == count
        )
