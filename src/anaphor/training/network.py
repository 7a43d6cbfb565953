"""All networks of a model together, usable wherever their ONNX exports are."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from anaphor.analysis.subwords import Subwords, Vocabulary
from anaphor.systems.default import WIRING
from anaphor.training.encoder import Encoder, Size
from anaphor.training.heads import Arcs, Relations, Spans, Tagger
from anaphor.training.link_heads import Links, Mentions, Shortlister


class Network(nn.Module):
    """Each child is exported as one ONNX file of the same name."""

    threads = 1

    def __init__(self, size: Size, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.size, self.subwords, self.wiring = size, Subwords(vocabulary), WIRING
        self.encoder = Encoder(size)
        self.tagger = Tagger(size.width)
        self.arcs = Arcs(size.width)
        self.relations = Relations(size.width)
        self.spans = Spans(size.width)
        self.mentions = Mentions(size.width, WIRING.mentions)
        self.shortlist = Shortlister(WIRING.shortlist)
        self.links = Links(WIRING.links)

    def tensor(self, array: np.ndarray | Tensor) -> Tensor:
        """An array on the network's device."""
        return torch.as_tensor(array, device=self.links.new.weight.device)

    def call(self, name: str, **inputs: np.ndarray | Tensor) -> Any:
        """The output of one child, with gradients."""
        return self.get_submodule(name)(**{key: self.tensor(value) for key, value in inputs.items()})

    def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
        """The outputs of one child, as arrays."""
        with torch.no_grad():
            outputs = self.call(name, **inputs)
        return [as_array(output) for output in (outputs if isinstance(outputs, tuple) else [outputs])]

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """`work` on each item in turn: torch has threads of its own."""
        return map(work, items)


def as_array(tensor: Tensor) -> np.ndarray:
    """A tensor's values, in full precision."""
    return (tensor.float() if tensor.is_floating_point() else tensor).detach().cpu().numpy()
