"""The network that finds sentence ends in speech without case or punctuation."""

from torch import Tensor, nn

from stetline.training.paragraphs.embedding import PieceEmbedding

PIECE_WIDTH, MEMORY_WIDTH, LAYERS = 64, 96, 2
# About one piece in twenty ends a sentence.
_PRIOR_LOG_ODDS = -3.0


class SentenceEndHead(nn.Module):
    def __init__(self, components: Tensor, *, phones: int, dropout: float) -> None:
        super().__init__()
        self.embedding = PieceEmbedding(components[:, :PIECE_WIDTH], phones=phones, dropout=dropout)
        width = self.embedding.table.embedding_dim
        self.memory = nn.LSTM(width, MEMORY_WIDTH, LAYERS, batch_first=True, bidirectional=True)
        self.verdict = nn.Sequential(
            nn.Linear(2 * MEMORY_WIDTH, MEMORY_WIDTH), nn.GELU(), nn.Linear(MEMORY_WIDTH, 1)
        )

    def forward(self, pieces: Tensor, shapes: Tensor, phones: Tensor) -> Tensor:
        return self.read(1, pieces, shapes, phones)

    def read(self, stretches: int, pieces: Tensor, shapes: Tensor, phones: Tensor) -> Tensor:
        """The log odds that a sentence ends after each piece."""
        vectors = self.embedding(pieces, shapes, phones)
        states = self.memory(vectors.view(stretches, -1, vectors.shape[1]))[0]
        return self.verdict(states).flatten() + _PRIOR_LOG_ODDS
