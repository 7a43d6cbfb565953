"""The result of analysing the words of a text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from anaphor.analysis.labels import Column
from anaphor.analysis.words import PARAGRAPH, Words


@dataclass(frozen=True)
class Analysis:
    """Everything that the analyser has found out about each word. Every array has one row for each word."""

    words: Words
    vectors: np.ndarray
    sentences: np.ndarray
    """The index of each word's sentence."""
    tags: Column
    morphology: Mapping[str, Column]
    parents: np.ndarray
    """The index of each word's parent, or -1 for a root."""
    relations: Column
    types: Column
    """For each word, the entity type that a mention headed by it would have."""
    heads_mention: np.ndarray
    """The log odds that each word heads a mention, in the shape [words, annotation schemes, 2].

    On the last axis, index 0 is for a mention and index 1 is for a coordination of mentions.
    """

    def vectors_of(self, words: np.ndarray | slice) -> np.ndarray:
        """Return the vectors of these words in single precision, which is what the networks take."""
        return self.vectors[words].astype(np.float32, copy=False)

    def without_vectors(self) -> Analysis:
        """Return a copy without the vectors and the mention scores, which is small enough to be kept in a result."""
        return replace(self, vectors=np.zeros((0, 0)), heads_mention=np.zeros((0, 0, 0)))

    @cached_property
    def paragraphs(self) -> np.ndarray:
        """The index of each word's paragraph."""
        return np.cumsum(self.words.gaps == PARAGRAPH) - 1
