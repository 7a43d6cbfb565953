"""The small networks that predict tags, trees and mention spans from context vectors."""

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from anaphor.analysis.labels import RELATIONS, SCHEMES, WORD_LABELS
from anaphor.mentions.spans import BRANCHES, REACH
from anaphor.training.layers import IMPOSSIBLE, Dense, Table, drop, pick

_FAR = 20
_DROPOUT = 0.15


def _offset(steps: Tensor) -> Tensor:
    return steps.clamp(-_FAR, _FAR) + _FAR


class Tagger(nn.Module):
    """Scores each word's labels, and whether the word heads a mention under each scheme."""

    def __init__(self, width: int, scale: int) -> None:
        super().__init__()
        hidden = 384 * scale
        self.hidden = Dense(width, hidden)
        self.labels = Dense(hidden, sum(map(len, WORD_LABELS.values())), gain=0.3)
        self.mentions = Dense(hidden, 2 * len(SCHEMES), gain=0.3)

    def forward(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        hidden = drop(relu(self.hidden(vectors)), _DROPOUT, self.training)
        return self.labels(hidden), self.mentions(hidden).reshape(-1, len(SCHEMES), 2)


class Arcs(nn.Module):
    """Gives a biaffine score to each possible parent of each word.

    The output has the shape [words, words], and its diagonal holds each word's score for being the root.
    """

    def __init__(self, width: int, scale: int) -> None:
        super().__init__()
        hidden = 256 * scale
        self.dependent = Dense(width, hidden)
        self.parent = Dense(width, hidden)
        self.query = Dense(hidden, hidden, gain=0.05)
        self.distance = Dense(hidden, 2 * _FAR + 1, gain=0.1)

    def forward(self, vectors: Tensor, units: Tensor) -> Tensor:
        dependent = drop(relu(self.dependent(vectors)), _DROPOUT, self.training)
        parent = drop(relu(self.parent(vectors)), _DROPOUT, self.training)
        index = torch.arange(vectors.shape[0], device=vectors.device)
        scores = self.query(dependent) @ parent.T * 0.25
        scores = scores + self.distance(dependent).gather(1, _offset(index[None] - index[:, None]))
        return scores.masked_fill(units[None] != units[:, None], IMPOSSIBLE)


class Relations(nn.Module):
    """Scores each word's dependency relation to the given parent. The output has the shape [words, relations]."""

    def __init__(self, width: int, scale: int) -> None:
        super().__init__()
        hidden = 256 * scale
        self.dependent = Dense(width, hidden)
        self.parent = Dense(width, hidden)
        self.distance = Table(2 * _FAR + 1, hidden)
        self.labels = Dense(hidden, len(RELATIONS), gain=0.3)

    def forward(self, vectors: Tensor, parents: Tensor) -> Tensor:
        steps = parents - torch.arange(vectors.shape[0], device=vectors.device)
        hidden = self.dependent(vectors) + pick(self.parent(vectors), parents) + self.distance(_offset(steps))
        return self.labels(drop(relu(hidden), _DROPOUT, self.training))


class Spans(nn.Module):
    """Scores each word at which a mention might begin or end. `mentions.spans` describes the inputs."""

    def __init__(self, width: int, scale: int) -> None:
        super().__init__()
        hidden = 96 * scale
        self.size = hidden
        self.head = Dense(width, 2 * hidden, gain=0.5)
        self.edge = Dense(width, 2 * hidden, gain=0.5)
        self.beyond = Dense(width, 2 * hidden, gain=0.5)
        self.sentence_edge = Table(2, hidden)
        self.kind = Table(2 * len(SCHEMES), 2 * hidden, scale=0.3)
        self.steps = Table(4 * max(REACH), hidden)
        self.branch = Table(2 * BRANCHES, hidden, scale=0.3)
        self.next_branch = Table(2 * BRANCHES, hidden, scale=0.3)
        self.score = Dense(hidden, 1)

    def forward(
        self,
        vectors: Tensor,
        scheme: Tensor,
        heads: Tensor,
        coordinated: Tensor,
        mention: Tensor,
        side: Tensor,
        steps: Tensor,
        edge: Tensor,
        beyond: Tensor,
        branch: Tensor,
        next_branch: Tensor,
        ends_branch: Tensor,
    ) -> Tensor:
        own = self.head(pick(vectors, heads)) + self.kind(2 * scheme + coordinated)
        outside = torch.cat([self.beyond(vectors).reshape(-1, self.size), self.sentence_edge.weight])
        hidden = (
            pick(own.reshape(-1, self.size), 2 * mention + side)
            + pick(self.edge(vectors).reshape(-1, self.size), 2 * edge + side)
            + pick(outside, 2 * beyond + side)
            + self.steps(4 * steps + 2 * ends_branch + side)
            + self.branch(2 * branch + side)
            + self.next_branch(2 * next_branch + side)
        )
        return self.score(relu(hidden)).reshape(-1)
