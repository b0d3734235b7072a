import pytest

from stetline.api.comparing import compare_files
from stetline.api.reviewing import review_diff
from stetline.export.review_wording import untracked_line
from stetline.proofreading.options import DEFAULTS
from stetline.review import new_findings
from stetline_app.samples import sample_pair
from tests.docx_builder import bold, footnote, italic, para, table


def clause(heading, text):
    return para(bold(f"{heading}. "), text, level=0)


PRICE = clause("Price", "The price is fixed for the whole of the first year.")
CAP = clause("Cap", "Liability is limited to the price that was paid.")
AUDIT = clause("Audit", "The books are open to inspection at all times.")
LAW = clause("Law", "The law of Ohio governs this contract.")


def citing(number):
    return f"Credits count toward the limit in Section {number} and no further."


def definitions(site="the north yard"):
    return [
        clause("Terms", "These words have these meanings:"),
        f"“Site” means {site}.",
        "“Works” means all building on the Site.",
        "“Fee” means the price of the Works.",
        clause("Access", "The owner opens the Site at dawn."),
        clause("Payment", "The owner pays the Fee."),
        LAW,
    ]


def test_a_changed_definition_reaches_through_other_definitions(reviewed):
    (site,) = reviewed(definitions(), definitions("the south yard")).definitions
    assert (site.term, site.changes) == ("Site", (0,))
    assert [(use.clause, use.through) for use in site.uses] == [
        ("1", ()),
        ("1", ("Works",)),
        ("2", ()),
        ("3", ("Works", "Fee")),
    ]
    assert site.uses[-1].sentence == "The owner pays the Fee."


def test_the_rows_under_a_signature_block_s_heading_do_not_define_the_party(reviewed):
    def signed(party, signatory):
        rows = ["", "PROVIDER: Ash Ltd", f"CUSTOMER: {party}"], ["Print Name", "Jo", signatory]
        return [clause("Payment", "Each month the Customer pays the fee."), LAW, table(*rows)]

    unsigned = signed("Birch Ltd", "Name")
    assert not reviewed(unsigned, signed("Birch Ltd", "Sam Reed")).definitions
    (party,) = reviewed(unsigned, signed("Cedar Ltd", "Name")).definitions
    assert party.term == "Customer"


def test_a_cosmetic_change_to_a_definition_reaches_nothing(reviewed):
    assert reviewed(definitions(), definitions("the  north yard")).definitions == ()


def test_a_note_on_a_definition_does_not_change_it(reviewed):
    new = definitions()
    new[1] = para(new[1], footnote("To be agreed."))
    review = reviewed(definitions(), new)
    assert review.definitions == ()
    assert not any("definition" in change.tags for change in review.diff.changes)


def test_a_term_that_was_renamed_throughout_leaves_no_use_behind(reviewed):
    old = ["“Yard Tools” means the crane.", "The owner lends the Yard Tools at dawn."]
    assert reviewed(old, [text.replace("Tools", "Plant") for text in old]).definitions == ()


@pytest.mark.parametrize("blank", ["", "  "])
def test_blank_lines_are_cosmetic(reviewed, blank):
    spaced = [*definitions()[:2], para(blank), para(blank), *definitions()[2:]]
    for pair in ((definitions(), spaced), (spaced, definitions())):
        assert [change.tags for change in reviewed(*pair).diff.changes] == [("cosmetic",)]


def test_a_new_use_is_no_knock_on_effect(reviewed):
    new = [*definitions("the south yard"), clause("Fence", "A fence is put round the Site.")]
    assert "5" not in [use.clause for use in reviewed(definitions(), new).definitions[0].uses]


def test_a_deleted_definition_reaches_the_clauses_that_still_use_it(reviewed):
    new = [block for block in definitions() if "“Site”" not in block]
    (site,) = reviewed(definitions(), new).definitions
    assert (site.is_deleted, [use.clause for use in site.uses]) == (True, ["1", "1", "2", "3"])


def test_a_deleted_definition_makes_a_new_finding_in_unchanged_text(reviewed):
    kept = [
        "“Fee” means five dollars.",
        "If the tenant is late with the Fee, the Guarantor shall pay it on demand and in full.",
    ]
    review = reviewed(["“Guarantor” means the owner of the yard.", *kept], kept, DEFAULTS)
    assert [(f.rule, f.text) for f in review.new_findings] == [("undefined-term", "Guarantor")]


