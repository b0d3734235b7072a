"""A rough copy held against the certified one."""

import re

import docx
import pytest

import stetline
from stetline.api.comparing import compare_files
from stetline.api.reading import Pasted, read_source
from stetline.api.searching import find_phrase, searchable
from tests import pdf_builder
from tests.docx_builder import hidden, inserted, margin, para, write_docx
from tests.formats.transcripts.depositions import (
    TURNS,
    as_pdf,
    as_text,
    condensed_pdf,
    condensed_text,
    full_size,
    headed,
    paged,
    wrapped,
)

ROUGH = full_size(wrapped(TURNS, 60), length=10, first=1)
CORRECTED = [
    (speaker.replace("MR. ADEYEMI", "MS. LUND"), words.replace("did not read", "did read"))
    for speaker, words in [*TURNS[:9], ("MR. ADEYEMI", "Same objection."), *TURNS[9:]]
]
PAGES = headed(paged(wrapped(CORRECTED, 36), 7))
CERTIFIED = {
    "full.txt": as_text(PAGES).encode(),
    "full.pdf": as_pdf(PAGES),
    "down.txt": condensed_text(PAGES).encode(),
    "across.pdf": condensed_pdf(PAGES, across=True),
}


def compared(old, new):
    return compare_files(*(Pasted(x) if isinstance(x, str) else x for x in (old, new)))


def listed(diff):
    return [(each.old_cite, each.new_cite, each.old, each.new) for each in diff.changes]


@pytest.mark.parametrize("name", [*CERTIFIED, "full.docx"])
def test_only_the_changed_testimony_is_listed_with_its_place_in_both(tmp_path, name):
    if name in CERTIFIED:
        (tmp_path / name).write_bytes(CERTIFIED[name])
    else:
        write_docx(tmp_path / name, *(line for page in PAGES for line in page))
    diff = compared(ROUGH, tmp_path / name)
    assert listed(diff) == [
        ("1:8", "6:2", "MR. ADEYEMI", "MS. LUND"),
        ("1:10", "6:5", "not", ""),
        ("2:4", "7:6", "", "MS. LUND: Same objection."),
    ]
    assert diff.changes[0].summary == "Speaker changed: MR. ADEYEMI → MS. LUND"
    assert (diff.changes[1].clause, diff.changes[1].caption) == ("1:10 → 6:5", "A")


def test_a_rough_copy_may_have_no_numbers(tmp_path):
    lines = [f"{who}{'.' if len(who) == 1 else ':'}\t{words}" for who, words in TURNS]
    rough = write_docx(tmp_path / "rough.docx", *lines, section=margin("header", "ROUGH DRAFT"))
    diff = compared(rough, as_text(PAGES))
    assert [each.clause for each in diff.changes] == ["6:2", "6:5", "7:6"]
    assert diff.notices[-2:] == (
        "The original version has no numbered pages, so every cite is to the other.",
        "Only the original version has these running heads or stamps: “ROUGH DRAFT”.",
    )


def test_an_answer_that_becomes_a_question_is_no_renumbering(tmp_path):
    for name, text in (("a.txt", ROUGH), ("b.txt", ROUGH.replace("A.  That", "Q.  That"))):
        (tmp_path / name).write_text(text)
    (change,) = stetline.compare(tmp_path / "a.txt", tmp_path / "b.txt").changes
    assert (change.summary, change.tags) == ("Speaker changed: A → Q", ())


def test_heads_and_stamps_that_differ_are_quoted():
    pages = paged(wrapped(), 8)
    old, new = (
        as_text(
            [head, *page, f"{'':30}{stamp}-000{41 + at}"] for at, page in enumerate(headed(pages))
        )
        for head, stamp in (("Varga, 4 May", "HT"), ("Varga, 5 May", "OM"))
    )
    diff = compared(old, new)
    assert not diff.changes
    assert diff.notices[-1].endswith("“Varga, 5 May”, “OM-00041” to “OM-00043”.")


def test_no_altered_word_passes_unseen():
    text = condensed_text(PAGES)
    for found in list(re.finditer(r"[A-Za-z]{4,}", text))[::5]:
        if found[0] != "Page":
            word = found[0][:-2] + "zq"
            diff = compared(text, text[: found.start()] + word + text[found.end() :])
            assert word in " ".join((*(each.new for each in diff.changes), *diff.notices))


