import random

import pytest

from stetline.api.comparing import compare_files
from stetline.negotiation.answers import Answer, Decision, Position
from stetline.negotiation.rewording import PassageFinder, RewordingError, reworded, taken_back
from stetline.review.sites import Sites, text_of
from tests.docx_builder import footnote, para, write_docx

NOTHING = Position({})
SENTENCE = "The Buyer shall {}pay in full the amount of the {}invoice within {} days of delivery."
OLD = "Keep books. " + SENTENCE.format("promptly ", "", 30)
NEW = "Keep books. " + SENTENCE.format("", "undisputed ", 45)
THEIRS = NEW.removeprefix("Keep books. ")


def passages(folder, old, new):
    files = write_docx(folder / "old.docx", *old), write_docx(folder / "new.docx", *new)
    return PassageFinder(Sites(compare_files(*files)))


@pytest.fixture(scope="module")
def payment(tmp_path_factory):
    return passages(tmp_path_factory.mktemp("pair"), [OLD], [NEW]).of_change(2, NOTHING)


def said(position):
    answers = {at: each.wording or each.decision for at, each in position.answers.items()}
    return answers, [(text_of(edit.at), edit.wording) for edit in position.edits]


def test_the_passage_is_the_sentence_with_all_its_changes(payment):
    assert (payment.theirs, payment.changes) == (THEIRS, [0, 1, 2])
    assert payment.original == OLD.removeprefix("Keep books. ")


@pytest.mark.parametrize(
    ("was", "typed", "answers", "edits"),
    [
        ("45", "40", {2: "40"}, []),
        ("45", "30", {2: "reject"}, []),
        ("45", "45 working", {2: "45 working"}, []),
        ("45 days", "40 Business Days", {2: "40 Business"}, [("days", "Days")]),
        ("shall pay", "shall at once pay", {0: "at once"}, []),
        ("shall pay", "shall promptly pay", {0: "reject"}, []),
        ("undisputed ", "", {1: "reject"}, []),
        ("undisputed", "agreed", {1: "agreed"}, []),
        ("delivery", "its receipt", {}, [("delivery", "its receipt")]),
        ("delivery.", "delivery. No set-off applies.", {}, [("", " No set-off applies.")]),
        (" within 45 days", "", {2: "counter"}, [("within ", ""), ("days ", "")]),
    ],
)
def test_typing_becomes_wording_and_edits(payment, was, typed, answers, edits):
    position = reworded(NOTHING, payment, THEIRS.replace(was, typed))
    assert said(position)[0] == answers
    assert [(a.strip(), b) for a, b in said(position)[1]] == [(a.strip(), b) for a, b in edits]
    assert payment.ours(position) == THEIRS.replace(was, typed)


def test_what_is_left_as_they_wrote_it_is_not_conceded(payment):
    before = Position({1: Answer(Decision.ACCEPTED)})
    position = reworded(before, payment, THEIRS.replace("45", "40"), [0, 1, 2])
    assert said(position)[0] == {0: "discuss", 1: "accepted", 2: "40"}
    assert reworded(before, payment, THEIRS, [0, 1, 2]) == before


def test_wording_is_taken_back_and_the_notes_stay(payment):
    before = Position({2: Answer(note="Cash flow", comment="Too long.")})
    typed = THEIRS.replace("45 days of delivery", "40 days of receipt")
    assert taken_back(reworded(before, payment, typed), payment) == before


def test_whatever_is_typed_is_what_the_passage_then_reads(payment):
    chance, position = random.Random(1), NOTHING
    stock = [*OLD.split(), "undisputed", "45", "(a)", "£1,000.50", ",", ""]
    for _ in range(300):
        words = chance.choice([payment.ours(position), payment.original, THEIRS]).split(" ")
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(words))
            words[at : at + chance.randint(0, 4)] = chance.sample(stock, chance.randint(0, 3))
        position = reworded(position, payment, " ".join(words))
        assert payment.ours(position) == " ".join(words)


def test_a_sentence_of_their_new_clause_takes_an_edit(tmp_path):
    clause = "The Seller may audit the books. The Buyer bears the cost."
    passage = passages(tmp_path, [OLD], [OLD, clause]).of_change(0, NOTHING)
    typed, rejected = clause.replace("Buyer", "Seller"), Position({0: Answer(Decision.REJECT)})
    assert said(reworded(rejected, passage, typed, [0])) == ({0: "discuss"}, [("Buyer", "Seller")])
    with pytest.raises(RewordingError, match="rejected"):
        reworded(rejected, passage, typed)


def test_a_deleted_paragraph_comes_back_in_other_words(tmp_path):
    passage = passages(tmp_path, ["Title passes on payment.", OLD], [OLD]).of_change(0, NOTHING)
    assert (passage.theirs, passage.original) == ("", "Title passes on payment.")
    assert said(reworded(NOTHING, passage, "Title passes now.")) == ({0: "Title passes now."}, [])
    assert said(reworded(NOTHING, passage, passage.original)) == ({0: "reject"}, [])


def test_a_notes_mark_stays_and_cannot_be_copied(tmp_path):
    old, new = ([para(f"Pay {sum} now", footnote("Net."), " in cash.")] for sum in ("$5", "$9"))
    passage = passages(tmp_path, old, new).of_change(0, NOTHING)
    assert said(reworded(NOTHING, passage, "Pay $9 soon▣ in cash."))[1] == [("now", "soon")]
    with pytest.raises(RewordingError, match="not moved or copied"):
        reworded(NOTHING, passage, "Pay $9 now▣ in cash.▣")
