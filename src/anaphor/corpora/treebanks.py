"""Readers for treebanks without coreference, on which the analyser is trained."""

from collections.abc import Container, Iterator
from pathlib import Path

from anaphor import formats
from anaphor.formats import Annotated
from anaphor.formats.source import Source


def ewt_train_files(folder: Path) -> list[str]:
    """The names of the files of UD English-EWT's training split."""
    return Source.open(folder / "not-to-release" / "file-lists" / "files.train").text.split()


def read_ewt_train(folder: Path, without: Container[str] = ()) -> Iterator[Annotated]:
    """Yield the documents of UD English-EWT's training split, skipping the files named in `without`."""
    for name in ewt_train_files(folder):
        if name not in without:
            yield from formats.read(folder / "not-to-release" / "sources" / name, "conllu")


def read_gsd(folder: Path, split: str) -> Iterator[Annotated]:
    """Read the dev or test file of UD German-GSD, whose unrelated sentences are returned as a single document."""
    return formats.read(folder / f"de_gsd-ud-{split}.conllu", "conllu")


def read_pud(folder: Path) -> Iterator[Annotated]:
    """Yield the documents of UD German-PUD."""
    return formats.read(folder / "de_pud-ud-test.conllu", "conllu")
