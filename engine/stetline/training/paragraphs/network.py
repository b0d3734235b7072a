"""SeqModel: a transformer reads the window, each sentence is mean-pooled, and a softmax decides.

The LSTM across the pooled sentences is Stetline's addition to the paper.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from stetline.training.paragraphs.window_input import WindowInput

HEADS = 2
POOLED_WIDTH, SENTENCE_WIDTH, MEMORY_WIDTH = 256, 160, 96
# What follows a sentence: more of its paragraph, a new paragraph, or a new speaker.
OUTCOMES = 3


class TransformerLayer(nn.Module):
    """A piece attends to those of its own sentence, and of the sentences on either side."""

    def __init__(self, width: int, places: int) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(width)
        self.projections = nn.Linear(width, 3 * width, bias=False)
        self.attended = nn.Linear(width, width, bias=False)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        # One head starts by looking close at hand, and the other far.
        distance = (torch.arange(3 * places) - places - torch.arange(places)[:, None]).abs()
        slopes = torch.logspace(0, -1, HEADS)[:, None, None, None]
        self.place_bias = nn.Parameter(-slopes * distance)

    def forward(self, states: Tensor) -> Tensor:
        """`states` are by window, sentence and place."""
        windows, _, places, width = states.shape
        projected = self.projections(self.attention_norm(states))
        by_head = projected.view(windows, -1, places, 3, HEADS, width // HEADS)
        queries, keys, values = by_head.permute(3, 0, 4, 1, 2, 5).unbind(0)
        scores = queries @ _with_neighbours(keys).transpose(-1, -2)
        shares = (scores * (width // HEADS) ** -0.5 + self.place_bias).softmax(-1)
        mixed = (shares @ _with_neighbours(values)).permute(0, 2, 3, 1, 4).flatten(3)
        states = states + self.attended(mixed)
        return states + self.feed_forward(states)


class SeqNetwork(nn.Module):
    def __init__(self, given: WindowInput, layers: int, dropout: float) -> None:
        super().__init__()
        places, width = given.positions.shape
        self.given = given
        self.layers = nn.Sequential(*(TransformerLayer(width, places) for _ in range(layers)))
        self.widen = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, POOLED_WIDTH), nn.ReLU())
        self.pooled_norm = nn.LayerNorm(width + POOLED_WIDTH)
        self.gap = nn.Linear(2 * (width + POOLED_WIDTH), SENTENCE_WIDTH)
        self.memory = nn.LSTM(SENTENCE_WIDTH, MEMORY_WIDTH, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(SENTENCE_WIDTH + 2 * MEMORY_WIDTH, MEMORY_WIDTH)
        self.verdict = nn.Linear(MEMORY_WIDTH, OUTCOMES)
        self.dropout = nn.Dropout(dropout)

    def forward(
        self, pieces: Tensor, shapes: Tensor, phones: Tensor, lengths: Tensor, places: Tensor
    ) -> Tensor:
        return break_odds(self.read(1, pieces, shapes, phones, lengths, places))

    def read(self, windows: int, *inputs: Tensor) -> Tensor:
        """For each sentence, what the softmax over the outcomes takes."""
        vectors, filled = self.given(windows, *inputs)
        states = self.layers(vectors)
        mean = (filled / filled.sum(-1, keepdim=True))[:, :, None]
        pooled = torch.cat([mean @ states, mean @ self.widen(states)], -1)[:, :, 0]
        pooled = self.dropout(self.pooled_norm(pooled))
        following = functional.pad(pooled, (0, 0, 0, 1))[:, 1:]
        gaps = functional.gelu(self.gap(torch.cat([pooled, following], -1)))
        remembered = self.dropout(torch.cat([gaps, self.memory(gaps)[0]], -1))
        return self.verdict(functional.gelu(self.mix(remembered))).flatten(0, 1)


def break_odds(outcomes: Tensor) -> Tensor:
    """The log odds that a paragraph ends, whoever speaks next."""
    return outcomes[:, 1:].logsumexp(1) - outcomes[:, 0]


def _with_neighbours(by_sentence: Tensor) -> Tensor:
    padded = functional.pad(by_sentence, (0, 0, 0, 0, 1, 1))
    return torch.cat([padded[:, :, :-2], by_sentence, padded[:, :, 2:]], 3)
