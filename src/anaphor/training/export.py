"""Exporting a torch network to a model folder, and restoring the network from one."""

import logging
import shutil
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
from anaphor.analysis.backend import NAMES
from anaphor.analysis.words import split_words
from anaphor.formats.output import drafted_folder
from anaphor.lang.en import ENGLISH
from anaphor.linking.default import FEATURE_SET
from anaphor.linking.shortlist import CANDIDATES, shortlists
from anaphor.mentions.detection import given, in_slots
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.models.folder import FROZEN_GRAPH, SMOOTHING, ModelFolder, Rankers
from anaphor.models.migration import WEIGHT_NAMES
from anaphor.models.pretrained import quantised
from anaphor.training.encoder import Layer, Size
from anaphor.training.frozen_states import FrozenStates
from anaphor.training.network import Network

_OPSET = 20
_SAMPLE = CANDIDATES + 3
_PIECES = "pieces.weight"


def export(network: Network, rankers: Rankers, folder: Path, quantise: bool = True) -> None:
    """Write a model folder.

    With `quantise`, matrices are stored as 7-bit integers, whose products cannot overflow on processors without VNNI.
    """
    network = network.cpu().eval()
    with drafted_folder(folder) as draft:
        for name, inputs in sample_inputs(network).items():
            _write(network.get_submodule(name), inputs, draft / f"{name}.onnx", quantise)
        if network.frozen:
            for file in (FROZEN_GRAPH, SMOOTHING):
                shutil.copyfile(network.frozen.folder / file, draft / file)
        frozen = network.frozen.source if network.frozen else None
        ModelFolder(draft, asdict(network.size), network.subwords, rankers, frozen).write()


def _write(module: torch.nn.Module, inputs: Mapping[str, np.ndarray], file: Path, quantise: bool) -> None:
    with TemporaryDirectory() as scratch, _quiet():
        graph = _trace(module, inputs, Path(scratch) / "traced.onnx")
        if quantise:
            _quantise_pieces(graph)
            quantize_dynamic(graph, file, ["MatMul"], True, True, QuantType.QInt8)
        else:
            onnx.save(graph, file)


def write_frozen_graph(size: Size, file: Path) -> None:
    """Write the graph of one layer without weights. Each frozen layer supplies its own from the user's cache."""
    layer = Layer(size).eval()
    for weights in layer.state_dict().values():
        weights.uniform_()  # The exporter would store equal weights only once.
    _write(layer, {"x": np.ones((_SAMPLE, size.width), np.float32)}, file, quantise=True)
    model = onnx.load(file)
    for array in model.graph.initializer:
        if array.name.removesuffix("_quantized").removesuffix("_scale") in layer.state_dict():
            array.CopyFrom(onnx.TensorProto(name=array.name, dims=array.dims, data_type=array.data_type))
            array.data_location = onnx.TensorProto.EXTERNAL
            array.external_data.add(key="location", value="given-when-loading")
    file.write_bytes(model.SerializeToString())


def restore(folder: ModelFolder, work: Path) -> Network:
    """Rebuild the torch network of any model folder, with its weights dequantised.

    The states of frozen layers are cached in the folder `work`.
    """
    size, frozen = Size(**folder.encoder), None
    if folder.frozen and folder.frozen_folder():
        frozen = FrozenStates(folder.frozen, folder.path, size, work / "states")
    network = Network(size, folder.subwords, frozen)
    for name in NAMES:
        graph = onnx.load(folder.path / f"{name}.onnx").graph
        stored = {array.name: onnx.numpy_helper.to_array(array) for array in graph.initializer}
        # The exporter stores equal weights once.
        copies = (node for node in graph.node if node.op_type == "Identity" and node.input[0] in stored)
        stored |= {node.output[0]: stored[node.input[0]] for node in copies}
        child = network.get_submodule(name)
        child.load_state_dict({key: torch.tensor(_weights(stored, key)) for key in child.state_dict()})
    return network.eval()


def _weights(stored: Mapping[str, np.ndarray], key: str) -> np.ndarray:
    if key not in stored and f"{key}_quantized" not in stored:
        key = ".".join(WEIGHT_NAMES.get(part, part) for part in key.split("."))
    return stored[key] if key in stored else stored[f"{key}_quantized"].astype(np.float32) * stored[f"{key}_scale"]


def sample_inputs(network: Network) -> dict[str, dict[str, np.ndarray]]:
    """Return sample inputs for each network, recorded by running the pipeline on a short made-up text."""
    seen: dict[str, dict[str, np.ndarray]] = {}

    class Recorder:
        map, threads = staticmethod(network.map), 1

        def run(self, name: str, **inputs: np.ndarray) -> list[np.ndarray]:
            seen[name] = inputs
            return network.run(name, **inputs)

    backend = Recorder()
    words = split_words(" ".join(map(str, range(_SAMPLE))), ENGLISH.spelling)
    analysis = Analyser(backend, network.subwords, network.frozen)(words, ENGLISH)
    tree = Tree(analysis, ENGLISH)
    in_slots(backend, tree, 0, 2 * np.arange(_SAMPLE), np.zeros(2 * _SAMPLE))
    list(shortlists(backend, Mentions(tree, given(tree, [(k, k + 1) for k in range(_SAMPLE)])), FEATURE_SET, 0))
    return seen


def _trace(child: torch.nn.Module, inputs: Mapping[str, np.ndarray], path: Path) -> onnx.ModelProto:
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
    """Store the subword vectors as int8, with a scale for each. A single shared scale loses too much precision."""
    graph = model.graph
    for place, node in enumerate(graph.node):
        if node.op_type == "Gather" and node.input[0] == _PIECES:
            [stored] = (array for array in graph.initializer if array.name == _PIECES)
            table, scale = quantised(onnx.numpy_helper.to_array(stored), 1, 127)
            graph.initializer.remove(stored)
            graph.initializer.append(onnx.numpy_helper.from_array(table, f"{_PIECES}_quantized"))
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
