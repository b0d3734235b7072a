"""The rarer ways in which reporters number, stamp, head and close their pages."""

import pytest

from stetline.formats.transcripts.reading import read_speech, read_transcript
from tests import pdf_builder
from tests.docx_builder import cell, row, table, write_docx
from tests.formats.transcripts.depositions import (
    TURNS,
    as_text,
    full_size,
    halves,
    headed,
    paged,
    wrapped,
)

LONG = TURNS * 4
PAGES = paged(wrapped(LONG))
WORDS = "barge chandler checked delivered frayed harbour knowledge log mate midnight quay"
INDEX = [f"{word} (2) 5:{at + 1};6:{at + 3}" for at, word in enumerate(WORDS.split())]


def spoken(speech):
    return [(each.speaker, each.text) for each in speech.passages if each.speaker]


def unspoken(speech):
    return " ".join(each.text for each in speech.passages if not each.speaker)


@pytest.mark.parametrize(
    ("numbered", "cite"),
    [
        (lambda line, page: f"{page}:{line.lstrip()}", (6, 2)),
        (lambda line, page: f"{line[:2]}.{line[2:]}", (6, 2)),
        (lambda line, page: f"{line[:2]} |{line[2:]}", (6, 2)),
        (lambda line, page: f"{line:52}{line[:2]}", (6, 2)),
        (lambda line, page: f"{line:52}[10:0{page}:30]", (6, 2)),
        (lambda line, page: f"{line:45}10:0{page}", (6, 2)),
        (lambda line, page: f"{line:56}" + "10:05" * (line[:2] == " 1"), (6, 2)),
        (lambda line, page: line if int(line[:2]) % 5 == 0 else f"  {line[2:]}", (6, None)),
    ],
    ids=["cites", "stops", "rule", "both margins", "brackets", "crowded", "rare times", "fifths"],
)
def test_margins_are_no_part_of_the_words(numbered, cite):
    pages = [[numbered(line, number) for line in page] for number, page in enumerate(PAGES, 5)]
    speech = read_speech(as_text(headed(pages)))
    assert spoken(speech) == LONG
    cues = [cue for passage in speech.passages for cue in passage.cues]
    assert cues[26].cite == cite


