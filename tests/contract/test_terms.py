import pytest

from stetline.document.readable import readable
from tests.docx_builder import bold, para, table, write_docx
from tests.proofreading.slips import contract_of


def terms(source):
    return {term.name: term for term in contract_of(source).terms}


def uses(term):
    return [readable(*at) for at in term.uses]


@pytest.mark.parametrize(
    ("text", "styles"),
    [
        ("“Fee” means the price.", {"Fee": "verb"}),
        ('"Margin": 2%', {"Margin": "verb"}),
        ("“Loss” for any person shall mean a loss.", {"Loss": "verb"}),
        ("Business Day means a weekday.", {"Business Day": "verb"}),
        ('"Key Terms” means the cover.', {"Key Terms": "verb"}),
        ("“Fee means the price.", {"Fee": "verb"}),
        ("‘Buyer’s Group’ means its affiliates.", {"Buyer’s Group": "verb"}),
        ("It lets the land (the “Site”).", {"Site": "brackets"}),
        ("It sells land (each, a “Lot”; together, the “Lots”).", {"Lot": "brackets"}),
        ("A bank (the “Lender,” who lends) signs.", {"Lender": "brackets"}),
        (
            'It is referred to as "Owner" or "Birch".',
            {"Owner": "in passing", "Birch": "in passing"},
        ),
        ("“Cap” has the meaning given in Section 9.1.", {"Cap": "pointer"}),
        ("“Claim” does not include a fine.", {"Claim": "gloss"}),
        ('It is sold on an “AS IS” basis, AS IS, at a show called "the night desk".', {}),
    ],
)
def test_ways_to_define_a_term(text, styles):
    assert {name: term.definition.style for name, term in terms(text).items()} == styles


def test_rows_and_bold_words_define_terms(tmp_path):
    rows = table(['"Delay"', "a missed date;"], ["Trial Period", "60 days"], ["Signature", "Ann"])
    prose = para("Acme (the ", bold("Seller"), ") excuses a Delay in the Trial Period.")
    found = terms(write_docx(tmp_path / "a.docx", rows, prose))
    assert list(found) == ["Delay", "Trial Period", "Seller"]
    assert [readable(*at) for at in found["Delay"].definition.extent][1:] == ["a missed date;"]


def test_a_definition_takes_in_its_items_and_no_more():
    found = terms("“Cause” means:\n\n(a) fraud; or\n\n(b) theft.\n\n“Fee” means the price.")
    assert [readable(*at) for at in found["Cause"].definition.extent] == [
        "“Cause” means:",
        "(a) fraud; or",
        "(b) theft.",
    ]


def test_uses_are_found_in_any_inflection_but_not_in_lower_case():
    found = terms(
        "“Subsidiary”, “Event of Default” and “Sub-Adviser” mean what they say. "
        "Subsidiaries, a Subsidiary’s staff, any subsidiary, Events of Default, the Sub- Adviser."
    )
    assert uses(found["Subsidiary"]) == ["Subsidiaries", "Subsidiary"]
    assert uses(found["Event of Default"]) == ["Events of Default"]
    assert uses(found["Sub-Adviser"]) == ["Sub- Adviser"]


def test_the_longest_term_has_the_words():
    found = terms(
        "“Term” means a year. “Renewal Term” means a month. A Renewal Term ends the Term."
    )
    assert [len(term.uses) for term in found.values()] == [1, 1]


def test_a_term_defined_in_capitals_is_named_as_it_is_used():
    assert list(terms('"SUPPLY PRICE" means $5. Pay the Supply Price.')) == ["Supply Price"]


def test_a_paragraph_knows_its_uses_in_order():
    contract = contract_of("“Fee” means $5. “Buyer” means Ann.\n\nThe Buyer pays the Fee.")
    found = contract.uses_in(contract.document.paragraphs[1])
    assert [use.term.name for use in found] == ["Buyer", "Fee"]


def test_parties_are_companies_with_a_short_name():
    contract = contract_of(
        "This is between Birch Holdings, L.P., of Ohio (“Birch”) and Elm Ltd (the “Buyer”).\n\n"
        "Oak Inc. is their bank."
    )
    assert [(party.company.name, party.term.name) for party in contract.parties] == [
        ("Birch Holdings, L.P.", "Birch"),
        ("Elm Ltd", "Buyer"),
    ]
