"""Small parts that the networks share."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

IMPOSSIBLE = -1e4
UNKNOWN = -100
"""A label from which nothing is learnt."""

Losses = Iterator[tuple[str, Tensor]]
"""Losses, each with its kind."""


class Dense(nn.Module):
    """A linear layer whose matrix is stored as ONNX wants it, so that export keeps its name."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> Tensor:
        if self.training and x.dim() == 2:
            return torch.addmm(self.bias, x, self.weight)
        return x @ self.weight + self.bias


class SmoothedDense(Dense):
    """A linear layer that keeps its precision in int8, though some of its inputs are huge.

    Each input dimension has a fixed factor (see `models.pretrained.smoothed`), and each row is scaled on its own.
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
    """An embedding table that starts small."""

    def __init__(self, rows: int, width: int, scale: float = 0.1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(rows, width) * scale)

    def forward(self, index: Tensor) -> Tensor:
        return pick(self.weight, index)


def pick(rows: Tensor, index: Tensor) -> Tensor:
    """`rows[index]`, with a quick and repeatable gradient."""
    return nn.functional.embedding(index, rows)


def choice_loss(scores: Tensor, labels: np.ndarray) -> Tensor:
    """The cross-entropy of each row with a known label, summed."""
    wanted = torch.as_tensor(labels, device=scores.device)
    return nn.functional.cross_entropy(scores.float(), wanted, ignore_index=UNKNOWN, reduction="sum")


def drop(x: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout. Drawing uniform numbers is several times quicker on a CPU than torch's own."""
    return x * ((torch.rand_like(x) >= rate) / (1 - rate)) if training else x
