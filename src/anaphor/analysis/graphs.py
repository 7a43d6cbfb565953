"""A model's networks in ONNX Runtime."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from anaphor.analysis.threads import in_order
from anaphor.errors import ModelError

NAMES = ("encoder", "tagger", "arcs", "relations", "spans", "mentions", "shortlist", "links")


class OnnxGraphs:
    """Each call of a network runs on one thread; `map` spreads calls over several."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.threads = threads
        onnxruntime.disable_telemetry_events()
        self._sessions = dict(zip(NAMES, self.map(_open, [folder / f"{name}.onnx" for name in NAMES]), strict=True))

    def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
        """The outputs of one network."""
        return self._sessions[name].run(None, inputs)

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """`work` on each item, in order."""
        items = iter(items)
        first_two = list(islice(items, 2))
        return in_order(work, chain(first_two, items), self.threads if len(first_two) > 1 else 1)


def _open(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise ModelError(f"{path}: the model is damaged: this is no readable ONNX file") from error
