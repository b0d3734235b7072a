"""The three laws, for documents edited and answered at random, and the check that proves them."""

import random

import pytest

from stetline.formats.docx.edit.accept_reject import accept_or_reject
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.package.opening import open_package
from stetline.negotiation.answers import Answer, Decision
from stetline.negotiation.reply import making
from stetline.negotiation.reply.expected import flows_of
from tests.negotiation.reply.replies import ACCEPT, REJECT, replied
from tests.redline.drafter import drafted_pair
from tests.redline.opened import Opened

COUNTER = Answer(Decision.COUNTER, wording="ours")


def words(document):
    """Those of the body and its notes. Word cannot track which header a section has."""
    return [paragraph.text for paragraph in flows_of(document)[0] if paragraph.text]


@pytest.mark.parametrize("seed", range(10))
def test_any_answers_keep_the_laws(compared, seed):
    diff, chance = compared(*drafted_pair(seed)), random.Random(seed)
    answers = {at: chance.choice([ACCEPT, REJECT, Answer()]) for at in range(len(diff.changes))}
    made = replied(diff, answers)
    assert made.faults == ()
    output = EditedPackage(open_package(made.data).package)
    accept_or_reject(output, lambda mark: mark.author != "Us")
    assert words(Opened(output.data()).read(True)) == words(diff.new.document)


@pytest.mark.parametrize("seed", range(5))
def test_each_reading_is_the_text_that_was_answered(compared, seed):
    chance = random.Random(seed)
    answers = dict(enumerate(chance.choices([ACCEPT, REJECT, COUNTER, Answer()], k=6)))

    def version(word_for):
        return [f"Clause {at} says {word_for(answers[at])} about fee {at}." for at in answers]

    made = Opened(replied(compared(version(lambda _: "old"), version(lambda _: "new")), answers))
    assert made.made.verdict == "Verified"
    assert made.texts(True) == version(lambda own: {REJECT: "old", COUNTER: "ours"}.get(own, "new"))
    assert made.texts(False) == version(lambda own: "new" if own == ACCEPT else "old")


@pytest.mark.parametrize(
    ("accepts", "answer", "action"),
    [
        (True, Answer(), "Rejecting every"),
        (False, REJECT, "Rejecting only"),
        (None, REJECT, "Accepting"),
    ],
)
def test_a_writer_that_breaks_a_law_is_caught(compared, monkeypatch, accepts, answer, action):
    def decide_wrongly(context, *_):
        accept_or_reject(context.output, lambda _: accepts)
        return []

    monkeypatch.setattr(making, "decide_marks", decide_wrongly)
    [fault] = replied(compared(["Pay in 30 days."], ["Pay in 45 days."]), {0: answer}).faults
    assert fault.startswith(action)
