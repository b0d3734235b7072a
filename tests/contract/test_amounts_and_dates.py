from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stetline.contract.facts.amounts import quantities_in
from stetline.contract.facts.dates import dates_in
from stetline.contract.languages.detection import reads_as_english
from stetline.contract.languages.number_words import values_of
from tests.proofreading.slips import contract_of


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("forty five", 45),
        ("one thousand eight hundred and six", 1806),
        ("twelve hundred", 1200),
        ("a million", 10**6),
        ("twenty first", 21),
        ("two and a half", Fraction(5, 2)),
        ("one half of one", Fraction(1, 2)),
        ("one point two five million", 1_250_000),
        ("five one hundredths", Fraction(1, 20)),
    ],
)
def test_words_add_up(words, value):
    assert value in values_of(words.split())


@pytest.mark.parametrize("words", ["five and ten", "two ten", "thousand thousand", "and", "a"])
def test_two_numbers_are_not_one(words):
    assert values_of(words.split()) == []


@pytest.mark.parametrize(
    ("text", "kind", "value", "unit"),
    [
        ("thirty (30) Business Days", "period", 30, "business day"),
        ("two years", "period", 2, "year"),
        ("$2.5 million", "money", 2_500_000, "$"),
        ("Ten and 50/100 Dollars ($10.50)", "money", Fraction(21, 2), "$"),
        ("€1.000,50", "money", Fraction(2001, 2), "€"),
        ("fifty basis points", "percentage", Fraction(1, 2), "%"),
        ("66 2/3%", "percentage", Fraction(200, 3), "%"),
        ("12", "number", 12, ""),
    ],
)
def test_a_quantity_is_read_whole(text, kind, value, unit):
    (found,) = quantities_in(f"Pay {text} now")
    assert (found.end - found.start, found.kind, found.value, found.unit) == (
        len(text),
        kind,
        value,
        unit,
    )


@pytest.mark.parametrize(
    "text",
    [
        "5 March 2027",
        "March 5, 2027",
        "5th day of March, 2027",
        "fifth day of MARCH 2027",
        "Friday, Mar. 5th, 2027",
        "2027-03-05",
        "05/03/2027",
    ],
)
def test_a_date_is_read_whole(text):
    (found,) = dates_in(f"Due on the {text}, at noon.")
    assert (found.end - found.start, found.date) == (len(text), date(2027, 3, 5))


def test_a_month_alone_and_a_clause_number_are_no_dates():
    assert dates_in("In June 2027 clause 3.1.12 may apply, split 50/30/20.") == []


PIECES = "one half and of a point million zero 0 1/2 $ % ( ) , . 31 June"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split())))
def test_any_jumble_gives_ordered_ranges(words):
    for text in (" ".join(words), "".join(words)):
        edges = [edge for each in quantities_in(text) for edge in (each.start, each.end)]
        assert edges == sorted(edges)
        assert all(0 <= each.start < each.end <= len(text) for each in dates_in(text))


def test_language():
    french = "Le vendeur livre les biens dans un délai de trente jours et le prix est payé. "
    english = "The seller shall deliver the goods within thirty days of the order. "
    assert not reads_as_english(french)
    assert reads_as_english("Payment Terms")
    assert not contract_of(french * 9).is_english
    assert not contract_of("卖方应在三十日内交付货物。").is_english
    assert contract_of(english * 9 + french * 9).is_english
