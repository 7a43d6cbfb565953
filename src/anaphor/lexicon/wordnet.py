"""Wordnets: nouns, their senses, and the hypernyms of those senses."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from anaphor.lexicon.storage import DATA, numbered

CLASSES = ("", "person", "group", "place", "time", "animal", "thing", "event", "abstract")


class Wordnet(Hashable, Protocol):
    """A hierarchy of nouns: WordNet, OpenThesaurus or GermaNet. Each implementation has its own type for a sense."""

    def senses(self, lemma: str) -> Sequence[Hashable]:
        """Return the senses of a lower-case lemma, the likeliest first. An unknown lemma has none."""

    def hypernyms(self, sense: Any) -> Sequence[Hashable]:
        """Return the direct hypernyms of a sense."""

    def semantic_class(self, sense: Any) -> str:
        """Return the semantic class of a sense, which is one of `CLASSES`."""


def ancestors(wordnet: Wordnet, senses: Sequence[Hashable], steps: int) -> dict[Hashable, int]:
    """Map the senses, and their ancestors up to `steps` levels above, to the fewest steps that lead to each.

    The nearest come first, starting with the given senses at 0 steps.
    """
    found = dict.fromkeys(senses, 0)
    for step in range(1, steps + 1):
        senses = [above for sense in senses for above in wordnet.hypernyms(sense) if above not in found]
        found |= dict.fromkeys(senses, step)
    return found


class Compiled:
    """A `Wordnet` that is stored in arrays, and whose senses are integers.

    `lemmas` holds the words, as `storage.packed` writes them. `senses` holds the senses of each lemma and `hypernyms`
    the hypernyms of each sense. Both are lists joined end to end, whose lengths are in `sense_counts` and
    `hypernym_counts`. `classes` holds each sense's index into `CLASSES`. The optional array `counts` holds how often
    each sense, or any sense below it, occurs.
    """

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._lemmas = numbered(arrays["lemmas"])
        self._senses, self._hypernyms, self._classes = (arrays["senses"], arrays["hypernyms"], arrays["classes"])
        self._counts = arrays.get("counts", np.ones(len(self._classes)))
        self._sense_edges = np.append(0, np.cumsum(arrays["sense_counts"], dtype=np.int64))
        self._hypernym_edges = np.append(0, np.cumsum(arrays["hypernym_counts"], dtype=np.int64))

    @cached_property
    def information(self) -> np.ndarray:
        """Each sense's information content."""
        return np.log(self._counts.max() / self._counts).astype(np.float32)

    def senses(self, lemma: str) -> list[int]:
        if (row := self._lemmas.get(lemma)) is None:
            return []
        return self._senses[self._sense_edges[row] : self._sense_edges[row + 1]].tolist()

    def hypernyms(self, sense: int) -> list[int]:
        return self._hypernyms[self._hypernym_edges[sense] : self._hypernym_edges[sense + 1]].tolist()

    def semantic_class(self, sense: int) -> str:
        return CLASSES[self._classes[sense]]


def file(language: str) -> Path:
    """Return the path of a language's compiled wordnet."""
    return DATA / f"wordnet-{language}.npz"


@cache
def shipped(language: str) -> Wordnet:
    """Return the language's wordnet that comes with the package."""
    with np.load(file(language)) as arrays:
        return Compiled(arrays)
