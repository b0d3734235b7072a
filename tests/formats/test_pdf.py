from concurrent.futures import ThreadPoolExecutor

import pytest

from stetline.document.errors import Cancelled, FileError
from stetline.document.progress import Progress
from stetline.document.readable import readable
from stetline.formats import limits
from stetline.formats.reading import read_document, read_plain_text, read_printed_lines
from tests.pdf_builder import (
    annotation,
    lines,
    pdf,
    picture,
    raised,
    rule,
    stream,
    text,
    wrapped,
    write_pdf,
)

RENT = "The Tenant shall pay the Rent on the first day of each month, without any deduction."
TERM = "The Term begins on the date of this Lease and ends on its fifth anniversary."


@pytest.fixture
def read_pdf(tmp_path):
    return lambda *pages, **options: read_document(write_pdf(tmp_path / "a.pdf", *pages, **options))


@pytest.fixture
def body(read_pdf):
    return lambda *pages, **options: [readable(p) for p in read_pdf(*pages, **options).body.blocks]


def test_lines_are_rejoined_into_paragraphs(body):
    assert body(wrapped("LEASE", RENT, TERM)) == ["LEASE", RENT, TERM]


def test_list_items_stay_apart_with_no_gap_between_them(body):
    page = lines(
        "(a) pay the Rent on the first day of", "each month of the Term, in advance;", "(b) insure."
    )
    assert [text[:3] for text in body(page)] == ["(a)", "(b)"]


def test_paragraph_runs_over_the_page_past_its_furniture(read_pdf):
    def furniture(number):
        return text(72, 40, "Lease of Unit 4") + text(280, 750, f"Page {number} of 2")

    first, second = lines("The Tenant shall pay the"), lines("Rent in advance.")
    document = read_pdf(furniture(1) + first, furniture(2) + second)
    assert [(story.title, story.blocks[0].text) for story in document.stories] == [
        ("", "The Tenant shall pay the Rent in advance."),
        ("Header", "Lease of Unit 4"),
    ]


def test_figure_at_the_foot_of_a_page_is_no_page_number(body):
    pages = [
        wrapped(words) + text(280, 750, figure) for words, figure in ((RENT, "500"), (TERM, "90"))
    ]
    assert body(*pages) == [RENT, "500", TERM, "90"]


def test_hyphen_goes_or_stays_by_the_document_s_own_spelling(body):
    page = lines(
        "This agreement is non-exclusive. No agree-",
        "ment that is made later is to be a non-",
        "exclusive one.",
    )
    assert body(page) == [
        "This agreement is non-exclusive. No agreement that is made later is to be a "
        "non-exclusive one."
    ]


def test_columns_are_read_one_after_the_other(body):
    left = lines(
        "The Tenant shall pay the",
        "Rent on the first day of",
        "each month, and may make",
        "no deduction of any kind",
    )
    right = lines("from it for any reason.", "", "The Term is five years.", x=320)
    assert [text[-32:] for text in body(left + right)] == [
        "any kind from it for any reason.",
        "The Term is five years.",
    ]


def test_word_that_was_drawn_late_is_read_where_it_stands(body):
    page = text(72, 200, "Pay within") + text(174, 200, "days of the date")
    page += lines("of each invoice that the Landlord", "sends to the Tenant.", y=212)
    assert body(page + text(138, 200, "sixty"))[0].startswith(
        "Pay within sixty days of the date of"
    )


def test_footer_that_is_drawn_first_disturbs_nothing(body):
    assert body(text(300, 750, "1") + wrapped(RENT, TERM)) == [RENT, TERM]


def test_footnote_is_a_story_of_its_own(read_pdf):
    page = lines("Pay the Rent.") + raised(150, 200, "1") + rule(72, 690, 140)
    document = read_pdf(page + raised(72, 704, "1") + text(78, 704, "Net of tax.", 8))
    assert [readable(p) for p in document.paragraphs] == ["Pay the Rent.[1]", "Net of tax."]
    assert document.stories[1].title == "Footnote 1"


def test_square_metres_call_no_footnote(read_pdf):
    page = lines("It measures 40 m") + raised(168, 200, "2") + text(72, 300, "2 Parking spaces", 8)
    assert len(read_pdf(page).stories) == 1


def test_page_that_is_printed_sideways(body):
    sideways = "".join(
        text(100 + 12 * n, 700, words, matrix="0 1 -1 0")
        for n, words in enumerate(["Pay the", "Rent."])
    )
    assert body(sideways, page_entries="/Rotate 90") == ["Pay the Rent."]


