"""The shipped `soon` and `uryupina`, as in docs/uryupina.md: `python benchmarks/papers.py CORPORA [--split dev]`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import anaphor
from anaphor import corpora, scoring
from anaphor.corpora import labelled
from anaphor.corpora.gum import genre
from anaphor.formats import Annotated
from anaphor.formats.offsets import annotated_from
from anaphor.scoring import metrics
from anaphor.scoring.scores import interval, resampled

ENCYCLOPEDIC = ("bio", "voyage", "textbook", "academic")


def counts(model: str, scheme: str, key: Sequence[Annotated]) -> np.ndarray:
    """A model's counts for each document, from raw text and by head match."""
    results = anaphor.load(model, "en", scheme).pipe(anaphor.Document(own.id, "und", own.text) for own in key)
    return scoring.compare(key, list(map(annotated_from, results)), "head").scores().counts


def show(name: str, soon: np.ndarray, hers: np.ndarray) -> None:
    """One row of the table: both systems and the gain, by CoNLL F1 and by MUC F."""
    cells = [name, str(len(soon))]
    for metric in ("conll", "muc"):
        before, after = (100 * metrics.f1_scores(own.sum(axis=0))[metric] for own in (soon, hers))
        low, high = interval(100 * np.subtract(*(metrics.f1_scores(resampled(own))[metric] for own in (hers, soon))))
        cells += [f"{before:.1f}, {after:.1f}", f"{after - before:.1f} ({low:.1f} to {high:.1f})"]
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", nargs=2, default=["soon", "uryupina"], metavar=("SOON", "URYUPINA"))
    arguments = parser.parse_args()
    folder, split = arguments.corpora, arguments.split

    key = list(corpora.read("gum", folder / "gum", split))
    show(f"GUM {split}", *(counts(model, "gum", key) for model in arguments.model))
    key = list(corpora.read("ontogum", folder / "gum", split))
    soon, hers = (counts(model, "ontonotes", key) for model in arguments.model)
    show(f"OntoGUM {split}", soon, hers)
    chosen = [genre(own.id) in ENCYCLOPEDIC for own in key]
    show("… its biographies, travel guides, textbooks and papers", soon[chosen], hers[chosen])
    passages = labelled.read_passages(folder / "labelled", folder, "dev", lambda row: row["genre"] == "wikipedia")
    key = [passage.document for passage in passages if passage.lang == "en"]
    show("model-labelled Wikipedia, dev", *(counts(model, "ontonotes", key) for model in arguments.model))


if __name__ == "__main__":
    main()
