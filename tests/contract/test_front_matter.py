import pytest

from stetline.contract.references.other_documents import follows_another_document
from tests.contract.test_references import leads
from tests.proofreading.slips import contract_of

OPENING = "This lease is between Ann and Bob."
TERMS = ["ARTICLE I - RENT", "1.1 Bob shall pay.", "ARTICLE II - USE", "2.1 Bob may farm."]


def clauses(*paragraphs):
    contract = contract_of("\n\n".join(paragraphs))
    return [contract.outline[paragraph].clause for paragraph in contract.document.paragraphs]


@pytest.mark.parametrize(
    "front",
    [
        ["INDEX", "ARTICLE I - RENT\t1", "ARTICLE II - USE\t3"],
        ["Arrangement of Clauses", "ARTICLE I Rent", "ARTICLE II Use", "Annex 1 Map"],
        ["FARM LEASE", "ARTICLE I Rent 2", "1.1 Payment 2", "ARTICLE II Use 3"],
        ["FARM LEASE", "1.1 Payment   2   1.2 Late Payment   2   2.1 Farming   3   ii"],
        ["FARM LEASE", "Schedule 1: Map", "Schedule 2: Fixtures"],
        ["List of Exhibits", "Exhibit A Map of the Farm"],
        ["FARM LEASE", "Schedule 1.1   Map   Schedule 2.1   Crops"],
    ],
)
def test_what_is_listed_in_front_heads_nothing(front):
    found = clauses(*front, OPENING, *TERMS)
    assert found[1 : len(front)] == ["Contents"] * (len(front) - 1)
    assert found[len(front) :] == ["", "ARTICLE I", "1.1", "ARTICLE II", "2.1"]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["Schedule 2 Charges", "Annex 1 Rates", "1. Bob shall pay."],
        ["Schedule 1 Not used", "Schedule 2 Charges", "1. Bob shall pay."],
        ["1. Rent", "Bob shall pay.", "2. Use", "Bob may farm.", "Annex 1", "1. Rent"],
        ["1. Map", "2. Keys", "Annex 1", "1. Rent"],
    ],
)
def test_real_headings_are_not_contents(paragraphs):
    assert "Contents" not in clauses(*paragraphs)


@pytest.mark.parametrize(
    "text",
    [
        "Welds meet BS EN 1090-2:2018, clause 7.4 in full.",
        "Data is kept as PCI DSS v4.0 section 3.5 requires.",
        "Tests follow ASTM D4169 (Shipping), Section 9.2.",
        "It obeys Regulation (EU) 2016/679, Article 2.",
        "It obeys the Texas Property Code, Title 8, Chapter 92, Section 1.9.",
        "The charter stands, and its clause 8.4 binds the buyer.",
        "The buyer knows the head lease and that lease’s clause 8.4.",
    ],
)
def test_a_source_named_just_before_a_citation(text):
    assert leads(text)[-1] == "external"


def test_a_sum_or_a_clause_is_no_source():
    assert leads("Above USD 500, Section 1.9 applies.") == ["nowhere"]
    assert leads("SEE CLAUSE 1.1, SECTION 1.9 APPLIES.") == ["1.1", "nowhere"]


@pytest.mark.parametrize(
    ("before", "is_foreign"),
    [
        ("Bob has read the head lease (see ", True),
        ("The Credit Agreement dated 1 May 2020, including ", True),
        ("Nothing alters their supply contract or, in particular, ", True),
        ("Under the Shareholders’ Agreement, ", True),
        ("Frames meet IEEE Std 802.3, ", True),
        ("Bob obeys the GDPR, ", True),
        ("If Bob pays IBM, ", False),
        ("Bob has read this Agreement, including ", False),
        ("Bob has read the Agreement, including ", False),
        ("Bob has read the Lease. See ", False),
        ("If the Lease ends, Bob shall pay every sum, including ", False),
    ],
)
def test_a_source_named_earlier_in_the_sentence(before, is_foreign):
    text = f"{before}clause 6.2"
    assert follows_another_document(text, len(before), "agreement") is is_foreign


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Capitalised terms have the meanings in clause 1.1 of the Share Deed.", "Share Deed"),
        ("Terms not defined in Section 1.2 have the meanings in the Head Lease.", "Head Lease"),
        ("Any term not defined here has the meaning given in the Prospectus.", "Prospectus"),
        ("The definitions set out in the 2006 Swap Definitions apply.", "Swap Definitions"),
        ("Terms not defined here have the meanings given in the Recitals.", None),
        ("Capitalised terms have the meanings in Section 1.1 of this Agreement.", None),
    ],
)
def test_where_terms_are_borrowed_from(text, source):
    at = contract_of(text).dependence.terms_source
    assert (at and text[at.start : at.end]) == source
