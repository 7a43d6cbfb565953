"""The Potsdam Commentary Corpus: 176 German newspaper commentaries."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from anaphor import formats
from anaphor.corpora.splits import by_tenths
from anaphor.corpora.tiger import read_tiger
from anaphor.errors import InputError
from anaphor.formats import Annotated
from anaphor.formats.files import expand
from anaphor.formats.source import Source
from anaphor.formats.spacing import as_in


def read_pcc(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the documents of a split.

    The coreference comes from the MMAX2 files, the spacing from the primary text, and the heads, which are content
    words, from the TIGER trees.
    """
    projects = folder / "coreference-mmax"
    for name in by_tenths((file.stem for file in expand([projects])), split):
        [document] = formats.read(projects / f"{name}.mmax", "mmax2")
        syntax, firsts = read_tiger(trees := folder / "syntax" / f"{name}.xml")
        if len(syntax.parents) != len(document.tokens):
            raise InputError.at(trees, None, f"it has {len(syntax.parents)} words, and MMAX2 {len(document.tokens)}")
        text, tokens = as_in(Source.open(folder / "primary-data" / f"{name}.txt").text, document.tokens.forms, firsts)
        yield replace(document, text=text, tokens=tokens, syntax=syntax)
