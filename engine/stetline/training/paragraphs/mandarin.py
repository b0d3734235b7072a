"""A vocabulary for Mandarin: an encoder's Chinese words, simplified, with their pinyin."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import regex
import torch
from opencc import OpenCC
from pypinyin import Style, lazy_pinyin
from torch import Tensor

from stetline.document.errors import FileError
from stetline.paragraphs.lexicon import PieceVocabulary
from stetline.paragraphs.phones import FIRST_CODE, PINYIN_PHONES
from stetline.paragraphs.word_pieces import LONGEST_CHINESE_WORD, UNKNOWN, WordPieces
from stetline.training.paragraphs.pretrained import load_embeddings

_CHARACTERS = [chr(code) for code in range(0x4E00, 0xA000)]
_CHINESE_WORD = regex.compile(rf"\p{{Han}}{{1,{LONGEST_CHINESE_WORD}}}")
# Marks, numbers and foreign words are kept if the training text has them this often.
_OFTEN = 10
_CODES = {phone: chr(FIRST_CODE + index) for index, phone in enumerate(PINYIN_PHONES)}
# Taiwan writes these where the mainland writes the other, and OpenCC tells them by phrase alone.
_TAIWAN = {"著": "着", "妳": "你"}


def mandarin_vocabulary(encoder: str, sentences: Iterable[str]) -> tuple[PieceVocabulary, Tensor]:
    """With each piece's embedding: the mean of the encoder's for the ways of writing it."""
    simplified = _simplified()
    known, table, _ = load_embeddings(encoder)
    rows: dict[str, list[int]] = defaultdict(list)
    for piece, row in sorted(known.items()):
        rows[piece.removeprefix("▁").translate(simplified).lower()].append(row)
    chinese = [piece for piece in rows if _CHINESE_WORD.fullmatch(piece)]
    if not chinese:
        raise FileError(encoder, "This encoder knows no Chinese. Choose one that does.")

    cutter = PieceVocabulary(WordPieces([UNKNOWN, *chinese], cased=False), {}, simplified)
    counts = Counter(word.lower() for sentence in sentences for word in cutter.words(sentence))
    pieces = [UNKNOWN, *sorted({*chinese, *(word for word, n in counts.items() if n >= _OFTEN)})]
    usual = table.mean(0)
    start = torch.stack([table[rows[each]].mean(0) if each in rows else usual for each in pieces])
    spoken = {*chinese, *(each.translate(simplified) for each in _CHARACTERS)}
    pronunciations = {word: codes for word in spoken if (codes := _pinyin(word))}
    return PieceVocabulary(WordPieces(pieces, cased=False), pronunciations, simplified), start


def _simplified() -> dict[int, int]:
    convert = OpenCC("t2s").convert
    forms = {each: convert(convert(each)) for each in _CHARACTERS} | _TAIWAN
    return {ord(each): ord(form) for each, form in forms.items() if form != each}


def _pinyin(word: str) -> str:
    initials = lazy_pinyin(word, Style.INITIALS, errors="ignore")
    finals = lazy_pinyin(word, Style.FINALS, errors="ignore")
    syllables = zip(initials, finals, strict=True)
    return "".join(_CODES.get(phone, "") for syllable in syllables for phone in syllable)
