"""GAP: 2,000 pronouns to train on, in the split that GAP calls "development", and 454 to evaluate on."""

from collections.abc import Iterator
from pathlib import Path

from anaphor import formats
from anaphor.formats import Annotated

SPLITS = ("development", "validation", "test")


def read_gap(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the documents of a split. The module `formats.gap` describes their chains."""
    return formats.read(folder / f"gap-{split}.tsv", "gap")
