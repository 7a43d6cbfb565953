"""The frozen lower layers of a large pretrained encoder, in int8."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from anaphor.analysis.backend import open_session
from anaphor.analysis.threads import in_order

type Frozen = Callable[[np.ndarray], np.ndarray]
"""From the pieces of one window to their states."""


def layer_file(folder: Path, number: int) -> Path:
    """The weights of one layer, under the names that they have in the layer's graph."""
    return folder / f"layer-{number}.npz"


class Embeddings:
    """The input of the first layer. The table of pieces stays on disk, since a text needs few of its rows."""

    def __init__(self, folder: Path) -> None:
        self._table = np.load(folder / "pieces.npy", mmap_mode="r")
        with np.load(folder / "embeddings.npz") as stored:
            self._arrays = dict(stored)

    def __call__(self, pieces: np.ndarray) -> np.ndarray:
        own = self._arrays
        x = self._table[pieces] * own["scales"][pieces] + own["positions"][: len(pieces)]
        x -= x.mean(axis=1, keepdims=True)
        return np.asarray(x / x.std(axis=1, keepdims=True) * own["gain"] + own["bias"])


class FrozenEncoder:
    """All layers run the same graph, each with its own weights from the folder."""

    def __init__(self, graph: Path, folder: Path, layers: int, threads: int) -> None:
        def session(number: int) -> Any:
            with np.load(layer_file(folder, number)) as weights:
                return open_session(graph, dict(weights))

        self._embed, self._layers = Embeddings(folder), list(in_order(session, range(layers), threads))

    def __call__(self, pieces: np.ndarray) -> np.ndarray:
        x = self._embed(pieces)
        for layer in self._layers:
            [x] = layer.run(None, {"x": x})
        return x


def encoder_inputs(window: dict[str, np.ndarray], frozen: Frozen | None) -> dict[str, np.ndarray]:
    """What a model's own encoder reads of a window: its pieces, or their states above the frozen layers."""
    if frozen is None:
        return window
    return {name: own for name, own in window.items() if name != "pieces"} | {"states": frozen(window["pieces"])}
