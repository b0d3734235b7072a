import pytest

from stetline.paragraphs.lexicon import (
    CAPITALISED,
    CAPITALS,
    CONTINUED,
    LOWER,
    MARK,
    Lexicon,
    PieceVocabulary,
)
from stetline.paragraphs.phones import PHONES, parse_dictionary, read_table, write_table
from stetline.paragraphs.word_pieces import WordPieces

PIECES = "[UNK] [CLS] [SEP] the lien lean le ##ase ##s cafe it ' s . - us The 法".split()  # noqa: SIM905
DICTIONARY = """\
;;; a comment
LIEN  L IY1 N
lien(2) L IY AH N
lean L IY N # a remark
leases L IY S IH Z
"""


@pytest.fixture
def lexicon():
    return Lexicon(PieceVocabulary(WordPieces(PIECES, cased=False), parse_dictionary(DICTIONARY)))


def read(lexicon, sentence):
    return " ".join(PIECES[piece] for piece in lexicon.pieces(lexicon.rows(sentence)))


@pytest.mark.parametrize(
    ("sentence", "pieces"),
    [
        ("The leases.", "the le ##ase ##s ."),
        ("It’s Café—", "it ' s cafe - -"),
        ("leasex", "[UNK]"),
        ("法院", "法 [UNK]"),
        (" \x00\u200b", "-"),
        ("\u0301", "[UNK]"),
    ],
)
def test_words_are_cut_as_bert_cuts_them(lexicon, sentence, pieces):
    assert read(lexicon, sentence) == pieces


@pytest.mark.parametrize("text", ["法院开庭，OK。", "法院開庭，ＯＫ。", "法 院 开 庭, OK."])
def test_chinese_gives_the_same_words_in_any_script_or_spacing(text):
    pieces = WordPieces(["[UNK]", "法", "法院", "开庭"], cased=False)
    words = PieceVocabulary(pieces, {}, {ord("開"): ord("开")}).words(text)
    assert [word.upper() for word in words] == ["法院", "开庭", ",", "OK", "."]


def test_a_cased_vocabulary_tells_capitals_apart():
    assert WordPieces(PIECES, cased=True).cut("The") == [PIECES.index("The")]


def test_case_is_kept_beside_the_pieces_unless_the_text_is_to_be_bare(lexicon):
    rows = [lexicon.rows("The US leases.")]
    rest = [LOWER, CONTINUED, CONTINUED, MARK]
    assert lexicon.passage(rows).shapes.tolist() == [CAPITALISED, CAPITALS, *rest]
    assert lexicon.passage(rows, cased=False).shapes.tolist() == [LOWER, LOWER, *rest]


def test_captions_in_capitals_read_as_ordinary_text(lexicon):
    assert lexicon.rows("THE LIEN.").tolist() == lexicon.rows("The lien.").tolist()


def test_an_apostrophe_inside_a_word_is_not_punctuation(lexicon):
    assert lexicon.without_marks(lexicon.rows("'it's.'")).tolist() == lexicon.rows("it's").tolist()


def test_sound_alikes_share_their_phones_and_unknown_words_have_none(lexicon):
    lien, lean, unknown = lexicon.passage([lexicon.rows("Lien lean us")]).phones
    assert lien.tolist() == lean.tolist()
    assert lien[PHONES.index("IY")] == pytest.approx(1 / 3)
    assert not unknown.any()


def test_the_phone_table_keeps_each_words_first_pronunciation(tmp_path):
    write_table(parse_dictionary(DICTIONARY), tmp_path / "phones")
    table = read_table(tmp_path / "phones")
    assert {word: len(sounds) for word, sounds in table.items()} == {
        "lean": 3,
        "leases": 5,
        "lien": 3,
    }
