import pytest

from tests.proofreading.slips import findings, flagged

US = """1. Services. Vendor shall host the site.
2. Fees. Client shall pay monthly.
3. Confidential Information. Each party shall keep the other's secrets.
4. Indemnification. Vendor shall defend Client against claims.
5. Limitation of Liability. Neither party owes more than one year's charges.
6. Notices. A notice must be in writing.
7. Other. {}
8. Dispute Resolution. The parties shall mediate."""
UK = """1. RENT
1.1 The Tenant shall pay the rent:
(a) quarterly; and
(b) without set-off.
1.2 {}
2. INSURANCE
2.1 The Landlord shall insure the building.
3. TERMINATION
3.1 Either party may end this lease on notice."""


def text(form, *words):
    return form.format(*words).replace("\n", "\n\n")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            text(US, "Vendor may (a) call or (b) write, but subsection (c) prevails."),
            ["subsection (c)"],
        ),
        (
            text(US, "Vendor may (i) call or (ii) write. Costs under (iii) above are its."),
            ["(iii)"],
        ),
        (text(US, "Vendor may (a) call or (b) write. Clauses (a) and (e) survive."), ["(e)"]),
        (text(UK, "The duty in paragraph (c) of clause 1.1 is absolute."), ["paragraph (c)"]),
        (text(UK, "Sub-clause (f) does not apply to the deposit."), ["Sub-clause (f)"]),
        (text(UK, "The duty in paragraph (b) above is absolute."), []),
        (text(UK, "Paragraph (k) of the definition in the Act applies."), []),
        (text(US, "Code Section 409A and subsection (d) thereof apply."), []),
        (text(US, "Vendor may a) call or b) write, and clause (b) prevails."), []),
        (text(US, "Client may rely on §9 and § 2."), ["9"]),
        (text(US, "§§ 3 and 10 survive."), ["10"]),
        (text(UK, "Interest runs under § 2.4 and cl. 1.7."), ["2.4", "1.7"]),
        (text(UK, "Clause 1.3 has been deleted."), []),
        (text(US, "See 15 U.S.C. § 9, Cal. Corp. § 10 and § 11 of the Act."), []),
    ],
)
def test_a_bare_item_or_a_section_sign_must_lead_somewhere(source, words):
    assert flagged("broken-reference", source) == words


@pytest.mark.parametrize(
    "source",
    [
        "1. Reports.\n\nA. Monthly ones.\n\nB. Yearly ones.\n\n2. Delay. See Section 1(b).",
        "1. Cure. Seller may i) repair or ii) replace.\n\n2. Time. Section 1(ii) takes a week.",
        "1.1 Price. [***].\n\n1.2 Tax. Tax is added to the sum in Section 1.1(b).",
        "1. It is sold.   2. Risk.   (a) It goes.\n\n(b) It stays.\n\n3. See Section 2(b).",
        "ARTICLE I\n\n1.1 Gas flows under Article II.   ARTICLE II - RATES   2.1 Rates are fixed.",
        "ARTICLE I\n\n1. Go.\n\n2. Stop.\n\nARTICLE II\n\n1. Pay under this Article II.",
    ],
)
def test_a_target_may_be_run_in_marked_another_way_or_redacted(source):
    assert flagged("broken-reference", source) == []


def test_missing_items_of_one_clause_are_one_finding():
    (finding,) = findings("broken-reference", text(UK, "See clause 1.1(c). See clause 1.1(d)."))
    assert finding.message == "There is no Clause 1.1(c) or 1.1(d)."


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (text(US, "Except as stated in Section 2 below, nothing is due."), ["Section 2 below"]),
        (
            text(US, "See Section 8 (Dispute Resolution), above."),
            ["Section 8 (Dispute Resolution), above"],
        ),
        (text(US, "The fees described below in Section 2 are net."), ["below in Section 2"]),
        (text(US, "The foregoing Section 8 survives."), ["foregoing Section 8"]),
        (
            text(UK, "Despite clause 1.1(b) below the Tenant may deduct tax."),
            ["clause 1.1(b) below"],
        ),
        (text(UK, "It may (a) pay, subject to (b) above, or (b) leave."), ["(b)"]),
        (text(UK, "See clauses 1.1 and 3.1 below, and clause 1 above."), []),
        (text(UK, "Sums insured under clause 2.1 above £500 are shared."), []),
    ],
)
def test_above_and_below(source, words):
    assert flagged("reference-direction", source) == words


