"""A teacher for English: a model's own mentions and features, linked with the vectors of a large encoder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.words import Words
from anaphor.linking.shortlist import Shortlist, shortlists
from anaphor.markables.table import Markables
from anaphor.markables.tree import Tree
from anaphor.systems.default import WIRING
from anaphor.systems.folder import ModelFolder
from anaphor.training import large_encoder
from anaphor.training.encoder import Size
from anaphor.training.examples import Example
from anaphor.training.export import restore
from anaphor.training.layers import Dense, drop
from anaphor.training.link_heads import STATE
from anaphor.training.link_losses import link_losses
from anaphor.training.loop import Stage
from anaphor.training.material import Material
from anaphor.training.network import Network, as_array
from anaphor.training.targets import gold_mentions


class Teacher(Network):
    """Its link networks start from those of the model, which also analyses the text for it."""

    def __init__(self, folder: ModelFolder, work: Path, pretrained: str = large_encoder.PRETRAINED) -> None:
        super().__init__(Size(**folder.encoder), folder.subwords.vocabulary)
        self.load_state_dict(restore(folder).state_dict())
        self.encoder = large = large_encoder.LargeEncoder(work / "states", pretrained)  # type: ignore[assignment]
        self.mentions.words = Dense(3 * large.width, STATE, gain=0.5)
        self.analyser = folder.analyser(1)
        self._trees: dict[int, tuple[Example, Tree]] = {}
        self.eval()

    def losses(self, examples: Sequence[Example], random: np.random.Generator, fixed: int) -> dict[str, Tensor]:
        """The losses of links, with so many layers of the encoder fixed."""
        total: dict[str, Tensor] = defaultdict(lambda: self.tensor(torch.zeros(())))
        for example in examples:
            if id(example) not in self._trees:
                self._trees[id(example)] = example, Tree(self.analyser(example.words), example.language)
            tree, vectors = self._trees[id(example)][1], drop(self.encoder(example.words, fixed), 0.2, True)
            for scheme, gold in gold_mentions(example, tree).items():
                for name, loss in link_losses(self, vectors, tree, scheme, gold, random):
                    total[name] = total[name] + loss
        return total

    def shortlists(self, m: Markables, vectors: np.ndarray, scheme: str) -> Iterator[Shortlist]:
        """Each mention's candidates, scored with the teacher's vectors for the same words."""
        m = copy(m)
        m.analysis = replace(m.analysis, vectors=vectors)
        return shortlists(self, m, WIRING, SCHEMES.index(scheme))

    def read(self, words: Words) -> np.ndarray:
        """A vector for each word."""
        with torch.no_grad():
            return as_array(self.encoder(words))


def teacher_stages(data: Material, scale: float = 1.0) -> tuple[Stage, Stage]:
    """The link networks learn on the fixed encoder, which is quick; then its upper layers learn too."""
    mix = [(data.gum, 3 * scale), (data.litbank, scale), (data.gap, scale)]
    return (
        Stage("teacher-heads", mix, (2.5e-4, 1e-4), partial(Teacher.losses, fixed=large_encoder.LAYERS)),
        Stage("teacher", mix, (9e-5, 0.0), partial(Teacher.losses, fixed=large_encoder.FIXED)),
    )
