"""What the transformer is given: a vector for each place in the window."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from stetline.training.paragraphs.embedding import PieceEmbedding

TOPIC_WIDTH = 192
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
_SIZES = 4


class WindowInput(nn.Module):
    """The sum of a place's pieces, its position, and its sentence's length and likenesses."""

    def __init__(
        self, embedding: PieceEmbedding, components: Tensor, counts: np.ndarray, places: int
    ) -> None:
        super().__init__()
        self.embedding = embedding
        self.width = embedding.table.embedding_dim
        self.positions = nn.Parameter(0.3 * torch.randn(places, self.width))
        self.register_buffer("topics", functional.normalize(components[:, :TOPIC_WIDTH], dim=1))
        rarity = np.log(_COMMON / (_COMMON + counts / counts.sum()))
        self.topic_weights = nn.Parameter(torch.from_numpy(rarity).float())
        self.cues = nn.Linear(_SIZES + len(PAIRS), self.width)

    def forward(
        self,
        windows: int,
        pieces: Tensor,
        shapes: Tensor,
        phones: Tensor,
        lengths: Tensor,
        places: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The vectors by window, sentence and place, and which of the places hold a piece."""
        size, count = self.positions.shape[0], lengths.shape[0]
        sums = _sums(self.embedding(pieces, shapes, phones), places, count * size)
        held = _sums(torch.ones_like(places[:, None], dtype=sums.dtype), places, count * size)
        vectors = (sums / held.clamp(min=1).sqrt()).view(windows, -1, size, self.width)

        weighted = functional.embedding(pieces, self.topics)
        weighted = weighted * self.topic_weights[pieces].exp()[:, None]
        topics = _sums(weighted, places // size, count)
        strength = topics.norm(dim=1, keepdim=True) + _TOPIC_FLOOR
        length = lengths[:, None].float()
        sizes = [length.log() - 3, length.clamp(max=100) / 25 - 1, 4 / length, strength.log()]
        alike = _likenesses((topics / strength).view(windows, -1, self.topics.shape[1]))
        cues = self.cues(torch.cat([torch.cat(sizes, 1).view(windows, -1, _SIZES), alike], -1))
        filled = held.clamp(max=1).view(windows, -1, size)
        return vectors + self.positions + cues[:, :, None], filled


def _sums(vectors: Tensor, groups: Tensor, count: int) -> Tensor:
    zeros = vectors.new_zeros(count, vectors.shape[1])
    if torch.onnx.is_in_onnx_export():  # The exporter's index_add drops repeated indices.
        return zeros.scatter_add(0, groups[:, None].expand_as(vectors), vectors)
    return zeros.index_add_(0, groups, vectors)


def _likenesses(topics: Tensor) -> Tensor:
    """For the gap after each sentence, how alike the sentences are in each pair across it."""
    cosines = functional.pad(topics @ topics.transpose(1, 2), (_REACH,) * 4)
    before, after = torch.tensor(PAIRS, device=topics.device).T
    gaps = torch.arange(topics.shape[1], device=topics.device)[:, None] + _REACH
    return cosines[:, gaps - before, gaps + 1 + after] * _LIKENESS_SCALE
