"""How Word, Acrobat, Google Docs and signing services draw a page, and edits that look alike."""

import pytest

from stetline.comparison.comparing import compare_documents
from stetline.formats.reading import read_document
from tests.comparison.pdf.printing import FEES, RENT, REPAIR, TERM, headed, listed, rows
from tests.docx_builder import PAGE, commented, footnote, para, run, table, write_docx
from tests.pdf_builder import lines, patch, raised, rule, stroke, text, wrapped, write_pdf

ENVELOPE = "Docusign Envelope ID: 5B2C81F0-77AA-4C1D-9E03-0123456789AB"


def font(name, entries=""):
    return f"/G << /Type /Font /Subtype /Type1 /BaseFont /{name} {entries} >>"


@pytest.fixture
def with_font(tmp_path):
    def changes(block, page, second_font, **options):
        draft = read_document(write_docx(tmp_path / "a.docx", block, **options))
        signed = read_document(write_pdf(tmp_path / "b.pdf", page, fonts=second_font))
        return listed(compare_documents(draft, signed))

    return changes


def test_gap_between_hangul_and_figures_is_no_space_unless_one_is_stored(with_font):
    widths = "/FirstChar 65 /LastChar 66 /Widths [1000 1000]"
    hangul = font("Batang", f"{widths} /Encoding << /Differences [65 /uniAC1C /uniC6D4] >>")
    months = text(93, 200, "AB", font="G")
    assert with_font("18개월", text(78, 200, "18") + months, hangul) == []
    assert with_font("18개월", text(75, 200, "18 ") + months, hangul) == [("18개월", "18 개월")]
    assert with_font("18개월", text(72, 200, "1") + text(83, 200, "8") + months, hangul)


def test_overlapping_letter_is_read_but_imitation_bold_is_not(with_font):
    def page(step, setting=""):
        parts = (72, "di", ""), (79.8, "f", ""), (79.8 + step, "f", setting), (85, "er", "")
        return "".join(text(x, 200, part, font="G", setting=own) for x, part, own in parts)

    italic = font("Times-Italic")
    assert with_font("differ", page(2.4), italic) == []
    assert with_font("differ", page(0.3), italic)
    assert with_font("differ", page(2.4, "3 Tr"), italic)


def test_lost_space_is_a_change_unless_word_squeezes_it_away(pdf_changes):
    def draft(spacing):
        return [
            para(
                "It is not", run(" ", f'<w:spacing w:val="{spacing}"/><w:sz w:val="20"/>'), "able."
            )
        ]

    assert pdf_changes(draft(-48), lines("It is notable.")) == []
    assert pdf_changes(draft(-10), lines("It is notable.")) == [("not able", "notable")]


def test_space_that_is_drawn_alone_counts_if_it_shows(with_font):
    def page(width):
        parts = (72, "not"), (84.8, " "), (84.8 + width, "able")
        return "".join(text(x, 200, part, font="G") for x, part in parts)

    assert with_font("not able", page(1.05), font("Times-Roman")) == []
    assert with_font("not able", page(0.1), font("Times-Roman")) == [("not able", "notable")]


def test_hidden_paragraph_mark_runs_two_clauses_together(pdf_changes):
    def draft(mark):
        return [
            para("Pay now. ", level=0, mark=mark),
            para("Then go.", level=0),
            para("End.", level=0),
        ]

    page = lines("1.  Pay now. Then go.", "", "3.  End.")
    assert pdf_changes(draft("<w:vanish/>"), page) == []
    assert pdf_changes(draft(""), page)
    assert pdf_changes(draft("<w:vanish/>"), lines("1.  Pay now. Then stay.", "", "3.  End.")) == [
        ("go", "stay")
    ]


@pytest.mark.parametrize(("days", "changes"), [("30", []), ("90", [("30", "90")])])
def test_marks_and_notes_that_are_drawn_late(pdf_changes, days, changes):
    draft = [para("Pay", footnote("In 30 days."), " the Rent", footnote("Or a fee."), " now.")]
    words = text(72, 200, "Pay") + text(100, 200, "the Rent") + text(158, 200, "now.")
    notes = [
        raised(72, y, mark) + text(80, y, note, 8)
        for y, mark, note in ((712, "2", "Or a fee."), (700, "1", f"In {days} days."))
    ]
    marks = text(90, 197, "1", 6) + text(148, 197, "2", 6)
    # A line between them keeps PDFium from sorting the marks into their own.
    page = words + text(300, 750, "1") + marks + rule(72, 688, 144) + "".join(notes)
    assert pdf_changes(draft, page) == changes


def test_number_that_abuts_its_clause_is_renumbered_whole(pdf_changes):
    draft = [para("Rent", level=0), para("Pay it now.", level=1)]
    page = lines("1.  Rent", "", "1.2.Pay it now.")
    assert pdf_changes(draft, page) == [("1.1", "1.2.")]


def test_table_that_is_drawn_after_the_text_below_it(pdf_changes):
    page = text(300, 750, "1") + wrapped(RENT, TERM, y=400) + rows(*FEES)
    assert pdf_changes([table(*FEES), RENT, TERM], page) == []
    assert pdf_changes([RENT, TERM, table(*FEES)], page)


def test_dingbat_in_the_contents(with_font):
    def entry(code):
        bullet = run(f'<w:sym w:font="Wingdings" w:char="{code}"/>')
        return para(bullet, "\tRent", style="TOC1")

    def changes(code, letter):
        styles = '<w:style w:type="paragraph" w:styleId="TOC1"><w:name w:val="toc 1"/></w:style>'
        page = text(72, 200, letter, font="G") + text(100, 200, "Rent")
        return with_font(
            entry(code), page, font("Wingdings", "/Encoding /WinAnsiEncoding"), styles=styles
        )

    assert changes("F076", "v") == changes("F0B5", "v") == []
    assert changes("F0A8", "v")  # an empty tick box


