"""The start of training: a pretrained multilingual encoder, cut down to six layers and two languages."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product

import torch

from anaphor.analysis.normalise import normal_form
from anaphor.analysis.subwords import UNKNOWN, WORD_START, Subwords, Vocabulary
from anaphor.training.encoder import Encoder, Size

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PIECES = 40_000

_LATIN_LETTER_OR_SIGN = re.compile(f"{WORD_START}?[ -ɏ\u2010-\u20bf]?")
_LAYER = {
    "merge": "attention.output.dense",
    "attended": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "fed": "output.LayerNorm",
}


def pretrained_encoder(samples: Iterable[Iterable[str]]) -> tuple[Encoder, Size, Vocabulary]:
    """The encoder, keeping the pieces that weigh most in the samples of text. Each sample counts alike."""
    from transformers import AutoModel, AutoTokenizer

    whole = json.loads(AutoTokenizer.from_pretrained(PRETRAINED).backend_tokenizer.to_str())["model"]["vocab"]
    kept = _useful_pieces(Subwords(whole), samples)
    source = AutoModel.from_pretrained(PRETRAINED).state_dict()
    size = Size(pieces=len(kept))
    encoder = Encoder(size)
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"][kept],
        "positions.weight": source["embeddings.position_embeddings.weight"]
        + source["embeddings.token_type_embeddings.weight"][0],
    }
    weights |= {f"embedded.{kind}": source[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")}
    weights |= {f"layers.{name}": own for name, own in layer_weights(source, size.layers).items()}
    encoder.load_state_dict(encoder.state_dict() | weights)
    return encoder, size, [whole[piece] for piece in kept]


def layer_weights(source: Mapping[str, torch.Tensor], layers: int) -> dict[str, torch.Tensor]:
    """The first layers of a BERT or a RoBERTa, under the names that a list of `encoder.Layer` gives them."""
    weights = {}
    for kind, k in product(("weight", "bias"), range(layers)):
        parts = [source[f"encoder.layer.{k}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
        weights[f"{k}.project.{kind}"] = torch.cat(parts).t()
        for ours, theirs in _LAYER.items():
            weights[f"{k}.{ours}.{kind}"] = source[f"encoder.layer.{k}.{theirs}.{kind}"].t()
    return weights


def _useful_pieces(subwords: Subwords, samples: Iterable[Iterable[str]]) -> list[int]:
    weight: Counter[int] = Counter()
    for sample in samples:
        words = Counter(word for text in sample for word in re.findall(r"\w+|[^\w\s]+", text))
        total = words.total()
        for word, count in words.items():
            for piece in subwords.read(normal_form(word))[0]:
                weight[piece] += count / total  # type: ignore[assignment]
    needed = {k for k, (piece, _) in enumerate(subwords.vocabulary) if _LATIN_LETTER_OR_SIGN.fullmatch(piece)}
    needed |= set(range(UNKNOWN + 1))
    common = [piece for piece, _ in weight.most_common() if piece not in needed]
    return sorted(needed.union(common[: PIECES - len(needed)]))
