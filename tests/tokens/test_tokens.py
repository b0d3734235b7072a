import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stetline.tokens.search import PhraseIndex
from stetline.tokens.suffix_array import SuffixArray, unique_matches
from stetline.tokens.tokenizer import tokenize, words_of


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Pay €1,000.50, now.", ["Pay", "€", "1,000.50", ",", "now", "."]),
        ("7.2(a)", ["7.2", "(", "a", ")"]),
        ("Buyer’s sub-lease", ["Buyer", "’", "s", "sub", "-", "lease"]),
        ("买方はAcme", ["买", "方", "は", "Acme"]),
        ("cafe\u0301 co\xadop 👍🏽", ["cafe\u0301", "co\xadop", "👍🏽"]),
    ],
)
def test_words(text, words):
    assert words_of(text) == words


@given(st.lists(st.text(st.characters(exclude_characters="\u2029"), max_size=20), max_size=4))
def test_only_white_space_lies_between_tokens(paragraphs):
    tokens = tokenize(paragraphs)
    words = [tokens.text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)]
    assert "".join("".join(words).split()) == "".join("".join(paragraphs).split())
    assert words == [tokens.vocabulary.words()[each] for each in tokens.ids]
    assert np.diff(tokens.first_offsets).tolist() == [len(p) + 1 for p in paragraphs]


@given(st.text("aé1٣²., \xa0\x1c\x00\n買😀\ud800-\xad\u0301\u200d🏽", max_size=12))
def test_cutting_by_arrays_gives_the_patterns_tokens(text):
    tokens = tokenize([text])
    words = [tokens.text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)]
    assert words[:-1] == words_of(text)


def test_ids_tell_apart_words_that_are_nearly_alike_and_count_in_order_of_first_use():
    alike = ["landlord", "landlords", "landlor", "café", "cafè", "ša", "aa", "a", "\0", "買", "売"]
    words = [*alike, *map(str, range(40_000))] * 2  # more than the table of short words has slots
    tokens = tokenize([" ".join(words)])
    assert tokens.ids.tolist() == [*range(1, len(words) // 2 + 1)] * 2 + [0]


def found(phrase, *paragraphs):
    return [paragraphs[at][a:b] for at, a, b in PhraseIndex(tokenize(paragraphs)).find(phrase)]


def test_find_takes_whole_words_in_any_case():
    assert found("term", "The Term ends on Termination.", "TERM") == ["Term", "TERM"]


def test_find_takes_what_a_keyboard_types():
    assert found("buyer's sub-lease", "the Buyer’s\xa0 sub\u2011lease") == [
        "Buyer’s\xa0 sub\u2011lease"
    ]


def test_find_reads_past_a_footnote_mark_but_not_a_paragraph_mark():
    assert found("late fee", "a late\ufffc fee", "too late", "Fee") == ["late\ufffc fee"]


@pytest.mark.parametrize("phrase", ["", "  ", "absent", "fee a", "a fee a fee a fee"])
def test_find_can_find_nothing(phrase):
    assert found(phrase, "a fee") == []


IDS = st.lists(st.sampled_from([0, 1, 2, 300, 70_000]), max_size=14)


@settings(max_examples=50)
@given(IDS, IDS)
def test_unique_matches_equal_a_search_by_hand(old, new):
    def places(ids, part):
        return [at for at in range(len(ids)) if ids[at : at + len(part)] == part]

    wanted = []
    for a in range(len(old)):
        for end in range(a + 1, len(old) + 1):
            there = places(new, old[a:end])
            if len(there) == len(places(old, old[a:end])) == 1:
                b, b_end = there[0], there[0] + end - a
                longer_before = a and b and old[a - 1] == new[b - 1]
                longer_after = end < len(old) and b_end < len(new) and old[end] == new[b_end]
                if not longer_before and not longer_after:
                    wanted.append((a, b, end - a))
    got = unique_matches(np.array(old, np.int64), np.array(new, np.int64))
    assert list(zip(*got, strict=True)) == wanted


def test_short_and_long_sequences_are_sorted_alike(monkeypatch):
    ids = np.array([300, 2, 70_000, 2, 300, 2, 256, 1, 300, 2])
    short = SuffixArray(ids).order.tolist()
    monkeypatch.setattr("stetline.tokens.suffix_array.SHORT", 0)
    assert short == SuffixArray(ids).order.tolist()