@pytest.mark.parametrize("words", [hidden("Off the record."), inserted("Off the record.")])
def test_hidden_words_and_tracked_changes_get_an_ordinary_comparison(tmp_path, words):
    lines = [line for page in PAGES for line in page]
    old = write_docx(tmp_path / "old.docx", *lines)
    new = write_docx(tmp_path / "new.docx", *lines[:3], para(lines[3], words), *lines[4:])
    diff = compared(old, new)
    assert not diff.is_of_transcripts
    assert any("with no page and line cites" in notice for notice in diff.notices)


def test_words_under_a_black_box_stay_out_of_an_export(tmp_path):
    covered = pdf_builder.lines(*PAGES[0], y=60) + pdf_builder.patch(90, 100, 300, 12, 0)
    rest = [pdf_builder.lines(*page, y=60) for page in PAGES[1:]]
    for name in ("a.pdf", "b.pdf"):
        pdf_builder.write_pdf(tmp_path / name, covered, *rest)
    stetline.compare(tmp_path / "a.pdf", tmp_path / "b.pdf").save(tmp_path / "c.html", full=True)
    page = (tmp_path / "c.html").read_text(encoding="utf-8")
    assert "barge" in page
    assert "since the" not in page


LETTERED = [
    f"{letter}.  The Tenant shall keep item {at} in repair."
    for at, letter in enumerate("ABCDEFGHIJKLMNOPQR" * 2)
]
ROLES = [f"THE {who}: shall pay the costs of the works." for who in ("LANDLORD", "TENANT") * 4]
CLAUSES = [f"The Tenant shall keep item {at} in good repair and condition." for at in range(90)]
QUESTIONS = ["Q.  May I sublet?", "A.  Not without consent.", "Q.  May I paint?", "A.  Yes."]


@pytest.mark.parametrize(
    "text",
    [
        *(full_size(lines) for lines in (LETTERED, ROLES, CLAUSES, CLAUSES + QUESTIONS)),
        as_text(headed([QUESTIONS * 3] * 3)),
        "\n\n".join(QUESTIONS * 3),
    ],
    ids=["lettered", "roles", "numbered lines", "a few questions", "leaflet", "no pages"],
)
def test_a_contract_or_a_leaflet_is_not_taken_for_a_transcript(text):
    assert not compared(text, text).is_of_transcripts
    document = read_source(Pasted(text))
    assert searchable(document) is document


def test_exports_give_the_cites(tmp_path):
    (tmp_path / "rough.txt").write_text(ROUGH)
    (tmp_path / "final.pdf").write_bytes(CERTIFIED["across.pdf"])
    comparison = stetline.compare(tmp_path / "rough.txt", tmp_path / "final.pdf")
    for name in ("out.html", "out.csv"):
        comparison.save(tmp_path / name)
        assert "1:10 → 6:5" in (tmp_path / name).read_text(encoding="utf-8")
    assert comparison.save(tmp_path / "out.docx")[0] == "Verified."
    kept = [paragraph.text for paragraph in docx.Document(tmp_path / "out.docx").paragraphs]
    assert any(text.startswith("A. I did [1:10 → 6:5] read it") for text in kept)


def test_a_phrase_is_found_across_lines():
    document = searchable(read_source(Pasted(condensed_text(PAGES))))
    (match,) = find_phrase(document, "until the harbour master", ())
    assert (match["cite"], match["speaker"]) == ("6:5–6", "A")


def test_a_moved_answer_is_cited_where_it_was_and_where_it_is(tmp_path):
    moved = [TURNS[0], *TURNS[2:], TURNS[1]]
    (tmp_path / "a.txt").write_text(ROUGH)
    (tmp_path / "b.txt").write_text(full_size(wrapped(moved, 60), length=10, first=1))
    comparison = stetline.compare(tmp_path / "a.txt", tmp_path / "b.txt")
    assert [(x.kind, x.clause) for x in comparison.changes] == [("move", "1:3–4 → 2:6–7")]
    assert comparison.save(tmp_path / "out.docx")[0] == "Verified."
