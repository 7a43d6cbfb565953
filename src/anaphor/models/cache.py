"""The user's cache, which holds the frozen layers of a large model in int8."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from anaphor.analysis.frozen import layer_file
from anaphor.errors import ModelError
from anaphor.formats.output import drafted_folder
from anaphor.models.hub import WEIGHTS, Tell, fetch, sha256
from anaphor.models.pretrained import MATRICES, PretrainedWeights, quantised, smoothed

_LARGEST_WEIGHT = 63
"""Weights are limited to seven bits, so that their products cannot overflow on a processor without VNNI."""


def cache_folder() -> Path:
    """Return the folder that ANAPHOR_CACHE names, or else `anaphor` in the user's standard cache folder."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "anaphor"
    return Path(os.environ.get("ANAPHOR_CACHE") or usual)


@dataclass(frozen=True)
class FrozenLayers:
    """Identifies the first layers of a pretrained encoder on the hub, exactly as a model was trained on them."""

    name: str
    revision: str
    sha256: str
    """The checksum of the encoder's original weights file."""
    layers: int
    key: str
    """A key that distinguishes these quantised layers from any others in the cache."""

    def __post_init__(self) -> None:
        if not (self.key.isalnum() and self.sha256.isalnum()):  # Both are used in file names.
            raise ValueError("the key and the checksum must be letters and digits")

    @property
    def folder(self) -> Path:
        """The folder that holds the layers once they have been installed."""
        return cache_folder() / self.key

    def install(self, smoothing: Path, source: Path | None = None, tell: Tell = lambda *_: None) -> None:
        """Quantise the encoder's original weights, and store them in the cache.

        The weights are downloaded, unless `source` names a folder that holds them.
        """
        if self.folder.is_dir():
            return
        download = cache_folder() / f"{self.sha256}.safetensors"
        file = source / WEIGHTS if source else fetch(self.name, self.revision, WEIGHTS, download, tell)
        if not file.is_file():
            raise ModelError(f"{source}: expected a folder with the file {WEIGHTS} of {self.name}")
        try:
            if sha256(file) != self.sha256:
                raise ModelError(f"{file}: this is not the file of {self.name} at revision {self.revision}")
            self._convert(PretrainedWeights(file), smoothing, tell)
        except ModelError:
            download.unlink(missing_ok=True)
            raise
        download.unlink(missing_ok=True)

    def _convert(self, weights: PretrainedWeights, smoothing: Path, tell: Tell) -> None:
        with drafted_folder(self.folder) as draft, np.load(smoothing) as factors:
            table, scales = quantised(weights.pieces(), 1, 127)
            np.save(draft / "pieces.npy", table)
            np.savez(draft / "embeddings.npz", allow_pickle=False, scales=scales, **weights.embeddings())
            for number in range(self.layers):
                tell("layers quantised", number, self.layers)
                layer = smoothed(weights.layer(number), {name: factors[f"{number}.{name}"] for name in MATRICES})
                for name in MATRICES:
                    matrix, scales = quantised(layer.pop(f"{name}.weight"), 0, _LARGEST_WEIGHT)
                    layer |= {f"{name}.weight_quantized": matrix, f"{name}.weight_scale": scales[0]}
                np.savez(layer_file(draft, number), allow_pickle=False, **layer)
