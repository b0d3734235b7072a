"""What each network is shown at each step. The same seed gives the same samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from stetline.paragraphs.lexicon import EncodedSentences, Floats, Indices
from stetline.paragraphs.windows import WindowSize
from stetline.training.paragraphs.corpus import Corpus

CUE_BATCH = 768  # sentences
# Runs of many lengths, so that the cue reader does as well on one short answer as on a speech.
RUN_LENGTHS = (12, 24, 48, 48, 96, 96)
# The share of samples shown as a recogniser without case and punctuation would write them.
BARE_SHARE = 0.12
# The cue reader sees this many sentences on each side of a training window.
WINDOW_MARGIN = 16
STRETCH_SENTENCES, STRETCH_PIECES, STRETCH_BATCH = 6, 128, 16


@dataclass(frozen=True, slots=True)
class Runs:
    """Runs of sentences of equal number, end to end."""

    passage: EncodedSentences
    count: int
    places: Indices  # of the sentences in the corpus


@dataclass(frozen=True, slots=True)
class Window:
    passage: EncodedSentences
    places: Indices
    surroundings: Runs  # the same sentences whole, with their neighbours, for the cue reader

    @property
    def within_surroundings(self) -> slice:
        first = int(self.places[0] - self.surroundings.places[0])
        return slice(first, first + len(self.places))


@dataclass(frozen=True, slots=True)
class Stretches:
    """Stretches of bare speech of equal length, end to end."""

    passage: EncodedSentences
    count: int
    ends: Floats  # 1 at the last piece of a sentence


def cue_batches(corpus: Corpus, seed: int) -> Iterator[Runs]:
    random = np.random.default_rng(seed)
    longest = min(max(RUN_LENGTHS), len(corpus))
    starts = _shuffled_starts(len(corpus), longest, longest, random)
    while True:
        places = np.concatenate(
            [next(starts) + np.arange(longest) for _ in range(CUE_BATCH // max(RUN_LENGTHS))]
        )
        length = int(random.choice(RUN_LENGTHS))
        runs = len(places) // (length if longest % length == 0 else longest)
        bare = random.random() < BARE_SHARE
        passage = corpus.lexicon.passage(_sentences(corpus, places, bare), cased=not bare)
        yield Runs(passage, runs, places)


def windows(corpus: Corpus, size: WindowSize, forward_step: int, seed: int) -> Iterator[Window]:
    """Fixed sliding windows. One that is too long comes twice: cut at its end, and squeezed."""
    random = np.random.default_rng(seed)
    held = min(size.sentences, len(corpus))
    for start in _shuffled_starts(len(corpus), held, forward_step, random):
        bare = random.random() < BARE_SHARE
        first = max(start - WINDOW_MARGIN, 0)
        around = np.arange(first, min(start + held + WINDOW_MARGIN, len(corpus)))
        sentences = _sentences(corpus, around, bare)
        surroundings = Runs(corpus.lexicon.passage(sentences, cased=not bare), 1, around)
        cut = size.fill(sentences[start - first :])
        squeezed = [size.squeeze(sentences[start - first :])] if len(cut) < held else []
        for sample in (cut, *squeezed):
            passage = corpus.lexicon.passage(sample, cased=not bare)
            yield Window(passage, start + np.arange(len(sample)), surroundings)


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
