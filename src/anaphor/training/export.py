"""Between a torch network and a model folder."""

import logging
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.graphs import NAMES
from anaphor.analysis.words import split_words
from anaphor.formats.output import drafted_folder
from anaphor.lang.en import ENGLISH
from anaphor.linking.shortlist import CANDIDATES, shortlists
from anaphor.markables.detection import given, in_slots
from anaphor.markables.table import Markables
from anaphor.markables.tree import Tree
from anaphor.systems.default import WIRING
from anaphor.systems.folder import ModelFolder, Rankers
from anaphor.training.encoder import Size
from anaphor.training.network import Network

_OPSET = 20
_SAMPLE = CANDIDATES + 3
_PIECES = "pieces.weight"


def export(network: Network, rankers: Rankers, folder: Path, quantise: bool = True) -> None:
    """Write a model folder. Matrices become 7-bit numbers, which cannot overflow on processors without VNNI."""
    with drafted_folder(folder) as draft:
        _write(network.cpu().eval(), rankers, draft, quantise)


def _write(network: Network, rankers: Rankers, folder: Path, quantise: bool) -> None:
    for name, inputs in sample_inputs(network).items():
        with TemporaryDirectory() as scratch, _quiet():
            graph = _trace(network, name, inputs, Path(scratch) / "traced.onnx")
            if quantise:
                _quantise_pieces(graph)
                quantize_dynamic(graph, folder / f"{name}.onnx", ["MatMul"], True, True, QuantType.QInt8)
            else:
                onnx.save(graph, folder / f"{name}.onnx")
    ModelFolder(folder, asdict(network.size), network.subwords, rankers).write()


def restore(folder: ModelFolder) -> Network:
    """The torch network of any model folder, its weights dequantised."""
    network = Network(Size(**folder.encoder), folder.subwords.vocabulary)
    for name in NAMES:
        graph = onnx.load(folder.path / f"{name}.onnx").graph
        stored = {array.name: onnx.numpy_helper.to_array(array) for array in graph.initializer}
        # The exporter stores equal weights once.
        copies = (node for node in graph.node if node.op_type == "Identity" and node.input[0] in stored)
        stored |= {node.output[0]: stored[node.input[0]] for node in copies}
        child = network.get_submodule(name)
        weights = {key: stored[key] if key in stored else _dequantise(stored, key) for key in child.state_dict()}
        child.load_state_dict({key: torch.tensor(array) for key, array in weights.items()})
    return network.eval()


def _dequantise(stored: Mapping[str, np.ndarray], key: str) -> np.ndarray:
    return stored[f"{key}_quantized"].astype(np.float32) * stored[f"{key}_scale"]


def sample_inputs(network: Network) -> dict[str, dict[str, np.ndarray]]:
    """Inputs for each network, as the pipeline makes them."""
    seen: dict[str, dict[str, np.ndarray]] = {}

    class Recorder:
        map, threads = staticmethod(network.map), 1

        def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
            seen[name] = inputs
            return network.run(name, **inputs)

    graphs = Recorder()
    analysis = Analyser(graphs, network.subwords)(split_words(" ".join(map(str, range(_SAMPLE))), ENGLISH.spelling))
    tree = Tree(analysis, ENGLISH)
    in_slots(graphs, tree, 0, 2 * np.arange(_SAMPLE), np.zeros(2 * _SAMPLE))
    list(shortlists(graphs, Markables(tree, given(tree, [(k, k + 1) for k in range(_SAMPLE)])), WIRING, 0))
    return seen


def _trace(network: Network, name: str, inputs: Mapping[str, np.ndarray], path: Path) -> onnx.ModelProto:
    child = network.get_submodule(name)
    order = [key for key in signature(child.forward).parameters if key in inputs]
    free: dict[str, Any] = {key: {axis: f"{key}_{axis}" for axis in range(inputs[key].ndim)} for key in order}
    for key in order:
        if inputs[key].dtype == np.float32 or key == "values":
            del free[key][inputs[key].ndim - 1]
    arguments = tuple(torch.as_tensor(inputs[key]) for key in order)
    # Folding constants would rename the weights, and `restore` finds them by name.
    torch.onnx.export(
        child,
        arguments,
        path,
        input_names=order,
        dynamic_axes=free,
        opset_version=_OPSET,
        dynamo=False,
        do_constant_folding=False,
    )
    return onnx.load(path)


def _quantise_pieces(model: onnx.ModelProto) -> None:
    """Store the subword vectors as int8, with a scale for each: one for the whole table loses too much."""
    graph = model.graph
    for place, node in enumerate(graph.node):
        if node.op_type == "Gather" and node.input[0] == _PIECES:
            [stored] = (array for array in graph.initializer if array.name == _PIECES)
            table = onnx.numpy_helper.to_array(stored)
            scale = np.abs(table).max(axis=1, keepdims=True).clip(1e-12) / 127
            graph.initializer.remove(stored)
            graph.initializer.append(
                onnx.numpy_helper.from_array((table / scale).round().astype(np.int8), f"{_PIECES}_quantized")
            )
            graph.initializer.append(onnx.numpy_helper.from_array(scale, f"{_PIECES}_scale"))
            steps = [
                onnx.helper.make_node("Gather", [f"{_PIECES}_quantized", node.input[1]], ["piece_bytes"]),
                onnx.helper.make_node("Gather", [f"{_PIECES}_scale", node.input[1]], ["piece_scales"]),
                onnx.helper.make_node("Cast", ["piece_bytes"], ["piece_numbers"], to=onnx.TensorProto.FLOAT),
                onnx.helper.make_node("Mul", ["piece_numbers", "piece_scales"], node.output),
            ]
            graph.node.remove(node)
            for step in reversed(steps):
                graph.node.insert(place, step)
            return


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence the exporter's and the quantiser's advice, which the quantiser logs through the root logger."""
    root = logging.getLogger()
    handlers, root.handlers = root.handlers, [logging.NullHandler()]
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        root.handlers = handlers
