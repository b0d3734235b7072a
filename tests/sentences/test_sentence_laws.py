import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stetline.sentences.splitter import split_text, split_tokens
from stetline.sentences.voters import VOTERS
from stetline.tokens.tokenizer import tokenize, words_of
from tests.sentences.decisions import explain_text

WORDS = "The fee Buyer shall Inc Mr No etc e.g U.S A v Section of and 1 2.5 (a) iv 甲 • - *"
MARKS = '. . . ... ? ! 。 , ; : “ ” " ( ) [1] ² \ufffc'
SPACES = [" ", " ", ". ", "\t", "\xa0", "\n", "\r\n", "\n\n", "\u2029"]
PIECES = [*WORDS.split(), *MARKS.split(), *SPACES]
TEXTS = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " "])).map("".join), max_size=30
).map("".join)
FEW = settings(max_examples=40)
NUMBER_OR_BULLET = re.compile(r"[\d.]+[A-Za-z]?|[A-Za-z]|[ivxl]+|[-*•()]")


@FEW
@given(st.lists(TEXTS, max_size=3))
def test_sentences_are_ordered_and_lose_only_numbers_and_bullets(paragraphs):
    split = split_tokens(tokenize(paragraphs))
    for index, text in enumerate(paragraphs):
        position, lost = 0, ""
        for start, end in split.sentences(index):
            assert position <= start < end <= len(text)
            assert text[start:end] == text[start:end].strip()
            lost += text[position:start] + " "
            position = end
        assert not text[position:].strip()
        assert all(map(NUMBER_OR_BULLET.fullmatch, words_of(lost.replace("\u2029", " "))))


@FEW
@given(st.text(max_size=40))
def test_any_text_can_be_split_and_explained(text):
    ends = [end for end, why in explain_text(text) if why.ends_sentence]
    assert ends == [sentence.end for sentence in split_text(text)]


@FEW
@given(TEXTS, st.randoms(use_true_random=True))
def test_order_of_voters_changes_nothing(text, chance):
    shuffled = chance.sample(VOTERS, len(VOTERS))
    assert explain_text(text, shuffled) == explain_text(text)


@FEW
@given(TEXTS)
def test_votes_shown_sum_to_the_scores_that_decided(text):
    for _, why in explain_text(text):
        columns = zip(*(vote.scores for vote in why.votes), strict=True)
        assert [sum(column) for column in columns] == pytest.approx(why.totals)
        assert len(why.votes) <= 10
        assert math.isfinite(why.margin)
