"""Nouns, their senses, and the hypernyms of those."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

CLASSES = ("", "person", "group", "place", "time", "animal", "thing", "event", "abstract")


class Wordnet:
    """A noun hierarchy. A sense is a number; each lemma's come most frequent first.

    The arrays: `lemmas` (UTF-8, a line each), `senses` and `hypernyms` (lists end to end, with
    their lengths in `sense_counts` and `hypernym_counts`), and `classes` (indices into CLASSES).
    """

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        lemmas = arrays["lemmas"].tobytes().decode().split("\n")
        self._lemmas = dict(zip(lemmas, range(len(lemmas)), strict=True))
        self._senses, self._hypernyms, self._classes = (arrays["senses"], arrays["hypernyms"], arrays["classes"])
        self._sense_edges = np.append(0, np.cumsum(arrays["sense_counts"], dtype=np.int64))
        self._hypernym_edges = np.append(0, np.cumsum(arrays["hypernym_counts"], dtype=np.int64))

    def senses(self, lemma: str) -> list[int]:
        """The senses of a lower-case lemma; none for an unknown one."""
        if (row := self._lemmas.get(lemma)) is None:
            return []
        return self._senses[self._sense_edges[row] : self._sense_edges[row + 1]].tolist()

    def hypernyms(self, sense: int) -> list[int]:
        """The senses directly above one."""
        return self._hypernyms[self._hypernym_edges[sense] : self._hypernym_edges[sense + 1]].tolist()

    def ancestors(self, senses: list[int], steps: int) -> list[int]:
        """The senses up to so many steps above these, nearest first."""
        found: list[int] = []
        for _ in range(steps):
            senses = [above for sense in senses for above in self.hypernyms(sense)]
            found += senses
        return list(dict.fromkeys(found))

    def semantic_class(self, sense: int) -> str:
        """One of CLASSES."""
        return CLASSES[self._classes[sense]]


def file(language: str) -> Path:
    """Where a language's compiled wordnet lies."""
    return Path(__file__).parent / "data" / f"wordnet-{language}.npz"


@cache
def shipped(language: str) -> Wordnet:
    """The wordnet that comes with the package."""
    with np.load(file(language)) as arrays:
        return Wordnet(arrays)
