"""The encoder: the lower layers of a pretrained BERT, with word shape and spacing as further inputs."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphor.analysis.subwords import SHAPES
from anaphor.analysis.words import PARAGRAPH
from anaphor.training.layers import Dense, Table, drop, pick

_DROPOUT = 0.1
_EPSILON = 1e-12


@dataclass(frozen=True)
class Size:
    """The dimensions of an encoder."""

    pieces: int
    layers: int = 6
    width: int = 384
    heads: int = 12
    inner: int = 1536
    positions: int = 512


class Layer(nn.Module):
    """One transformer layer, over windows that lie end to end."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads, self.width = size.heads, size.width
        self.project = Dense(size.width, 3 * size.width)
        self.merge = Dense(size.width, size.width)
        self.attended = nn.LayerNorm(size.width, _EPSILON)
        self.widen = Dense(size.width, size.inner)
        self.narrow = Dense(size.inner, size.width)
        self.fed = nn.LayerNorm(size.width, _EPSILON)

    def forward(self, x: Tensor, lengths: list[int] | None) -> Tensor:
        projected = self.project(x)
        if lengths is None:
            context = self._attend(projected)
        else:
            context = torch.cat([self._attend(window) for window in projected.split(lengths)])
        x = self.attended(x + drop(self.merge(context), _DROPOUT, self.training))
        return self.fed(x + drop(self.narrow(functional.gelu(self.widen(x))), _DROPOUT, self.training))

    def _attend(self, projected: Tensor) -> Tensor:
        depth = self.width // self.heads
        query, key, value = (
            part.reshape(1, -1, self.heads, depth).transpose(1, 2) for part in projected.split(self.width, dim=1)
        )
        context = functional.scaled_dot_product_attention(query, key, value, scale=depth**-0.5)
        return context.transpose(1, 2).reshape(-1, self.width)


class Encoder(nn.Module):
    """Subwords in, a context vector for each word out."""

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
        """One window, or with `lengths` several end to end. `first` and `last` index each word's pieces."""
        positions = torch.cat([torch.arange(n, device=pieces.device) for n in lengths or [pieces.shape[0]]])
        x = self.pieces(pieces) + self.positions(positions) + self.shapes(shapes) + self.gaps(gaps)
        x = drop(self.embedded(x), _DROPOUT, self.training)
        for layer in self.layers:
            x = layer(x, lengths)
        return pick(x, first) + pick(x, last)
