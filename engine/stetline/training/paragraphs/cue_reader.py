"""The small network that reads every sentence's cues: how it opens and closes, and what it shares.

It costs about a fiftieth of the encoder, so a processor can train it on all the data.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from stetline.training.paragraphs.embedding import PieceEmbedding

PIECE_WIDTH, SENTENCE_WIDTH, MEMORY_WIDTH, CUE_WIDTH = 64, 192, 96, 128
PHRASE_FILTERS = 128
TOPIC_WIDTH = 192
OPENING, CLOSE = 6, 3  # the pieces read in their places at each end of a sentence
DROPOUT = 0.15
# Hiding a piece now and then stops the network from learning rare words' passages by heart.
PIECE_DROPOUT = 0.1
# Pairs compared for topic: so many sentences before a gap, and so many after it.
PAIRS = (
    *((0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (0, 1)),
    *((0, 2), (0, 3), (1, 1), (2, 1), (1, 2), (2, 2)),
)
_REACH = 5
# A piece this frequent starts with half the weight of a rare one in its sentence's topic.
_COMMON = 3e-4
# Keeps a sentence of small words from seeming to have a topic.
_TOPIC_FLOOR = 0.3
_LIKENESS_SCALE = 5
LABELS = 2  # ends a paragraph; ends a turn, which only helps the training


class CueReader(nn.Module):
    def __init__(self, components: Tensor, counts: np.ndarray, *, phones: bool) -> None:
        super().__init__()
        self.embedding = PieceEmbedding(
            components[:, :PIECE_WIDTH], phones=phones, dropout=PIECE_DROPOUT
        )
        width = self.embedding.table.embedding_dim
        self.register_buffer("topics", functional.normalize(components[:, :TOPIC_WIDTH], dim=1))
        rarity = np.log(_COMMON / (_COMMON + counts / counts.sum()))
        self.topic_weights = nn.Parameter(torch.from_numpy(rarity).float())
        self.phrases = nn.Linear(3 * width, PHRASE_FILTERS)
        self.sentence = nn.Linear((OPENING + CLOSE + 1) * width + PHRASE_FILTERS, SENTENCE_WIDTH)
        self.sizes = nn.Linear(4, SENTENCE_WIDTH)
        self.norm = nn.LayerNorm(SENTENCE_WIDTH)
        self.gap = nn.Linear(2 * SENTENCE_WIDTH, SENTENCE_WIDTH)
        self.likeness = nn.Linear(len(PAIRS), SENTENCE_WIDTH)
        self.memory = nn.LSTM(SENTENCE_WIDTH, MEMORY_WIDTH, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(SENTENCE_WIDTH + 2 * MEMORY_WIDTH, CUE_WIDTH)
        self.verdict = nn.Linear(CUE_WIDTH, LABELS)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, pieces: Tensor, shapes: Tensor, phones: Tensor, lengths: Tensor) -> Tensor:
        return self.read(1, pieces, shapes, phones, lengths)

    def read(
        self, runs: int, pieces: Tensor, shapes: Tensor, phones: Tensor, lengths: Tensor
    ) -> Tensor:
        """For the gap after each sentence: the log odds of the labels, and then its cues."""
        weights = self.topic_weights[pieces].exp()
        topics = _pool("sum", self.topics, pieces, lengths, weights)
        strength = topics.norm(dim=1, keepdim=True) + _TOPIC_FLOOR
        size = lengths[:, None].float()
        sizes = torch.cat(
            [size.log() - 3, size.clamp(max=100) / 25 - 1, 4 / size, strength.log()], 1
        )
        words = self._words(self.embedding(pieces, shapes, phones), lengths)
        sentences = self.dropout(functional.gelu(self.norm(words + self.sizes(sizes))))

        sentences = sentences.view(runs, -1, SENTENCE_WIDTH)
        topics = (topics / strength).view(runs, -1, self.topics.shape[1])
        pairs = torch.cat([sentences, following(sentences)], -1)
        gaps = functional.gelu(self.gap(pairs) + self.likeness(likenesses(topics)))
        remembered = self.dropout(torch.cat([gaps, self.memory(gaps)[0]], -1))
        cues = functional.gelu(self.mix(remembered)).flatten(0, 1)
        return torch.cat([self.verdict(cues), cues], 1)

    def _words(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        starts = lengths.cumsum(0) - lengths
        opening = torch.arange(OPENING, device=starts.device)
        close = torch.arange(CLOSE, device=starts.device)
        places = torch.cat([starts[:, None] + opening, (starts + lengths - 1)[:, None] - close], 1)
        present = torch.cat([opening, close]) < lengths[:, None]
        edges = functional.embedding(places * present, vectors) * present[..., None]
        every = torch.arange(vectors.shape[0], device=starts.device)
        bag = _pool("sum", vectors, every, lengths)
        padded = functional.pad(vectors, (0, 0, 1, 1))
        triples = self.phrases(torch.cat([padded[:-2], vectors, padded[2:]], 1))
        phrases = _pool("max", triples, every, lengths).relu()
        bag = bag / lengths[:, None].float().sqrt()
        return self.sentence(torch.cat([edges.flatten(1), bag, phrases], 1))


def following(sentences: Tensor) -> Tensor:
    """Each sentence's successor, and zeros for the last."""
    return functional.pad(sentences, (0, 0, 0, 1))[..., 1:, :]


def _pool(
    mode: str, table: Tensor, rows: Tensor, lengths: Tensor, weights: Tensor | None = None
) -> Tensor:
    """The sum or the maximum of each sentence's rows. A maximum may be cut off at 0."""
    starts = lengths.cumsum(0) - lengths
    if not torch.onnx.is_in_onnx_export():
        return functional.embedding_bag(rows, table, starts, mode=mode, per_sample_weights=weights)
    # ONNX has no such operator, and what PyTorch writes in its place cannot be quantised.
    vectors = functional.embedding(rows, table)
    if weights is not None:
        vectors = vectors * weights[:, None]
    along = torch.arange(lengths.max())
    present = along < lengths[:, None]
    padded = functional.embedding((starts[:, None] + along) * present, vectors) * present[..., None]
    return padded.sum(1) if mode == "sum" else padded.amax(1)


def likenesses(topics: Tensor) -> Tensor:
    """For each gap in each run, how alike the sentences are in each of the pairs across it."""
    cosines = functional.pad(topics @ topics.transpose(1, 2), (_REACH,) * 4)
    before, after = torch.tensor(PAIRS, device=topics.device).T
    gaps = torch.arange(topics.shape[1], device=topics.device)[:, None] + _REACH
    return cosines[:, gaps - before, gaps + 1 + after] * _LIKENESS_SCALE
