import pytest

from stetline.formats.reading import read_pasted
from stetline.sentences.learning import learn_abbreviations
from stetline.sentences.split_document import SplitDocument, split_versions
from stetline.sentences.splitter import split_text
from stetline.tokens.tokenizer import tokenize
from tests.sentences.decisions import explain_text

TAUGHT = "Rent is due. The Boro. clerk and the Boro. office agree."
USED = "Ask the Boro. Clerk."


@pytest.mark.parametrize(
    ("text", "learned"),
    [
        (TAUGHT, {"Boro"}),
        ("See vedi. 12, and vedi. 14 of it.", {"vedi"}),
        ("It is late. pay now. Fees accrue.", set()),
        ("It is late. pay now. It was late. pay more. A late fee accrues.", set()),
        ("It is as hereof. 4.2 Notices. It is as hereof. 5. Law", set()),
        ("okay. so we met. okay. then we left.", set()),
    ],
)
def test_what_a_text_teaches(text, learned):
    assert learn_abbreviations(tokenize([text])) == learned


def test_a_learned_abbreviation_votes_and_is_not_carried_to_the_next_text():
    why = dict(explain_text(f"{USED} {TAUGHT}"))[len("Ask the Boro.")]
    assert not why.ends_sentence
    assert "learned-abbreviation" in [vote.voter for vote in why.votes]
    assert len(split_text(USED)) == 2


def test_both_versions_split_with_what_either_teaches():
    old, new = read_pasted(USED), read_pasted(f"{USED} {TAUGHT}")
    before, after = split_versions(old, new)
    assert before.sentences(old.paragraphs[0]) == after.sentences(new.paragraphs[0])[:1]
    assert len(SplitDocument(old).sentences(old.paragraphs[0])) == 2
