"""The trained model: where paragraphs end, and where sentences end in unpunctuated speech."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from stetline.document.progress import UNWATCHED, Progress
from stetline.paragraphs.folder import CUES, ENCODER, SENTENCE_ENDS, read_description
from stetline.paragraphs.lexicon import Floats, Indices, Lexicon
from stetline.paragraphs.runtime import Network
from stetline.paragraphs.windows import Advance, adaptive, blocks, shortened, slide
from stetline_resources import resource

# The recurrent networks read in blocks, so that results come early and memory stays small. Each
# margin is about as far as its network remembers.
CUE_BLOCK, CUE_MARGIN = 128, 32  # sentences
WORD_BLOCK, WORD_MARGIN = 1024, 48  # words
# The cue reader needs no more of a sentence, and a page without a stop must not slow it.
LONGEST_SENTENCE = 160  # pieces
# Transcribers leave these out, so the sentence-end head has hardly met them.
_HESITATIONS = frozenset({"ah", "eh", "er", "erm", "hm", "hmm", "mm", "uh", "uhm", "um"})
_ADAPTIVE = adaptive()


class SeqModel:
    """Threads may share a model. It keeps nothing of the text that it has read."""

    def __init__(self, folder: Path) -> None:
        self.description = read_description(folder)
        self._cues = Network(folder / CUES)
        self._encoder = Network(folder / ENCODER)
        self._sentence_ends = Network(folder / SENTENCE_ENDS)

    def breaks(self, sentences: Sequence[str], progress: Progress = UNWATCHED) -> list[float]:
        """For each sentence, the probability that a paragraph ends after it; 1 for the last."""
        return [each for batch in self.stream_breaks(sentences, progress) for each in batch]

    def stream_breaks(
        self,
        sentences: Sequence[str],
        progress: Progress = UNWATCHED,
        advance: Advance = _ADAPTIVE,
    ) -> Iterator[list[float]]:
        """The same numbers in order, each batch as soon as no later window can change it."""
        lexicon, size = self._lexicon(), self.description.window
        coming = self._read_cues(sentences, lexicon)
        rows: list[Indices] = []
        cues: list[Floats] = []

        def read(start: int) -> list[float]:
            progress.reach(start / len(sentences))
            while len(rows) < min(start + size.sentences, len(sentences)):
                more_rows, more_cues = next(coming)
                rows.extend(more_rows)
                cues.extend(more_cues)
            window = size.fill(rows[start : start + size.sentences])
            end = start + len(window)
            odds = self._encoder(
                **lexicon.passage(window)._asdict(), cues=np.stack(cues[start:end])
            )
            probabilities = _probabilities(odds + self.description.shift)
            return [*probabilities[:-1], 1.0] if end == len(sentences) else probabilities

        yield from slide(len(sentences), read, advance)
        progress.reach(1.0)

    def sentence_ends(self, words: Sequence[str], progress: Progress = UNWATCHED) -> list[float]:
        """For each word, the probability that a sentence ends after it, by the words alone."""
        lexicon = self._lexicon()
        spoken: dict[int, Indices] = {}
        for at, word in enumerate(words):
            progress.check()
            rows = lexicon.without_marks(lexicon.rows(word.lower()))
            if len(rows) and word.lower().strip(",.") not in _HESITATIONS:
                spoken[at] = shortened(rows, LONGEST_SENTENCE)
        places, rows_of_words = list(spoken), list(spoken.values())
        probabilities = np.zeros(len(words))
        for read, keep in blocks(len(places), WORD_BLOCK, WORD_MARGIN):
            progress.reach(read.start / len(places))
            passage = lexicon.passage(rows_of_words[read], cased=False)
            odds = self._sentence_ends(**passage._asdict())[passage.lengths.cumsum() - 1]
            probabilities[places[read][keep]] = _probabilities(odds[keep])
        probabilities[places[-1:]] = 1.0
        progress.reach(1.0)
        return [float(each) for each in probabilities]

    def _lexicon(self) -> Lexicon:
        return Lexicon(self.description.word_pieces, self.description.pronunciations)

    def _read_cues(
        self, sentences: Sequence[str], lexicon: Lexicon
    ) -> Iterator[tuple[list[Indices], Floats]]:
        for read, keep in blocks(len(sentences), CUE_BLOCK, CUE_MARGIN):
            rows = [shortened(lexicon.rows(each), LONGEST_SENTENCE) for each in sentences[read]]
            yield rows[keep], self._cues(**lexicon.passage(rows)._asdict())[keep]


def load_model(folder: Path | None = None) -> SeqModel:
    """The model in `folder`, or the shipped one. Raises FileError if it cannot be used."""
    return _load((folder or resource("paragraphs")).absolute())


@lru_cache(maxsize=2)
def _load(folder: Path) -> SeqModel:
    return SeqModel(folder)


def _probabilities(log_odds: Floats) -> list[float]:
    return [float(each) for each in 0.5 + 0.5 * np.tanh(log_odds.astype(np.float64) / 2)]
