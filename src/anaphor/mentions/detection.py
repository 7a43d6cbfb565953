"""Which phrases are mentions.

A word has two slots: 2 × its index for the mention that it heads, and the next for a
coordination that starts with that mention.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.analysis.backend import Backend
from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.trees import changes
from anaphor.formats.annotated import tree_head
from anaphor.mentions import rules
from anaphor.mentions.spans import find_spans
from anaphor.mentions.tree import Tree

LEAST_ODDS = -3.0
"""The log odds from which a phrase is worth linking. Many that pass stay alone, and so drop out."""


@dataclass(frozen=True)
class Found:
    """Mentions in text order, as word indices."""

    heads: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    coordinated: np.ndarray
    odds: np.ndarray

    def __len__(self) -> int:
        return len(self.heads)


def slot_odds(tree: Tree, scheme: int) -> np.ndarray:
    """The log odds that each slot holds a mention. They are the network's, unless a rule knows better."""
    odds = tree.analysis.heads_mention[:, scheme].copy()
    for rule in rules.MENTION_RULES:
        rule(tree, SCHEMES[scheme], odds)
    return odds.ravel()


def detect(backend: Backend, tree: Tree, scheme: int) -> Found:
    """The phrases that may be mentions."""
    odds = slot_odds(tree, scheme)
    return in_slots(backend, tree, scheme, np.flatnonzero(odds > LEAST_ODDS), odds)


def in_slots(backend: Backend, tree: Tree, scheme: int, slots: np.ndarray, odds: np.ndarray) -> Found:
    """The mentions in these slots, which must be in order, with their likeliest spans."""
    starts, ends = find_spans(backend, tree.analysis, slots // 2, slots % 2, scheme)
    return in_text_order(slots, starts, ends, odds[slots])


def given(tree: Tree, spans: Sequence[tuple[int, int]]) -> Found:
    """The caller's own mentions, as word spans."""
    slots = np.array([slot_of(start, end, tree.parents, tree.tags, tree.relations) for start, end in spans], np.int64)
    starts, ends = np.array(spans, dtype=np.int64).reshape(-1, 2).T
    return in_text_order(slots, starts, ends, np.full(len(slots), np.inf))


def slot_of(start: int, end: int, parents: Sequence[int], tags: Sequence[str], relations: Sequence[str]) -> int:
    """The slot of the mention with this span."""
    head = tree_head(start, end, parents, tags)
    return 2 * head + any(parents[word] == head and relations[word] == "conj" for word in range(head, end))


def in_text_order(slots: np.ndarray, starts: np.ndarray, ends: np.ndarray, odds: np.ndarray) -> Found:
    """Of mentions with one span, only the likeliest is kept."""
    order = np.lexsort((-odds, -ends, starts))
    order = order[changes(starts[order]) | changes(ends[order])]
    return Found(slots[order] // 2, starts[order], ends[order], slots[order] % 2 == 1, odds[order])
