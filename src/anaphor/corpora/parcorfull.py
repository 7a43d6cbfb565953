"""The German talks of ParCorFull. They have clause antecedents, and neither singletons nor trees."""

from collections.abc import Iterator
from pathlib import Path

from anaphor import formats
from anaphor.formats import Annotated


def read_parcorfull(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield all 20 talks, which make up the only split, "test"."""
    for part in ("DiscoMT", "TED"):
        yield from formats.read(folder / "corpus" / part / "DE", "mmax2")
