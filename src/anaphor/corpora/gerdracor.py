"""GerDraCor-Coref: acts of German plays from 1730 to 1920. Speaker headings are marked as mentions."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from anaphor.corpora.splits import by_tenths
from anaphor.formats import Annotated, conll2012
from anaphor.formats.files import expand
from anaphor.formats.source import Source


def read_gerdracor(folder: Path, split: str) -> Iterator[Annotated]:
    """The acts of a split, which is made by play. The few unbalanced brackets are dropped."""
    files = expand([folder / "conll" / "part"])
    plays = by_tenths(map(_play, files), split)
    for file in (file for file in files if _play(file) in plays):
        for act in conll2012.read(Source.open(file), repair=True):
            yield replace(act, id=file.name.partition(".")[0])


def _play(file: Path) -> str:
    """The play's id in DraCor, as in `Braut_Act1.part.xml.v0d8.0.Dirndl.conll`."""
    return file.name.partition(".xml.")[2]