ATTACHED = "\nEXHIBIT A\nSERVICE LEVELS\nIt is always up.\nExhibit B – Rates\nIt costs $5."


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("See Exhibit A (Rates).", ["A"]),
        ("See Exhibit B (Insurance).", ["B"]),
        ("See Exhibit B – Service Levels.", ["B"]),
        ("See Section 3 (“Notices”).", ["3"]),
        ("See Section 3, entitled “Fees”.", ["3"]),
        ("See Section 3 [Notices].", ["3"]),
        ("See Section 3 (notices).", ["3"]),
        ("See Exhibit A (Service Levels) and Exhibit B (Rates).", []),
        ("It pays the sums in Section 2 (“Charges”). Charges bear tax.", []),
        ("See Section 3 (if any).", []),
    ],
)
def test_captions_in_other_forms(words, numbers):
    assert flagged("reference-caption", text(US + ATTACHED, words)) == numbers


def test_a_run_in_clause_has_its_own_heading():
    source = "1. Taxes. Buyer pays them.   2. SECRECY.   2.1 Keep quiet. See Section 2 ({})."
    assert flagged("reference-caption", source.format("Secrecy")) == []


@pytest.mark.parametrize(
    ("source", "numbers"),
    [
        (text(US, "The indemnity in Section 3 survives."), ["3"]),
        (text(US, "The cap on liability set forth in Section 4 is final."), ["4"]),
        (text(US, "Client shall pay the fees due under Section 6."), ["6"]),
        (text(US, "Any dispute shall be settled in accordance with Section 6."), ["6"]),
        (text(US, "Section 2, which deals with confidentiality, survives."), ["2"]),
        (text(UK, "The Tenant may terminate this lease under clause 2.1."), ["2.1"]),
        (text(UK, "The Landlord’s insurance obligations in clause 3 continue."), ["3"]),
        (text(US, "The indemnity in Section 4 survives."), []),
        (text(US, "Client may give notice of a breach of Section 3."), []),
        (text(US, "The fees and indemnity in Sections 2 and 4 survive."), []),
        (text(US, "Liability under Section 4 is unlimited."), []),
        (text(US, "Nothing limits a party’s liability under Section 3."), []),
        (text(US, "Client shall give notice under Section 4 at once."), []),
        (text(US, "Any dispute under Section 2 goes to an expert."), []),
        (text(US, "Vendor shall indemnify Client for claims under Section 3."), []),
    ],
)
def test_a_reference_to_another_subject(source, numbers):
    assert flagged("reference-subject", source) == numbers


@pytest.mark.parametrize(
    ("source", "numbers"),
    [
        (text(US, "Except as provided in Section 7, nothing is due."), ["7"]),
        (text(US, "Notwithstanding anything to the contrary in Section 7, it ends."), ["7"]),
        (text(UK, "Without prejudice to clauses 1.1 and 1.2, interest runs."), ["1.2"]),
        (text(UK, "Interest runs, subject always to clause 1.2."), ["1.2"]),
        ("1. Use.\n\n(a) Go.\n\n(b) Subject to Section 1(b), stay.", ["1(b)"]),
        (text(US, "Subject to this Section 7, it ends."), []),
        (text(UK, "Subject to clause 1, interest runs."), []),
        (text(US, "It may (a) go or (b) subject to Section 7(a), stay."), []),
    ],
)
def test_a_clause_subject_to_itself(source, numbers):
    assert flagged("self-reference", source) == numbers


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (text(US, "See Section 1 and Section 2. See Section 3. See Article 4."), ["Article 4"]),
        (text(UK, "See clause 1.1. See clause 2.1. See section 3.1."), ["section 3.1"]),
        (text(UK, "See clause 1.1. See clause 2.1. See Section 3."), ["Section 3"]),
        (text(UK, "See clause 1.1. See clause 2. See paragraph 3.1."), ["paragraph 3.1"]),
        (text(UK, "See Article 2. See Section 1.1. See Section 2.1."), []),
        (text(UK, "See clause 1. See clause 2. See section 3 of the Act."), []),
    ],
)
def test_two_names_for_a_clause_are_a_note(source, words):
    found = findings("reference-style", source)
    assert [(each.text, each.severity) for each in found] == [(each, "note") for each in words]


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("Rates are in Exhibit B.", ["EXHIBIT A"]),
        ("The Exhibits are part of it. See Exhibit A.", ["Exhibit B – Rates"]),
        ("Nothing more.", ["EXHIBIT A"]),
        ("See Exhibits A and B.", []),
        ("See Exhibits A through C.", []),
        ("See Exhibit “B” and the attached Service Levels.", []),
    ],
)
def test_an_attachment_that_nothing_cites(words, flags):
    assert flagged("uncited-attachment", text(US + ATTACHED, words)) == flags
