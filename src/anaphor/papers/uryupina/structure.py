"""The positions of mentions in the dependency trees. A word's phrase is taken to be its subtree."""

from dataclasses import dataclass

import numpy as np

from anaphor.mentions.table import Mentions, derived
from anaphor.mentions.tree import Tree

_CLAUSES = ("root", "acl", "acl:relcl", "advcl", "advcl:relcl", "ccomp", "xcomp", "csubj", "parataxis")
_OF_A_CLAUSE = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "cop")


@dataclass(frozen=True)
class Structure:
    """The structure of a document's trees. Words are numbered in preorder, so a subtree is a range of numbers."""

    number: np.ndarray
    """The preorder number of each word."""
    size: np.ndarray
    """The number of words in each word's subtree."""
    governor: np.ndarray
    """For each mention, the word that its head depends on. A predicate heads its clause, so it governs itself."""
    clause: np.ndarray
    """For each mention, the head of the smallest clause that contains it."""
    is_predicate: np.ndarray

    def dominates(self, upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
        """Return whether the word `lower` is the word `upper` itself, or lies in its subtree."""
        return (self.number[upper] <= self.number[lower]) & (self.number[lower] < self.number[upper] + self.size[upper])


@derived
def structure(m: Mentions) -> Structure:
    """Return the `Structure` of a document's trees, which is computed only once."""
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
    """Return whether each mention's head has a dependent in any of these relations."""
    return np.array([m.tree.has(phrase.head, *relations) for phrase in m.phrases])


@derived
def is_embedded(m: Mentions) -> np.ndarray:
    """Return whether each mention lies inside another mention."""
    return np.append(0, np.maximum.accumulate(m.ends)[:-1]) >= m.ends


def _heads_clause(tree: Tree, word: int) -> bool:
    return tree.relations[word] in _CLAUSES or tree.has(word, *_OF_A_CLAUSE)
