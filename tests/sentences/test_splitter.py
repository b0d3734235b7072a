import pytest

from stetline.sentences.splitter import Sentence, split_text, split_tokens
from stetline.tokens.tokenizer import tokenize
from stetline.training.sentences.labelled import read_cases
from stetline_resources import resource


def split(text):
    return [sentence.text for sentence in split_text(text)]


def marked(text):
    for sentence in reversed(split_text(text)[:-1]):
        text = f"{text[: sentence.end]}¦{text[sentence.end :]}"
    return text


@pytest.mark.parametrize("case", read_cases(resource("sentences", "cases.txt")))
def test_sentences_end_where_marked(case):
    assert marked(case.replace("¦", "")) == case


def test_article_of_a_french_code_is_no_lettered_part():
    text = "Voir l’article L. 353-1 du code."
    assert split(text) == [text]


def test_missing_capital_does_not_hide_a_full_stop():
    assert split("The fee is due. the Buyer pays.") == ["The fee is due.", "the Buyer pays."]


@pytest.mark.parametrize(
    "number", ["1. ", "7.2 ", "7.2.\t", "(a) ", "iv) ", "B. ", "2.1 (a) ", "3\t", "• ", "- "]
)
def test_typed_number_or_bullet_is_in_no_sentence(number):
    assert split(f"{number}Rent is due.") == ["Rent is due."]


def test_run_in_number_is_in_no_sentence():
    assert split("Audit. (a) We may inspect. 2. You must help.") == [
        "Audit.",
        "We may inspect.",
        "You must help.",
    ]


@pytest.mark.parametrize("text", ["1.5 million is due.", "J. R. Ortiz signs.", "12.", "* * *", "x"])
def test_what_only_looks_like_a_clause_number_is_kept(text):
    assert split(text) == [text]


def test_offsets_count_code_points():
    assert split_text(" 😀 is due.\r\nPay. ") == [
        Sentence(1, 10, "😀 is due."),
        Sentence(12, 16, "Pay."),
    ]


@pytest.mark.parametrize("text", ["", " \t\r\n"])
def test_blank_text_has_no_sentence(text):
    assert split_text(text) == []


def test_paragraph_mark_always_ends_a_sentence():
    result = split_tokens(tokenize(["Ask Mr.", "", "Reed and", "pay. Then go."]))
    assert [result.sentences(index) for index in range(4)] == [
        [(0, 7)],
        [],
        [(0, 8)],
        [(0, 4), (5, 13)],
    ]


def test_stops_are_those_that_end_nothing():
    text = "Mr. Wu paid 1.5 “in full.” He said “No.” twice... and left."
    stops = split_tokens(tokenize(["Title", text])).stops(1)
    assert [text[start - 2 : end] for start, end in stops] == ["Mr.", "No.", "ce..."]


@pytest.mark.parametrize(
    ("piece", "sentences"),
    [(".", 1), ("1.", 1), (". ", 1), ("a.", 1), ("(", 1), ("Pay it. ", 12_500)],
)
def test_long_repetitive_text_is_split(piece, sentences):
    assert len(split_text(piece * (100_000 // len(piece)))) == sentences
