"""Running the frozen layers during training. Their states are computed once, and cached in a folder."""

import hashlib
import threading
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import nn

from anaphor.analysis.frozen import Embeddings, Frozen, FrozenEncoder, layer_file
from anaphor.models.cache import FrozenLayers
from anaphor.models.folder import FROZEN_GRAPH
from anaphor.models.pretrained import MATRICES
from anaphor.training.encoder import Layer, Size
from anaphor.training.layers import SmoothedDense


class FrozenStates:
    """Computes the states of the installed int8 layers.

    A CPU runs them in ONNX Runtime, as it does when resolving. A GPU runs them in torch, which rounds in the same way.
    `folder` holds the layers' graph and their smoothing factors, and the states are cached in the folder `kept`.
    """

    device = "cpu"

    def __init__(self, source: FrozenLayers, folder: Path, size: Size, kept: Path) -> None:
        self.source, self.folder, self._size, self._kept = source, folder, size, kept

    @cached_property
    def _in_onnx(self) -> Frozen:
        return FrozenEncoder(self.folder / FROZEN_GRAPH, self.source.folder, self.source.layers, 1)

    @cached_property
    def _in_torch(self) -> Frozen:
        # A run's random numbers must not depend on whether the states were cached.
        with torch.random.fork_rng(devices=[]):
            layers = nn.Sequential(*(Layer(self._size) for _ in range(self.source.layers)))
        for number, layer in enumerate(layers):
            with np.load(layer_file(self.source.folder, number)) as stored:
                weights = dict(stored)
            for name in MATRICES:
                weights[f"{name}.weight"] = weights.pop(f"{name}.weight_quantized") * weights.pop(
                    f"{name}.weight_scale"
                )
            layer.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
        for module in layers.modules():
            if isinstance(module, SmoothedDense):
                module.rounds = True
        embed, layers = Embeddings(self.source.folder), layers.eval().to(self.device)

        def states(pieces: np.ndarray) -> np.ndarray:
            with torch.no_grad(), torch.autocast(torch.device(self.device).type, enabled=False):
                return layers(torch.as_tensor(embed(pieces), device=self.device)).cpu().numpy()

        return states

    def compute(self, pieces: np.ndarray) -> np.ndarray:
        """Return the states of a window's pieces, without using the cache."""
        return (self._in_onnx if self.device == "cpu" else self._in_torch)(pieces)

    def __call__(self, pieces: np.ndarray) -> np.ndarray:
        file = self._kept / f"{hashlib.sha1(pieces.tobytes()).hexdigest()}.npy"
        if not file.exists():
            states = self.compute(pieces)
            self._kept.mkdir(parents=True, exist_ok=True)
            np.save(part := file.with_suffix(f".{threading.get_native_id()}.npy"), states.astype(np.float16))
            part.replace(file)
        return np.load(file).astype(np.float32)
