"""Dependency trees as arrays of parents: decoding them, and walking them."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

LONGEST_SENTENCE = 200
"""Longer sentences are parsed in parts of this many words."""

_BLOCK = 128


def changes(numbers: np.ndarray) -> np.ndarray:
    """True at the first number, and at each that differs from the one before."""
    found = np.ones(len(numbers), dtype=bool)
    np.not_equal(numbers[1:], numbers[:-1], out=found[1:])
    return found


def parse_units(opens: np.ndarray) -> np.ndarray:
    """For each word the number of the stretch that gets one tree: its sentence, or a part of a huge one."""
    index = np.arange(len(opens))
    in_sentence = index - np.maximum.accumulate(np.where(opens, index, 0))
    return np.cumsum(in_sentence % LONGEST_SENTENCE == 0) - 1


def blocks(units: np.ndarray, size: int = _BLOCK) -> Iterator[slice]:
    """Runs of whole units, of about `size` words."""
    firsts = changes(units).nonzero()[0]
    edges = firsts[changes(firsts // size)]
    return (slice(start, end) for start, end in pairwise([*edges.tolist(), len(units)]))


def decode(scores: np.ndarray, units: np.ndarray) -> np.ndarray:
    """One tree a unit, from `scores[word, parent]`. A root is its own parent, here and in the result.

    Each word takes its best parent. Where that leaves a cycle, it is opened at the word that loses least.
    """
    index = np.arange(len(units))
    scores = scores - scores.max(axis=1, keepdims=True)
    order = np.lexsort((-scores[index, index], units))
    roots = order[changes(units[order])]
    scores[index, index] = -np.inf
    parents = scores.argmax(axis=1)
    parents[roots] = roots
    while True:
        tops = parents
        for _ in range(LONGEST_SENTENCE.bit_length()):
            tops = tops[tops]
        rooted = parents[tops] == tops
        if rooted.all():
            return parents
        in_cycle = np.unique(tops[~rooted])
        in_cycle = in_cycle[units[in_cycle] == units[in_cycle[0]]]
        allowed = np.flatnonzero(rooted & (units == units[in_cycle[0]]))
        options = scores[np.ix_(in_cycle, allowed)]
        word, parent = np.unravel_index(options.argmax(), options.shape)
        parents[in_cycle[word]] = allowed[parent]


def branches(parents: np.ndarray, heads: np.ndarray, words: np.ndarray) -> np.ndarray:
    """For each pair, the dependent of the head under which the word stands; -1 if there is none."""
    found = np.full(len(words), -1)
    pending, at = np.arange(len(words)), words
    while len(pending):
        above = parents[at]
        hit = above == heads[pending]
        found[pending[hit]] = at[hit]
        goes_on = ~hit & (above >= 0)
        pending, at = pending[goes_on], above[goes_on]
    return found
