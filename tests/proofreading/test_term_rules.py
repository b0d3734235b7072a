import pytest

from tests.proofreading.slips import contract_of, findings, fixed, flagged

PARTIES = "Ann (the “Buyer”) agrees to buy the goods from Bob (the “Seller”) on these terms.\n\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The Buyer shall pay the Escrow Amount before the goods arrive.", ["Escrow Amount"]),
        ("The Buyer shall pay the Late Fee.", ["Late Fee"]),
        ("It covers:\n\n(a) the Late Fee; and\n\n(b) tax.", ["Late Fee"]),
        ("The Buyer shall tell the Guarantor about every late payment.", ["Guarantor"]),
        ("The Buyer shall pay within ten (10) Working Days after delivery.", ["Working Days"]),
        ("The Buyer shall sign each Statement of Work before work begins.", ["Statement of Work"]),
        ("The Buyer shall never exceed the Clawback Cap in any one year.", ["Clawback Cap"]),
        ("The Buyer shall comply with the Companies Act 2006 while trading.", []),
        ("The Buyer shall ask its Board of Directors and the Compliance Officer first.", []),
        ("Disputes must always be brought in the Northern District of Ohio.", []),
        ("The Buyer shall buy the Zyntrax Pro from the Seller every month.", []),
        ("4. No Implied Waiver. Delay shall never waive any right given here.", []),
        ("The Buyer may audit under Section 6 (the Audit Rights) once every year.", []),
        ("Recipient:\n\nThe Buyer shall tell the Recipient about every late payment.", []),
        ("Late Payments shall always carry interest until they are paid.", []),
        ("The Buyer shall give the Closing Notice (as defined in the lease) promptly.", []),
        ("The goods come with NO IMPLIED WARRANTY and the Buyer accepts that fact.", []),
    ],
)
def test_undefined_terms(text, names):
    assert flagged("undefined-term", PARTIES + text) == names


def test_one_term_is_one_finding_with_its_votes_and_its_twin():
    (finding,) = findings(
        "undefined-term",
        "“Recipient Party” means whoever receives anything under these terms.\n\n"
        "The Receiving Party shall keep secrets. Nobody else binds the Receiving Party.",
    )
    assert finding.message == (
        "“Receiving Party” is not defined, but is used 2 times. Is “Recipient Party” meant?"
    )
    assert len(finding.others) == 1
    assert "after-determiner" in [vote.voter for vote in finding.votes]
    assert sum(vote.scores.begins - vote.scores.outside for vote in finding.votes) > 0


BORROWER = (
    "Capitalized terms not defined here have the meanings given in the Master Agreement.\n\n"
    "The Supplier shall meet the Service Levels and shall repay the Setup Costs when asked."
)


def test_borrowed_terms_are_one_note():
    (note,) = findings("undefined-term", BORROWER)
    assert (note.severity, note.text) == ("note", "Master Agreement")
    assert [each.label for each in note.evidence] == ["Supplier", "Service Levels", "Setup Costs"]


def test_borrowed_terms_are_checked_against_the_master():
    master = contract_of("“Supplier” means Bob. “Service Level” means a target.")
    assert flagged("undefined-term", BORROWER, master=master) == ["Setup Costs"]
    misspelt = BORROWER.replace("Levels", "Levles")
    assert flagged("term-variant", misspelt, master=master) == ["Service Levles"]


def test_an_attached_appendix_lends_nothing():
    text = BORROWER.replace("the Master Agreement", "Appendix A") + "\n\nAppendix A"
    assert {finding.severity for finding in findings("undefined-term", text)} == {"warning"}


def test_a_whole_vocabulary_without_definitions_is_borrowed():
    kinds = ["Start", "End", "Review", "Payment", "Delivery", "Renewal", "Audit", "Notice"]
    lines = [f"Nothing happens before the {k} Date, or after the {k} Date passes." for k in kinds]
    stray = "The seller shall also repay the Marketing Budget when asked."
    found = findings("undefined-term", "\n\n".join([*lines, stray]))
    assert [(each.severity, each.text) for each in found] == [
        ("note", "Start Date"),
        ("warning", "Marketing Budget"),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("“Fee” means $5. Nothing is paid.", ["Fee"]),
        ("1. “Cap” has the meaning in Section 2.\n\n2. It is $5 (the “Cap”).", ["Cap"]),
        ("“Fee” means $5. The Fees are due.", []),
        ("“Approval” means consent. It must be Approved.", []),
        ("Birch Ltd (“Birch” or the “Owner”) signs. The Owner pays.", []),
        ("It is no “Benefit Plan” as defined in ERISA.", []),
    ],
)
def test_unused_terms(text, names):
    assert flagged("unused-term", text) == names


def test_a_term_used_only_in_lower_case_is_a_note():
    (note,) = findings("unused-term", "“Month” means a calendar month. Pay each month.")
    assert (note.severity, note.message) == (
        "note",
        "“Month” is defined but used only in lower case.",
    )


def test_a_glossary_that_serves_other_documents_is_one_note():
    glossary = "\n\n".join(f"“Term {letter}x” means a thing." for letter in "ABCDEFGHIJKL")
    assert [each.severity for each in findings("unused-term", glossary)] == ["note"]


