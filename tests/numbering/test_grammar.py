import pytest

from stetline.numbering.grammar import doubtful_number, line_marker, typed_number
from stetline.numbering.numerals import han_value, roman_value
from stetline.numbering.series import is_next_marker


@pytest.mark.parametrize(
    "number",
    ["7.", "7.2", "4A.", "(b)", "(ee)", "iv)", "II.", "●", "Schedule 2", "Section 4.1", "第2条"],
)
def test_what_numbers_a_clause_also_starts_a_line_of_a_list(number):
    text = f"{number} Payment"
    assert typed_number(text) == (number, len(number))
    assert line_marker(text) == number


@pytest.mark.parametrize("marker", ["-", "A.", "A.1", "(a)(i)"])
def test_marker_that_may_be_a_dash_an_initial_or_a_reference_numbers_no_clause(marker):
    assert line_marker(f"{marker} Smith") == marker
    assert typed_number(f"{marker} Smith") == ("", 0)


@pytest.mark.parametrize(
    "text", ["1.5 million is due", "Section 4 applies", "J. K. Smith", "第2条に定める", "2024 Plan"]
)
def test_amounts_mentions_and_initials_are_no_numbers(text):
    assert line_marker(text) == ""


@pytest.mark.parametrize("text", ["5 Benefits", "2.1.1 deliver", "V. Term"])
def test_some_numbers_depend_on_the_count(text):
    assert (typed_number(text)[0], doubtful_number(text)[0]) == ("", text.split()[0])


@pytest.mark.parametrize(
    "pair", ["(h) (i)", "(i) (ii)", "2.1 2.2", "9. 10.", "• •", "第九条 第十条", "第1条 第2条"]
)
def test_next_marker(pair):
    assert is_next_marker(*pair.split())


@pytest.mark.parametrize("pair", ["(a) (c)", "(a) b.", "2. (3)", "• -", "(a) (2)"])
def test_marker_of_another_list(pair):
    assert not is_next_marker(*pair.split())


def test_numerals():
    assert [roman_value(each) for each in ("XIV", "ix", "d", "iiii")] == [14, 9, None, None]
    assert [han_value(each) for each in ("二十一", "一百零三", "百三")] == [21, 103, 103]
