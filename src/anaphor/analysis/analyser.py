"""The analyser: one encoder pass, and small networks that read its vectors."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Protocol

import numpy as np

from anaphor.analysis import trees
from anaphor.analysis.labels import MORPHOLOGY, RELATIONS, WORD_LABELS, WORD_SLICES, Column
from anaphor.analysis.subwords import Subwords
from anaphor.analysis.words import PARAGRAPH, Words

_LONG = 20_000
"""From so many words, vectors are kept in half precision."""


class Graphs(Protocol):
    """The networks of a model, by name: in ONNX Runtime when resolving, in torch when training."""

    threads: int

    def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
        """The outputs of one network."""

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """`work` on each item, lazily and in order, on as many threads as the model may use."""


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

    @cached_property
    def paragraphs(self) -> np.ndarray:
        """The number of the word's paragraph."""
        return np.cumsum(self.words.gaps == PARAGRAPH) - 1


@dataclass(frozen=True)
class Analyser:
    """Analyses words. Each window and block runs alone, so no result depends on batches or threads."""

    graphs: Graphs
    subwords: Subwords

    def __call__(self, words: Words) -> Analysis:
        """Analyse one or more words."""
        encoded = self.graphs.map(self._encode, self.subwords.windows(words))
        first = next(encoded)
        vectors = np.empty((len(words), first[0].shape[1]), np.float16 if len(words) > _LONG else np.float32)
        tagged, done = [], 0
        for own, *tags in chain([first], encoded):
            vectors[done : done + len(own)], done = own, done + len(own)
            tagged.append(tags)
        return self._analysis(words, vectors, *map(np.concatenate, zip(*tagged, strict=True)))

    def _encode(self, window: dict[str, np.ndarray]) -> tuple[np.ndarray, ...]:
        [vectors] = self.graphs.run("encoder", **window)
        return vectors, *self._tag(vectors)

    def read(self, words: Words, vectors: np.ndarray) -> Analysis:
        """The analysis that these context vectors hold."""
        return self._analysis(words, vectors, *self._tag(vectors))

    def _analysis(self, words: Words, vectors: np.ndarray, choices: np.ndarray, heads_mention: np.ndarray) -> Analysis:
        columns = {
            name: Column(labels, choices[:, k].astype(np.int8 if name in MORPHOLOGY else np.int64))
            for k, (name, labels) in enumerate(WORD_LABELS.items())
        }
        opens = words.opens_sentence
        if opens is None:
            ruled_out = False if words.continues is None else words.continues
            opens = (columns["sentence"].among("opens") > ruled_out) | (words.gaps == PARAGRAPH)
            opens |= False if words.breaks is None else words.breaks
        units = trees.parse_units(opens)
        parsed = self.graphs.map(lambda block: self._parse(vectors, units, block), trees.blocks(units))
        parents, codes = map(np.concatenate, zip(*parsed, strict=True))
        relations = Column(RELATIONS, codes)
        trees.join_names(parents, relations, columns["tag"].among("PROPN") & columns["type"].among("person"))
        return Analysis(
            words=words,
            vectors=vectors,
            sentences=np.cumsum(opens) - 1,
            tags=columns["tag"],
            morphology={name: columns[name] for name in MORPHOLOGY},
            parents=parents,
            relations=relations,
            types=columns["type"],
            heads_mention=heads_mention,
        )

    def _tag(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scores, heads_mention = self.graphs.run("tagger", vectors=vectors)
        return np.stack(
            [scores[:, part].argmax(axis=1) for part in WORD_SLICES.values()], axis=1, dtype=np.int8
        ), heads_mention

    def _parse(self, vectors: np.ndarray, units: np.ndarray, block: slice) -> tuple[np.ndarray, np.ndarray]:
        own = vectors[block].astype(np.float32, copy=False)
        [scores] = self.graphs.run("arcs", vectors=own, units=units[block])
        parents = trees.decode(scores, units[block])
        [labels] = self.graphs.run("relations", vectors=own, parents=parents)
        is_root, root = parents == np.arange(len(parents)), RELATIONS.index("root")
        labels[:, root] = -np.inf
        return np.where(is_root, -1, parents + block.start), np.where(is_root, root, labels.argmax(axis=1))
