"""Which sentences the encoder reads together, and where its next window starts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stetline.paragraphs.lexicon import Indices

THRESHOLD = 0.5
# The paper's figure. A longer step finds a paragraph's start more often, and reads more twice.
BACKWARD_STEP = 10
# A sentence's opening says more about a break than its close, so it keeps more when shortened.
_OPENING_SHARE = 2 / 3

# Given the probabilities of a window's sentences, how many of them are final.
Advance = Callable[[Sequence[float]], int]


@dataclass(frozen=True, slots=True)
class WindowSize:
    pieces: int  # with [CLS] and [SEP]
    sentences: int
    sentence_pieces: int  # a longer sentence loses its middle

    @property
    def room(self) -> int:
        return self.pieces - 2

    def fill(self, sentences: Sequence[Indices]) -> list[Indices]:
        """As many of the first sentences as fit, and always one."""
        longest = min(self.sentence_pieces, self.room)
        capped = [shortened(sentence, longest) for sentence in sentences[: self.sentences]]
        used = np.cumsum([len(sentence) for sentence in capped])
        return capped[: int((used <= self.room).sum())]

    def squeeze(self, sentences: Sequence[Indices]) -> list[Indices]:
        """A full count of sentences, the longest shortened until all fit."""
        kept = sentences[: min(self.sentences, self.room)]
        lengths = np.array([len(sentence) for sentence in kept])
        longest = self.sentence_pieces
        while np.minimum(lengths, longest).sum() > self.room:
            longest -= 1
        return [shortened(sentence, longest) for sentence in kept]


def shortened(sentence: Indices, longest: int) -> Indices:
    if len(sentence) <= longest:
        return sentence
    opening = round(longest * _OPENING_SHARE)
    return np.concatenate([sentence[:opening], sentence[len(sentence) - longest + opening :]])


def adaptive(step: int = BACKWARD_STEP) -> Advance:
    """Start the next window after the latest break, or else at the last sentence.

    The last sentence's own probability is passed over: the encoder has not seen what follows it.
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
