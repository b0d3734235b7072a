"""Drafting that looks like a slip and is none, each kind beside the slip that it resembles."""

import pytest

from stetline.proofreading.checking import check_contract
from tests.proofreading.slips import contract_of, findings

OPENING = (
    "Birch Inc. (the “Company”) makes this contract.\n\n1. Duties. The Company shall work hard."
    "\n\n2. Terms.\n\n2.1 Scope. It is agreed as follows.\n\n"
)


def raised(text):
    found = check_contract(contract_of(OPENING + text)).findings
    return [each.text for each in found if each.severity != "note" and each.rule != "placeholder"]


@pytest.mark.parametrize(
    "text",
    [
        # Names
        "She shall serve as the Regional Delivery Owner and report to the Head of Global Sales.",
        "The Company shall obtain a rating from Hartley's Ratings Service before it borrows.",
        "The Company shall pay the rate shown in the Money Rates section of that paper.",
        "The Company shall send a Bill of Lading and a Joinder Certificate in the form of Annex B.",
        "The Company shall perform the Support Services described in Exhibit D with care.",
        # Definitions
        "Ann, hereinafter called the Tenant, signs. The Tenant shall keep the house clean.",
        "In this letter, Good Reason shall mean a cut in pay. She may leave for any Good Reason.",
        "It pays ten dollars (Service Fee) monthly. It shall pay the Service Fee by cheque.",
        "Business Day - a day when banks are open.\n\nIt shall always pay on a Business Day.",
        "“The Program” means the work. Anyone may copy the Program at any time.",
        "“Shared Web Site” (or “Site”) means the pages. Anyone may read the Site.",
        "It repays Ann (the “Covered Party(ies)”). It shall always defend the Covered Parties.",
        "It marks each page (for example, “Confidential”). “Hereof” refers to this letter.",
        "“Cause” means theft. In the case of a director, “Cause” means fraud. Cause ends it.",
        "“Company” means Birch Inc. or its successor.",
        "3. It opens a bank account (the “Pot”).\n\n“Pot” means that account. Fill the Pot.",
        # References and numbers
        "It shall obey Section 2(d) (other than item (b)) of the Securities Act.",
        "It shall obey Sections 2.7 and 2.8, and the end of Section 2.9, of the Credit Agreement.",
        "It shall obey Title 8, Section 4 and, where it applies, Section 45.",
        "3. Time.\n\n(1) It starts.\n\n(2) It ends as Section 3.1 and Section 3(1) say.",
        "3. Time.\n\n(a) It starts.\n\n(b) It ends as Section 3(A) and Section 3a above say.",
        "It pays as Section 2.7 says ~ 2.7 Price It is low.",
        "[***]\n\n2.3 End. It ends.",
        "It shall obey Section 1 (Company only).",
        # Sentences, marks and words
        "It pays within a day of the\n\nSource: BIRCH INC, 10-K.\n\ninvoice that Ann sends it.",
        "3. These survive:\n\n(a) Patent Licences. the grants made to it last.",
        "It shall pay Alder Assocs. within ten days, (i) in cash, ii) at par and (iii) in full.",
        'The sum paid in in cash buys a 120" pipe in Pago Pago and an in vitro analyte test.',
    ],
)
def test_sound_drafting_raises_nothing(text):
    assert raised(text) == []


@pytest.mark.parametrize(
    ("text", "slips"),
    [
        ("The Company shall pay on the Vesting Date (as defined below) in cash.", ["Vesting Date"]),
        ("The Company shall not allow any Lien over its goods.", ["Lien"]),
        ("It forms no partnership, and acts for the good of the Partnership.", ["Partnership"]),
        (
            "It shall always obey any Tax Authority" + ", and pay each Tax Authority" * 2 + ".",
            ["Tax Authority"],
        ),
        ("3. “Fee”\n\nmeans $5.\n\n4. Pay the Fee. “Fee” means $6.", ["Fee"]),
        ("3. It pays $5 (the “Fee”).\n\n“Fee” means half of all receipts. Pay the Fee.", ["Fee"]),
        ("It shall pay as Section 3 and Section 2.7 say.", ["3", "2.7"]),
        ("It pays (in cash (or by cheque.", ["("]),
    ],
)
def test_the_slips_that_they_resemble_are_raised(text, slips):
    assert raised(text) == slips


def test_capitals_that_may_as_well_be_a_name_are_a_note():
    text = "The seller shall always keep the Riverside Site clean and tidy."
    (note,) = findings("undefined-term", text)
    assert note.severity == "note"
    assert note.message == "“Riverside Site” is not defined. If it is a name, it need not be."


def test_a_word_defined_in_lower_case_joins_no_phrase():
    assert raised("“or” means and/or. It shall always pay the Late Fee or leave.") == ["Late Fee"]


def test_unused_entries_may_serve_an_attachment_that_is_missing():
    glossary = "\n\n".join(
        f"“{word} Rate” means a speed." for word in ("Flow", "Ion", "Gas", "Air")
    )
    assert len(raised(glossary)) == 4
    assert raised(f"{glossary}\n\nThe targets are in Exhibit A.") == []


def test_many_missing_clauses_are_one_finding():
    cited = " ".join(f"See Section 7.{count}." for count in range(1, 9))
    (finding,) = findings("broken-reference", OPENING + cited)
    assert finding.message.startswith("8 clauses that are cited were not found: “Section 7.1”")
    assert len(finding.evidence) == 8


def test_an_error_in_each_copy_of_a_footer_is_one_finding():
    (finding,) = findings("stale-field", "Error! Unknown document property name.\n\n" * 3)
    assert len(finding.others) == 2


