"""Cuts text into words, numbers and marks, and gives each distinct one an id."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from stetline.document.model import PARAGRAPH_MARK
from stetline.tokens import characters
from stetline.tokens.characters import COMBINING, INVISIBLE, LETTER, Codes, code_points, kinds_of
from stetline.tokens.spellings import earlier_twins, spellings

Integers = NDArray[np.int64]

_TOKEN = rf"""(
    [A-Za-z]++(?=[\x20-\x2f])  # the commonest case, spared the Unicode tables
  | {LETTER}++ (?: (?: (?<=\d)[.,](?=\d) | {INVISIBLE} ) {LETTER}++ )*+
  | [^\s] {COMBINING}*+
  | \u{ord(PARAGRAPH_MARK):04x}
)"""

MARK_ID = 0
_NONE: Integers = np.zeros(0, np.int64)


class Vocabulary:
    """Ids for tokens, in order of first use. Two versions share one, so their ids compare."""

    def __init__(self) -> None:
        self._ids: defaultdict[str, int] = defaultdict(count(MARK_ID + 1).__next__)
        self._ids[PARAGRAPH_MARK] = MARK_ID

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, words: Sequence[str]) -> Integers:
        return np.fromiter(map(self._ids.__getitem__, words), np.int64, len(words))

    def get(self, word: str) -> int | None:
        """Its id, or None if no text has held it."""
        return self._ids.get(word)

    def among(self, words: Set[str]) -> list[int]:
        """The ids of those of the words that some text has held, in no order."""
        return list(map(self._ids.__getitem__, self._ids.keys() & words))

    def words(self) -> list[str]:
        """Each token so far, at the index of its id."""
        return list(self._ids)


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of some paragraphs. White space lies between them, and is no token.

    `text` is the paragraphs, each followed by a PARAGRAPH_MARK, which is a token with MARK_ID.
    """

    text: str
    codes: Codes  # the code points of `text`
    starts: Integers
    ends: Integers
    ids: Integers
    vocabulary: Vocabulary
    first_tokens: Integers  # of each paragraph, and then the number of tokens
    first_offsets: Integers  # of each paragraph in `text`, and then its length


def words_of(text: str) -> list[str]:
    return _pattern().findall(text)


def tokenize(paragraphs: Iterable[str], vocabulary: Vocabulary | None = None) -> Tokens:
    if vocabulary is None:
        vocabulary = Vocabulary()
    text = "".join(p.replace(PARAGRAPH_MARK, "\n") + PARAGRAPH_MARK for p in paragraphs)
    codes = code_points(text)
    starts, ends = _cut(text, codes) if text else (_NONE, _NONE)
    ids = _ids(codes, starts, ends, vocabulary) if text else _NONE
    marks = np.flatnonzero(ids == MARK_ID)
    return Tokens(
        text,
        codes,
        starts,
        ends,
        ids,
        vocabulary,
        np.append(0, marks + 1),
        np.append(0, ends[marks]),
    )


@cache
def _pattern() -> regex.Pattern[str]:
    return regex.compile(_TOKEN, regex.VERBOSE | regex.VERSION1)


def _cut(text: str, codes: Codes) -> tuple[Integers, Integers]:
    """The pattern's tokens, found several times faster with arrays."""
    kinds = kinds_of(codes)
    visible, in_word = kinds != characters.SPACE, kinds >= characters.IN_WORD
    digit = kinds == characters.DIGIT
    in_word[1:-1] |= (kinds[1:-1] == characters.POINT) & digit[:-2] & digit[2:]
    parted = np.ones(len(text) + 1, np.bool_)  # before each character, and at the end
    parted[1:-1] = ~(in_word[:-1] & in_word[1:])
    for start, end in _intricate_stretches(kinds):
        parted[start + 1 : end] = False
        parted[[match.end() for match in _pattern().finditer(text, start, end)]] = True
    starts = (visible & parted[:-1]).nonzero()[0]
    ends = (visible & parted[1:]).nonzero()[0] + 1
    return starts, ends


def _ids(codes: Codes, starts: Integers, ends: Integers, vocabulary: Vocabulary) -> Integers:
    twins = earlier_twins(codes, starts, ends)
    fresh = (twins == np.arange(len(twins))).nonzero()[0]
    ids = np.empty(len(twins), np.int64)
    ids[fresh] = vocabulary.ids(spellings(codes, starts[fresh], ends[fresh]))
    return ids.take(twins)


def _intricate_stretches(kinds: characters.Kinds) -> Iterable[tuple[int, int]]:
    """From space to space round each combining or invisible character, which need the pattern."""
    if kinds.max() < characters.INTRICATE:
        return ()
    spaces = np.concatenate(([-1], (kinds == characters.SPACE).nonzero()[0], [len(kinds)]))
    following = spaces.searchsorted((kinds == characters.INTRICATE).nonzero()[0])
    starts, ends = (spaces[following - 1] + 1).tolist(), spaces[following].tolist()
    return dict(zip(starts, ends, strict=True)).items()
