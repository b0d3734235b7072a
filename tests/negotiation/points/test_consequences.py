import random

import pytest

from stetline.negotiation.answers import Answer, Decision, OwnEdit, Position
from stetline.negotiation.consequences import what_breaks, with_fixes
from stetline.negotiation.consequences.resulting_text import ResultingText
from stetline.negotiation.points import points_of, with_followers
from tests.docx_builder import bold, para

ACCEPT, REJECT = Answer(Decision.ACCEPTED), Answer(Decision.REJECT)
CLAUSES = {
    "Price": "The price is fixed for the whole of the first year.",
    "Audit": "The books are open to inspection at all times.",
    "Access": "Gates stand unlocked from dawn until dusk on weekdays.",
    "Cap": "Liability is limited to what was paid.",
    "Notices": "Letters go by post to each registered office.",
    "Waste": "Rubble must be carted away before handover takes place.",
    "Law": "Ohio courts hear every dispute under this contract.",
}


def contract(*headings, typed=False, cited=("Cap",)):
    def clause(number, heading):
        opening = f"{number}. " * typed
        return para(opening, bold(f"{heading}. "), CLAUSES[heading], level=None if typed else 0)

    citing = (
        f"Whatever concerns {name.lower()} is settled by Section {headings.index(name) + 1} alone."
        for name in cited
    )
    return [*citing, *(clause(*each) for each in enumerate(headings, 1))]


def deciding(review, **decisions):
    """Answers the change that leads each point whose title has one of these words."""
    points = points_of(review)
    answers = {
        point.changes[0]: answer
        for word, answer in decisions.items()
        for point in points
        if word in point.title
    }
    return Position(with_followers(points, answers))


def text(review, position):
    paragraphs = ResultingText(review.sites, position).document.paragraphs
    return [f"{each.number} {each.text}".strip() for each in paragraphs]


def editing(review, words, wording):
    return Position({}, (OwnEdit(review.diff.new.find(words)[0], wording),))


@pytest.mark.parametrize("typed", [False, True])
def test_rejecting_a_new_clause_puts_its_references_back(reviewed, typed):
    review = reviewed(
        contract("Price", "Cap", typed=typed), contract("Price", "Audit", "Cap", typed=typed)
    )
    (point,) = points_of(review)
    assert point.title == "Clause added: Audit, with renumbering"
    position = deciding(review, Audit=REJECT)
    assert [position.answers[each].decision for each in point.changes] == [Decision.REJECT] * 3
    assert what_breaks(review, position) == ()


def test_rejecting_one_of_two_new_clauses_gives_a_third_number(reviewed):
    review = reviewed(contract("Price", "Cap"), contract("Audit", "Price", "Access", "Cap"))
    for other in (ACCEPT, Answer()):
        position = deciding(review, Audit=REJECT, Access=other)
        assert position.answers[0] == Answer(Decision.COUNTER, wording="3", by_point=True)
    assert deciding(review, Audit=ACCEPT, Access=ACCEPT).answers[0].decision is Decision.ACCEPTED
    assert 0 not in deciding(review, Audit=ACCEPT).answers


def test_a_lettered_item_is_counted_back_in_letters(reviewed):
    def items(*names):
        letter = "abcd"[names.index("Cap")]
        listed = (para(CLAUSES[name], level=2) for name in names)
        return [
            f"See Section 1.1({letter}) first.",
            para("Terms", level=0),
            para("These:", level=1),
            *listed,
        ]

    review = reviewed(items("Price", "Cap"), items("Audit", "Price", "Access", "Cap"))
    assert "Section 1.1(c) first" in text(review, deciding(review, books=REJECT))[0]


def test_a_reference_decided_by_itself_stays_and_is_reported(reviewed):
    review = reviewed(contract("Price", "Cap", "Law"), contract("Price", "Audit", "Cap", "Law"))
    position = Position(with_followers(points_of(review), {0: ACCEPT, 1: REJECT}))
    (breakage,) = what_breaks(review, position)
    assert breakage.message == "Section 3 now leads to “Law”. It meant “Cap”, which becomes 2."
    assert breakage.fix.wording == "2"
    assert what_breaks(review, with_fixes(review, position, [breakage])) == ()


def test_a_reference_in_restored_wording_is_fixed_by_a_counter(reviewed):
    old = ["Fees are final, subject to Section 2 below.", *contract("Price", "Cap", cited=())]
    new = ["Fees are final.", *contract("Price", "Audit", "Cap", cited=())]
    review = reviewed(old, new)
    position = Position({0: REJECT})
    fixed = with_fixes(review, position, what_breaks(review, position))
    assert fixed.answers[0][::2][:2] == (Decision.COUNTER, ", subject to Section 3 below")
    assert what_breaks(review, fixed) == ()


