"""Each case is a text with “¦” where a sentence ends before the last."""

import pytest

from stetline.sentences.splitter import Sentence, split_text, split_tokens
from stetline.tokens.tokenizer import tokenize


def split(text):
    return [sentence.text for sentence in split_text(text)]


def marked(text):
    for sentence in reversed(split_text(text)[:-1]):
        text = f"{text[: sentence.end]}¦{text[sentence.end :]}"
    return text


ABBREVIATIONS = [
    "Pay Acme, Inc.¦ The fee is due.",
    "Rent goes to Birch Ltd.¦ Tenant shall keep the receipts.",
    "The Birch Inc. Share Plan is attached.",
    "Oak Co. Ltd. (the “Buyer”) and Elm B.V. are bound.",
    "Birch Corp.’s duty ends here.¦ Ours does not.",
    "Ms. Ana B. Ortiz and Prof. K. L. Wu signed.¦ Mr. A. Reed did not.",
    "Some costs (e.g. Travel Costs) are capped, cf. Schedule 2.",
    "It covers desks, lamps, etc. but no art.¦ Staff bring pens, paper, etc.¦ Owner pays.",
    "See Lot No. 7, Art. IV and para. (b).¦ The answer is no.¦ Nothing follows.",
    "The site is in Exhibit C.¦ Landlord built it.",
    "It is held by the U.S. Treasury.¦ It stays in the U.S.¦ No copy leaves.",
    "The seat is Washington, D.C.¦ Buyer shall attend.",
    "See Reed v. Oak Bros., 9 F. Supp. 3d 14 (D. Mass. 2014).¦ Id. at 20.¦ It binds.",
    "It is under 26 U.S.C. § 409A et seq. and S. Rep. No. 12.",
    "Doors shut at 6 p.m. Central Time on Sept. 3.¦ They open at 9 a.m.¦ A guard attends.",
    "Use approx. 40 sq. ft. of space.",
    "It earns 4 per cent. a year.¦ See Exhibits A and B.¦ Buyer signs.",
    "OAK, INC. AND ITS AGENTS GIVE NO WARRANTY.¦ SUE OAK, INC.¦ THE AGENTS ARE IMMUNE.",
    "See 9 Harv. L. Rev. 12 (1990).",
    "The mgmt. fee is waived.",
]
NUMBERS_AND_ADDRESSES = [
    "The cap is $2,500.50.¦ 15% is held back under Clause 3.2.1(b).¦ Interest is .5% a month.",
    "Read www.example.org/terms.html.¦ Write to a.b@example.org.¦ We reply.",
    "The Buyer may object.¦The Seller shall reply.",
    "Fees . . . . . . . . 12",
    "Signed ............ Director",
]
CLOSING_MARKS = [
    "It is sold “with all faults.”¦ Buyer agrees.",
    "The label “Keep dry.” goes on top.",
    "Rent is fixed.¦ (Tax is extra.)¦ Both are due.",
    "It asked “Why?” and left.¦ Is it due?¦ Yes!¦ Pay.",
    "Delete “shall . . . repay” and “may … Lend”.¦ Keep the rest.",
    "It “must repay . . . .”¦ Lender agrees.",
    "The fee is due.\ufffc¦ Tax is extra.²¦ So is freight.[3]¦ Pay promptly.4¦ We insist.",
    "It is “final.” (emphasis added)",
]
LINES = [
    "Notices.¦ A notice must be signed.",
    "Section 4. Payment Terms.¦ Fees are due monthly.",
    "SCHEDULE 2¦\nThe Supplier provides the following.",
    "Name: Ana Ortiz¦\r\nTitle: Director",
    "The Supplier shall send a written report to the\r\nCustomer before the end of each Contract"
    "\r\nYear.¦ It is free.",
    "The Customer shall pay each invoice when due.¦ Interest\nruns on any sum that is paid late.",
    "The Customer may end this lease as set out in Section\n3.4.¦ The Owner may not.",
    "The Buyer shall:¦\n(a) inspect the goods; and\n(b) pay for them.",
    "It lapses after thirty\n(30) days.",
    "First line with no stop¦\n\nSecond line",
]
OTHER_LANGUAGES = [
    "甲方应付款。¦乙方说：「同意。」¦期限为1.5年！¦完",
    "支払う。¦よろしいですか？¦はい。",
    "Es gilt gem. § 3 Abs. 2 Nr. 1 ab dem 1. März, z.B. für Waren.¦ Er sagt „Nein.“¦ Das gilt.",
    "M. Roux invoque l’art. 12.¦ Il dit « non. »¦ Mme Roux signe.",
]


@pytest.mark.parametrize(
    "case", [*ABBREVIATIONS, *NUMBERS_AND_ADDRESSES, *CLOSING_MARKS, *LINES, *OTHER_LANGUAGES]
)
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
    [(".", 1), ("1.", 1), (". ", 1), ("a.", 1), ("(", 1), ("Pay it. ", 25_000)],
)
def test_long_repetitive_text_is_split(piece, sentences):
    assert len(split_text(piece * (200_000 // len(piece)))) == sentences
