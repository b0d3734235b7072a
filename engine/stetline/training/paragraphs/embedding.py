"""A piece's vector: its own embedding, its word's case, and the mean of its word's phones."""

import numpy as np
import torch
from torch import Tensor, nn

from stetline.paragraphs.lexicon import SHAPES

_STARTING_SPREAD = 0.5


class PieceEmbedding(nn.Module):
    def __init__(self, components: Tensor, *, phones: int, dropout: float) -> None:
        """`phones` is how many the language has, or 0 to leave them out."""
        super().__init__()
        width = components.shape[1]
        self.dropout = dropout
        start = components / components.std() * _STARTING_SPREAD
        self.table = nn.Embedding.from_pretrained(start, freeze=False)
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, width), freeze=False)
        self.phones = nn.Parameter(torch.zeros(phones, width)) if phones else None

    def forward(self, pieces: Tensor, shapes: Tensor, phones: Tensor) -> Tensor:
        vectors = self.table(pieces) + self.shapes(shapes)
        if self.phones is not None:
            vectors = vectors + phones @ self.phones
        if self.training and self.dropout:
            vectors = vectors * (torch.rand_like(vectors[:, :1]) > self.dropout)
        return vectors


def principal_components(table: Tensor, counts: np.ndarray) -> Tensor:
    """The encoder's word embeddings, turned so that the first columns say most about speech."""
    weights = torch.from_numpy(np.sqrt(counts + 1.0)).float()[:, None]
    table = table[: len(counts)]
    centred = table - (table * weights).sum(0) / weights.sum()
    return centred @ torch.linalg.eigh((centred * weights).T @ centred)[1].flip(1)