def test_the_masters_clause_numbers_are_checked():
    text = (
        "Capitalized terms not defined here have the meanings given in the Master Agreement. "
        "Sections 2.1 and 2.4 of the Master Agreement apply, as does Section 9 of the Lease. "
        "A new Section 3 of the Master Agreement is added."
    )
    (finding,) = findings("broken-reference", text, master=contract_of(OPENING))
    assert finding.message.startswith("There is no Section 2.4 in ")
    assert findings("broken-reference", text) == []


SALE = "Ann (the “Buyer”) buys from Bob (the “Seller”). The Buyer and the Seller agree.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "Here, a Crop Year shall be the period from May. Each Crop Year has its own price.",
        "The Trial Period is six months. The Seller shall not charge during the Trial Period.",
        "BASE LOAD - shall mean one ton. The Seller shall always carry the Base Load.",
        "The Seller shall keep stock for an Initial Period of 1 year from today.",
        "The Seller shall always send notices to the Buyer’s Customer Success Representative.",
        "The Seller shall file every return with the Insolvency Service or the Land Register.",
        "The Seller shall ship the goods to the People’s Republic of China by sea.",
        "Parts were omitted that would cause competitive harm to the Company if made known.",
        "It binds anyone at all (a “Person”). Each Person should write to Ms. Pearson.",
        "It binds anyone at all (a “Person”). Each Person should write to Tomas Persson.",
        "It renews yearly (each a “Renewal Year” and, with this year, the “Term”). The Term ends.",
        "The Seller protects its staff (“Covered Party/ies”). Each Covered Party may claim.",
    ],
)
def test_what_is_explained_in_place_or_is_a_name_raises_nothing(text):
    assert raised(SALE + text) == []


def test_unused_terms_that_mirror_each_other_are_one_finding():
    text = "It covers its staff (the “Buyer Group”) and his staff (the “Seller Group”)."
    (finding,) = findings("unused-term", SALE + text)
    assert finding.message == "“Buyer Group” is defined but never used. Nor is “Seller Group”."


@pytest.mark.parametrize(
    ("draft", "sound", "slip"),
    [
        ("3. It shall [a] pay or [b] leave.\n\n4. Section {} survives.", "3(b)", "3(d)"),
        ("3. It shall:\n\n[i] pay; and\n\n[ii] leave.\n\n4. See Section {}.", "3(ii)", "3(iv)"),
        ("3. Work.\n\nI. It pays.\n\nII. It leaves.\n\n4. See Section {}.", "3(I)", "3(IV)"),
        (
            "3. It shall:\n\nI. pay;\n\nII. go; and\n\nIII. keep books.\n\n4. See Section {}.",
            "3(II)",
            "3(V)",
        ),
    ],
)
def test_items_in_square_brackets_or_roman_numerals_can_be_cited(draft, sound, slip):
    assert raised(draft.format(sound)) == []
    assert raised(draft.format(slip)) == [slip]


@pytest.mark.parametrize(
    ("draft", "sound", "slip", "text"),
    [
        ("Under {} dated May 1, 2020, Section 4.2 applies.", "the lease", "this lease", "4.2"),
        ("{} remains in force, including Section 4.2.", "The old lease", "This lease", "4.2"),
        ("It signed {}, clause 4.2 of which bars sales.", "a side letter", "this letter", "4.2"),
        ("It shall meet {} (Section 1.4.3).", "WCAG 2.1", "its targets", "1.4.3"),
        ("It shall always pay for gas at the {}.", "Henry Hub Spot Price", "Strike Price", ""),
        ("It shall pay the Diesel Price{}.", " that the ministry publishes", "", "Diesel Price"),
        (
            "It lasts a year unless ended under Section 1{}. Fees are fixed for the Initial Term.",
            " (the Initial Term)",
            "",
            "Initial Term",
        ),
        (
            "It may end on a breach of Section 1 (Service Failure).{}",
            " It shall report any Service Failure.",
            "",
            "1",
        ),
        (
            "The Company shall send the Company’s notices to {} Compny by post.",
            "Grace",
            "the",
            "Compny",
        ),
    ],
)
def test_a_few_words_make_the_drafting_sound(draft, sound, slip, text):
    assert raised(draft.format(sound)) == []
    assert raised(draft.format(slip)) == [text or slip]


def test_attachments_listed_in_front_with_titles_below_hold_no_clauses():
    text = (
        "Appendix A\n\nDrawings\n\nAppendix B\n\nPrices\n\nAnn and Bob agree as follows.\n\n"
        "ARTICLE 1 WORK\n\n1.1 Ann shall build the shed under this Article 1."
    )
    assert findings("broken-reference", text) == []


@pytest.mark.parametrize(
    ("net", "gross"),
    [
        (" + VAT", " (VAT included)."),
        (", excluding GST", " inc. GST."),
        (" plus VAT", ". The instalments include VAT."),
    ],
)
def test_instalments_may_include_the_tax_that_the_fee_leaves_out(net, gross):
    draft = f"The fee is £10,000{net}, payable in two instalments of £6,000"
    assert raised(draft + gross) == []
    assert raised(draft + ".") == ["£10,000"]


@pytest.mark.parametrize(
    ("draft", "sound"),
    [
        ("The price is payable as follows: half on signing, 30% on delivery and {}% on test.", 20),
        ("It shall pay 50% on signing, one quarter on delivery and {}% on acceptance.", 25),
    ],
)
def test_a_fraction_in_words_counts_among_percentages(draft, sound):
    assert raised(draft.format(sound)) == []
    (finding,) = findings("wrong-total", draft.format(sound + 10))
    assert finding.message == "These shares come to 110%, not 100%."
