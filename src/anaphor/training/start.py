"""The network that training starts from: a pretrained encoder, with newly initialised small networks above it."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch

from anaphor.analysis.subwords import UNKNOWN, WORD_START, Subwords
from anaphor.formats.output import drafted_folder
from anaphor.models.cache import FrozenLayers
from anaphor.models.folder import FROZEN_GRAPH, SMOOTHING
from anaphor.models.hub import WEIGHTS, fetch, sha256
from anaphor.models.pretrained import MATRICES, PretrainedWeights, smoothed
from anaphor.training.encoder import Layer, Size
from anaphor.training.examples import Example
from anaphor.training.export import write_frozen_graph
from anaphor.training.frozen_states import FrozenStates
from anaphor.training.network import Network
from anaphor.training.recipe import EncoderChoice

_LATIN_LETTER_OR_SIGN = re.compile(f"{WORD_START}?[ -ɏ\u2010-\u20bf]?")
_SAMPLE_WINDOWS = 16
"""The maximum number of windows of text that are used to measure how large each dimension of the encoder gets."""


def starting_network(choice: EncoderChoice, samples: Sequence[Sequence[Example]], work: Path) -> Network:
    """Build the initial network for a recipe's encoder.

    `samples` holds the examples of each source. The prepared encoder is cached in the folder `work`.
    """
    folder = work / "start"
    if not folder.exists():
        with drafted_folder(folder) as draft:
            _make(choice, samples, draft, work)
    described = json.loads((folder / "network.json").read_bytes())
    size, subwords = Size(**described["size"]), Subwords(described["vocabulary"], choice.windowing)
    frozen = described["frozen"] and FrozenStates(FrozenLayers(**described["frozen"]), folder, size, work / "states")
    network = Network(size, subwords, frozen)
    network.encoder.load_state_dict(torch.load(folder / "encoder.pt", weights_only=True), strict=False)
    return network


def _make(choice: EncoderChoice, samples: Sequence[Sequence[Example]], folder: Path, work: Path) -> None:
    source = Path(choice.name)
    if not source.is_dir():
        source = work / "pretrained"
        for file in ("config.json", "tokenizer.json", WEIGHTS):
            fetch(choice.name, choice.revision, file, source / file)
    config, weights = json.loads((source / "config.json").read_bytes()), PretrainedWeights(source / WEIGHTS)
    whole = Subwords(json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"], choice.windowing)
    width, heads, inner = (config[key] for key in ("hidden_size", "num_attention_heads", "intermediate_size"))
    size = Size(0, choice.layers - choice.frozen_layers, width, heads, inner, head_scale=choice.head_scale)
    vocabulary, frozen = whole.vocabulary, None
    if choice.frozen_layers:
        frozen, state = _above_frozen_layers(choice, source, size, _sample_windows(whole, samples), folder)
    else:
        kept, embeddings = _useful_pieces(whole, samples, choice.pieces), weights.embeddings()
        vocabulary, size = [vocabulary[piece] for piece in kept], replace(size, pieces=len(kept))
        state = {"pieces.weight": weights.pieces()[kept], "positions.weight": embeddings["positions"]}
        state |= {"embedded.weight": embeddings["gain"], "embedded.bias": embeddings["bias"]}
        state |= {f"layers.{k}.{name}": own for k in range(size.layers) for name, own in weights.layer(k).items()}
    torch.save({name: torch.tensor(array).half() for name, array in state.items()}, folder / "encoder.pt")
    described = {"size": asdict(size), "vocabulary": vocabulary, "frozen": frozen and asdict(frozen)}
    (folder / "network.json").write_text(json.dumps(described), encoding="utf-8")


def _sample_windows(subwords: Subwords, samples: Sequence[Sequence[Example]]) -> list[dict[str, np.ndarray]]:
    examples = [example for own in samples for example in own[:: len(own) // 3 + 1]]
    return [next(subwords.windows(example.words)) for example in examples[:: len(examples) // _SAMPLE_WINDOWS + 1]]


@torch.no_grad()
def _above_frozen_layers(
    choice: EncoderChoice, source: Path, size: Size, windows: list[dict[str, np.ndarray]], folder: Path
) -> tuple[FrozenLayers, dict[str, np.ndarray]]:
    """Measure each layer's inputs on the sample windows, and install the frozen layers in the cache.

    Returns the description of the frozen layers, and the initial weights of the layers above them.
    """
    weights, lengths = PretrainedWeights(source / WEIGHTS), [len(window["pieces"]) for window in windows]
    embeddings, pieces = weights.embeddings(), weights.pieces()
    x = torch.tensor(
        np.vstack([pieces[own["pieces"]] + embeddings["positions"][: len(own["pieces"])] for own in windows])
    )
    x = torch.layer_norm(x, [size.width], torch.tensor(embeddings["gain"]), torch.tensor(embeddings["bias"]))
    factors, state = dict[str, np.ndarray](), dict[str, np.ndarray]()
    for number in range(choice.layers):
        x, own = _smoothing(weights.layer(number), size, x, lengths)
        if number < choice.frozen_layers:
            factors |= {f"{number}.{name}": array for name, array in own.items()}
        else:
            layer = smoothed(weights.layer(number), own)
            state |= {f"layers.{number - choice.frozen_layers}.{name}": array for name, array in layer.items()}
    parts = zip(x.split(lengths), windows, strict=True)
    vectors = torch.cat([states[window["first"]] + states[window["last"]] for states, window in parts]).numpy()
    np.savez_compressed(folder / SMOOTHING, allow_pickle=False, **factors)
    write_frozen_graph(size, folder / FROZEN_GRAPH)
    checksum = sha256(source / WEIGHTS)
    key = hashlib.sha256(b"".join([checksum.encode(), *(array.tobytes() for array in factors.values())])).hexdigest()
    frozen = FrozenLayers(choice.name, choice.revision, checksum, choice.frozen_layers, key[:16])
    frozen.install(folder / SMOOTHING, source)
    return frozen, state | {"mean": vectors.mean(axis=0), "spread": vectors.std(axis=0)}


def _smoothing(
    weights: dict[str, np.ndarray], size: Size, x: torch.Tensor, lengths: list[int]
) -> tuple[torch.Tensor, dict[str, np.ndarray]]:
    """Run a layer, and return its output and the smoothing factors for each of its matrices.

    The factors split the range of magnitudes evenly between a matrix's inputs and its rows.
    """
    layer, factors = Layer(size).eval(), {}
    layer.load_state_dict({name: torch.tensor(array) for name, array in weights.items()}, strict=False)
    for name in MATRICES:

        def measure(module: torch.nn.Module, inputs: tuple[torch.Tensor], name: str = name) -> None:
            spread = inputs[0].pow(4).mean(dim=0).pow(0.25).numpy()
            own = (np.abs(weights[f"{name}.weight"]).max(axis=1).clip(1e-4) / spread.clip(1e-4)) ** 0.5
            factors[name] = (own / np.median(own)).clip(0.01, 4).astype(np.float16)

        layer.get_submodule(name).register_forward_pre_hook(measure)
    return layer(x, lengths), factors


def _useful_pieces(subwords: Subwords, samples: Iterable[Sequence[Example]], count: int) -> list[int]:
    """Return the indices of the subwords to keep: Latin letters and signs, and the most frequent other subwords.

    Frequencies are relative to the size of each sample, so that all the samples count equally.
    """
    weight: dict[int, float] = defaultdict(float)
    for sample in samples:
        words = Counter(form for example in sample for form in example.words.forms)
        total = words.total()
        for word, times in words.items():
            for piece in subwords.read(word)[0]:
                weight[piece] += times / total
    needed = {k for k, (piece, _) in enumerate(subwords.vocabulary) if _LATIN_LETTER_OR_SIGN.fullmatch(piece)}
    needed |= set(range(UNKNOWN + 1))
    common = sorted(weight.keys() - needed, key=lambda piece: (-weight[piece], piece))
    return sorted(needed.union(common[: max(count - len(needed), 0)]))
