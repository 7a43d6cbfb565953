"""A teacher: a model's own trees and features, with the vectors of a large encoder."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from anaphor.analysis.labels import SCHEMES
from anaphor.markables.detection import detect
from anaphor.markables.table import Markables
from anaphor.markables.tree import Tree
from anaphor.systems.folder import ModelFolder
from anaphor.training.encoder import Size
from anaphor.training.examples import PARTIAL, Example
from anaphor.training.export import restore
from anaphor.training.heads import Spans, Tagger
from anaphor.training.large_encoder import LargeEncoder, Pretrained
from anaphor.training.layers import Dense, Losses, drop
from anaphor.training.link_heads import STATE
from anaphor.training.link_losses import link_losses
from anaphor.training.network import Network, as_array
from anaphor.training.phrase_losses import phrase_losses
from anaphor.training.targets import gold_mentions

_OWN_SAY = 0.6
"""The teacher's share in the odds of a mention. The rest is the model's."""


class Teacher(Network):
    """Its link networks start from those of the model, which also analyses the text for it."""

    def __init__(self, folder: ModelFolder, work: Path, pretrained: Pretrained) -> None:
        super().__init__(Size(**folder.encoder), folder.subwords.vocabulary)
        self.load_state_dict(restore(folder).state_dict())
        self.encoder = large = LargeEncoder(work / "states", pretrained)  # type: ignore[assignment]
        self.mentions.words = Dense(3 * large.width, STATE, gain=0.5)
        self.tagger, self.spans = Tagger(large.width), Spans(large.width)
        self.analyse_with(folder)
        self.eval()

    def analyse_with(self, folder: ModelFolder) -> None:
        """From now on, take trees and features from this model."""
        self.analyser = folder.analyser(1)
        self._trees: dict[int, tuple[Example, Tree]] = {}

    def losses(
        self, examples: Sequence[Example], random: np.random.Generator, fixed: int, tasks: Collection[str]
    ) -> Losses:
        """The losses of "links", "phrases" or both, with so many layers of the encoder fixed."""
        for example in examples:
            if id(example) not in self._trees:
                self._trees[id(example)] = example, Tree(self.analyser(example.words), example.language)
            tree, vectors = self._trees[id(example)][1], drop(self.encoder(example.words, fixed), 0.2, True)
            golds = gold_mentions(example, tree)
            odds = self.call("tagger", vectors=vectors)[1] if "phrases" in tasks else None
            for scheme, gold in golds.items():
                if "links" in tasks:
                    yield from link_losses(self, vectors, tree, scheme, gold, random, self.analyser.graphs)
                if odds is not None and scheme != PARTIAL:
                    yield from phrase_losses(self, vectors, odds, tree.analysis, scheme, golds)

    def markables(self, example: Example, schemes: Sequence[str], phrases: bool) -> Iterator[tuple[str, Markables]]:
        """Under each scheme that finds several, with the teacher's vectors. Only with `phrases` does it find them."""
        analysis = self.analyser(example.words)
        with torch.no_grad():
            own = replace(analysis, vectors=as_array(self.encoder(example.words)))
        if phrases:
            odds = self.run("tagger", vectors=own.vectors)[1]
            own = replace(own, heads_mention=_OWN_SAY * odds + (1 - _OWN_SAY) * analysis.heads_mention)
        tree = Tree(own if phrases else analysis, example.language)
        for scheme in schemes:
            if len(found := detect(self if phrases else self.analyser.graphs, tree, SCHEMES.index(scheme))) > 1:
                m = Markables(tree, found)
                m.analysis = own
                yield scheme, m
