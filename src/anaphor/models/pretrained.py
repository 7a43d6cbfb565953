"""Reading the weights of a pretrained BERT or RoBERTa under anaphor's names for them. This does not need torch."""

from pathlib import Path

import numpy as np
from safetensors import safe_open

MATRICES = ("query_key_value", "attention_output", "feed_forward_input", "feed_forward_output")
_THEIRS = {
    "attention_output": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "feed_forward_input": "intermediate.dense",
    "feed_forward_output": "output.dense",
    "feed_forward_norm": "output.LayerNorm",
}
_PIECES = "embeddings.word_embeddings.weight"
_POSITIONS = 512


class PretrainedWeights:
    """A safetensors file, from which each array is read when it is asked for."""

    def __init__(self, file: Path) -> None:
        self._file = safe_open(file, "np")
        self._prefix = next(key for key in self._file.keys() if key.endswith(_PIECES)).removesuffix(_PIECES)  # noqa: SIM118

    def _array(self, name: str) -> np.ndarray:
        return self._file.get_tensor(self._prefix + name)

    def pieces(self) -> np.ndarray:
        """Return the embedding of each subword."""
        return self._array(_PIECES)

    def embeddings(self) -> dict[str, np.ndarray]:
        """Return the position embeddings, and the gain and bias of the layer norm that follows them.

        RoBERTa's first two positions are unused, and are left out.
        """
        positions = self._array("embeddings.position_embeddings.weight")[-_POSITIONS:]
        return {
            "positions": positions + self._array("embeddings.token_type_embeddings.weight")[0],
            "gain": self._array("embeddings.LayerNorm.weight"),
            "bias": self._array("embeddings.LayerNorm.bias"),
        }

    def layer(self, number: int) -> dict[str, np.ndarray]:
        """Return the weights of one layer. Its matrices have the shape [inputs, outputs]."""
        weights, layer = {}, f"encoder.layer.{number}"
        for kind in ("weight", "bias"):
            parts = [self._array(f"{layer}.attention.self.{part}.{kind}") for part in ("query", "key", "value")]
            weights[f"query_key_value.{kind}"] = np.concatenate(parts).T
            weights |= {f"{ours}.{kind}": self._array(f"{layer}.{theirs}.{kind}").T for ours, theirs in _THEIRS.items()}
        return weights


def smoothed(layer: dict[str, np.ndarray], factors: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Return an equivalent layer, with each matrix's inputs multiplied by `factors` and its rows divided by them.

    A few of RoBERTa's dimensions are many times larger than the rest, and would leave the rest with no precision in
    int8. The factors even the dimensions out, as SmoothQuant does (Xiao et al. 2023).
    """
    layer = dict(layer)
    for name in MATRICES:
        layer[f"{name}.smoothing"] = factors[name].astype(np.float32)
        layer[f"{name}.weight"] = layer[f"{name}.weight"] / layer[f"{name}.smoothing"][:, None]
    return layer


def quantised(matrix: np.ndarray, axis: int, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """Quantise a matrix to integers between `-largest` and `largest`, and return them with their scales.

    The values along `axis` share a scale: axis 0 gives one scale for each column, and axis 1 one for each row.
    """
    scales = (
        np.maximum(matrix.max(axis=axis, keepdims=True), -matrix.min(axis=axis, keepdims=True)).clip(1e-12) / largest
    )
    scaled = matrix / scales
    return np.ascontiguousarray(scaled.round(out=scaled).astype(np.int8)), scales
