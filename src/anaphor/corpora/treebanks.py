"""Treebanks without coreference, which teach the analyser."""

from collections.abc import Iterator
from pathlib import Path

from anaphor import formats
from anaphor.formats import Annotated
from anaphor.formats.source import Source


def read_ewt_train(folder: Path) -> Iterator[Annotated]:
    """The training split of UD English-EWT."""
    sources = folder / "not-to-release"
    for name in Source.open(sources / "file-lists" / "files.train").text.split():
        yield from formats.read(sources / "sources" / name, "conllu")


def read_gsd(folder: Path, split: str) -> Iterator[Annotated]:
    """The dev or test file of UD German-GSD: unrelated sentences, as one document."""
    return formats.read(folder / f"de_gsd-ud-{split}.conllu", "conllu")


def read_pud(folder: Path) -> Iterator[Annotated]:
    """UD German-PUD."""
    return formats.read(folder / "de_pud-ud-test.conllu", "conllu")
