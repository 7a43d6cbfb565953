"""Where mentions stand in the trees. A phrase is a word's subtree."""

from dataclasses import dataclass

import numpy as np

from anaphor.mentions.table import Mentions, derived
from anaphor.mentions.tree import Tree

_CLAUSES = ("root", "acl", "acl:relcl", "advcl", "advcl:relcl", "ccomp", "xcomp", "csubj", "parataxis")
_OF_A_CLAUSE = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "cop")


@dataclass(frozen=True)
class Structure:
    """Words are numbered from the top down, so that a subtree is a range of numbers."""

    number: np.ndarray
    """For each word."""
    size: np.ndarray
    """For each word, that of its subtree."""
    governor: np.ndarray
    """For each mention, the word above it. A predicate, which heads its clause, is its own."""
    clause: np.ndarray
    """For each mention, the head of the smallest clause around it."""
    is_predicate: np.ndarray

    def dominates(self, upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
        """Whether the lower word is the upper one, or below it."""
        return (self.number[upper] <= self.number[lower]) & (self.number[lower] < self.number[upper] + self.size[upper])


@derived
def structure(m: Mentions) -> Structure:
    """Computed once for a document."""
    tree, order = m.tree, []
    waiting = [word for word, parent in enumerate(tree.parents) if parent < 0]
    while waiting:
        order.append(waiting.pop())
        waiting += tree.children[order[-1]]
    size, clause = [1] * len(tree.parents), list(range(len(tree.parents)))
    for word in order:
        if tree.parents[word] >= 0 and not _heads_clause(tree, word):
            clause[word] = clause[tree.parents[word]]
    for word in reversed(order):
        if tree.parents[word] >= 0:
            size[tree.parents[word]] += size[word]
    number = np.zeros(len(size), dtype=np.int32)
    number[order] = np.arange(len(order))
    is_predicate = has_dependent(m, "cop")
    governor = np.where(is_predicate | (m.parents < 0), m.heads, m.parents)
    return Structure(number, np.array(size, dtype=np.int32), governor, np.array(clause)[m.heads], is_predicate)


@derived
def has_dependent(m: Mentions, *relations: str) -> np.ndarray:
    """Whether each mention's head has one in any of these relations."""
    return np.array([m.tree.has(phrase.head, *relations) for phrase in m.phrases])


@derived
def is_embedded(m: Mentions) -> np.ndarray:
    """Whether each mention lies inside another."""
    return np.append(0, np.maximum.accumulate(m.ends)[:-1]) >= m.ends


def _heads_clause(tree: Tree, word: int) -> bool:
    return tree.relations[word] in _CLAUSES or tree.has(word, *_OF_A_CLAUSE)
