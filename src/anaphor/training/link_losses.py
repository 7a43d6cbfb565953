"""The losses that teach the networks to link."""

import numpy as np
import torch
from torch import Tensor

from anaphor.analysis.labels import SCHEMES
from anaphor.linking.default import DEFAULT
from anaphor.linking.shortlist import best, mention_inputs, pools, proposed_candidates, values_of
from anaphor.mentions import detection
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.training.examples import PARTIAL, SoftLabels
from anaphor.training.layers import IMPOSSIBLE, Losses, pick
from anaphor.training.network import Network, as_array
from anaphor.training.targets import Gold

_LEAST_ODDS = -1.5
_PRONOUN_WEIGHT = 2
"""The weight of a teacher's labels for third-person pronouns, on which the teacher's advantage is greatest."""


def _summed_probability(scores: Tensor, allowed: Tensor, correct: Tensor) -> Tensor:
    """Return the negative log of the total probability of each row's correct choices, summed over the rows."""
    scores = scores.float().masked_fill(~allowed, IMPOSSIBLE)
    return (scores.logsumexp(dim=1) - scores.masked_fill(~correct, IMPOSSIBLE).logsumexp(dim=1)).sum()


def _with_new_entity(allowed: np.ndarray, correct: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Add a first column to both masks for starting a new entity, which is correct if no allowed candidate is."""
    correct = correct & allowed
    return np.insert(allowed, 0, True, axis=1), np.insert(correct, 0, ~correct.any(axis=1), axis=1)


def link_losses(
    network: Network, vectors: Tensor, tree: Tree, scheme: str, gold: Gold, random: np.random.Generator
) -> Losses:
    """Yield the shortlist and link losses, over the gold mentions and the mentions that the network detects.

    Noise is added to the detection scores, to imitate the errors that the network makes on unseen text.
    """
    conventions = SCHEMES.index("gum" if scheme == PARTIAL else scheme)
    odds = detection.slot_odds(tree, conventions)
    slots = np.union1d(gold.slots, np.flatnonzero(odds + random.logistic(size=len(odds)) > _LEAST_ODDS))
    if not len(slots):
        return
    m = Mentions(tree, detection.in_slots(network, tree, conventions, slots, odds))
    chains = gold.chains_of(m)
    judged = chains >= 0 if scheme == PARTIAL else np.ones(len(m), dtype=bool)
    states, proposed = _states(network, vectors, m, scheme), proposed_candidates(m, DEFAULT.candidate_rules)

    for anaphors, pool in pools(m):
        anaphors = anaphors[judged[anaphors]]
        if not len(anaphors):
            continue
        i = anaphors[:, None]
        sides = {"anaphors": pick(states, network.tensor(anaphors)), "pool": pick(states, network.tensor(pool))}
        is_proposed = (proposed[anaphors, :, None] == pool).any(axis=1)
        allowed = ((pool < i) | is_proposed) & judged[pool]
        correct = allowed & (chains[pool] == chains[i])
        rough = _rough_scores(network, m, i, pool, sides)
        linked = correct.any(axis=1)
        masks = network.tensor(allowed[linked]), network.tensor(correct[linked])
        yield "shortlist", _summed_probability(rough[network.tensor(linked)], *masks)

        order = np.where(allowed, np.where(is_proposed, -IMPOSSIBLE, as_array(rough)), -np.inf)
        order[linked, np.where(correct, order, -np.inf).argmax(axis=1)[linked]] = np.inf
        chosen = best(order)
        scores = _scores(network, m, i, pool, chosen, sides)
        choices = _with_new_entity(*(np.take_along_axis(mask, chosen, axis=1) for mask in (allowed, correct)))
        yield "links", _summed_probability(scores, *map(network.tensor, choices))


def soft_link_losses(network: Network, vectors: Tensor, tree: Tree, scheme: str, soft_labels: SoftLabels) -> Losses:
    """Yield the shortlist and link losses as the cross-entropy with a teacher's probabilities.

    Candidates that the teacher puts in the same entity are interchangeable: a link to any of them is equally good.
    """
    (heads, coordinated), (starts, ends) = divmod(soft_labels.slots, 2), soft_labels.spans
    m = Mentions(tree, detection.Found(heads, starts, ends, coordinated == 1, np.zeros(len(heads))))
    states, pool, chosen = _states(network, vectors, m, scheme), np.arange(len(m)), soft_labels.candidates
    i, sides, wanted = pool[:, None], {"anaphors": states, "pool": states}, network.tensor(soft_labels.probabilities)
    rough = _rough_scores(network, m, i, pool, sides).float().masked_fill(network.tensor(pool >= i), IMPOSSIBLE)
    entities = np.insert(soft_labels.chains[chosen], 0, -1, axis=1)
    same = network.tensor(entities[:, :, None] == entities[:, None]).float()
    shortlisted = rough.softmax(dim=1).gather(1, network.tensor(chosen))
    yield "shortlist", _cross_entropy(wanted[:, 1:], shortlisted, same[:, 1:, 1:])
    exists = network.tensor(np.insert(chosen < i, 0, True, axis=1))
    scores = _scores(network, m, i, pool, chosen, sides).masked_fill(~exists, IMPOSSIBLE)
    weights = network.tensor(np.where(m.kind.among("third person"), _PRONOUN_WEIGHT, 1)[:, None])
    yield "links", _cross_entropy(weights * wanted, scores.softmax(dim=1), same)


def _cross_entropy(wanted: Tensor, given: Tensor, same: Tensor) -> Tensor:
    return -(wanted * ((same * given[:, None]).sum(dim=2) + 1e-8).log()).sum()


def _states(network: Network, vectors: Tensor, m: Mentions, scheme: str) -> Tensor:
    words, inputs = mention_inputs(m, network.feature_set, (*SCHEMES, PARTIAL).index(scheme))
    return network.call("mentions", vectors=pick(vectors, network.tensor(words)), **inputs)


def _rough_scores(network: Network, m: Mentions, i: np.ndarray, pool: np.ndarray, sides: dict[str, Tensor]) -> Tensor:
    values = values_of(network.feature_set.shortlist, (len(i), len(pool)), m, i, pool[None])
    return network.call("shortlist", values=values, **sides)


def _scores(
    network: Network, m: Mentions, i: np.ndarray, pool: np.ndarray, chosen: np.ndarray, sides: dict[str, Tensor]
) -> Tensor:
    """Return a row for each anaphor: its score for a new entity, followed by the score of each chosen candidate."""
    values = values_of(network.feature_set.links, chosen.shape, m, i, pool[chosen])
    terms, new = network.call("links", chosen=chosen, values=values, **sides)
    return torch.cat([new[:, None].float(), terms.float().sum(dim=2)], dim=1)
