"""Which nouns a verb takes as its subject and as its object: a latent-class model of each relation."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from anaphor.lexicon.storage import DATA, numbered

RELATIONS = ("subject", "object")


class Preferences:
    """p(noun, verb) is the sum over classes of p(noun | class) × p(class, verb).

    The arrays: `nouns` and `verbs` (packed), and the logarithms of those two factors
    in `of_nouns` and `of_verbs`, each [relations, words, classes].
    """

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.nouns, self.verbs = numbered(arrays["nouns"]), numbered(arrays["verbs"])
        self.of_nouns, self.of_verbs = (np.exp(arrays[name].astype(np.float64)) for name in ("of_nouns", "of_verbs"))

    def joint(self, relations: np.ndarray, nouns: np.ndarray, verbs: np.ndarray) -> np.ndarray:
        """The probability of each pair within its relation; all three are indices."""
        return (self.of_nouns[relations, nouns] * self.of_verbs[relations, verbs]).sum(axis=-1)

    def exchange(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Versley's q for rows of (relation, noun, verb): the log of how much likelier they are with nouns swapped."""
        (r1, n1, v1), (r2, n2, v2) = one.T, other.T
        return np.log(
            self.joint(r2, n1, v2) * self.joint(r1, n2, v1) / (self.joint(r1, n1, v1) * self.joint(r2, n2, v2))
        )

    def row(self, relation: str, verb: str, noun: str) -> tuple[int, int, int]:
        """A row for `exchange`; -1 for a word that is not known."""
        return RELATIONS.index(relation), self.nouns.get(noun, -1), self.verbs.get(verb, -1)


def file(language: str) -> Path:
    """Where a language's model lies."""
    return DATA / f"preferences-{language}.npz"


@cache
def shipped(language: str) -> Preferences:
    """The model that comes with the package."""
    with np.load(file(language)) as arrays:
        return Preferences(arrays)