def test_filled_field_is_read(body):
    field = "/Type /Annot /Subtype /Widget /FT /Tx /T (name) /V (Acme) /F 4 /DA (/F 10 Tf 0 g)"
    options = {
        "page_entries": f"/Annots [<< {field} /Rect [120 588 300 602] >>]",
        "catalogue": "/AcroForm << /Fields [] /DR << /Font << /F 3 0 R >> >> >>",
    }
    assert body(lines("Tenant:", "", "Signed."), **options) == ["Tenant: Acme", "Signed."]


def test_note_does_not_damage_a_page_that_inherits_its_fonts_and_size(read_pdf):
    note = f"/Annots [{annotation('Text', 400, 400, 20, 20, '/Contents (See me)')}]"
    plain, noted = (
        read_pdf(wrapped("Pay £500.", RENT), inherits=True, page_entries=each).pages[0].lines
        for each in ("", note)
    )
    assert [(x.text, x.right, x.spans) for x in noted] == [
        (x.text, x.right, x.spans) for x in plain
    ]


def test_only_a_dynamic_form_is_refused(body, capfd):
    form, options = "/AcroForm << /Fields [] /XFA 6 0 R >>", {"more": [stream("<xdp/>")]}
    assert body(wrapped(RENT), catalogue=form, **options) == [RENT]
    assert capfd.readouterr().err == ""
    waiting = wrapped("Please wait...", "If this message is not eventually replaced, upgrade.")
    for page, entries in ((wrapped("Attendez."), "/NeedsRendering true"), (waiting, "")):
        with pytest.raises(FileError, match=r"dynamic.*print it to a new PDF"):
            body(page, catalogue=f"{form} {entries}", **options)


@pytest.mark.parametrize(
    ("page", "notice"),
    [
        (picture(), "scan or picture in place of text on page 2"),
        (picture() + text(72, 20, "Envelope 12"), "scan or picture in place of text on page 2"),
        (wrapped(TERM) + picture(72, 400, 400, 200), "picture on page 2"),
        (
            picture() + text(72, 200, RENT * 2, 4, setting="3 Tr"),
            "scan or picture in place of text on page 2",
        ),
        (text(72, 200, "Pay twice.", setting="1 g"), "cannot be seen on page 2"),
    ],
)
def test_what_could_not_be_read_is_named(read_pdf, page, notice):
    (said,) = read_pdf(wrapped(RENT), page).notices
    assert notice in said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(picture(), picture()), "No words could be read"),
        (pdf(wrapped(RENT))[:-300], "damaged"),
        (b"%PDF-1.7\n%%EOF", "damaged"),
        (pdf(wrapped(RENT)).replace(b"792]", b"9" * 45 + b".0]"), "damaged"),
        (b"Access denied", "damaged"),
    ],
)
def test_refusals(tmp_path, data, cause):
    (tmp_path / "a.pdf").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        read_document(tmp_path / "a.pdf")


def test_too_many_pages(read_pdf, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", limits.Limit(1, "pages"))
    with pytest.raises(FileError, match="the limit is 1 pages"):
        read_pdf(wrapped(RENT), wrapped(TERM))


def test_pdf_is_known_by_its_content(tmp_path):
    (tmp_path / "a.docx").write_bytes(b"\r\n" + pdf(wrapped(RENT)))
    assert read_document(tmp_path / "a.docx").paragraphs[0].text == RENT
    assert read_plain_text(tmp_path / "a.docx") is None


def test_printed_lines_keep_everything_in_its_place(tmp_path):
    path = write_pdf(
        tmp_path / "a.pdf", text(12, 90, "1") + text(120, 90, "Q. Why?"), text(0, 90, "2")
    )
    assert read_printed_lines(path)[0] == f"  1{' ' * 17}Q. Why?\n\f2\n"


def test_threads_read_side_by_side_after_one_is_cancelled(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", wrapped(RENT), wrapped(TERM))
    shares = []
    with pytest.raises(Cancelled):
        read_document(path, progress=Progress(shares.append, lambda: len(shares) > 1))
    with ThreadPoolExecutor(4) as threads:
        documents = list(threads.map(read_document, [path] * 8))
    assert {tuple(p.text for p in each.paragraphs) for each in documents} == {(RENT, TERM)}
