"""A piece's vector for the small networks, and the phone embeddings that all networks add."""

import numpy as np
import torch
from torch import Tensor, nn

from stetline.paragraphs.lexicon import SHAPES
from stetline.paragraphs.phones import PHONES

_STARTING_SPREAD = 0.5


class Marking(nn.Module):
    """What is added to a piece's own vector: its word's case, and the mean of its phones."""

    def __init__(self, width: int, *, phones: bool) -> None:
        super().__init__()
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, width), freeze=False)
        self.phones = nn.Parameter(torch.zeros(len(PHONES), width)) if phones else None

    def forward(self, shapes: Tensor, phones: Tensor) -> Tensor:
        marks = self.shapes(shapes)
        return marks if self.phones is None else marks + phones @ self.phones


class PieceEmbedding(nn.Module):
    def __init__(self, components: Tensor, *, phones: bool, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        start = components / components.std() * _STARTING_SPREAD
        self.table = nn.Embedding.from_pretrained(start, freeze=False)
        self.marking = Marking(components.shape[1], phones=phones)

    def forward(self, pieces: Tensor, shapes: Tensor, phones: Tensor) -> Tensor:
        vectors = self.table(pieces) + self.marking(shapes, phones)
        if self.training:
            vectors = vectors * (torch.rand_like(vectors[:, :1]) > self.dropout)
        return vectors


def principal_components(table: Tensor, counts: np.ndarray) -> Tensor:
    """The encoder's word embeddings, turned so that the first columns say most about speech."""
    weights = torch.from_numpy(np.sqrt(counts + 1.0)).float()[:, None]
    table = table[: len(counts)]
    centred = table - (table * weights).sum(0) / weights.sum()
    return centred @ torch.linalg.eigh((centred * weights).T @ centred)[1].flip(1)
