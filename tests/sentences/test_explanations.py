from pathlib import Path

import pytest

from stetline.sentences.conditions import before, one_of
from stetline.sentences.explanation import Scores
from stetline.sentences.marks import DOT
from stetline.sentences.splitter import split_text, split_tokens
from stetline.sentences.voters import VOTERS
from stetline.sentences.voting import Voter
from stetline.sentences.weights import parse_weights, project, shipped_weights
from stetline.tokens.tokenizer import tokenize
from tests.sentences.decisions import explain_text


def explain(head, tail="", voters=VOTERS):
    return split_tokens(tokenize(["Above", head + tail, "Below"]), voters).explain(1, len(head))


def names(explanation):
    return [vote.voter for vote in explanation.votes]


def test_title_is_explained_as_an_abbreviation():
    why = explain("Ask Mr.", " Reed")
    assert (why.before, why.token, why.after) == ("Ask Mr", ".", " Reed")
    assert why.verdict == "Does not end the sentence: this dot marks an abbreviation"
    assert names(why) == ["title-before-name", "stop", "capital-next", "default"]
    assert why.label == "I"
    assert why.margin == pytest.approx(why.totals.inside - why.totals.last)


def test_end_after_a_closing_mark_shows_the_votes_on_its_stop():
    why = explain("It is “final.”", " The rest is not.")
    assert (why.token, why.ends_sentence) == (".”", True)
    assert {"full-stop", "closing-mark", "opening-word-next"} <= set(names(why))


def test_paragraph_end_says_why():
    why = explain("Payment Terms")
    assert (why.verdict, names(why)[0], why.margin) == ("Ends the sentence", "paragraph-end", 12)


def test_dot_of_a_clause_number_is_outside():
    why = explain("3.", " Rent is due.")
    assert (why.label, names(why)[0]) == ("O", "clause-number")


def test_text_is_explained_at_every_end_and_stop():
    found = [(end, why.ends_sentence) for end, why in explain_text("Ask Dr. Wu. Then pay")]
    assert found == [(7, False), (11, True), (20, True)]


@pytest.mark.parametrize("end", [0, 4, 99])
def test_offset_that_ends_no_token_is_refused(end):
    with pytest.raises(ValueError, match="No word or mark ends"):
        split_tokens(tokenize(["Pay now."])).explain(0, end)


def test_short_circuit_is_the_only_vote_heard():
    rule = Voter("mine", "Mine", "I said so.", DOT & before(one_of("Mr")), {"L": 0.5}, priority=1)
    why = explain("Ask Mr.", " Reed", (*VOTERS, rule))
    assert (why.ends_sentence, names(why), why.totals) == (True, ["mine"], Scores(0, 0, 0.5, 0))
    assert why.overruled


def test_short_circuit_cannot_join_paragraphs():
    rule = Voter("mine", "Mine", "I said so.", DOT, {"abbreviation": 99}, priority=1)
    result = split_tokens(tokenize(["One. Two.", "Three."]), (*VOTERS, rule))
    assert (result.sentences(0), result.sentences(1)) == ([(0, 9)], [(0, 6)])


def test_learned_voter_scales_its_vote_for_each_token():
    model = Voter("model", "Model", "It learned.", lambda e: 2.5 * DOT(e), {"abbreviation": 4})
    why = explain("It is due.", " Pay", (*VOTERS, model))
    assert (why.ends_sentence, why.votes[0].scores) == (False, Scores(0, 10, 0, 0))


def test_other_weights_change_the_decision():
    weights = {**shipped_weights(), **parse_weights("lower-case-next L -9  # strict")}
    assert len(split_text("It is due. pay now.", weights=weights)) == 1


def test_abbreviation_that_may_end_favours_neither_label():
    assert project({"abbreviation-may-end": 4}) == Scores(0, 2, 2, 0)


def test_every_voter_has_one_weight_and_a_reason():
    assert sorted(voter.name for voter in VOTERS if not voter.weight) == sorted(shipped_weights())
    assert all(voter.title and voter.reason.endswith(".") for voter in VOTERS)


def test_the_manuals_voter_works():
    manual = (Path(__file__).parents[2] / "docs/methods/sentences.md").read_text(encoding="utf-8")
    example = manual.partition("## Adding a voter")[2].split("```")[1].removeprefix("python")
    exec(example, made := {})
    assert len(example.strip().splitlines()) <= 10
    assert len(made["sentences"]) == len(split_text(made["sentences"][0].text)) - 1


def test_voter_without_a_weight_is_refused():
    with pytest.raises(ValueError, match="“new” has no weight"):
        split_text("Pay.", [Voter("new", "New", "Untried.", DOT)])


@pytest.mark.parametrize(
    "line", ["stop", "stop L", "stop L high", "stop X 1", "stop L nan", "a L 2"]
)
def test_faulty_weight_names_its_line(line):
    with pytest.raises(ValueError, match="line 2"):
        parse_weights(f"a L 1\n{line}")
