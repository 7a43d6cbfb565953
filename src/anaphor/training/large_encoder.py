"""A teacher's encoder: a RoBERTa, of which only the upper layers learn, so that a CPU can train it."""

import hashlib
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from anaphor.analysis.subwords import WORD_START, cuts
from anaphor.analysis.words import GLUED, PARAGRAPH, Words
from anaphor.training.encoder import Layer, Size
from anaphor.training.pretrained import layer_weights


class Pretrained(NamedTuple):
    """A model on the hub, and how many of its layers are used. The top ones serve only its own task."""

    name: str
    layers: int


ENCODERS = {"en": Pretrained("FacebookAI/roberta-base", 10), "de": Pretrained("FacebookAI/xlm-roberta-base", 8)}
FIXED = 6
_WINDOW = 420
_MOST_PIECES = 8


class LargeEncoder(nn.Module):
    """Words in, a context vector for each out. What layers that do not learn make of a text is kept in a folder."""

    def __init__(self, kept: Path, pretrained: Pretrained) -> None:
        from transformers import AutoModel, AutoTokenizer

        super().__init__()
        name, depth = pretrained
        source, self._tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
        self.width, config = source.config.hidden_size, source.config
        size = Size(0, depth, self.width, config.num_attention_heads, config.intermediate_size)
        self.embeddings = source.embeddings.requires_grad_(False)
        self.layers = nn.ModuleList(Layer(size) for _ in range(depth))
        self.layers.load_state_dict(layer_weights(source.state_dict(), depth))
        self.layers[:FIXED].requires_grad_(False)
        self._kept, self._word_start = kept, self._tokenizer.get_vocab().get(WORD_START)
        kept.mkdir(parents=True, exist_ok=True)

    def forward(self, words: Words, fixed: int = 0) -> Tensor:
        """The output of the first `fixed` layers is taken from the folder, or put there."""
        windows, first, last = self._pieces(words)
        fixed = fixed or FIXED * self._file(windows, FIXED).exists()
        x = self._kept_states(windows, fixed) if fixed else self._embed(windows)
        for layer in self.layers[fixed:]:
            x = layer(x, list(map(len, windows)))
        vectors = (x[first] + x[last]).float()
        # A few of RoBERTa's dimensions are many times larger than the rest.
        return (vectors - vectors.mean(0)) / (vectors.std(0, correction=0) + 0.1)

    def _embed(self, windows: list[list[int]]) -> Tensor:
        device = next(self.parameters()).device
        return torch.cat([self.embeddings(torch.tensor([window], device=device))[0] for window in windows])

    def _file(self, windows: list[list[int]], depth: int) -> Path:
        return self._kept / f"{hashlib.sha1(repr(windows).encode()).hexdigest()}-{depth}.npy"

    def _kept_states(self, windows: list[list[int]], depth: int) -> Tensor:
        file = self._file(windows, depth)
        if not file.exists():
            was_training, below = self.training, FIXED if depth > FIXED else 0
            self.eval()
            with torch.no_grad():
                x = self._kept_states(windows, below) if below else self._embed(windows)
                for layer in self.layers[below:depth]:
                    x = layer(x, list(map(len, windows)))
            self.train(was_training)
            np.save(file.with_suffix(".part.npy"), x.half().cpu().numpy())
            file.with_suffix(".part.npy").replace(file)
        return torch.from_numpy(np.load(file)).to(next(self.parameters()).device, torch.float32)

    def _pieces(self, words: Words) -> tuple[list[list[int]], np.ndarray, np.ndarray]:
        """The windows, and each word's first and last piece among all of them."""
        before = ["\n" if gap == PARAGRAPH else "" if gap == GLUED else " " for gap in words.gaps.tolist()]
        spelt = [space + form for space, form in zip([" ", *before[1:]], words.forms, strict=True)]
        newline, *found = self._tokenizer(["\n", *spelt], add_special_tokens=False)["input_ids"]
        pieces = [[piece for piece in own if piece != self._word_start][:_MOST_PIECES] or own for own in found]
        edges, shift = np.cumsum([0, *map(len, pieces)]), np.zeros(len(words), dtype=np.int64)
        windows: list[list[int]] = []
        for start, end in cuts(words, edges, _WINDOW):
            shift[start:end] = 2 * len(windows) + 1
            windows.append([self._tokenizer.cls_token_id, *chain(*pieces[start:end]), self._tokenizer.sep_token_id])
        last = edges[1:] - 1 + shift
        return windows, np.minimum(edges[:-1] + shift + len(newline) * (words.gaps == PARAGRAPH), last), last