def test_definitions_that_use_each_other_end(reviewed):
    def terms(word):
        return [f"“Lot” means a {word} Batch.", "“Batch” means part of a Lot.", "Ship each Batch."]

    (lot,) = reviewed(terms("full"), terms("sealed")).definitions
    assert [use.through for use in lot.uses] == [(), ("Batch",)]


@pytest.mark.parametrize(
    ("new", "suggestion", "message"),
    [
        ([PRICE, AUDIT, CAP, LAW], "3", "now leads to “Audit”. It meant “Cap”, which is now 3."),
        ([CAP], "1", "now leads nowhere. It meant “Cap”, which is now 1."),
        ([PRICE, LAW], "", "now leads to “Law”. It meant “Cap”, which was deleted."),
        ([PRICE, LAW, AUDIT, CAP], "4", "now leads to “Law”. It meant “Cap”, which is now 4."),
    ],
)
def test_a_reference_that_was_left_behind(reviewed, new, suggestion, message):
    (stale,) = reviewed([citing(2), PRICE, CAP, LAW], [citing(2), *new]).references
    assert (stale.text, stale.suggestion, stale.message) == (
        "2",
        suggestion,
        f"Section 2 {message}",
    )


def test_a_reference_to_a_clause_that_was_emptied(reviewed):
    old = ["1.1 Seller shall pay each claim.", "1.2 Section 1.1 has no cap."]
    (stale,) = reviewed(old, ["1.1 [Intentionally omitted]", old[1]]).references
    assert stale.message == (
        "Section 1.1 now leads to an empty clause. The clause that it meant was deleted."
    )
    assert not reviewed(old, ["1.1 All rights are reserved.", old[1]]).references


def test_the_right_number_keeps_an_item_inside_the_clause(reviewed):
    cap = clause("Cap", "Liability is limited to (a) the price, or (b) the cost of repair.")
    review = reviewed([citing("2(b)"), PRICE, cap], [citing("2(b)"), PRICE, AUDIT, cap])
    assert [stale.suggestion for stale in review.references] == ["3(b)"]


def test_a_clause_that_was_restyled_as_it_moved_is_still_followed(reviewed):
    restyled = para(italic("Cap. Liability is limited to the price that was paid."), level=0)
    old, new = [PRICE, CAP, LAW, AUDIT], [PRICE, LAW, AUDIT, restyled]
    review = reviewed([citing(2), *old], [citing(2), *new])
    assert [stale.suggestion for stale in review.references] == ["4"]


def test_a_reference_to_a_clause_that_kept_its_number_is_sound(reviewed):
    reworded = clause("Cap", "Nobody owes more than five dollars.")
    assert reviewed([citing(2), PRICE, CAP], [citing(2), PRICE, reworded, LAW]).references == ()


@pytest.mark.parametrize(("number", "tag"), [(3, "renumbering"), (4, "reference")])
def test_an_updated_reference_is_renumbering_only_if_it_is_right(reviewed, number, tag):
    review = reviewed([citing(2), PRICE, CAP, LAW], [citing(number), PRICE, AUDIT, CAP, LAW])
    assert (review.diff.changes[0].tags, review.references) == ((tag,), ())


def test_new_findings_stand_apart_from_those_that_were_there(reviewed):
    old = ["Pay the the price in cash.", "Deliver in ten (10) days.", "Send it to to the yard."]
    new = ["Pay the the sum by wire.", "Deliver in five (10) days.", "Send it to to the yard."]
    review = reviewed(old, new, DEFAULTS)
    assert [finding.rule for finding in review.new_findings] == ["amount-mismatch"]
    assert [finding.rule for finding in review.earlier_findings] == ["repeated-word"] * 2


def test_a_fault_in_proofreading_is_told_and_loses_no_change(reviewed, monkeypatch):
    monkeypatch.setattr(new_findings, "check_contract", lambda *_: 1 / 0)
    diff = reviewed(["Pay in 30 days."], ["Pay in 45 days."], DEFAULTS).diff
    assert [change.tags for change in diff.changes] == [("time",)]
    assert "could not be proofread" in diff.notices[-1]


def test_the_samples_show_every_part_of_a_review():
    review = review_diff(compare_files(*sample_pair()))
    assert untracked_line(review) == "3 changes were not tracked"
    assert [review.diff.changes[index].clause for index in review.untracked] == [
        "6.4",
        "11.4",
        "12.7",
    ]
    assert [each.term for each in review.definitions] == ["Customer Data"]
    assert [(stale.text, stale.suggestion) for stale in review.references] == [("9.2", "10.2")]
    assert {finding.clause for finding in review.new_findings} >= {"3.4", "8.1", "8.2"}
    assert review.earlier_findings == ()
