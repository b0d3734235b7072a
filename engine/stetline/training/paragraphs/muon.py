"""Keller Jordan's Muon optimiser. PyTorch's own works in bfloat16, which most processors lack."""

import torch
from torch import Tensor

MOMENTUM = 0.9
# The published Newton-Schulz iteration, which brings every singular value near to one.
_ITERATIONS, _COEFFICIENTS = 4, (3.4445, -4.7750, 2.0315)
# Makes an update as large as AdamW's, so that the two can share their rates.
_SIZE = 0.2


class Muon(torch.optim.Optimizer):
    """Momentum, with each matrix's update made orthogonal. Each group holds one matrix."""

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            (matrix,) = group["params"]
            state = self.state[matrix]
            state["momentum"] = matrix.grad + MOMENTUM * state.get("momentum", 0)
            update = _orthogonal(matrix.grad + MOMENTUM * state["momentum"])
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(update, alpha=group["lr"] * _SIZE * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    first, third, fifth = _COEFFICIENTS
    matrix = matrix / matrix.norm().clamp(min=1e-12)
    for _ in range(_ITERATIONS):
        square = matrix @ matrix.T
        matrix = first * matrix + (third * square + fifth * square @ square) @ matrix
    return matrix
