"""Times F-coref for speed.py, in an environment of its own. Texts come as JSON on standard input.

Where its weights do not download, its architecture is built on distilroberta-base with untrained
heads, which does the same tensor work.
"""

import json
import sys
import tempfile
import time

import spacy
import torch
from fastcoref import FCoref
from fastcoref.coref_models.modeling_fcoref import FCorefModel
from transformers import AutoConfig, AutoTokenizer

WEIGHTS = "biu-nlp/f-coref"
ENCODER = "distilbert/distilroberta-base"
HEAD = {"ffnn_size": 1024, "max_span_length": 30, "top_lambda": 0.25, "max_segment_len": 512, "dropout_prob": 0.3}


def stand_in(folder: str) -> str:
    """Save the untrained model."""
    config = AutoConfig.from_pretrained(ENCODER)
    config.coref_head = HEAD
    FCorefModel.base_model_prefix, FCorefModel.config_class = "roberta", type(config)
    torch.manual_seed(0)
    FCorefModel.from_pretrained(ENCODER, config=config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(ENCODER, add_prefix_space=True).save_pretrained(folder)
    return folder


def main(threads: int) -> None:
    """Print the seconds, without loading, and which weights ran."""
    torch.set_num_threads(threads)
    texts = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as folder:
        try:
            AutoConfig.from_pretrained(WEIGHTS)
            source = WEIGHTS
        except OSError:
            source = stand_in(folder)
        model = FCoref(source, device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
    model.predict(texts=["Ann lost her key."])
    start = time.perf_counter()
    model.predict(texts=texts)
    weights = "its own weights" if source == WEIGHTS else "untrained heads on distilroberta-base"
    print(json.dumps({"seconds": time.perf_counter() - start, "weights": weights}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
