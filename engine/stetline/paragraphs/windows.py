"""Which sentences the network reads together, and where its next window starts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stetline.paragraphs.lexicon import Indices

THRESHOLD = 0.5
# The paper's figure. A longer step finds a paragraph's start more often, and reads more twice.
BACKWARD_STEP = 10
# A sentence's opening says more about a break than its close, so it keeps more when shortened.
_OPENING_SHARE = 2 / 3
# A page without a stop must not slow the network.
LONGEST_SENTENCE = 160  # pieces
# One place each for a sentence's opening, middle and close, by their shares.
FEWEST_PIECES = 4

# Given the probabilities of a window's sentences, how many of them are final.
Advance = Callable[[Sequence[float]], int]


@dataclass(frozen=True, slots=True)
class WindowSize:
    sentences: int
    sentence_pieces: int  # the transformer's places for each sentence

    def places(self, lengths: Indices) -> Indices:
        """Each piece's place in the window, given the lengths of the sentences.

        A sentence's opening and close have a place for each piece. Its middle shares the rest.
        """
        size = self.sentence_pieces
        close, middle = size // 4, max(size // 6, 1)
        opening = size - close - middle
        sentence = np.repeat(np.arange(len(lengths)), lengths)
        length = lengths[sentence]
        at = np.arange(len(sentence)) - (lengths.cumsum() - lengths)[sentence]
        shared = opening + (at - opening) * middle // np.maximum(length - opening - close, 1)
        is_closing = (at > 0) & (length - at <= np.clip(length - opening, 1, close))
        place = np.where(is_closing, size - length + at, np.where(at < opening, at, shared))
        places: Indices = sentence * size + place
        return places


def shortened(sentence: Indices, longest: int = LONGEST_SENTENCE) -> Indices:
    if len(sentence) <= longest:
        return sentence
    opening = round(longest * _OPENING_SHARE)
    return np.concatenate([sentence[:opening], sentence[len(sentence) - longest + opening :]])


def adaptive(step: int = BACKWARD_STEP) -> Advance:
    """Start the next window after the latest break, or else at the last sentence.

    The last sentence's own probability is passed over: the network has not seen what follows it.
    """

    def advance(probabilities: Sequence[float]) -> int:
        last = len(probabilities) - 1
        earlier = range(last - 1, max(last - step, -1), -1)
        return next((at + 1 for at in earlier if probabilities[at] > THRESHOLD), last)

    return advance


def fixed(step: int) -> Advance:
    """Read the last `step` sentences again, whatever they are."""
    return lambda probabilities: len(probabilities) - step


def slide(
    count: int, read: Callable[[int], list[float]], advance: Advance
) -> Iterator[list[float]]:
    """Each sentence's probability, from the last window that holds it, as soon as it is final.

    `read` gives the probabilities in the window that starts at a sentence.
    """
    start = 0
    while start < count:
        probabilities = read(start)
        if start + len(probabilities) < count:
            probabilities = probabilities[: max(advance(probabilities), 1)]
        yield probabilities
        start += len(probabilities)


def blocks(count: int, size: int, margin: int) -> Iterator[tuple[slice, slice]]:
    """What to read for each block of `size` items, margins included, and what to keep of that."""
    for start in range(0, count, size):
        first = max(start - margin, 0)
        yield slice(first, start + size + margin), slice(start - first, start - first + size)
