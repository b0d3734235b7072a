"""Finds a term in any inflection, through a suffix array over the ids of words' stems."""

import re
from bisect import bisect_left
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from stetline.document.model import OBJECT
from stetline.sentences.split_document import SplitDocument, TextRange
from stetline.tokens.suffix_array import SuffixArray
from stetline.tokens.tokenizer import Vocabulary, words_of

TermKey = tuple[str, ...]

# “Sub-Adviser”, “Sub- Adviser” and “Sub Adviser” are one term, whatever note mark stands within.
_HYPHENS = "-\u2010\u2011"
_UNSEEN = frozenset([*_HYPHENS, OBJECT])
_ENDINGS = re.compile(r"(?<=\w{3})(?:ing|ed|al|ement|ment|ation|ion|e)$")
# “Party(ies)”, “Majority (or other percentage) in Interest”, “Local Area Network (LAN)”
_OPTIONAL = re.compile(r"\((?i:s|es|ies)\)| \([a-z]+ [^()]*\)| \([A-Z]{2,}\)$")
_IRREGULAR = {"indices": "index", "appendices": "appendix", "criteria": "criterion", "'": "’"}


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    """The same for a singular and its plural. It need not be a word."""
    if word in _UNSEEN:
        return ""
    word = word.casefold().replace("\xad", "")
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "nuses")):
        return word[:-2]
    return word[:-1] if len(word) > 2 and word[-1] == "s" and word[-2] not in "su" else word


def words_in(name: str) -> list[str]:
    """The words that its key has stems for."""
    return [word for word in words_of(_OPTIONAL.sub("", name)) if word not in _UNSEEN]


@lru_cache(maxsize=1 << 12)
def key_of(name: str) -> TermKey:
    return tuple(map(stem, words_in(name)))


def root(key: TermKey) -> TermKey:
    """The same for “Approve”, “Approved” and “Approval”."""
    return (*key[:-1], _ENDINGS.sub("", key[-1]))


class TermMatch(NamedTuple):
    """A range of `TermIndex.words`."""

    first: int
    end: int


class TermIndex:
    def __init__(self, split: SplitDocument) -> None:
        self._paragraphs, self._positions = split.document.paragraphs, split.document.positions
        tokens, stems = split.tokens, Vocabulary()
        vocabulary = tokens.vocabulary.words()
        ids = stems.ids([stem(word) for word in vocabulary])[tokens.ids]
        self._known = {word: number for number, word in enumerate(stems.words())}
        self.tokens = np.flatnonzero(ids != self._known.get("", -1))  # the token of each word
        self._array = SuffixArray(ids[self.tokens])
        self._found: dict[TermKey, list[TermMatch]] = {}
        self.words: list[str] = [vocabulary[each] for each in tokens.ids[self.tokens].tolist()]
        homes = np.searchsorted(tokens.first_tokens, self.tokens, "right") - 1
        self._homes: list[int] = homes.tolist()
        self._starts: list[int] = (
            tokens.starts[self.tokens] - tokens.first_offsets[homes]
        ).tolist()

    def find(self, key: TermKey) -> list[TermMatch]:
        """In reading order. The list is shared, and must not be changed."""
        if not all(each in self._known for each in key):
            return []
        if key not in self._found:
            firsts = self._array.occurrences([self._known[each] for each in key])
            self._found[key] = [TermMatch(first, first + len(key)) for first in firsts]
        return self._found[key]

    def found(self, match: TermMatch) -> TextRange:
        last = match.end - 1
        end = self._starts[last] + len(self.words[last])
        return TextRange(self._paragraphs[self._homes[last]], self._starts[match.first], end)

    def is_hyphenated(self, word: int) -> bool:
        """Whether a hyphen, and nothing else, joins the word to the one before it."""
        text, start = self._paragraphs[self._homes[word]].text, self._starts[word]
        return start > 1 and text[start - 1] in _HYPHENS and text[start - 2].isalpha()

    def match_at(self, at: TextRange) -> TermMatch:
        """The words that start within the stretch."""
        home = self._positions[at.paragraph]
        low, high = bisect_left(self._homes, home), bisect_left(self._homes, home + 1)
        first = bisect_left(self._starts, at.start, low, high)
        return TermMatch(first, bisect_left(self._starts, at.end, first, high))

    @cached_property
    def lower_case(self) -> frozenset[str]:
        """The words that occur in lower case."""
        return frozenset(word for word in set(self.words) if word.islower())
