import pytest

from stetline.sentences.conditions import Evidence, matching, near, one_of, reading
from stetline.sentences.features import NUMBER
from stetline.tokens.tokenizer import tokenize


def places(condition, text="a b c d e 12 g h i 3 j"):
    return condition.places(Evidence(tokenize([text]))).tolist()


@pytest.mark.parametrize("reach", range(5))
def test_near_reaches_as_far_each_way(reach):
    assert places(near(one_of("12"), reach)) == list(range(5 - reach, 6 + reach))


def test_patterns_are_tried_only_at_their_place():
    assert places(matching(r"\w", NUMBER)) == [9]
    assert places(reading(r"\w+ \s \w", NUMBER)) == [6, 10]


def test_a_condition_written_after_the_text_was_read_still_finds_its_words():
    evidence = Evidence(tokenize(["an unheard word"]))
    assert one_of("an").places(evidence).tolist() == [0]
    assert one_of("unheard word").places(evidence).tolist() == [1, 2]
