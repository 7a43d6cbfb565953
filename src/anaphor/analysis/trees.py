"""Decoding and traversing dependency trees, which are stored as arrays of each word's parent."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

LONGEST_SENTENCE = 200
"""A sentence with more words than this is parsed in parts of this length."""

_BLOCK = 128


def changes(numbers: np.ndarray) -> np.ndarray:
    """Return a mask that is true for the first element and for each element that differs from the one before it."""
    found = np.ones(len(numbers), dtype=bool)
    np.not_equal(numbers[1:], numbers[:-1], out=found[1:])
    return found


def parse_units(opens: np.ndarray) -> np.ndarray:
    """Return the index of each word's parse unit, given a mask of the words that start a sentence.

    A unit is a stretch of words that gets one tree: a sentence, or a part of a very long sentence.
    """
    index = np.arange(len(opens))
    in_sentence = index - np.maximum.accumulate(np.where(opens, index, 0))
    return np.cumsum(in_sentence % LONGEST_SENTENCE == 0) - 1


def blocks(units: np.ndarray, size: int = _BLOCK) -> Iterator[slice]:
    """Yield slices of about `size` words, each of which consists of whole parse units."""
    firsts = changes(units).nonzero()[0]
    edges = firsts[changes(firsts // size)]
    return (slice(start, end) for start, end in pairwise([*edges.tolist(), len(units)]))


def decode(scores: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Return the parent of each word, decoded from `scores[word, parent]` so that each parse unit forms one tree.

    A root is its own parent, both in the scores and in the result. Every other word takes its best-scoring parent. If
    that leaves a cycle, the cycle is broken by reattaching the word that loses the least score.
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
    """For each pair of a head and a word, return the head's dependent whose subtree contains the word.

    The result is -1 where the word is not a descendant of the head.
    """
    found = np.full(len(words), -1)
    pending, at = np.arange(len(words)), words
    while len(pending):
        above = parents[at]
        hit = above == heads[pending]
        found[pending[hit]] = at[hit]
        goes_on = ~hit & (above >= 0)
        pending, at = pending[goes_on], above[goes_on]
    return found
