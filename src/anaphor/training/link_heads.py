"""The small networks that compare mentions. `linking.shortlist` describes their inputs."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from anaphor.analysis.labels import SCHEMES
from anaphor.features.feature import Feature
from anaphor.training.layers import Dense, Table, drop, pick

_STATE = 320
_DROPOUT = 0.25


class Values(nn.Module):
    """Gives each value of several features its own column in a single row."""

    offsets: Tensor
    weighed: Tensor

    def __init__(self, features: Sequence[Feature]) -> None:
        super().__init__()
        *offsets, self.count = accumulate((len(feature.values) for feature in features), initial=0)
        self.register_buffer("offsets", torch.tensor(offsets), persistent=False)
        self.register_buffer("weighed", torch.ones(self.count).index_fill(0, self.offsets, 0), persistent=False)

    def one_hot(self, values: Tensor) -> Tensor:
        """Turn values of the shape [rows, features] into a one-hot encoding of the shape [rows, all values]."""
        empty = torch.zeros(values.shape[0], self.count, device=values.device)
        return empty.scatter(1, values + self.offsets, 1.0)

    def weigh(self, weights: Tensor, values: Tensor) -> Tensor:
        """For each pair of an anaphor and a candidate, look up the anaphor's weights for the pair's feature values.

        The first value of each feature always has a weight of zero.
        """
        return (weights * self.weighed).gather(1, (values + self.offsets).flatten(1)).reshape(values.shape)


class MentionEncoder(nn.Module):
    """Computes a state vector for each mention, from the vectors of its head word and its first and last words."""

    def __init__(self, width: int, features: Sequence[Feature], scale: int) -> None:
        super().__init__()
        state = _STATE * scale
        self.values = Values(features)
        self.words = Dense(3 * width, state, gain=0.7)
        self.features = Dense(self.values.count, state, gain=0.5)
        self.kind = Table(2 * (len(SCHEMES) + 1), state, scale=0.2)

    def forward(self, vectors: Tensor, scheme: Tensor, coordinated: Tensor, values: Tensor) -> Tensor:
        known = self.features(self.values.one_hot(values)) + self.kind(2 * scheme + coordinated)
        return drop(relu(self.words(vectors.flatten(1)) + known), _DROPOUT, self.training)


class Shortlister(nn.Module):
    """Gives a quick score to every pair of an anaphor and a candidate. The output has the shape [anaphors, pool]."""

    def __init__(self, features: Sequence[Feature], scale: int) -> None:
        super().__init__()
        state, hidden = _STATE * scale, 96 * scale
        self.values = Values(features)
        self.query = Dense(state, hidden, gain=0.2)
        self.key = Dense(state, hidden)
        self.weights = Dense(state, self.values.count, gain=0.1)

    def forward(self, anaphors: Tensor, pool: Tensor, values: Tensor) -> Tensor:
        scores = self.query(anaphors) @ self.key(pool).T * 0.1
        return scores + self.values.weigh(self.weights(anaphors), values).sum(dim=2)


class LinkScorer(nn.Module):
    """Computes the terms that add up to each shortlisted pair's score, and each anaphor's score for a new entity."""

    def __init__(self, features: Sequence[Feature], scale: int) -> None:
        super().__init__()
        state, hidden = _STATE * scale, 128 * scale
        self.size = hidden
        self.values = Values(features)
        self.anaphor = Dense(state, 3 * hidden, gain=0.7)
        self.candidate = Dense(state, 2 * hidden, gain=0.7)
        self.likeness = Dense(state, hidden)
        self.pair = Dense(hidden, hidden, gain=0.5)
        self.features = Dense(self.values.count, hidden)
        self.score = Dense(hidden, 1, gain=0.5)
        self.weights = Dense(state, self.values.count, gain=0.05)
        self.new = Dense(hidden, 1)

    def forward(self, anaphors: Tensor, pool: Tensor, chosen: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        own, query, alone = self.anaphor(anaphors).split(self.size, dim=1)
        other, key = (pick(part, chosen) for part in self.candidate(pool).split(self.size, dim=1))
        alike = self.likeness(anaphors)[:, None] * pick(self.likeness(pool), chosen)
        known = self.features(self.values.one_hot(values.flatten(0, 1))).reshape(other.shape)
        hidden = relu(own[:, None] + other + self.pair(alike) + known)
        encoder = self.score(hidden) + key @ query[:, :, None] * 0.05
        terms = torch.cat([encoder, self.values.weigh(self.weights(anaphors), values).to(encoder.dtype)], dim=2)
        return terms, self.new(relu(alone)).reshape(-1)
