import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stetline.sentences.conditions import ALWAYS, Evidence, after, before
from stetline.sentences.decoder import CLOSED, FREE, OPEN, Decoding
from stetline.sentences.features import CAPITALISED
from stetline.sentences.voting import Tally, Voter
from stetline.tokens.tokenizer import tokenize

ROWS = st.lists(
    st.tuples(st.tuples(*[st.integers(-6, 6)] * 4), st.sampled_from([FREE] * 4 + [OPEN, CLOSED])),
    min_size=1,
    max_size=5,
)


@cache
def lawful(length):
    every = map("".join, product("BILOU", repeat=length))
    return [labels for labels in every if re.fullmatch("(BI*L|O|U)*", labels)]


def labellings(rows):
    """Every lawful labelling with its score. U is a span of one token."""
    for labels in lawful(len(rows)):
        if all(
            pin in (FREE, OPEN if label in "BI" else CLOSED)
            for label, (_, pin) in zip(labels[:-1], rows, strict=False)
        ):
            scores = (
                (*row, row[0] + row[2] - row[1])["BILOU".index(label)]
                for label, (row, _) in zip(labels, rows, strict=True)
            )
            yield labels, sum(scores)


@settings(max_examples=50)
@given(ROWS)
def test_labels_and_margins_equal_a_brute_force_search(rows):
    scores, pins = zip(*rows, strict=True)
    decoding = Decoding(np.array(scores, float).T, np.array(pins, np.int8))
    chosen = "".join(
        "U" if token in decoding.firsts and token in decoding.lasts else "BILO"[label]
        for token, label in enumerate(decoding.labels)
    )
    every = dict(labellings(rows))
    assert every[chosen] == max(every.values())
    for token, pin in enumerate(pins[:-1]):
        if pin != FREE:
            assert decoding.margin(token) is None
            continue
        ends = chosen[token] in "LU"
        rival = max(score for labels, score in every.items() if (labels[token] in "LU") != ends)
        assert decoding.margin(token) == pytest.approx(every[chosen] - rival)


def test_no_tokens_give_no_spans():
    assert Decoding(np.zeros((4, 0))).firsts.tolist() == []


def test_other_voters_label_other_spans():
    text = "the Service Level Credit and the Fee apply"
    voters = [
        Voter("default", "", "", ALWAYS, {"O": 1}),
        Voter("capital", "", "", CAPITALISED, {"I": 2, "O": -9}),
        Voter("first", "", "", CAPITALISED & ~before(CAPITALISED), {"B": 3}),
        Voter("last", "", "", CAPITALISED & ~after(CAPITALISED), {"L": 3}),
    ]
    evidence = Evidence(tokenize([text]))
    decoding = Decoding(Tally(evidence, voters, {}).scores)
    spans = zip(evidence.starts[decoding.firsts], evidence.ends[decoding.lasts], strict=True)
    assert [text[start:end] for start, end in spans] == ["Service Level Credit", "Fee"]
