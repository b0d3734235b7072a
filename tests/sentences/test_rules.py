import subprocess
import sys

import pytest
from hypothesis import given, settings

from stetline.comparison.comparing import compare_documents
from stetline.comparison.display.resplitting import resplit
from stetline.formats.reading import read_pasted
from stetline.sentences.rules import RuleKind, SentenceRule
from stetline.sentences.short_circuits import rule_voters
from stetline.sentences.splitter import split_text, split_tokens
from stetline.sentences.voters import VOTERS
from stetline.tokens.tokenizer import tokenize
from tests.sentences.decisions import explain_text
from tests.sentences.test_sentence_laws import TEXTS

SPLIT, JOIN, ABBREVIATION = RuleKind


def split(text, *rules):
    return [each.text for each in split_text(text, (*VOTERS, *rule_voters(rules)))]


def possible(head, tail):
    return split_tokens(tokenize([head + tail])).possible_rules(0, len(head))


def test_a_rule_holds_only_between_its_own_words_whatever_the_spacing():
    text = "Pay Oak Inc.\xa0 Staff wait. Pay “Elm Inc.” Staff wait. Pay Ash Inc. Directors"
    assert split(text, SentenceRule(SPLIT, "Inc.", "Staff"))[::2] == [
        "Pay Oak Inc.",
        "Pay “Elm Inc.”",
        "Pay Ash Inc. Directors",
    ]


def test_a_rule_on_a_letter_leaves_a_longer_abbreviation_alone():
    assert len(split("It is in U.S. Dollars.", SentenceRule(SPLIT, "S.", "Dollars"))) == 1


def test_an_abbreviation_may_still_end_a_sentence_before_an_opening_word():
    text = "Ask the Elmsworth. Clerk of Elmsworth. The clerk knows."
    rule = SentenceRule(ABBREVIATION, "Elmsworth.")
    assert split(text, rule) == ["Ask the Elmsworth. Clerk of Elmsworth.", "The clerk knows."]
    first, second, _ = (why for _, why in explain_text(text, (*VOTERS, *rule_voters([rule]))))
    assert [vote.title for vote in first.votes] == ["Your rule"]
    assert second.votes[0].title == "Your rule"
    assert len(split(text, rule, SentenceRule(JOIN, "Elmsworth.", "The"))) == 1


@pytest.mark.parametrize(
    ("head", "tail", "before", "after", "count"),
    [
        ("It is in the U.S.", " Army.", "U.S.", "Army", 3),
        ("It is “due.”", " “Fee” means it.", "due.", "“Fee", 3),
        ("See clause 2(a).", " Pay.", "a).", "Pay", 2),
        ("Payment Terms", "\nPay now.", "Terms", "Pay", 2),
    ],
)
def test_rules_on_offer_name_whole_words(head, tail, before, after, count):
    rules = [SentenceRule(SPLIT, before, after), SentenceRule(JOIN, before, after)]
    assert list(possible(head, tail))[:2] == rules
    assert len(possible(head, tail)) == count


def test_no_rule_is_offered_at_a_paragraphs_end_or_in_a_clause_number():
    assert possible("Pay now.", "") == possible("3.", " Pay now.") == ()


@settings(max_examples=25)
@given(TEXTS)
def test_each_rule_on_offer_does_what_it_says(text):
    tokens = tokenize([text])
    plain = split_tokens(tokens)
    for _, end in [*plain.sentences(0)[:2], *plain.stops(0)[:2]]:
        for rule in plain.possible_rules(0, end)[:2]:
            why = split_tokens(tokens, (*VOTERS, *rule_voters([rule]))).explain(0, end)
            assert (why.overruled, why.ends_sentence) == (True, rule.kind is SPLIT)


def test_resplitting_equals_comparing_afresh():
    old, new = (
        read_pasted(f"Pay Oak Inc. Staff get {words} days. Ask Elmsworth. Clerks {more}know.")
        for words, more in (("30", "all "), ("45", ""))
    )
    rules = (SentenceRule(SPLIT, "Inc.", "Staff"), SentenceRule(JOIN, "Elmsworth.", "Clerks"))
    again = resplit(compare_documents(old, new), rules)
    assert again.changes == compare_documents(old, new, rules=rules).changes
    assert [change.sentence for change in again.changes] == [
        "Staff get 45 days.",
        "Ask Elmsworth. Clerks all know.",
    ]


def test_a_document_loads_no_voter_until_it_is_split():
    script = (
        "import sys, stetline.sentences.split_document, stetline.storage.sentence_rules;"
        "sys.exit('stetline.sentences.conditions' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
