"""All the networks of a model as one torch module, which can be used wherever their ONNX exports can."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn

from anaphor.analysis.subwords import Subwords
from anaphor.errors import InputError
from anaphor.linking.default import FEATURE_SET
from anaphor.training.encoder import Encoder, Size, UpperEncoder
from anaphor.training.frozen_states import FrozenStates
from anaphor.training.heads import Arcs, Relations, Spans, Tagger
from anaphor.training.layers import Dense
from anaphor.training.link_heads import LinkScorer, MentionEncoder, Shortlister

IMITATED_WIDTH = 384
"""The number of dimensions to which a teacher's word vectors are reduced, for a student to predict them."""


class Network(nn.Module):
    """The networks of a model. Each child module but `imitation` is exported as an ONNX file of the same name."""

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
        self.imitation = Dense(width, IMITATED_WIDTH)

    def move(self, device: str) -> Self:
        """Move the network to a torch device. Raises `InputError` if torch cannot use that device."""
        try:
            self.to(device)
        except (RuntimeError, AssertionError) as error:
            raise InputError(f"device: torch cannot use {device!r}: {str(error).splitlines()[0]}") from None
        # cuDNN's attention compiles a plan for each length of input, and almost every window has another length.
        torch.backends.cuda.enable_cudnn_sdp(False)
        if self.frozen:
            self.frozen.device = device
        return self

    def tensor(self, array: np.ndarray | Tensor) -> Tensor:
        """Return an array as a tensor on the network's device."""
        return torch.as_tensor(array, device=self.links.new.weight.device)

    def call(self, name: str, **inputs: np.ndarray | Tensor) -> Any:
        """Run the child module `name`, and return its output with gradients."""
        return self.get_submodule(name)(**{key: self.tensor(value) for key, value in inputs.items()})

    def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
        """Run the child module `name` without gradients, and return its outputs as NumPy arrays."""
        with torch.no_grad():
            outputs = self.call(name, **inputs)
        return [as_array(output) for output in (outputs if isinstance(outputs, tuple) else [outputs])]

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """Apply `work` to each item in turn, without extra threads, since torch has threads of its own."""
        return map(work, items)


def as_array(tensor: Tensor) -> np.ndarray:
    """Return a tensor as a NumPy array, with floating-point values converted to float32."""
    return (tensor.float() if tensor.is_floating_point() else tensor).detach().cpu().numpy()
