import pytest

from tests.docx_builder import field, para, write_docx
from tests.proofreading.slips import findings, fixed, flagged

CLAUSES = (
    "1. Overview\n\n1.1 Scope. It is a sale.\n\n2. Payments\n\n2.1 Price. It is $5 (the “Fee”)."
)


def messages(rule, *paragraphs):
    return [finding.message for finding in findings(rule, "\n\n".join(paragraphs))]


def test_a_missing_clause_is_one_error_however_often_it_is_cited():
    (finding,) = findings("broken-reference", f"{CLAUSES} See Section 2.4. Obey Section 2.4.")
    assert (finding.severity, finding.message) == ("error", "There is no Section 2.4.")
    assert len(finding.others) == 1


def test_this_section_must_be_the_one_that_it_stands_in():
    assert messages("broken-reference", f"{CLAUSES} So says this Section 2.") == []
    assert messages("broken-reference", f"{CLAUSES} So says this Section 1.1.") == [
        "This says “this Section 1.1”, but stands in clause 2.1."
    ]


def test_a_pointer_must_lead_to_the_definition():
    pointer = "“Fee” has the meaning given in Section {}."
    assert messages("broken-reference", CLAUSES, pointer.format("2.1")) == []
    assert fixed("broken-reference", f"{CLAUSES}\n\n{pointer.format('1.1')}") == pointer.format(
        "2.1"
    )


def test_an_exhibit_missing_from_among_others_is_a_note():
    (note,) = findings("broken-reference", f"{CLAUSES} See Exhibits A and B.\n\nExhibit A")
    assert (note.severity, note.text) == ("note", "B")


def test_a_caption_that_is_another_clauses_gives_that_number():
    text = f"{CLAUSES}\n\nSee Section 1 (Payments)."
    assert fixed("reference-caption", text) == "See Section 2 (Payments)."


@pytest.mark.parametrize(
    ("cited", "numbers"),
    [
        ("Section 1 (Warranties)", ["1"]),
        ("Section 2 (Payment)", []),
        ("Section 2.1 (Payments)", []),
        ("Section 2.1 (Price and Tax)", []),
        ("Section 1 (as amended)", []),
        ("paragraph 1 of Annex C (Rates).\n\nAnnex C: Pensions\n\n1. Rates", []),
    ],
)
def test_captions(cited, numbers):
    assert flagged("reference-caption", f"{CLAUSES}\n\nSee {cited}.") == numbers


def with_field(tmp_path, shown, bookmark="_Ref1"):
    target = para("Pay.", level=1).replace(
        "</w:p>", '<w:bookmarkStart w:id="1" w:name="_Ref1"/><w:bookmarkEnd w:id="1"/></w:p>'
    )
    citing = para("See Clause ", field(f"REF {bookmark} \\r \\h", shown), ".", level=1)
    return write_docx(tmp_path / "a.docx", para("Sale", level=0), citing, target)


def test_a_field_is_checked_against_its_bookmark(tmp_path):
    assert flagged("stale-field", with_field(tmp_path, "1.2")) == []
    assert fixed("stale-field", with_field(tmp_path, "1.1")) == "See Clause 1.2."


def test_a_field_that_shows_an_error_or_soon_will(tmp_path):
    error = "Error! Reference source not found."
    assert flagged("stale-field", with_field(tmp_path, error, "_Gone")) == [error]
    (note,) = findings("stale-field", with_field(tmp_path, "1.2", "_Gone"))
    assert note.severity == "note"


def numbered(numbers):
    return messages("numbering", *(f"{number} Pay the sum." for number in numbers.split()))


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ("1. 2. 4. 5.", "4 follows 2, where 3 is expected."),
        ("1. 2. 2. 3.", "2 is used twice in a row."),
        ("1. 2. 4. 4.", "4 follows 2, where 3 is expected."),
        ("1.01 1.02 2.03 1.04", "2.03 follows 1.02, where 1.03 is expected."),
        ("1. (a) (b) (d) (e)", "(d) follows (b), where (c) is expected."),
        ("1. (i) (ii) (iv)", "(iv) follows (ii), where (iii) is expected."),
    ],
)
def test_a_break_in_the_count_is_one_finding(numbers, message):
    assert numbered(numbers) == [message]


@pytest.mark.parametrize(
    "numbers",
    [
        "1. 2. 3. 1. 2.",
        "1. 2. 3. 1. 2. 4.",
        "1. 2. 2A. 3.",
        "1. (a) (b) (c) (d) (e) (f) (g) (h) (i) (j)",
        "1. (a) (i) (ii) (b) (i) (c)",
        "1. (a) (b) (x) (y) 2. (a)",
        "1. (1) (2) (30) (3)",
    ],
)
def test_sound_counts(numbers):
    assert numbered(numbers) == []


def test_a_number_that_is_run_in_is_not_skipped():
    assert (
        messages("numbering", "1. (a) Pay; (b) wait.", "(c) Go.", "2. Stop. 3. Go.", "4. End.")
        == []
    )


def test_only_a_mistyped_number_has_a_fix():
    assert fixed("numbering", "1. Pay.\n\n2. Wait.\n\n2. Go.\n\n4. End.") == "3. Go."
    assert fixed("numbering", "1. Pay.\n\n2. Wait.\n\n4. Go.\n\n5. End.") is None


def test_a_heading_whose_text_took_the_next_number():
    text = "1.2 Any notice must be in writing and be sent to the address that is given at the top."
    assert flagged("numbering", f"1.1 Notices\n\n{text}") == ["1.1 Notices"]
    assert flagged("numbering", f"1.1 [Reserved]\n\n{text}") == []


def test_contents_that_disagree_with_the_body():
    assert messages("numbering", "1. Overview ...... 1", "3. Payments ...... 2", CLAUSES) == [
        "The contents list “Payments” as 3, but it is 2."
    ]
