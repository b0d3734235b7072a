"""Cuts text into words, numbers and marks, and gives each distinct one an id."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from stetline.document.model import PARAGRAPH_MARK

Integers = NDArray[np.int64]

_LETTER = r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
# A soft hyphen or a joiner is invisible, so it does not end a word.
_TOKEN = regex.compile(
    rf"""(
        [A-Za-z]++(?=[\x20-\x2f])  # the commonest case, spared the Unicode tables
      | {_LETTER}++ (?: (?: (?<=\d)[.,](?=\d) | [\xad\u200c\u200d\u2060] ) {_LETTER}++ )*+
      | [^\s] [\p{{M}}\p{{Emoji_Modifier}}]*+
      | \u{ord(PARAGRAPH_MARK):04x}
    )""",
    regex.VERBOSE | regex.VERSION1,
)

MARK_ID = 0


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

    def words(self) -> list[str]:
        """Each token so far, at the index of its id."""
        return list(self._ids)


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of some paragraphs. White space lies between them, and is no token.

    `text` is the paragraphs, each followed by a PARAGRAPH_MARK, which is a token with MARK_ID.
    """

    text: str
    starts: Integers
    ends: Integers
    ids: Integers
    vocabulary: Vocabulary
    first_tokens: Integers  # of each paragraph, and then the number of tokens
    first_offsets: Integers  # of each paragraph in `text`, and then its length


def words_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


def tokenize(paragraphs: Iterable[str], vocabulary: Vocabulary | None = None) -> Tokens:
    if vocabulary is None:
        vocabulary = Vocabulary()
    text = "".join(p.replace(PARAGRAPH_MARK, "\n") + PARAGRAPH_MARK for p in paragraphs)
    pieces = _TOKEN.split(text)  # a gap, a token, a gap, ...
    edges = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    ids = vocabulary.ids(pieces[1::2])
    marks = np.flatnonzero(ids == MARK_ID)
    starts, ends = edges[:-1:2].copy(), edges[1::2].copy()
    return Tokens(
        text, starts, ends, ids, vocabulary, np.append(0, marks + 1), np.append(0, ends[marks])
    )
