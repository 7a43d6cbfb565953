"""What the analyser knows of a text's words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from anaphor.analysis.labels import Column
from anaphor.analysis.words import PARAGRAPH, Words


@dataclass(frozen=True)
class Analysis:
    """What is known of each word. Every array has one row a word."""

    words: Words
    vectors: np.ndarray
    sentences: np.ndarray
    """The number of the word's sentence."""
    tags: Column
    morphology: Mapping[str, Column]
    parents: np.ndarray
    """The index of the word's parent; -1 at a root."""
    relations: Column
    types: Column
    """The type of the entity, should the word head a mention."""
    heads_mention: np.ndarray
    """[words, schemes, 2]: the log odds that the word heads a mention, and a coordination of mentions."""

    def vectors_of(self, words: np.ndarray | slice) -> np.ndarray:
        """As the networks take them."""
        return self.vectors[words].astype(np.float32, copy=False)

    def without_vectors(self) -> Analysis:
        """The words, tags and trees alone, which are small enough for a result to keep."""
        return replace(self, vectors=np.zeros((0, 0)), heads_mention=np.zeros((0, 0, 0)))

    @cached_property
    def paragraphs(self) -> np.ndarray:
        """The number of the word's paragraph."""
        return np.cumsum(self.words.gaps == PARAGRAPH) - 1
