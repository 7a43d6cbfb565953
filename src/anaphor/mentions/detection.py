"""Decides which phrases are mentions.

Each word has two numbered slots that can hold a mention. Slot 2 × the word's index is for the mention that the word
heads. The next slot is for a coordination that starts with that mention.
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
"""The log odds above which a phrase is worth linking. Many such phrases are linked to nothing, and so drop out."""


@dataclass(frozen=True)
class Found:
    """The detected mentions in text order. Their heads, starts and ends are word indices."""

    heads: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    coordinated: np.ndarray
    odds: np.ndarray

    def __len__(self) -> int:
        return len(self.heads)


def slot_odds(tree: Tree, scheme: int) -> np.ndarray:
    """Return the log odds that each slot holds a mention: the network's values, as corrected by the mention rules."""
    odds = tree.analysis.heads_mention[:, scheme].copy()
    for rule in rules.MENTION_RULES:
        rule(tree, SCHEMES[scheme], odds)
    return odds.ravel()


def detect(backend: Backend, tree: Tree, scheme: int) -> Found:
    """Return the phrases that may be mentions."""
    odds = slot_odds(tree, scheme)
    return in_slots(backend, tree, scheme, np.flatnonzero(odds > LEAST_ODDS), odds)


def in_slots(backend: Backend, tree: Tree, scheme: int, slots: np.ndarray, odds: np.ndarray) -> Found:
    """Return the mentions in the given slots, each with its likeliest span. The slots must be in ascending order."""
    starts, ends = find_spans(backend, tree.analysis, slots // 2, slots % 2, scheme)
    return in_text_order(slots, starts, ends, odds[slots])


def given(tree: Tree, spans: Sequence[tuple[int, int]]) -> Found:
    """Turn the word spans that the caller supplies into mentions."""
    slots = np.array([slot_of(start, end, tree.parents, tree.tags, tree.relations) for start, end in spans], np.int64)
    starts, ends = np.array(spans, dtype=np.int64).reshape(-1, 2).T
    return in_text_order(slots, starts, ends, np.full(len(slots), np.inf))


def slot_of(start: int, end: int, parents: Sequence[int], tags: Sequence[str], relations: Sequence[str]) -> int:
    """Return the slot of the mention that has this span."""
    head = tree_head(start, end, parents, tags)
    return 2 * head + any(parents[word] == head and relations[word] == "conj" for word in range(head, end))


def in_text_order(slots: np.ndarray, starts: np.ndarray, ends: np.ndarray, odds: np.ndarray) -> Found:
    """Sort mentions into text order. If several have the same span, only the likeliest is kept."""
    order = np.lexsort((-odds, -ends, starts))
    order = order[changes(starts[order]) | changes(ends[order])]
    return Found(slots[order] // 2, starts[order], ends[order], slots[order] % 2 == 1, odds[order])
