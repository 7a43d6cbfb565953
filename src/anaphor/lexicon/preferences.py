"""Selectional preferences: which nouns a verb takes as its subject and as its object."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from anaphor.lexicon.storage import DATA, numbered

RELATIONS = ("subject", "object")


class Preferences:
    """A latent-class model of noun-verb pairs for each relation.

    p(noun, verb) is the sum over the classes of p(noun | class) × p(class, verb).

    The arrays `nouns` and `verbs` hold the words, as `storage.packed` writes them. The arrays `of_nouns` and `of_verbs`
    hold the logarithms of the two factors, and each has the shape [relations, words, classes].
    """

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.nouns, self.verbs = numbered(arrays["nouns"]), numbered(arrays["verbs"])
        self.of_nouns, self.of_verbs = (np.exp(arrays[name].astype(np.float64)) for name in ("of_nouns", "of_verbs"))

    def joint(self, relations: np.ndarray, nouns: np.ndarray, verbs: np.ndarray) -> np.ndarray:
        """Return the probability of each noun-verb pair within its relation. All three arguments hold indices."""
        return (self.of_nouns[relations, nouns] * self.of_verbs[relations, verbs]).sum(axis=-1)

    def exchange(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Return Versley's q for each row of `one` and the matching row of `other`.

        A row holds the indices of a relation, a noun and a verb. q is the logarithm of how many times likelier the two
        rows become when their nouns are swapped.
        """
        (r1, n1, v1), (r2, n2, v2) = one.T, other.T
        return np.log(
            self.joint(r2, n1, v2) * self.joint(r1, n2, v1) / (self.joint(r1, n1, v1) * self.joint(r2, n2, v2))
        )

    def replacement(self, rows: np.ndarray, nouns: np.ndarray) -> np.ndarray:
        """Return the logarithm of how many times likelier each row's verb is with another noun than with its own."""
        relations, own, verbs = rows.T
        of_classes = self.of_verbs.sum(axis=1)[relations]

        def of_verb(noun: np.ndarray) -> np.ndarray:
            return self.joint(relations, noun, verbs) / (self.of_nouns[relations, noun] * of_classes).sum(axis=-1)

        return np.log(of_verb(nouns) / of_verb(own))

    def row(self, relation: str, verb: str, noun: str) -> tuple[int, int, int]:
        """Return the indices (relation, noun, verb) that `exchange` takes as a row. An unknown word has index -1."""
        return RELATIONS.index(relation), self.nouns.get(noun, -1), self.verbs.get(verb, -1)


def file(language: str) -> Path:
    """Return the path of a language's model."""
    return DATA / f"preferences-{language}.npz"


@cache
def shipped(language: str) -> Preferences:
    """Return the language's model that comes with the package."""
    with np.load(file(language)) as arrays:
        return Preferences(arrays)
