"""What each network is shown at each step. The same seed gives the same samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from stetline.paragraphs.lexicon import EncodedSentences, Floats, Indices
from stetline.training.paragraphs.corpus import Corpus

WINDOWS_A_STEP = 6
# A step's windows may be cut in parts, so that the network does as well on one short answer.
PARTS = (1, 1, 1, 1, 2, 2, 4, 16)
# The share of samples shown as a recogniser without case and punctuation would write them.
BARE_SHARE = 0.1
STRETCH_SENTENCES, STRETCH_PIECES, STRETCH_BATCH = 6, 128, 16


@dataclass(frozen=True, slots=True)
class WindowBatch:
    """Windows of equally many sentences, end to end."""

    passage: EncodedSentences
    count: int
    sentences: Indices  # their numbers in the corpus


@dataclass(frozen=True, slots=True)
class Stretches:
    """Stretches of bare speech of equal length, end to end."""

    passage: EncodedSentences
    count: int
    ends: Floats  # 1 at the last piece of a sentence


def windows(corpus: Corpus, size: int, forward_step: int, seed: int) -> Iterator[WindowBatch]:
    """Fixed sliding windows of `size` sentences, in a random order."""
    random = np.random.default_rng(seed)
    size = min(size, len(corpus))
    starts = _shuffled_starts(len(corpus), size, forward_step, random)
    choices = [parts for parts in PARTS if parts == 1 or (size % parts == 0 and size > 2 * parts)]
    while True:
        numbers = np.concatenate([next(starts) + np.arange(size) for _ in range(WINDOWS_A_STEP)])
        bare = random.random() < BARE_SHARE
        passage = corpus.lexicon.passage(_sentences(corpus, numbers, bare), cased=not bare)
        yield WindowBatch(passage, WINDOWS_A_STEP * int(random.choice(choices)), numbers)


def stretches(corpus: Corpus, seed: int) -> Iterator[Stretches]:
    """A stretch starts anywhere in a sentence, so that its start gives no end away."""
    random = np.random.default_rng(seed)
    starts = _shuffled_starts(len(corpus), 1, STRETCH_SENTENCES, random)
    while True:
        rows, ends = zip(
            *(_stretch(corpus, next(starts), random) for _ in range(STRETCH_BATCH)), strict=True
        )
        yield Stretches(corpus.lexicon.passage(rows, cased=False), len(rows), np.concatenate(ends))


def _stretch(corpus: Corpus, start: int, random: np.random.Generator) -> tuple[Indices, Floats]:
    sentences = [_bare(corpus, start)]
    skipped = int(random.integers(len(sentences[0])))
    following = count(start + 1)
    while sum(map(len, sentences)) < skipped + STRETCH_PIECES:
        sentences.append(_bare(corpus, next(following) % len(corpus)))
    rows = np.concatenate(sentences)
    ends = np.zeros(len(rows), np.float32)
    ends[np.cumsum([len(sentence) for sentence in sentences]) - 1] = 1
    kept = slice(skipped, skipped + STRETCH_PIECES)
    return rows[kept], ends[kept]


def _sentences(corpus: Corpus, places: Indices, bare: bool) -> list[Indices]:
    return [_bare(corpus, at) if bare else corpus.sentences[at] for at in places.tolist()]


def _bare(corpus: Corpus, place: int) -> Indices:
    words = corpus.lexicon.without_marks(corpus.sentences[place])
    return words if len(words) else corpus.sentences[place]


def _shuffled_starts(
    total: int, length: int, step: int, random: np.random.Generator
) -> Iterator[int]:
    """Epoch after epoch, each at an offset of its own."""
    room = total - length + 1
    while True:
        offset = random.integers(min(step, room))
        yield from random.permutation(np.arange(offset, room, step)).tolist()
