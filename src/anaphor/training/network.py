"""All networks of a model together, usable wherever their ONNX exports are."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from anaphor.analysis.subwords import Subwords
from anaphor.linking.default import FEATURE_SET
from anaphor.training.encoder import Encoder, Size, UpperEncoder
from anaphor.training.frozen_states import FrozenStates
from anaphor.training.heads import Arcs, Relations, Spans, Tagger
from anaphor.training.link_heads import LinkScorer, MentionEncoder, Shortlister


class Network(nn.Module):
    """Each child is exported as one ONNX file of the same name."""

    threads = 1

    def __init__(self, size: Size, subwords: Subwords, frozen: FrozenStates | None = None) -> None:
        super().__init__()
        self.size, self.subwords, self.frozen, self.feature_set = size, subwords, frozen, FEATURE_SET
        width, scale = size.width, size.head_scale
        self.encoder = UpperEncoder(size) if frozen else Encoder(size)
        self.tagger = Tagger(width, scale)
        self.arcs = Arcs(width, scale)
        self.relations = Relations(width, scale)
        self.spans = Spans(width, scale)
        self.mentions = MentionEncoder(width, FEATURE_SET.mentions, scale)
        self.shortlist = Shortlister(FEATURE_SET.shortlist, scale)
        self.links = LinkScorer(FEATURE_SET.links, scale)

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
