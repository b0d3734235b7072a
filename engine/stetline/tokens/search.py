"""Whole-word search for a phrase, blind to case, spacing and the shape of quotation marks."""

import unicodedata
from typing import NamedTuple

import numpy as np

from stetline.document.model import OBJECT
from stetline.tokens.suffix_array import SuffixArray
from stetline.tokens.tokenizer import Tokens, Vocabulary, words_of

# What a keyboard types for what Word sets; the invisible characters go.
_AS_TYPED = str.maketrans("“”„‘’\u2010\u2011–", '"""\'\'---', f"\xad\u200b\u2060{OBJECT}")


class Occurrence(NamedTuple):
    paragraph: int
    start: int
    end: int


def _folded(word: str) -> str:
    if word.isascii() and word.isalnum():
        return word.lower()
    return unicodedata.normalize("NFKC", word.translate(_AS_TYPED)).casefold()


class PhraseIndex:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        folded = Vocabulary()
        ids = folded.ids([_folded(word) for word in tokens.vocabulary.words()])[tokens.ids]
        self._known = {word: number for number, word in enumerate(folded.words())}
        # A footnote's mark in mid-phrase does not hide the phrase.
        self._kept = np.flatnonzero(ids != self._known.get("", -1))
        self._array = SuffixArray(ids[self._kept])

    def find(self, phrase: str) -> list[Occurrence]:
        words = [word for word in map(_folded, words_of(" ".join(phrase.split()))) if word]
        if not all(word in self._known for word in words):
            return []
        tokens = self._tokens
        places = np.array(self._array.occurrences([self._known[w] for w in words]), np.int64)
        firsts, lasts = self._kept[places], self._kept[places + len(words) - 1]
        paragraphs = np.searchsorted(tokens.first_tokens, firsts, "right") - 1
        origins = tokens.first_offsets[paragraphs]
        starts, ends = tokens.starts[firsts] - origins, tokens.ends[lasts] - origins
        return list(map(Occurrence, paragraphs.tolist(), starts.tolist(), ends.tolist()))
