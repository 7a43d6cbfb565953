"""Treebanks without coreference, which teach the analyser."""

from pathlib import Path

from anaphor.formats import conllu
from anaphor.formats.annotated import Annotated


def read_ewt_train(folder: Path) -> list[Annotated]:
    """The training split of UD English-EWT."""
    sources = folder / "not-to-release"
    names = (sources / "file-lists" / "files.train").read_text(encoding="utf-8").split()
    return [doc for name in names for doc in conllu.read(sources / "sources" / name)]


def read_gsd(folder: Path, split: str) -> list[Annotated]:
    """The dev or test file of UD German-GSD: unrelated sentences, as one document."""
    return list(conllu.read(folder / f"de_gsd-ud-{split}.conllu"))


def read_pud(folder: Path) -> list[Annotated]:
    """UD German-PUD."""
    return list(conllu.read(folder / "de_pud-ud-test.conllu"))