def balloon(words):
    outline = "q 1 0 0 RG 1 0.9 0.9 rg 450 578 m 590 578 l 592 580 l 592 602 l 450 602 l b Q\n"
    leader = stroke((150, 203), (440, 203)) + stroke((440, 203), (450, 195))
    brackets = stroke((97, 191), (96, 192), (96, 202), (97, 203))
    return (
        patch(440, 60, 170, 670, grey=0.94)
        + f"q 1 0 0 RG {leader}{brackets} Q\n{outline}"
        + text(453, 198, "Commented [AB1]: Is this", 7)
        + text(453, 208, words, 7)
    )


def test_printed_comment_is_one_change_unless_the_draft_has_it(against_pdf):
    def changes(draft, page):
        return [change.summary for change in against_pdf([draft, TERM], page).changes]

    draft = para("The ", commented("Is this agreed?", "Tenant"), RENT[10:])
    page = wrapped(RENT, TERM)
    assert changes(draft, page + balloon("agreed?")) == []
    for (summary,) in (
        changes(RENT, page + balloon("agreed?")),
        changes(draft, page + balloon("void?")),
    ):
        assert "comment on page 1: “Is this" in summary
    assert changes(draft, page + balloon("agreed?") + stroke((80, 190), (200, 250), (90, 260)))


def enveloped(pages, envelope=ENVELOPE):
    return [page + text(17, 16, envelope, 8) for page in pages]


def test_envelope_id_is_listed_once(pdf_changes, between_pdfs):
    pages = headed("Lease", "Lease", "Lease")
    label = f"“{ENVELOPE}” on pages 1–3"
    ((old, new),) = pdf_changes(
        [RENT, TERM, REPAIR], *enveloped(pages), header="Lease", footer=para(PAGE)
    )
    assert not old
    assert label in new
    pages = headed("Rent", "Term", "Repair")
    assert between_pdfs(pages, enveloped(pages)) == [(old, new)]
    assert between_pdfs(enveloped(pages), pages) == [(new, old)]
    assert between_pdfs(enveloped(pages), enveloped(pages)) == []
    assert between_pdfs(enveloped(pages), enveloped(pages, ENVELOPE[:-1] + "C"))


def test_page_without_the_envelope_id_is_a_change(between_pdfs):
    pages = headed("Lease", "Lease", "Lease")
    signed = enveloped(pages)
    ((_, new),) = between_pdfs(signed, [signed[0], pages[1], signed[2]])
    assert "no envelope id on page 2" in new
    assert between_pdfs(signed, [*signed[:2], pages[2]])


def test_id_that_the_draft_has_is_compared_as_its_header(pdf_changes):
    pages, draft = headed(*[ENVELOPE] * 3), [RENT, TERM, REPAIR]
    assert pdf_changes(draft, *pages, header=ENVELOPE) == []
    assert pdf_changes(draft, *pages, header=ENVELOPE + "7")


@pytest.mark.parametrize("between", ["", text(150, 200, "now")])
@pytest.mark.parametrize("ink", ["", "0.01 g"])
def test_figures_drawn_again_further_on_are_a_change(pdf_changes, between, ink):
    def page(step):
        again = text(99 + step, 200, "00", setting=ink)
        rest = between + again if between else again + text(150, 200, "now")
        return text(71.5, 200, "Pay 5") + text(99, 200, "00") + rest

    assert pdf_changes(["Pay 500 now"], page(0.3)) == []
    assert pdf_changes(["Pay 500 now"], page(4.8))


def test_space_that_is_drawn_over_a_word_parts_nothing(with_font):
    parts = (72, "not"), (82, " "), (84.8, "able")
    page = "".join(text(x, 200, part, font="G") for x, part in parts)
    assert with_font("not able", page, font("Times-Roman")) == [("not able", "notable")]


@pytest.mark.parametrize(
    "drawn",
    [
        stroke((60, 150), (449, 205)),  # across the clause, up to the balloon
        stroke((72, 197), (440, 197)),  # through its words
        stroke((230, 192), (230, 200)) + stroke((234, 192), (234, 200)),  # two figures 1
    ],
)
def test_strokes_in_a_balloon_s_colour_are_changes(pdf_changes, drawn):
    draft = [para("The ", commented("Is this agreed?", "Tenant"), RENT[10:]), TERM]
    page = wrapped(RENT, TERM) + balloon("agreed?")
    assert pdf_changes(draft, page + f"q 1 0 0 RG {drawn} Q\n")


@pytest.mark.parametrize("label", ["Rent is waived [AB1]:", "Commented [no rent in year 1]:"])
def test_words_in_a_balloon_s_label_are_read(pdf_changes, label):
    draft = [para("The ", commented("Is this agreed?", "Tenant"), RENT[10:]), TERM]
    usual, unusual = (text(453, 198, f"{each} Is this", 7) for each in ("Commented [AB1]:", label))
    assert pdf_changes(draft, wrapped(RENT, TERM) + balloon("agreed?").replace(usual, unusual))


def test_page_from_another_of_the_envelopes_is_a_change(between_pdfs):
    pages = headed("Lease", "Lease", "Lease")
    first, second = enveloped(pages), enveloped(pages, ENVELOPE[:-1] + "C")
    assert between_pdfs([*first[:2], second[2]], [first[0], *second[1:]])
    assert between_pdfs([*first[:2], pages[2]], [first[0], pages[1], first[2]])
