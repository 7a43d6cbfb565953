"""WinoBias: sentences with two occupations and a pronoun, which fits the stereotype ("pro") or not ("anti")."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from anaphor import formats
from anaphor.formats import Annotated


def read_winobias(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the dev or test sentences of both types.

    The id of each document contains its type and, for an "anti" sentence, `not_stereotype`.
    """
    files = folder / "WinoBias" / "wino" / "data" / "conll_format"
    for type, side in product(("type1", "type2"), ("pro", "anti")):
        yield from formats.read(files / f"{split}_{type}_{side}_stereotype.v4_auto_conll", "conll")
