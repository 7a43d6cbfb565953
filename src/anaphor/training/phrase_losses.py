"""The losses that teach the networks which words head mentions, and where those mentions begin and end."""

import numpy as np
from torch import Tensor
from torch.nn import functional

from anaphor.analysis.analysis import Analysis
from anaphor.analysis.labels import SCHEMES
from anaphor.mentions.spans import possible_edges
from anaphor.training import targets
from anaphor.training.examples import SoftLabels
from anaphor.training.layers import IMPOSSIBLE, Losses, choice_loss
from anaphor.training.network import Network, as_array
from anaphor.training.targets import UNKNOWN


def phrase_losses(
    network: Network, vectors: Tensor, odds: Tensor, analysis: Analysis, scheme: str, golds: dict[str, targets.Gold]
) -> Losses:
    """Yield the mention and span losses against the gold annotation.

    `odds` holds the tagger's log odds of a mention in each slot, under all schemes.
    """
    gold, number = golds[scheme], SCHEMES.index(scheme)
    is_nominal = analysis.tags.among("NOUN", "PROPN", "PRON", "NUM")[:, None]
    labels = targets.mention_labels(scheme, golds, ((as_array(odds[:, number]) > 0) & is_nominal).ravel())
    yield "mentions", _mention_loss(network, odds[:, number], labels.astype(np.float32))
    yield from _span_losses(network, vectors, analysis, number, gold.slots, gold.starts, gold.ends)


def soft_phrase_losses(
    network: Network, vectors: Tensor, odds: Tensor, analysis: Analysis, scheme: str, soft_labels: SoftLabels
) -> Losses:
    """Yield the mention loss against a teacher's probabilities, and the span losses against its likely mentions."""
    number, order = SCHEMES.index(scheme), np.argsort(soft_labels.slots)
    yield "mentions", _mention_loss(network, odds[:, number], as_array(network.tensor(soft_labels.odds).sigmoid()))
    likely = order[soft_labels.odds[soft_labels.slots[order]] > -1]
    yield from _span_losses(
        network, vectors, analysis, number, soft_labels.slots[likely], *soft_labels.spans[:, likely]
    )


def _mention_loss(network: Network, odds: Tensor, probabilities: np.ndarray) -> Tensor:
    wanted = network.tensor(probabilities)
    known = wanted != UNKNOWN
    return functional.binary_cross_entropy_with_logits(odds.reshape(-1).float()[known], wanted[known], reduction="sum")


def _span_losses(
    network: Network,
    vectors: Tensor,
    analysis: Analysis,
    scheme: int,
    slots: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
) -> Losses:
    heads = slots // 2
    steps = np.stack([heads - starts, ends - 1 - heads], axis=1)
    for edges in possible_edges(analysis, heads, slots % 2):
        found = network.call("spans", vectors=vectors[edges.block], scheme=np.array([scheme]), **edges.inputs)
        scores = found.new_full(edges.possible.shape, IMPOSSIBLE).masked_scatter(network.tensor(edges.possible), found)
        wanted = np.where(steps[edges.mentions] < edges.possible.sum(axis=2), steps[edges.mentions], UNKNOWN)
        yield "spans", choice_loss(scores.flatten(0, 1), wanted.ravel())
