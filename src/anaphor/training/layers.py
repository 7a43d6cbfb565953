"""Small parts that the networks share."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from anaphor.training.targets import UNKNOWN

IMPOSSIBLE = -1e4

Losses = Iterator[tuple[str, Tensor]]
"""A stream of losses, each paired with the name of its kind."""


class Dense(nn.Module):
    """A linear layer whose matrix is stored in the layout that ONNX expects, so that it keeps its name on export."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> Tensor:
        if self.training and x.dim() == 2:
            return torch.addmm(self.bias, x, self.weight)
        return x @ self.weight + self.bias


class SmoothedDense(Dense):
    """A linear layer that keeps its precision in int8, even though some of its inputs are very large.

    Each input dimension is multiplied by a fixed factor (see `models.pretrained.smoothed`), and each row of the input
    is scaled separately.
    """

    smoothing: Tensor
    rounds = False
    """Whether the inputs are rounded to 8 bits, as ONNX Runtime will round them."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.register_buffer("smoothing", torch.ones(inputs))

    def forward(self, x: Tensor) -> Tensor:
        x = x * self.smoothing
        if self.training:
            return super().forward(x)
        size = x.abs().amax(dim=1, keepdim=True) + 1e-6
        x = x / size
        if self.rounds:
            step = (x.max().clamp(min=0) - x.min().clamp(max=0)) / 255
            x = (x / step).round() * step
        return x @ self.weight * size + self.bias


class Table(nn.Module):
    """An embedding table that is initialised with small random values."""

    def __init__(self, rows: int, width: int, scale: float = 0.1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(rows, width) * scale)

    def forward(self, index: Tensor) -> Tensor:
        return pick(self.weight, index)


def pick(rows: Tensor, index: Tensor) -> Tensor:
    """Return `rows[index]`, computed in such a way that the gradient is quick and deterministic."""
    return nn.functional.embedding(index, rows)


def choice_loss(scores: Tensor, labels: np.ndarray) -> Tensor:
    """Return the cross-entropy, summed over the rows whose label is known."""
    wanted = torch.as_tensor(labels, device=scores.device)
    return nn.functional.cross_entropy(scores.float(), wanted, ignore_index=UNKNOWN, reduction="sum")


def drop(x: Tensor, rate: float, training: bool) -> Tensor:
    """Apply dropout. On a CPU, drawing uniform random numbers is several times quicker than torch's own dropout."""
    return x * ((torch.rand_like(x) >= rate) / (1 - rate)) if training else x
