"""WinoBias: sentences with two occupations and a pronoun, which fits the stereotype ("pro") or not ("anti")."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from anaphor import formats
from anaphor.formats import Annotated


def read_winobias(folder: Path, split: str) -> Iterator[Annotated]:
    """The dev or test sentences of both types. An id holds the type, and `not_stereotype` for "anti"."""
    files = folder / "WinoBias" / "wino" / "data" / "conll_format"
    for type, side in product(("type1", "type2"), ("pro", "anti")):
        yield from formats.read(files / f"{split}_{type}_{side}_stereotype.v4_auto_conll", "conll")
