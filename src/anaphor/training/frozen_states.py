"""Running the frozen layers during training. Their states are computed once, and cached in a folder."""

import hashlib
import os
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import nn

from anaphor.analysis.frozen import Embeddings, layer_file
from anaphor.models.cache import FrozenLayers
from anaphor.models.pretrained import MATRICES
from anaphor.training.encoder import Layer, Size
from anaphor.training.layers import SmoothedDense


class FrozenStates:
    """The installed int8 layers, loaded into torch so that a GPU can run them. They round as ONNX Runtime does."""

    device = "cpu"

    def __init__(self, source: FrozenLayers, smoothing: Path, size: Size, kept: Path) -> None:
        self.source, self.smoothing, self._size, self._kept = source, smoothing, size, kept

    @cached_property
    def _layers(self) -> tuple[Embeddings, nn.Module]:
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
        return Embeddings(self.source.folder), layers.eval()

    def __call__(self, pieces: np.ndarray) -> np.ndarray:
        file = self._kept / f"{hashlib.sha1(pieces.tobytes()).hexdigest()}.npy"
        if not file.exists():
            embed, layers = self._layers
            with torch.no_grad(), torch.autocast(torch.device(self.device).type, enabled=False):
                states = layers.to(self.device)(torch.as_tensor(embed(pieces), device=self.device))
            self._kept.mkdir(parents=True, exist_ok=True)
            np.save(part := file.with_suffix(f".{os.getpid()}.npy"), states.half().cpu().numpy())
            part.replace(file)
        return np.load(file).astype(np.float32)
