"""The encoder: layers of a pretrained BERT, with word shape and spacing as further inputs."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphor.analysis.subwords import SHAPES
from anaphor.analysis.words import PARAGRAPH
from anaphor.training.layers import Dense, SmoothedDense, Table, drop, pick

_DROPOUT = 0.1
_EPSILON = 1e-12


@dataclass(frozen=True)
class Size:
    """The dimensions of an encoder."""

    pieces: int
    """The size of the vocabulary, or 0 if the encoder reads the states of frozen layers instead of subwords."""
    layers: int
    width: int
    heads: int
    inner: int
    positions: int = 512
    head_scale: int = 1
    """A multiplier for the hidden sizes of the small networks above the encoder."""


class Layer(nn.Module):
    """One transformer layer. Its input may be several concatenated windows; attention stays within each window."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads, self.width, dense = size.heads, size.width, Dense if size.pieces else SmoothedDense
        self.query_key_value = dense(size.width, 3 * size.width)
        self.attention_output = dense(size.width, size.width)
        self.attention_norm = nn.LayerNorm(size.width, _EPSILON)
        self.feed_forward_input = dense(size.width, size.inner)
        self.feed_forward_output = dense(size.inner, size.width)
        self.feed_forward_norm = nn.LayerNorm(size.width, _EPSILON)

    def forward(self, x: Tensor, lengths: list[int] | None = None) -> Tensor:
        projected = self.query_key_value(x)
        if lengths is None:
            context = self._attend(projected)
        else:
            context = torch.cat([self._attend(window) for window in projected.split(lengths)])
        x = self.attention_norm(x + drop(self.attention_output(context), _DROPOUT, self.training))
        return self.feed_forward_norm(
            x + drop(self.feed_forward_output(functional.gelu(self.feed_forward_input(x))), _DROPOUT, self.training)
        )

    def _attend(self, projected: Tensor) -> Tensor:
        depth = self.width // self.heads
        query, key, value = (
            part.reshape(1, -1, self.heads, depth).transpose(1, 2) for part in projected.split(self.width, dim=1)
        )
        context = functional.scaled_dot_product_attention(query, key, value, scale=depth**-0.5)
        return context.transpose(1, 2).reshape(-1, self.width)


class Encoder(nn.Module):
    """An encoder that reads subwords, and returns a context vector for each word."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.pieces = Table(size.pieces, size.width).requires_grad_(False)
        self.positions = Table(size.positions, size.width)
        self.shapes = Table(len(SHAPES), size.width, scale=0.001)
        self.gaps = Table(PARAGRAPH + 1, size.width, scale=0.001)
        self.embedded = nn.LayerNorm(size.width, _EPSILON)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))

    def forward(
        self,
        pieces: Tensor,
        shapes: Tensor,
        gaps: Tensor,
        first: Tensor,
        last: Tensor,
        lengths: list[int] | None = None,
    ) -> Tensor:
        """Encode one window or, if `lengths` is given, several concatenated windows of those lengths.

        `first` and `last` hold the indices of each word's first and last subword.
        """
        positions = torch.cat([torch.arange(n, device=pieces.device) for n in lengths or [pieces.shape[0]]])
        x = self.pieces(pieces) + self.positions(positions) + self.shapes(shapes) + self.gaps(gaps)
        x = drop(self.embedded(x), _DROPOUT, self.training)
        for layer in self.layers:
            x = layer(x, lengths)
        return pick(x, first) + pick(x, last)


class UpperEncoder(nn.Module):
    """An encoder that reads the states of frozen layers, and returns a context vector for each word."""

    mean: Tensor
    spread: Tensor

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.shapes = Table(len(SHAPES), size.width, scale=0.001)
        self.gaps = Table(PARAGRAPH + 1, size.width, scale=0.001)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))
        # The output is standardised per dimension, since a pretrained encoder's dimensions differ greatly in scale.
        self.register_buffer("mean", torch.zeros(size.width))
        self.register_buffer("spread", torch.ones(size.width))

    def forward(
        self,
        states: Tensor,
        shapes: Tensor,
        gaps: Tensor,
        first: Tensor,
        last: Tensor,
        lengths: list[int] | None = None,
    ) -> Tensor:
        """Encode windows as `Encoder.forward` does, but from the frozen layers' states instead of subwords."""
        x = states + self.shapes(shapes) + self.gaps(gaps)
        for layer in self.layers:
            x = layer(x, lengths)
        return (pick(x, first) + pick(x, last) - self.mean) / self.spread