@pytest.mark.parametrize("seed", range(8))
def test_references_lead_to_their_clauses_whatever_is_rejected(reviewed, seed):
    rng, cited = random.Random(seed), ("Cap", "Law")
    old, new = ([n for n in CLAUSES if n in cited or rng.random() < 0.6] for _ in range(2))
    new.insert(0, new.pop(new.index("Cap"))) if seed % 4 > 1 else None
    review = reviewed(*(contract(*each, typed=seed % 2, cited=cited) for each in (old, new)))
    points = points_of(review)
    everything = Position(dict.fromkeys(range(len(review.diff.changes)), REJECT))
    assert what_breaks(review, everything) == ()
    for _ in range(4):
        answers = {
            p.changes[0]: rng.choice([ACCEPT, REJECT]) for p in points if p.kind != "numbering"
        }
        position = Position(with_followers(points, answers))
        lines = text(review, with_fixes(review, position, what_breaks(review, position)))
        headings = [line.split()[1].rstrip(".") for line in lines[2:]]
        assert [line.split()[-2] for line in lines[:2]] == [
            str(headings.index(n) + 1) for n in cited
        ]


TERMS = [
    "“Site” means the north yard.",
    "The owner opens the Site at dawn.",
    "Dogs keep off the Site.",
]


@pytest.mark.parametrize(("old", "new"), [("Site", "Land"), ("Work Site", "Work Land")])
def test_a_term_that_is_half_renamed_is_put_right(reviewed, old, new):
    review = reviewed(*([each.replace("Site", name) for each in TERMS] for name in (old, new)))
    for rejected, name in ((0, old), (2, new)):
        position = Position({rejected: REJECT})
        breakages = what_breaks(review, position)
        assert all(each.message.endswith(f"is defined as “{name}”.") for each in breakages)
        fixed = with_fixes(review, position, breakages)
        assert text(review, fixed) == [each.replace("Site", name) for each in TERMS]


@pytest.mark.parametrize(
    ("rejected", "message"),
    [
        (0, "“Fee” is used in 1 place, but is no longer defined."),
        (1, "“Fee” is defined but no longer used."),
    ],
)
def test_a_term_loses_its_definition_or_its_use(reviewed, rejected, message):
    review = reviewed(TERMS, ["“Fee” means five dollars.", *TERMS, "Visitors pay the Fee."])
    assert [each.message for each in what_breaks(review, Position({rejected: REJECT}))] == [message]


@pytest.mark.parametrize(
    ("words", "wording", "messages"),
    [
        ("thirty", "forty", ["The words say 40, but the figures say 30."]),
        ("promptly", "under Section 1.7", ["There is no Section 1.7."]),
        ("promptly", "(promptly", ["This bracket is never closed."]),
        ("promptly", "in cash", []),
        ("promptly", "the Closing Payment", ["“Closing Payment” is not defined."]),
    ],
)
def test_our_wording_is_proofread_but_not_what_was_wrong_before(reviewed, words, wording, messages):
    blocks = ["1.1 Pay promptly within thirty (30) days, or ten (12) in the the winter."]
    review = reviewed(blocks, [*blocks, "1.2 Cash will do."])
    assert [
        each.message for each in what_breaks(review, editing(review, words, wording))
    ] == messages


@pytest.mark.parametrize(
    ("theirs", "ours", "fixed"),
    [
        ("sixty (60) days", "forty (60) days", "forty (40) days"),
        ("sixty (60) days", "sixty (45) days", "forty-five (45) days"),
        (
            "Two Million Dollars ($2,000,000.00)",
            "Six Million Dollars ($2,000,000.00)",
            "Six Million Dollars ($6,000,000.00)",
        ),
        (
            "Two Million Dollars ($2,000,000)",
            "Two Million Dollars ($1,500,000)",
            "One Million Five Hundred Thousand Dollars ($1,500,000)",
        ),
        ("sixty (60) days", "forty (50) days", "forty (50) days"),
    ],
)
def test_the_half_of_an_amount_that_we_left_follows_the_other(reviewed, theirs, ours, fixed):
    review = reviewed(["The limit is agreed later on."], [f"The limit is agreed as {theirs} on."])
    position = Position({0: Answer(Decision.COUNTER, wording=f"as {ours}")})
    (breakage,) = what_breaks(review, position)
    assert text(review, with_fixes(review, position, [breakage])) == [
        f"The limit is agreed as {fixed} on."
    ]


def test_words_added_beside_a_rejected_move_would_run_into_the_next_paragraph(reviewed):
    moved, *rest = CLAUSES.values()
    added = "Both sides have taken advice on what follows, and understand it."
    review = reviewed([moved, *rest], [*rest[:4], f"{added} {moved}", *rest[4:]])
    (breakage,) = what_breaks(review, deciding(review, Moved=REJECT))
    assert breakage.message.endswith("…” stays without its paragraph, and runs into the next.")


def test_a_deleted_clause_that_we_put_back_in_other_words_counts_again(reviewed):
    review = reviewed(contract("Price", "Audit", "Cap"), contract("Price", "Cap"))
    position = deciding(review, Audit=Answer(Decision.COUNTER, wording="Audit. Once a year."))
    assert position.answers[0].decision is Decision.REJECT
    assert what_breaks(review, position) == ()
