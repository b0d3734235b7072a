"""The paper's baseline: one pass over `[CLS] left right` for each gap, judged from `[CLS]`.

It has the model's inputs and a transformer of the same width and depth. A wide hidden layer under
its verdict brings it to the same number of weights. Needs the `train` extra.
"""

import torch
from torch import nn
from torch.nn import functional

from stetline.training.paragraphs.network import HEADS, OUTCOMES, break_odds

SIDE = 2  # sentences


class Layer(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.queries = nn.Linear(width, width, bias=False)
        self.keys_and_values = nn.Linear(width, 2 * width, bias=False)
        self.attended = nn.Linear(width, width, bias=False)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, states, wanted):
        """The next states of the first `wanted` places."""
        normal = self.norm(states)
        parts = (self.queries(normal[:, :wanted]), *self.keys_and_values(normal).chunk(2, -1))
        by_head = (part.unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in parts)
        mixed = functional.scaled_dot_product_attention(*by_head).transpose(1, 2).flatten(2)
        states = states[:, :wanted] + self.attended(mixed)
        return states + self.feed_forward(states)


class CrossSegment(nn.Module):
    def __init__(self, given, layers, weights):
        """`weights` is how many it is to have in all."""
        super().__init__()
        self.given, width = given, given.width
        self.opening = nn.Parameter(0.3 * torch.randn(width))
        self.sides = nn.Parameter(0.3 * torch.randn(2 * SIDE, 1, width))
        self.layers = nn.ModuleList(Layer(width) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        hidden = (weights - weights_of(self)) // (width + 1 + OUTCOMES)
        self.mix = nn.Linear(width, hidden)
        self.verdict = nn.Linear(hidden, OUTCOMES)
        # Adam moves each of so many inputs a full step at once, which would swamp the verdict.
        self.scale = (width / hidden) ** 0.5

    def forward(self, *inputs):
        return break_odds(self.read(1, *inputs))

    def read(self, windows, *inputs):
        vectors, _ = self.given(windows, *inputs)
        count = vectors.shape[1]
        padded = functional.pad(vectors, (0, 0, 0, 0, SIDE - 1, SIDE))
        around = torch.stack([padded[:, at : at + count] for at in range(2 * SIDE)], 2)
        states = (around + self.sides).flatten(0, 1).flatten(1, 2)
        states = torch.cat([self.opening.expand(len(states), 1, -1), states], 1)
        for layer in self.layers:
            states = layer(states, 1 if layer is self.layers[-1] else None)
        return self.verdict(self.mix(self.norm(states[:, 0])).relu() * self.scale)


def weights_of(network):
    return sum(parameter.numel() for parameter in network.parameters())
