"""The analyser, which runs the encoder once over a text and then runs small networks on the encoder's vectors."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from anaphor.analysis import trees
from anaphor.analysis.analysis import Analysis
from anaphor.analysis.backend import Backend
from anaphor.analysis.frozen import Frozen, encoder_inputs
from anaphor.analysis.labels import MORPHOLOGY, RELATIONS, WORD_LABELS, WORD_SLICES, Column
from anaphor.analysis.repairs import repair
from anaphor.analysis.subwords import Subwords
from anaphor.analysis.words import PARAGRAPH, Words
from anaphor.lang.language import Language

_LONG = 20_000
"""In a text with more words than this, the vectors are stored in half precision."""


@dataclass(frozen=True)
class Analyser:
    """Tags and parses the words of a text.

    Each encoder window and each block of sentences is run on its own, so results do not depend on batches or threads.
    """

    backend: Backend
    subwords: Subwords
    frozen: Frozen | None = None

    def __call__(self, words: Words, language: Language) -> Analysis:
        """Return the analysis of the words. There must be at least one word."""
        encoded = self.backend.map(self._encode, self.subwords.windows(words))
        first = next(encoded)
        vectors = np.empty((len(words), first[0].shape[1]), np.float16 if len(words) > _LONG else np.float32)
        tagged, done = [], 0
        for own, *tags in chain([first], encoded):
            vectors[done : done + len(own)], done = own, done + len(own)
            tagged.append(tags)
        return self._analysis(words, language, vectors, *map(np.concatenate, zip(*tagged, strict=True)))

    def _encode(self, window: dict[str, np.ndarray]) -> tuple[np.ndarray, ...]:
        [vectors] = self.backend.run("encoder", **encoder_inputs(window, self.frozen))
        return vectors, *self._tag(vectors)

    def read(self, words: Words, language: Language, vectors: np.ndarray) -> Analysis:
        """Return the analysis of words from context vectors that are already computed, without running the encoder."""
        return self._analysis(words, language, vectors, *self._tag(vectors))

    def _analysis(
        self, words: Words, language: Language, vectors: np.ndarray, choices: np.ndarray, heads_mention: np.ndarray
    ) -> Analysis:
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
        parsed = self.backend.map(lambda block: self._parse(vectors, units, block), trees.blocks(units))
        parents, codes = map(np.concatenate, zip(*parsed, strict=True))
        analysis = Analysis(
            words=words,
            vectors=vectors,
            sentences=np.cumsum(opens) - 1,
            tags=columns["tag"],
            morphology={name: columns[name] for name in MORPHOLOGY},
            parents=parents,
            relations=Column(RELATIONS, codes),
            types=columns["type"],
            heads_mention=heads_mention,
        )
        repair(analysis, language)
        return analysis

    def _tag(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scores, heads_mention = self.backend.run("tagger", vectors=vectors)
        return np.stack(
            [scores[:, part].argmax(axis=1) for part in WORD_SLICES.values()], axis=1, dtype=np.int8
        ), heads_mention

    def _parse(self, vectors: np.ndarray, units: np.ndarray, block: slice) -> tuple[np.ndarray, np.ndarray]:
        own = vectors[block].astype(np.float32, copy=False)
        [scores] = self.backend.run("arcs", vectors=own, units=units[block])
        parents = trees.decode(scores, units[block])
        [labels] = self.backend.run("relations", vectors=own, parents=parents)
        is_root, root = parents == np.arange(len(parents)), RELATIONS.index("root")
        labels[:, root] = -np.inf
        return np.where(is_root, -1, parents + block.start), np.where(is_root, root, labels.argmax(axis=1))
