"""Public corpora, each with its split and its quirks, read from the folder of its upstream repository."""

from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from anaphor.corpora import craft, gap, gerdracor, gum, litbank, parcorfull, pcc, tne, winobias
from anaphor.corpora.splits import SPLITS
from anaphor.errors import InputError
from anaphor.formats import Annotated


class Corpus(NamedTuple):
    """A corpus with coreference."""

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
}


def read(name: str, folder: str | PathLike[str], split: str) -> Iterator[Annotated]:
    """The documents of one split."""
    if name not in CORPORA:
        raise InputError(f"corpus: {name!r} is not one of {', '.join(CORPORA)}")
    if split not in CORPORA[name].splits:
        raise InputError(f"split: {name} has {', '.join(CORPORA[name].splits)}, and no {split!r}")
    return CORPORA[name].read(Path(folder), split)
