"""GUM, and OntoGUM: the same texts under OntoNotes conventions."""

import re
from pathlib import Path

from anaphor.formats import conllu
from anaphor.formats.annotated import Annotated

NON_COMMERCIAL = frozenset({"essay", "fiction", "letter", "podcast", "whow"})


def genre(name: str) -> str:
    """The genre in a document's name."""
    return name.split("_")[1]


def _names(folder: Path, split: str) -> list[str]:
    sections = re.split(r"(?m)^## ", (folder / "splits.md").read_text(encoding="utf-8"))
    names = next(re.findall(r"GUM_\w+", section) for section in sections if section.split()[0] == split)
    return [name for name in names if genre(name) != "reddit"]  # distributed without their text


def read_gum(folder: Path, split: str) -> list[Annotated]:
    """A split of GUM."""
    return [doc for name in _names(folder, split) for doc in conllu.read(folder / "dep" / f"{name}.conllu")]


def read_ontogum(folder: Path, split: str) -> list[Annotated]:
    """A split of OntoGUM."""
    files = folder / "coref" / "ontogum" / "conllu"
    return [doc for name in _names(folder, split) for doc in conllu.read(files / f"{name}.conllu")]
