import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stetline.paragraphs.windows import WindowSize, adaptive, blocks, fixed, shortened, slide


def places(*lengths):
    return WindowSize(sentences=4, sentence_pieces=12).places(np.array(lengths)).tolist()


def starts(probabilities, advance, width=5):
    """Where each window began."""
    seen = []

    def read(start):
        seen.append(start)
        return probabilities[start : start + width]

    assert [p for batch in slide(len(probabilities), read, advance) for p in batch] == probabilities
    return seen


def test_a_long_sentence_loses_its_middle():
    assert shortened(np.arange(20), 6).tolist() == [0, 1, 2, 3, 18, 19]
    assert shortened(np.arange(20), 1).tolist() == [0]


def test_a_sentences_ends_keep_their_own_places_and_its_middle_shares_two():
    assert places(16) == [0, 1, 2, 3, 4, 5, 6, 7, 7, 7, 8, 8, 8, 9, 10, 11]


def test_a_short_sentence_fills_its_opening_and_has_its_stop_in_the_last_place():
    assert places(1, 3, 9) == [0, 12, 13, 23, 24, 25, 26, 27, 28, 29, 30, 34, 35]


@given(st.lists(st.integers(1, 40), min_size=1, max_size=4), st.integers(4, 30))
def test_pieces_stay_in_order_and_in_their_sentence(lengths, size):
    found = WindowSize(4, size).places(np.array(lengths))
    assert (np.diff(found) >= 0).all()
    assert np.bincount(found // size).tolist() == lengths


def test_the_next_window_starts_after_the_latest_break():
    assert starts([0.9, 0.1, 0.9, 0.1, 0.1, 0.1, 0.1, 0.1], adaptive()) == [0, 3]


def test_without_a_break_the_next_window_starts_at_the_last_sentence():
    assert starts([0.1] * 9, adaptive()) == [0, 4]


def test_a_break_beyond_the_backward_step_is_not_sought():
    probabilities = [0.1, 0.9, 0.1, 0.1, 0.1, 0.1]
    assert starts(probabilities, adaptive(3)) == [0, 4]
    assert starts(probabilities, adaptive(4)) == [0, 2]


def test_the_fixed_window_reads_its_last_sentences_again():
    assert starts([0.9] * 9, fixed(3)) == [0, 2, 4]


def test_the_later_window_wins():
    windows = {0: [0.9, 0.2, 0.2], 1: [0.3, 0.3, 0.3]}
    assert list(slide(4, windows.get, adaptive())) == [[0.9], [0.3, 0.3, 0.3]]


@given(st.lists(st.floats(0, 1), max_size=30), st.integers(1, 6), st.integers(0, 12))
def test_windows_always_advance(probabilities, width, step):
    for advance in (adaptive(step), fixed(step)):
        seen = starts(probabilities, advance, width)
        assert seen == sorted(set(seen))


@given(st.integers(0, 40), st.integers(1, 9), st.integers(0, 12))
def test_blocks_keep_each_item_once(count, size, margin):
    items = list(range(count))
    assert [x for read, keep in blocks(count, size, margin) for x in items[read][keep]] == items
