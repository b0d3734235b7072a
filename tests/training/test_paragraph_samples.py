from itertools import islice

import numpy as np
import pytest

from stetline.paragraphs.lexicon import MARK, Lexicon, PieceVocabulary
from stetline.paragraphs.word_pieces import WordPieces
from stetline.training.paragraphs import samples
from stetline.training.paragraphs.corpus import Corpus, hold_out
from stetline.training.paragraphs.excerpts import TrainingExcerpt
from stetline.training.paragraphs.measures import Scored, calibrate, figures, score

PIECES = ["[UNK]", "[CLS]", "[SEP]", "so", "it", "ends", ".", "-"]
EXCERPT = TrainingExcerpt(
    ["So it ends.", "So it it it it it it ends.", "It ends."] * 4, [2, 5, 11], [5]
)


def corpus(copies=10):
    return Corpus(
        [[EXCERPT] * copies] * 2, Lexicon(PieceVocabulary(WordPieces(PIECES, cased=False), {}))
    )


def test_the_corpus_knows_ends_turns_and_where_excerpts_stop():
    found = corpus(copies=1)
    assert np.flatnonzero(found.labels[:, 0]).tolist() == [2, 5, 11, 14, 17, 23]
    assert np.flatnonzero(found.labels[:, 1]).tolist() == [5, 17]
    assert np.flatnonzero(~found.followed).tolist() == [11, 23]


def test_held_out_excerpts_are_not_trained_on():
    (training,), (held_out,) = hold_out([list(range(100))], 80)
    assert held_out == [1, 81]
    assert sorted(training + held_out) == list(range(100))


@pytest.mark.parametrize("copies", [1, 10])
def test_windows_are_unbroken_and_some_are_bare(copies):
    batches = list(islice(samples.windows(corpus(copies), 32, 8, seed=0), 40))
    for runs in batches:
        assert (np.diff(runs.sentences.reshape(runs.count, -1)) == 1).all()
        assert len(runs.passage.lengths) == len(runs.sentences)
    assert {MARK in runs.passage.shapes for runs in batches} == {True, False}


def test_stretches_are_bare_and_labelled_at_sentence_ends():
    batch = next(samples.stretches(corpus(), seed=0))
    assert not batch.passage.shapes.any()
    assert (batch.ends == (batch.passage.pieces == PIECES.index("ends"))).all()


def test_the_seed_decides_the_samples():
    first, again, other = (
        next(samples.windows(corpus(), 8, 8, seed)).sentences for seed in (1, 1, 2)
    )
    assert first.tolist() == again.tolist() != other.tolist()


def test_figures_leave_out_the_last_sentence_and_inner_figures_the_turns():
    found = figures(score(lambda _: [0, 0, 0.9, 0.6, 0, 0, 0, 0, 0, 0, 0, 0], [[EXCERPT]]))
    assert found == pytest.approx((50, 200 / 3, 100, 1))


def test_calibration_lifts_a_timid_model_to_the_true_paragraph_length():
    truth = np.arange(300) % 3 == 0
    scored = [Scored(np.where(truth, 0.3, 0.1), truth, np.ones(300, bool), 1)]
    assert figures(scored).f1 == 0
    assert figures(scored, calibrate(scored, (0.9, 1.1))) == (100, 100, 100, 1)
