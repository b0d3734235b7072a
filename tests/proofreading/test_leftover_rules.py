import pytest

from tests.proofreading.slips import findings, fixed, flagged

ASSIGN = "Neither party may assign its rights without written consent."


def clauses(*middle):
    texts = ["Sale. The Seller sells the boat.", *middle, "Law. Ohio law applies."]
    return "\n\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("It is due on delivery.. Then it ends.", ["delivery.."]),
        ("It is due;, and it is paid.", ["due;,"]),
        ("It is paid by the Buyer , who signs.", ["Buyer ,"]),
        ("It is paid in full,.", ["full,."]),
        ("It is due on completion., and no sooner.", ["completion.,"]),
        ("It is due on delivery. . Then it ends.", ["delivery. ."]),
        ("It is paid (in cash,) at once.", ["cash,)"]),
        ("Acme, Inc., pays fees, taxes, etc.; see e.g., this ... and . . . that.", []),
        ("One , two , three , four.", []),
    ],
)
def test_stray_punctuation(words, flags):
    assert flagged("stray-punctuation", clauses(words)) == flags


def test_doubled_marks_share_a_cause_and_have_a_fix():
    causes = [each.cause for each in findings("stray-punctuation", "One,, two;; three,, four.")]
    assert causes == ["{count} marks are doubled"] * 3
    assert fixed("stray-punctuation", "One,, two.") == "One, two."


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        (clauses("Price. The Buyer shall pay $500"), ["Buyer shall pay $500"]),
        (clauses("Title passes to the Buyer when the price is paid"), ["the price is paid"]),
        (clauses("Term. It ends on June 30, 2027"), ["on June 30, 2027"]),
        (clauses("Costs. Each party bears its own costs"), ["bears its own costs"]),
        (clauses("Gear\n\nThe Seller shall supply a mast"), ["shall supply a mast"]),
        (clauses("It has:\n\n(a) a mast; and\n\n(b) a sail"), ["a sail"]),
        (clauses("It is paid on delivery The Seller shall sign."), ["is paid on delivery"]),
        (clauses("What happens if the boat is late\n\n2.1 It ends."), []),
        (clauses("Limits on the use of the boat\n\nThe Buyer may not race it."), []),
        (clauses("The Buyer shall pay for the\n\n4\n\nmast at once."), []),
        (clauses("Notices go to:\n\n12 High Street\n\nLeeds"), []),
    ],
)
def test_a_missing_full_stop(source, flags):
    assert flagged("missing-stop", source) == flags


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("The Buyer will must pay.", ["will must"]),
        ("The Buyer shall send a the notice.", ["a the"]),
        ("The Buyer shall pays in thirty sixty days.", ["shall pays", "thirty sixty"]),
        ("The fees is are due within before a week.", ["is are", "within before"]),
        ("The Buyer shall agrees to pay.", ["shall agrees"]),
        ("It must be sent to from the Buyer in 30 45 days.", ["to from", "30 45"]),
        ("The Buyer shall not may not sell.", ["shall not may"]),
        ("Employment at will may end, and its or their goods be disposed of by sale.", []),
        ("The Buyer shall to the extent allowed pay, on this the 5th day of May.", []),
        ("Exhibit A the Buyer signs, and clause (a) the Seller.", []),
    ],
)
def test_editing_debris(words, flags):
    assert flagged("editing-debris", clauses(words)) == flags


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        (clauses(f"Transfer. {ASSIGN}", "Tax. It is extra.", f"Other. {ASSIGN}"), [ASSIGN]),
        (clauses("Time is of the essence. Time is of the essence."), ["Time is of the essence."]),
        (
            clauses(f"{ASSIGN} It binds all of the heirs.", f"{ASSIGN} It binds all of the heirs."),
            [ASSIGN],
        ),
        (
            clauses("It has:\n\n(a) a mast of oak;\n\n(b) a sail; and\n\n(c) a mast of oak."),
            ["a mast of oak."],
        ),
        (clauses("Notice is given in writing in writing."), ["in writing in writing"]),
        (clauses("It changes from time to time to suit."), []),
        (clauses(*["Such consent must be given in writing within ten days."] * 3), []),
        (
            clauses(
                f"The Buyer keeps its own tools. {ASSIGN}",
                f"The Seller keeps its own tools. {ASSIGN}",
            ),
            [],
        ),
        (clauses(ASSIGN) + f"\n\nExhibit A\n\n1. {ASSIGN}", []),
    ],
)
def test_wording_pasted_twice(source, flags):
    assert flagged("repeated-text", source) == flags


@pytest.mark.parametrize(
    "source",
    [
        "SIGNED by Ann Orr ) in the presence of: ) ________",
        "THE COMMON SEAL of ) Osk Ltd was affixed ) here",
        "It works with care. b) Timeline. It is quick.",
    ],
)
def test_brackets_that_need_no_partner(source):
    assert flagged("unpaired-mark", source) == []


def test_square_brackets_that_are_no_placeholder():
    source = "See Section 4.2 [PAYMENT TERMS].\n\n[Exhibit A to Supply Agreement]\n\n[Attached]"
    assert flagged("placeholder", source) == []
    assert flagged("placeholder", "See Section 4.2 [TBD].") == ["[TBD]"]
