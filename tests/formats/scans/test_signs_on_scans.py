"""Brackets and lone figures, which the networks read worst."""

import numpy as np
import pytest

from stetline.formats.pdf.pages import Box
from stetline.formats.scans.layout.strips import InkStrip, measure, measured_by_bracket
from stetline.formats.scans.recogniser import ENGLISH, Leeway, recogniser
from stetline.formats.scans.shapes import ellipses_in
from tests.formats.scans.test_reading_scans import RENT, words
from tests.scan_builder import page, save


def slices(signs):
    """What a network gives that is sure of each slice. A full stop is a slice of no letter."""
    alphabet = recogniser(ENGLISH)._alphabet
    logs = np.full((len(signs), len(alphabet)), -20, np.float32)
    logs[range(len(signs)), [-1 if x == "." else alphabet.index(x) for x in signs]] = 0
    return logs


@pytest.mark.parametrize(
    ("signs", "count"), [(".{[[.", 1), (".]}].", 1), (".{.[.", 2), (".[.[.", 2), (".][.", 2)]
)
def test_a_bracket_that_wavers_between_two_shapes_is_one(signs, count):
    assert len(recogniser(ENGLISH).letters(slices(signs))) == count


def test_one_bracket_does_not_pass_for_two():
    def objection(signs):
        return recogniser(ENGLISH).objections(slices(signs), "{[", Leeway()).sum()

    assert objection("..[[..") > 10
    assert objection("..[.[..") == 0


def measured(*edges):
    blobs = [Box(*each) for each in edges]
    measure(strip := InkStrip(blobs, blobs[0].joined(blobs[-1])), 30)
    return strip


def test_brackets_show_the_baseline_of_a_few_signs():
    hooks = measured((0, 0, 4, 26), (12, 1, 19, 12), (26, 1, 33, 12), (40, 0, 44, 26))
    other = measured_by_bracket(hooks)
    assert (hooks.baseline, round(other.baseline), round(other.size)) == (12, 21, 30)
    assert measured_by_bracket(measured((0, 0, 4, 26), (8, 7, 20, 21), (24, 0, 28, 26))) is None


@pytest.mark.parametrize(("printed", "read"), [("-ll-", "-11-"), ("- l -", "-1-"), ("all", "all")])
def test_strokes_between_dashes_are_a_page_number(tmp_path, printed, read):
    found = words(save(tmp_path / "scan.png", page(RENT, printed, RENT)))
    assert found.replace(RENT, "").replace(" ", "") == read


@pytest.mark.parametrize(
    ("lefts", "bottom", "count"),
    [((30, 38, 46), 21, 1), ((30, 38), 21, 0), ((30, 36, 47), 21, 0), ((30, 38, 46), 26, 0)],
)
def test_three_even_dots_on_the_baseline_are_an_ellipsis(lefts, bottom, count):
    strip = measured((0, 0, 12, 21), (14, 7, 26, 21))
    strip.take([Box(left, bottom - 4, left + 4, bottom) for left in lefts])
    assert len(list(ellipses_in(strip))) == count
