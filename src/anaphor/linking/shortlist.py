"""The network's part in linking: it picks each mention's best candidates, and scores them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap

import numpy as np

from anaphor.analysis.backend import Backend
from anaphor.features.feature import AMOUNT, Feature
from anaphor.mentions.table import Mentions

CANDIDATES = 20
"""The greatest number of candidates on an anaphor's shortlist."""

_RECENT = 256
_BLOCK = 96


@dataclass(frozen=True)
class FeatureSet:
    """The features that each network reads. Changing them needs a newly trained network."""

    mentions: tuple[Feature, ...] = ()
    shortlist: tuple[Feature, ...] = ()
    links: tuple[Feature, ...] = ()


@dataclass(frozen=True)
class Shortlist:
    """A block of anaphors with their candidates. The arrays are [anaphors, candidates]."""

    anaphors: np.ndarray
    candidates: np.ndarray
    exists: np.ndarray
    """False where a row is padded, because too few mentions come before the anaphor."""
    values: np.ndarray
    """[anaphors, candidates, features]: the values of `FeatureSet.links`."""
    terms: np.ndarray
    """[anaphors, candidates, 1 + features]: the encoder's score, then the network's weight for each value."""
    new: np.ndarray
    """[anaphors]: the encoder's score for starting a new entity."""


def values_of(features: Sequence[Feature], shape: tuple[int, ...], *arguments: object) -> np.ndarray:
    """Call each feature with the arguments, and return the values in an array of the shape [*shape, features]."""
    values = np.empty((*shape, len(features)), dtype=float if any(f.values == AMOUNT for f in features) else np.int64)
    for column, feature in enumerate(features):
        values[..., column] = feature.function(*arguments)
    return values


def mention_inputs(m: Mentions, feature_set: FeatureSet, scheme: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Return the indices of each mention's head, first and last word, and the mention network's other inputs.

    The vectors of those three words represent the mention.
    """
    inputs = {
        "scheme": np.array([scheme]),
        "coordinated": m.coordinated.astype(np.int64),
        "values": values_of(feature_set.mentions, (len(m),), m),
    }
    return np.stack([m.heads, m.starts, m.ends - 1], axis=1), inputs


def pools(m: Mentions) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield each block of anaphors with its pool: the mentions that those anaphors may refer to.

    A pool holds the recent mentions and the long-range candidates. Its size is bounded, so time and memory grow
    linearly with the text.
    """
    for start in range(0, len(m), _BLOCK):
        end, oldest = min(start + _BLOCK, len(m)), max(start - _RECENT, 0)
        called = {earlier for called in m.long_range_candidates[start:end] for earlier in called if earlier < oldest}
        yield np.arange(start, end), np.array([*sorted(called), *range(oldest, end)])


def all_candidates(anaphors: np.ndarray, pool: np.ndarray) -> Shortlist:
    """Return a shortlist that gives each anaphor the whole pool, the latest mention first, with no network scores."""
    candidates = np.broadcast_to(pool[::-1], (len(anaphors), len(pool)))
    values, terms = np.zeros((*candidates.shape, 0), dtype=np.int64), np.zeros((*candidates.shape, 1))
    return Shortlist(anaphors, candidates, candidates < anaphors[:, None], values, terms, np.zeros(len(anaphors)))


def best(scores: np.ndarray) -> np.ndarray:
    """Return the columns that hold each row's highest scores, ordered from the last column to the first."""
    count = min(CANDIDATES, scores.shape[1])
    return np.sort(np.argpartition(-scores, count - 1, axis=1)[:, :count], axis=1)[:, ::-1].copy()


def proposed_candidates(m: Mentions, rules: Sequence[Feature]) -> np.ndarray:
    """Return the candidate that each rule proposes for each mention, or -1, in an array of shape [mentions, rules].

    A candidate that comes after the mention is dropped if the rules propose a still later candidate for it in turn.
    """
    found, index = values_of(rules, (len(m),), m), np.arange(len(m))[:, None]
    points_on = (found > index).any(axis=1)
    return np.where((found == index) | ((found > index) & points_on[found]), -1, found)


def shortlists(
    backend: Backend, m: Mentions, feature_set: FeatureSet, scheme: int, rules: Sequence[Feature] = ()
) -> Iterator[Shortlist]:
    """Yield the scored candidates of all mentions, block by block. A system without a network keeps every candidate.

    The candidate that each of the `rules` proposes is put on the shortlist, whatever score the network gives it.
    """
    if not feature_set.links:
        yield from starmap(all_candidates, pools(m))
        return
    states, proposed = _states(backend, m, feature_set, scheme), proposed_candidates(m, rules)
    for anaphors, pool in pools(m):
        pool = np.union1d(pool, (given := proposed[anaphors])[given >= 0])
        i, own, others = anaphors[:, None], states[anaphors], states[pool]
        sides = {"anaphors": own.astype(np.float32, copy=False), "pool": others.astype(np.float32, copy=False)}
        is_proposed = (given[:, :, None] == pool).any(axis=1)
        if len(pool) > CANDIDATES:
            values = values_of(feature_set.shortlist, (len(i), len(pool)), m, i, pool[None])
            scores = np.where(pool < i, backend.run("shortlist", values=values, **sides)[0], -np.inf)
            chosen = best(np.where(is_proposed, np.inf, scores))
        else:
            chosen = np.arange(len(pool))[None, ::-1].repeat(len(i), axis=0)
        exists = np.take_along_axis(is_proposed | (pool < i), chosen, axis=1)
        values = values_of(feature_set.links, chosen.shape, m, i, pool[chosen])
        terms, new = backend.run("links", chosen=chosen, values=values, **sides)
        yield Shortlist(anaphors, pool[chosen], exists, values, terms, new)


def _states(backend: Backend, m: Mentions, feature_set: FeatureSet, scheme: int) -> np.ndarray:
    """Return the mention network's vector for each mention, in the same precision as the word vectors."""
    words, inputs = mention_inputs(m, feature_set, scheme)

    def state(part: slice) -> np.ndarray:
        own = {name: array if name == "scheme" else array[part] for name, array in inputs.items()}
        [found] = backend.run("mentions", vectors=m.analysis.vectors_of(words[part]), **own)
        return found.astype(m.analysis.vectors.dtype, copy=False)

    return np.concatenate([state(slice(start, start + _BLOCK)) for start in range(0, len(m), _BLOCK)])