@pytest.mark.parametrize("stamp", ["JA14{}", "App. 4{}", "HT#00004{}", "HT - 0004{}", "ht00004{}"])
def test_stamps_between_unnumbered_lines(stamp):
    lines = wrapped(LONG)
    sheets = ([*lines[at : at + 20], stamp.format(at // 20)] for at in range(0, len(lines), 20))
    assert spoken(read_speech("\n".join(line for sheet in sheets for line in sheet))) == LONG


@pytest.mark.parametrize(
    "lines",
    [
        ["Submissions by MR ADEYEMI"],
        ["Opening statement on behalf of the", "families by MS LUND"],
        ["Tuesday, 5 May 2031"],
        ["WHEREUPON, a recess was taken from", "10:40 a.m. to 10:55 a.m."],
    ],
)
def test_the_business_of_the_day_is_nobodys_words(lines):
    text = full_size([*wrapped(TURNS[:4]), *(f"      {x}" for x in lines), *wrapped(TURNS[4:])])
    speech = read_speech(text)
    assert (spoken(speech), unspoken(speech)) == (TURNS, " ".join(lines))


@pytest.mark.parametrize(
    "label",
    [
        ("ASSISTANT ATTORNEY GENERAL", "LUND"),
        ("PROSPECTIVE JUROR", "NO. 12"),
        ("MS. LUND (via", "telephone)"),
    ],
)
def test_a_wrapped_label_is_one_name(label):
    lines = [*wrapped(), f"    {label[0]}", f"{label[1]}:  Nothing further."]
    assert spoken(read_speech(full_size(lines)))[-1] == (" ".join(label), "Nothing further.")


@pytest.mark.parametrize(
    "form",
    [
        ["ERRATA SHEET", "Line 3 now reads:", "A.  North quay.", "Should read:", "A.  South quay."],
        ["Corrections to the testimony of Ines Varga", "5:3  north  south"],
        ["Quayside Ltd hereby certifies that this is", "a complete record of the hearing."],
    ],
)
def test_a_form_straight_after_the_last_answer(form):
    speech = read_speech(full_size(wrapped() + form))
    assert (spoken(speech), unspoken(speech).split()) == (TURNS, " ".join(form).split())


def test_forms_before_and_after_the_word_index_are_kept():
    errata = ["ERRATA SHEET", "5:3  north should be south", "5:9  Mate, not Master"]
    certificate = ["CERTIFICATE", "I certify that this is a true record."]
    speech = read_speech(as_text([*headed(PAGES), errata, INDEX, INDEX, certificate]))
    assert spoken(speech) == LONG
    assert unspoken(speech).split() == " ".join(errata + certificate).split()


def test_a_cover_and_errata_among_condensed_sheets_are_kept(tmp_path):
    sheets = (
        pdf_builder.lines(*left, x=40, y=60, size=8)
        + pdf_builder.lines(*right, x=310, y=60, size=8)
        for left, right in halves(headed(PAGES))
    )
    cover, errata = "IN THE ADMIRALTY COURT", ["ERRATA SHEET", "Page 5 Line 3 north to south"]
    path = tmp_path / "condensed.pdf"
    pdf_builder.write_pdf(path, pdf_builder.lines(cover), *sheets, pdf_builder.lines(*errata))
    speech = read_transcript(path)
    assert (spoken(speech), unspoken(speech)) == (LONG, " ".join([cover, *errata]))


def test_condensed_pages_with_a_tab_between_them():
    sheets = (map("\t".join, zip(*sheet, strict=True)) for sheet in halves(headed(PAGES)))
    assert spoken(read_speech(as_text(sheets))) == LONG


def test_pages_in_the_cells_of_a_word_table(tmp_path):
    a, b, c, d = (cell(*page) for page in headed(PAGES))
    condensed = write_docx(tmp_path / "condensed.docx", table(row(a, c), row(b, d)))
    rows = (row(cell(*(x[:2].strip() for x in p)), cell(*(x[4:] for x in p))) for p in PAGES)
    numbered = write_docx(tmp_path / "numbered.docx", table(*rows))
    assert spoken(read_transcript(condensed)) == spoken(read_transcript(numbered)) == LONG


@pytest.mark.parametrize(
    "form",
    [
        "00:01:0{at} | {name} | {words}",
        "{name}\t00:01:0{at}\t{words}",
        "{name} (00:01:0{at}) {words}",
        "[{name} 00:01:0{at}] {words}",
        "[00:01:0{at}] [{name}] {words}",
        "@1:0{at} - {name}\n{words}\n",
        "### {name} (01:0{at})\n{words}\n",
        "{name}: 01:0{at}\n{words}\n",
        "{name}, 01:0{at}: {words}",
        "00:01:0{at}\n{name}\n{words}\n",
        "00;01;0{at};12 - 00;01;09;00\n{name}\n{words}\n",
        "[6{at}.00s - 69.50s] {name}: {words}",
    ],
)
def test_a_name_and_a_time_however_they_are_set(form):
    turns = [("Ines Varga", "Did you sign?"), ("Dr. Li", "No."), ("Ines Varga", "Who did, then?")]
    lines = (form.format(at=at, name=name, words=words) for at, (name, words) in enumerate(turns))
    speech = read_speech("\n".join(lines))
    assert spoken(speech) == turns
    assert [passage.time_at(0) for passage in speech.passages] == [60, 61, 62]


def test_an_answer_that_is_only_a_time_stays():
    turns = [("Ann", "When?"), ("Bob", "10:30"), ("Ann", "And then?"), ("Bob", "11:15")]
    assert spoken(read_speech("\n".join(map(": ".join, turns)))) == turns


@pytest.mark.parametrize(
    "closing",
    [
        ["* * * * *", "STENOGRAPHER'S CERTIFICATE", "This was taken down."],
        ["TRANSCRIBER'S DECLARATION", "This was typed from a recording."],
        ["IN WITNESS WHEREOF I have set my hand."],
        ["LIST OF CORRECTIONS", "5:4  north  south", "Q. should read: Who?"],
        ["< B >", "barge (1) 5:1", "< Q >", "quay (1) 5:3"],
    ],
)
def test_the_last_witness_does_not_say_what_closes_the_transcript(closing):
    assert spoken(read_speech(full_size([*wrapped(), *closing]))) == TURNS


def test_a_stamp_may_spell_out_a_name():
    assert spoken(read_speech(f"{full_size(wrapped())}{'':30}Okafor Marine 000412\n")) == TURNS


def test_counsel_may_be_named_over_two_lines():
    lines = [*wrapped(), "    COUNSEL FOR THE SECOND", "DEFENDANT:  No questions."]
    last = spoken(read_speech(full_size(lines)))[-1]
    assert last == ("COUNSEL FOR THE SECOND DEFENDANT", "No questions.")


def test_a_form_of_any_title_may_follow_a_full_page():
    lines = wrapped()
    speech = read_speech(full_size([*lines, "READ AND SIGN", "This is right."], len(lines)))
    assert spoken(speech) == TURNS
