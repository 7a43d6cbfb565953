"""The frozen lower layers of a large pretrained encoder, in int8."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from anaphor.analysis.backend import open_session
from anaphor.analysis.threads import in_order

type Frozen = Callable[[np.ndarray], np.ndarray]
"""A function that takes the subword pieces of one window and returns their hidden states."""


def layer_file(folder: Path, number: int) -> Path:
    """Return the path of the file with one layer's weights, which are stored under their names in the layer's graph."""
    return folder / f"layer-{number}.npz"


class Embeddings:
    """Computes the input of the first layer from the pieces of a window.

    The table of piece embeddings is memory-mapped instead of being loaded, because a text needs few of its rows.
    """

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
    """Runs the frozen layers. They all use the same ONNX graph, and each has its own weights from the folder."""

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
    """Return the inputs of a model's own encoder for one window.

    Without frozen layers, the window is passed on as it is. With them, its pieces are replaced by the hidden states
    that those layers compute.
    """
    if frozen is None:
        return window
    return {name: own for name, own in window.items() if name != "pieces"} | {"states": frozen(window["pieces"])}
