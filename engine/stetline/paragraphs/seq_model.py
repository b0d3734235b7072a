"""One language's trained model: where paragraphs end, and where unpunctuated sentences do."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

from stetline.document.progress import UNWATCHED, Progress
from stetline.paragraphs.folder import ENCODER, SENTENCE_ENDS, read_description
from stetline.paragraphs.lexicon import Floats, Indices, Lexicon
from stetline.paragraphs.runtime import Network
from stetline.paragraphs.windows import Advance, adaptive, blocks, shortened, slide

# The sentence-end head reads in blocks, so that memory stays small. The margin is about as far as
# it remembers.
WORD_BLOCK, WORD_MARGIN = 1024, 48  # words
# Transcribers leave these out, so the sentence-end head has hardly met them.
_HESITATIONS = frozenset(
    {"ah", "eh", "er", "erm", "hm", "hmm", "mm", "uh", "uhm", "um", "呃", "嗯"}
)
_ADAPTIVE = adaptive()


class SeqModel:
    """Threads may share a model. It keeps nothing of the text that it has read."""

    def __init__(self, folder: Path) -> None:
        self.description = read_description(folder)
        self._encoder = Network(folder / ENCODER)
        self._sentence_ends = Network(folder / SENTENCE_ENDS)

    def breaks(self, sentences: Sequence[str]) -> list[float]:
        """For each sentence, the probability that a paragraph ends after it; 1 for the last."""
        return [each for batch in self.stream_breaks(sentences) for each in batch]

    def stream_breaks(
        self, sentences: Sequence[str], advance: Advance = _ADAPTIVE
    ) -> Iterator[list[float]]:
        """The same numbers in order, each batch as soon as no later window can change it."""
        lexicon, size = Lexicon(self.description.vocabulary), self.description.window

        def read(start: int) -> list[float]:
            end = start + size.sentences
            window = lexicon.passage([shortened(lexicon.rows(s)) for s in sentences[start:end]])
            odds = self._encoder(**window._asdict(), places=size.places(window.lengths))
            probabilities = _probabilities(odds + self.description.shift)
            return [*probabilities[:-1], 1.0] if end >= len(sentences) else probabilities

        return slide(len(sentences), read, advance)

    def sentence_ends(self, words: Sequence[str], progress: Progress = UNWATCHED) -> list[float]:
        """For each word, the probability that a sentence ends after it, by the words alone."""
        lexicon = Lexicon(self.description.vocabulary)
        said = {
            at: word.lower()
            for at, word in enumerate(words)
            if word.lower().strip(",.，。") not in _HESITATIONS
        }
        spoken: dict[int, Indices] = {}
        for at, word in (
            _regrouped(said, lexicon) if lexicon.vocabulary.simplified else said.items()
        ):
            progress.check()
            if len(rows := lexicon.without_marks(lexicon.rows(word))):
                spoken[at] = shortened(rows)
        places, rows_of_words = list(spoken), list(spoken.values())
        probabilities = np.zeros(len(words))
        for read, keep in blocks(len(places), WORD_BLOCK, WORD_MARGIN):
            progress.check()
            passage = lexicon.passage(rows_of_words[read], cased=False)
            odds = self._sentence_ends(**passage._asdict())[passage.lengths.cumsum() - 1]
            probabilities[places[read][keep]] = _probabilities(odds[keep])
        probabilities[places[-1:]] = 1.0
        return [float(each) for each in probabilities]


def _regrouped(said: dict[int, str], lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Chinese comes in characters or any other parts. Join those that make one of our words.

    Each is given with the number of its last part.
    """
    cut = lexicon.vocabulary.words
    letters = {part: "".join(filter(str.isalnum, cut(part))) for part in set(said.values())}
    parts = {at: letters[part] for at, part in said.items() if letters[part]}
    ends = set(accumulate(map(len, cut(" ".join(parts.values())))))
    waiting: list[str] = []
    for (at, part), end in zip(parts.items(), accumulate(map(len, parts.values())), strict=True):
        waiting.append(part)
        if end in ends:
            yield at, " ".join(waiting)
            waiting = []


def _probabilities(log_odds: Floats) -> list[float]:
    return [float(each) for each in 0.5 + 0.5 * np.tanh(log_odds.astype(np.float64) / 2)]
