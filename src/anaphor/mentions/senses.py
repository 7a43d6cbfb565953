"""Looks up the wordnet senses of each mention."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from anaphor.analysis.labels import Column
from anaphor.lang.language import Language
from anaphor.lexicon.wordnet import CLASSES, Wordnet, ancestors
from anaphor.mentions.attributes import Attributes
from anaphor.mentions.sets import Numbering

FAR = 10
"""The greatest distance between two senses. It is used for all senses that no shorter path connects."""

_SENSES = 3
_STEPS = 4
_ABOVE = 32


class Senses:
    """For each noun or name, its commonest senses, their direct hypernyms, and their hypernyms up to four steps up."""

    def __init__(self, rows: Sequence[Attributes], types: Sequence[str], language: Language) -> None:
        self._wordnet = wordnet = language.wordnet()
        self._lemmas = [" ".join(row.name) or (row.lemma if row.form == "noun" else "") for row in rows]
        own, parents, above, classes = zip(*(_look_up(wordnet, lemma) for lemma in self._lemmas), strict=True)
        numbering = Numbering()
        self.own = numbering.sets(own, _SENSES)
        self.parents = numbering.sets(parents, _SENSES + 1)
        self.ancestors = numbering.sets(above, _SENSES * _STEPS)
        self.semantic_class = Column.of(CLASSES, classes)
        self.is_unknown_name = np.array([bool(row.name) for row in rows]) & (self.own.sizes == 0)
        self._class_nouns = [language.class_nouns.get(type, "") for type in types]

    @cached_property
    def _paths(self) -> tuple[np.ndarray, np.ndarray]:
        """Return each mention's senses with their hypernyms, and the number of steps up to each of them.

        Both arrays have the shape [places, mentions]. A name that the wordnet lacks takes the senses of the noun that
        stands for its entity type.
        """
        lemmas = np.where(self.is_unknown_name, self._class_nouns, self._lemmas).tolist()
        found = [_steps_up(self._wordnet, lemma) for lemma in lemmas]
        senses = Numbering().sets([[(sense,) for sense in own] for own in found], _ABOVE).members
        steps = np.full(senses.shape, FAR, dtype=np.int8)
        steps.T[senses.T > 0] = [step for own in found for step in list(own.values())[:_ABOVE]]
        return senses, steps

    def distances(self, i: np.ndarray, j: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return two wordnet distances between the mentions `i`, which is a column vector, and the mentions `j`.

        The first is the length of the shortest path between their senses. The second is the length of the shortest path
        that leads only upwards, from a sense of `j` to a sense of `i`.
        """
        senses, steps = self._paths
        rows = np.arange(len(i))[:, None]
        table = np.full((len(i), int(senses.max()) + 1), FAR, dtype=np.int8)
        table[rows, senses[:, i]] = steps[:, i]
        own, other = table[rows, senses[:, j]], steps[:, j]
        return np.minimum((own + other).min(axis=0), FAR), np.where(own == 0, other, FAR).min(axis=0)


@lru_cache(maxsize=1 << 14)
def _steps_up(wordnet: Wordnet, lemma: str) -> dict[Hashable, int]:
    return ancestors(wordnet, wordnet.senses(lemma)[:_SENSES], FAR - 1)


@lru_cache(maxsize=1 << 14)
def _look_up(wordnet: Wordnet, lemma: str) -> tuple[list[Hashable], list[Hashable], list[Hashable], str]:
    own = list(wordnet.senses(lemma)[:_SENSES])
    parents = [parent for sense in own for parent in wordnet.hypernyms(sense)]
    return own, parents, list(ancestors(wordnet, parents, _STEPS - 1)), wordnet.semantic_class(own[0]) if own else ""
