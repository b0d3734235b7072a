import pytest

from tests.proofreading.slips import contract_of

CLAUSES = [
    "1. Sale",
    "1.1 The seller sells (a) the land and (b) the barn.",
    "1.2 The buyer shall:",
    "(a) pay:",
    "(i) now;",
    "(b) wait.",
    "2. Law",
]


def leads(text, *more):
    """Where each reference in the text leads: a clause, "external" or "nowhere"."""
    contract = contract_of("\n\n".join([*CLAUSES, text, *more]))
    references = contract.references_in(contract.document.paragraphs[len(CLAUSES)])
    return [
        "external" if each.is_external else each.target.clause if each.target else "nowhere"
        for each in references
    ]


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("See Sections 1.1 (Sale) and 1.3.", ["1.1", "nowhere"]),
        ("See Clauses 1.1 to 1.2 above.", ["1.1", "1.2"]),
        ("See Section 1.2(a) or (c).", ["1.2(a)", "nowhere"]),
        ("See Section 1.2(a)(i).", ["1.2(a)(i)"]),
        ("See Section 1.1(b).", ["1.1"]),
        ("See Article II and Section 1.01.", ["2", "1.1"]),
        ("Under Section 1.2, 30 days are allowed.", ["1.2"]),
        ("Subject to Section 1.1 (z) the buyer pays.", ["1.1"]),
        ("See Section 9 of this Agreement.", ["nowhere"]),
        ("See Sections 1 and 14 of the Act.", ["external", "external"]),
        ("See section 406 of ERISA and Code Section 1.", ["external", "external"]),
        ("See 29 C.F.R. Section 1.3-101.", ["external"]),
        ("See Section 1.2 of the Indenture and Section 3 thereof.", ["external", "external"]),
        ("Make a Section 83(b) election under Section 83 of the Code.", ["external", "external"]),
        ("See Section 2. Ohio is chosen in Clause 17.", ["2", "external"]),
        ("See Exhibit A.", ["external"]),
    ],
)
def test_where_a_reference_leads(text, targets):
    assert leads(text) == targets


def test_a_schedule_has_its_own_paragraphs():
    schedule = ["Schedule 1", "1. Rates", "2. Taxes", "3. See paragraph 2 and Clause 2."]
    assert leads("See paragraph 2 of Schedule 1. Obey paragraph 3.", *schedule) == [
        "Schedule 1, 2",
        "Schedule 1",
        "nowhere",
    ]
    references = contract_of("\n\n".join([*CLAUSES, *schedule])).references
    assert [each.target.clause for each in references] == ["Schedule 1, 2", "2"]


def test_a_clause_that_is_run_in_is_a_target_and_no_reference():
    assert leads("Ohio law governs. Section 2.1 Courts. See Section 2.1 for them.") == ["2"]


def test_an_amendment_cites_the_contract_that_it_amends():
    contract = contract_of(
        "First Amendment\n\n1. Section 9 now reads: “This Section 9(c) survives.”\n\n"
        "2. See Section 1 of this Amendment."
    )
    assert [each.is_external for each in contract.references] == [True, True, False]
