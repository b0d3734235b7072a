"""Text to what the networks read: word pieces, each with its word's case and phones."""

import unicodedata
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from stetline.paragraphs.phones import FIRST_CODE, PHONES, PINYIN_PHONES, Pronunciations
from stetline.paragraphs.word_pieces import WordPieces

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]

LOWER, CAPITALISED, CAPITALS, CONTINUED, MARK = range(5)
SHAPES = 5
_WORD = regex.compile(r"\w+(?:'\w+)?|[^\s\p{C}]")
_CHINESE_RUN = regex.compile(r"\p{Han}+")
# Recognisers and subtitles put spaces between Chinese words or characters as they please.
_SPACE_IN_CHINESE = regex.compile(r"(?<=\p{Han})\s+(?=\p{Han})")
_CHINESE_MARKS = str.maketrans("。「」『』", ".\"\"''")
# The training text has straight quotation marks, and types its dashes and ellipses.
_TYPED = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "—": "--", "–": "--", "…": "..."})
# No spoken word is longer, and cutting a longer one into pieces would be slow.
_LONGEST_WORD = 40


@dataclass(frozen=True, slots=True)
class PieceVocabulary:
    """What a model knows of its language's words."""

    word_pieces: WordPieces
    pronunciations: Pronunciations
    # The simplified form of each traditional character. Only a model of Mandarin has any.
    simplified: Mapping[int, int] = field(default_factory=dict)

    @property
    def phone_count(self) -> int:
        return len(PINYIN_PHONES if self.simplified else PHONES)

    def words(self, text: str) -> list[str]:
        """Words and marks. Chinese gives the same ones in either script."""
        if text.isupper():  # Broadcast captions are in capitals throughout.
            text = text.capitalize()
        text = text.translate(_TYPED)
        if self.simplified:
            text = unicodedata.normalize("NFKC", text).translate(self.simplified)
            text = _SPACE_IN_CHINESE.sub("", text.translate(_CHINESE_MARKS))
            cut = self.word_pieces.chinese_words
            text = _CHINESE_RUN.sub(lambda run: f" {' '.join(cut(run[0]))} ", text)
        return _WORD.findall(text)


class EncodedSentences(NamedTuple):
    """Sentences end to end. The field names are those of the networks' inputs."""

    pieces: Indices
    shapes: Indices
    phones: Floats  # each phone's share of the word, so a product with embeddings is their mean
    lengths: Indices  # of each sentence, in pieces


class Lexicon:
    """A table that grows a row for each piece of each distinct word that it is shown.

    A text is then a list of row numbers, which keeps millions of words small and quick to cut.
    """

    def __init__(self, vocabulary: PieceVocabulary) -> None:
        self.vocabulary = vocabulary
        self._rows: dict[str, range] = {}
        self._pieces = array("q")
        self._shapes = array("q")
        self._phones = bytearray()

    def rows(self, sentence: str) -> Indices:
        """At least one row: a sentence without words reads as a dash."""
        words = self.vocabulary.words(sentence) or ["-"]
        known = self._rows
        return np.array([row for word in words for row in known.get(word) or self._add(word)])

    def pieces(self, rows: Indices) -> Indices:
        return np.frombuffer(self._pieces, np.int64)[rows]

    def without_marks(self, rows: Indices) -> Indices:
        return rows.compress(np.frombuffer(self._shapes, np.int64)[rows] != MARK)

    def passage(self, sentences: Sequence[Indices], *, cased: bool = True) -> EncodedSentences:
        rows = np.concatenate(sentences)
        shapes = np.frombuffer(self._shapes, np.int64)[rows]
        if not cased:
            shapes[shapes < CONTINUED] = LOWER
        counts = np.frombuffer(self._phones, np.uint8).reshape(-1, self.vocabulary.phone_count)[
            rows
        ]
        phones = counts.astype(np.float32)
        phones /= np.maximum(phones.sum(1, keepdims=True), 1)
        lengths = np.array([len(sentence) for sentence in sentences], np.int64)
        return EncodedSentences(self.pieces(rows), shapes, phones, lengths)

    def _add(self, word: str) -> range:
        pieces = self.vocabulary.word_pieces.cut(word[:_LONGEST_WORD])
        counts = bytearray(self.vocabulary.phone_count)
        for code in self.vocabulary.pronunciations.get(word.lower(), ""):
            counts[ord(code) - FIRST_CODE] += 1
        first = len(self._pieces)
        self._pieces.extend(pieces)
        self._shapes.extend([_shape(word)] + [CONTINUED] * (len(pieces) - 1))
        self._phones += counts * len(pieces)
        self._rows[word] = range(first, len(self._pieces))
        return self._rows[word]


def _shape(word: str) -> int:
    if not word[0].isalnum():
        return MARK
    if not word[0].isupper():
        return LOWER
    return CAPITALS if len(word) > 1 and word.isupper() else CAPITALISED
