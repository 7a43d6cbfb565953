"""The backend that runs a model's networks."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import onnxruntime

from anaphor.analysis.threads import in_order
from anaphor.errors import ModelError

NAMES = ("encoder", "tagger", "arcs", "relations", "spans", "mentions", "shortlist", "links")


class Backend(Protocol):
    """Runs the networks of a model by name. ONNX Runtime does this when resolving, and torch when training."""

    threads: int

    def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
        """The outputs of one network."""

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """Apply `work` to each item, lazily and in order, on as many threads as the model may use."""


class OnnxBackend:
    """The ONNX Runtime backend. Each call of a network runs on one thread, and `map` spreads calls over several."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.threads = threads
        self._sessions = dict(
            zip(NAMES, self.map(open_session, [folder / f"{name}.onnx" for name in NAMES]), strict=True)
        )

    def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
        """The outputs of one network."""
        return self._sessions[name].run(None, inputs)

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """Apply `work` to each item, and yield the results in order."""
        items = iter(items)
        first_two = list(islice(items, 2))
        return in_order(work, chain(first_two, items), self.threads if len(first_two) > 1 else 1)


def open_session(path: Path, weights: Mapping[str, np.ndarray] | None = None) -> onnxruntime.InferenceSession:
    """Open an ONNX network that runs on one thread. `weights` supplies any weights that its file leaves out."""
    # On Windows, this call is needed in addition to the environment variable that the package sets.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    if weights:
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
        options.add_external_initializers(list(weights), values)
        options.enable_cpu_mem_arena = False  # There are many such sessions, and each would keep its own memory arena.
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no narrower base class.
        raise ModelError(f"{path}: the model is damaged: this is no readable ONNX file") from error
