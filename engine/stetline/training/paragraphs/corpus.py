"""All the training sentences end to end, as rows of a lexicon, with their labels."""

import zlib
from collections.abc import Sequence

import numpy as np

from stetline.paragraphs.lexicon import Indices, Lexicon
from stetline.paragraphs.windows import shortened
from stetline.training.paragraphs.excerpts import TrainingExcerpt

# A set is the excerpts of one source, which share a house style of paragraph length.
Sets = Sequence[Sequence[TrainingExcerpt]]


def hold_out(sets: Sets, every: int) -> tuple[Sets, Sets]:
    """The excerpts to train on, and one in `every` to calibrate on."""
    training = [[each for at, each in enumerate(one) if at % every != 1] for one in sets]
    return training, [one[1::every] for one in sets if len(one) > 1]


class Corpus:
    def __init__(self, sets: Sets, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        excerpts = [excerpt for one in sets for excerpt in one]
        self.sentences: list[Indices] = [
            shortened(lexicon.rows(sentence))
            for excerpt in excerpts
            for sentence in excerpt.sentences
        ]
        self.labels = np.concatenate([_labels(excerpt) for excerpt in excerpts])
        # What follows an excerpt's last sentence here did not follow it when it was spoken.
        self.followed = np.ones(len(self), bool)
        self.followed[np.cumsum([len(excerpt.sentences) for excerpt in excerpts]) - 1] = False
        self.piece_counts = np.bincount(
            lexicon.pieces(np.concatenate(self.sentences)),
            minlength=len(lexicon.vocabulary.word_pieces.pieces),
        )

    def __len__(self) -> int:
        return len(self.sentences)

    def fingerprint(self) -> int:
        """Tells a checkpoint of these data from one of others."""
        return zlib.crc32(self.labels.tobytes() + self.piece_counts.tobytes())


def _labels(excerpt: TrainingExcerpt) -> np.ndarray:
    """For each sentence: does it end a paragraph, and does it end a turn?"""
    labels = np.zeros((len(excerpt.sentences), 2), np.float32)
    labels[excerpt.ends, 0] = labels[excerpt.turn_ends, 1] = 1
    return labels
