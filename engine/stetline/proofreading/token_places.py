"""Where tokens stand, for rules that look at all of a document's tokens at once."""

from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from stetline.sentences.split_document import SplitDocument, TextRange


def place_of(split: SplitDocument, first: int, last: int) -> TextRange:
    """From one token to another of the same paragraph."""
    tokens = split.tokens
    index = int(tokens.first_tokens.searchsorted(first, "right")) - 1
    origin = int(tokens.first_offsets[index])
    start, end = int(tokens.starts[first]) - origin, int(tokens.ends[last]) - origin
    return TextRange(split.document.paragraphs[index], start, end)


def pairs_among(
    split: SplitDocument, pairs: Collection[tuple[str, str]]
) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each token that makes one of the pairs with the next, and that pair."""
    ids, words = split.tokens.ids, split.tokens.vocabulary.words()
    firsts, seconds = (among(split, side) for side in zip(*pairs, strict=True))
    for token in np.flatnonzero(firsts[:-1] & seconds[1:]).tolist():
        if (pair := (words[ids[token]], words[ids[token + 1]])) in pairs:
            yield token, pair


def among(split: SplitDocument, words: Collection[str]) -> NDArray[np.bool_]:
    """For each token."""
    is_among = np.zeros(len(split.tokens.vocabulary), np.bool_)
    is_among[split.tokens.vocabulary.among(frozenset(words))] = True
    return is_among[split.tokens.ids]
