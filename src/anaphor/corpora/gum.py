"""GUM, and OntoGUM, which has the same texts annotated according to the OntoNotes conventions."""

import re
from collections.abc import Iterator
from pathlib import Path

from anaphor import formats
from anaphor.formats import Annotated
from anaphor.formats.source import Source

NON_COMMERCIAL = frozenset({"essay", "fiction", "letter", "podcast", "whow"})


def genre(name: str) -> str:
    """Return the genre that is part of a document's name."""
    return name.split("_")[1]


def read_gum(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the documents of a split of GUM."""
    return _read(folder, folder / "dep", split)


def read_ontogum(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the documents of a split of OntoGUM."""
    return _read(folder, folder / "coref" / "ontogum" / "conllu", split)


def _read(folder: Path, files: Path, split: str) -> Iterator[Annotated]:
    for section in re.split(r"(?m)^## ", Source.open(folder / "splits.md").text):
        if section.split()[:1] == [split]:
            for name in re.findall(r"GUM_\w+", section):
                if genre(name) != "reddit":  # The Reddit documents are distributed without their text.
                    yield from formats.read(files / f"{name}.conllu", "conllu")