@pytest.mark.parametrize(
    ("second", "is_flagged"),
    [
        ("2. “Fee” means $6.", True),
        ("2. Pay $6 (the “Fee”).", True),
        ("2. “Fee” has the meaning in Section 1.", False),
        ("2. “Fee” does not include tax.", False),
        ("2. In this clause only, “Fee” means $6.", False),
        ("2. “Fee” means the sum stated above.", False),
        ("Exhibit A\n\n“Fee” means $6.", False),
    ],
)
def test_duplicate_definitions(second, is_flagged):
    found = findings("duplicate-definition", f"1. “Fee” means $5.\n\n{second}")
    assert [each.message for each in found] == [
        "“Fee” is already defined in clause 1."
    ] * is_flagged


DEFINED = (
    "This deed (this “Agreement”) binds Ann (the “Lead Co-Investor”) and Bob (the “Employer”). "
    "“Effective Date” means today. “Employer Data” means files. This Agreement is signed, this "
    "Agreement is dated and this Agreement is delivered.\n\n"
)


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("Pay on the Effective date.", "Pay on the Effective Date."),
        ("Pay on the Efective Date.", "Pay on the Effective Date."),
        ("Pay the Lead Coinvestor.", "Pay the Lead Co-Investor."),
        ("Pay the Emplyoer.", "Pay the Employer."),
        ("Pay under this agreement.", "Pay under this Agreement."),
    ],
)
def test_a_variant_is_mended_to_the_term(text, mended):
    assert fixed("term-variant", DEFINED + text) == mended


@pytest.mark.parametrize(
    "text",
    [
        "Pay on the effective date of the merger.",
        "Effective dates vary.",
        "Keep all Employer data safe.",
        "Pay the Employee.",
    ],
)
def test_everyday_words_are_no_variants(text):
    assert flagged("term-variant", DEFINED + text) == []


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Signed for Birch Holding Ltd", ["Birch Holding Ltd"]),
        ("Signed for Birch Holdings LLC", ["Birch Holdings LLC"]),
        ("SIGNED FOR BIRCH HOLDINGS LIMITED", []),
        ("Copy to Birch Trading Ltd", []),
    ],
)
def test_a_party_named_two_ways(line, names):
    assert flagged("party-name", f"It binds Birch Holdings Ltd (“Birch”).\n\n{line}") == names


@pytest.mark.parametrize(
    ("rule", "text", "severity"),
    [
        ("unused-term", "Ash and its staff (the “Ash Persons”) may enter.", "note"),
        ("unused-term", "Pay within 30 days (the “Breathing Space”), or leave.", "warning"),
        ("unused-term", "Pay what is owed (the “Exit Fee”), or leave.", "warning"),
        ("term-variant", DEFINED + "Pay under this agreement.", "note"),
        ("term-variant", DEFINED + "Pay on the Effective date.", "warning"),
        ("undefined-term", "Goods are sent on the Dispatch Date, and paid for then.", "warning"),
        ("undefined-term", "The date of dispatch is fixed, so pay on the Dispatch Date.", "note"),
    ],
)
def test_only_what_may_change_the_meaning_is_a_warning(rule, text, severity):
    assert [each.severity for each in findings(rule, text)] == [severity]


def test_a_phrase_like_a_name_is_sure_only_beside_an_unused_definition():
    text = "We store the Timber Crates here, and move the Timber Crates when asked.\n\n" * 3
    assert [each.severity for each in findings("undefined-term", text)] == ["note"]
    text += "“Box” means a wooden case."
    assert [each.severity for each in findings("undefined-term", text)] == ["warning"]


def test_a_renamed_entry_is_found_by_its_place_in_the_alphabet():
    names = "Ash", "Birch", "Yew", "Fir", "Oak"
    text = "".join(f"“{name}” means a tree.\n\n" for name in names)
    text += "Ash, Birch, Fir and Oak are cut on the Cutting Date, or before the Cutting Date."
    (finding,) = findings("undefined-term", text)
    assert finding.message.endswith("Is “Yew” meant, which is defined but never used?")


def test_a_filings_label_does_not_hide_a_second_definition():
    text = "EXHIBIT 4\n\nAsh will buy Birch (the “Merger”).\n\n1. Price. Ash pays.\n\n"
    text += "2. Words. “Merger” means whatever Ash says."
    assert flagged("duplicate-definition", text) == ["Merger"]


def test_a_list_of_parties_may_name_them_without_quotation_marks():
    text = (
        "(1) Ash Limited, of 11 Weir Street, Reading RG1 2AG (Caterer); and\n\n"
        "(2) Birch Academy Trust, of Church Lane, Wokingham RG40 1XY (Client).\n\n"
        "1. Meals. The Caterer shall cook whatever the Client orders."
    )
    assert flagged("undefined-term", text) == []


def test_a_renamed_date_is_found_in_a_document_that_borrows_terms():
    text = (
        "This agreement is made on June 1, 2027 (the “Opening”). Capitalized terms that are not "
        "defined here have the meanings given in the Master Agreement.\n\n"
    )
    text += "".join(
        f"Lot {n} is let from the Effective Date until it is sold.\n\n" for n in range(6)
    )
    (finding,) = findings("undefined-term", text)
    assert finding.message.endswith("Is “Opening” meant, which is defined but never used?")


def test_a_redacted_definition_may_be_used_in_what_is_redacted():
    (note,) = findings("unused-term", "“Trigger” means sales of [***] in a month.")
    assert note.severity == "note"


def test_the_words_that_a_term_names_are_no_variant_of_it():
    text = "We run a yearly Security audit (the “Security Audit”). You may see each Security Audit."
    assert flagged("term-variant", text) == []
