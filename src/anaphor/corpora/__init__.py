"""Readers for public corpora.

Each reads a copy of the corpus's upstream repository and handles its splits and quirks.
"""

from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from anaphor.corpora import craft, gap, gerdracor, gum, labelled, litbank, parcorfull, pcc, tne, winobias
from anaphor.corpora.splits import SPLITS
from anaphor.errors import InputError, check_choice
from anaphor.formats import Annotated


class Corpus(NamedTuple):
    """A corpus with coreference annotation: the function that reads one split, and the names of its splits."""

    read: Callable[[Path, str], Iterator[Annotated]]
    splits: tuple[str, ...] = SPLITS


CORPORA = {
    "gum": Corpus(gum.read_gum),
    "ontogum": Corpus(gum.read_ontogum),
    "litbank": Corpus(litbank.read_litbank),
    "tne": Corpus(tne.read_tne),
    "gap": Corpus(gap.read_gap, gap.SPLITS),
    "winobias": Corpus(winobias.read_winobias, ("dev", "test")),
    "craft": Corpus(craft.read_craft),
    "gerdracor": Corpus(gerdracor.read_gerdracor),
    "pcc": Corpus(pcc.read_pcc),
    "parcorfull": Corpus(parcorfull.read_parcorfull, ("test",)),
    "labelled": Corpus(labelled.read_labelled, labelled.SPLITS),
}


def read(name: str, folder: str | PathLike[str], *splits: str) -> Iterator[Annotated]:
    """Yield the documents in the given splits of a corpus, or in all its splits if none is given."""
    check_choice("corpus", name, CORPORA)
    corpus = CORPORA[name]
    if unknown := [split for split in splits if split not in corpus.splits]:
        raise InputError(f"split: {name} has {', '.join(corpus.splits)}, and no {unknown[0]!r}")
    return (document for split in splits or corpus.splits for document in corpus.read(Path(folder), split))
