"""GerDraCor-Coref: acts of German plays from 1730 to 1920. Speaker headings are marked as mentions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from anaphor.corpora.splits import by_tenths
from anaphor.formats import Annotated, Span, conll2012
from anaphor.formats.files import expand
from anaphor.formats.source import Source
from anaphor.formats.spacing import joined

_LONGEST_HEADING = 4


def read_gerdracor(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the acts of a split. All acts of a play are in one split, and the few unbalanced brackets are dropped."""
    files = list(expand([folder / "conll" / "part"]))
    plays = by_tenths(map(_play, files), split)
    for file in (file for file in files if _play(file) in plays):
        for act in conll2012.read(Source.open(file), repair=True):
            yield replace(act, id=file.name.partition(".")[0])


def _play(file: Path) -> str:
    """Return the play's DraCor id, which ends a file name such as `Braut_Act1.part.xml.v0d8.0.Dirndl.conll`."""
    return file.name.partition(".xml.")[2]


def as_transcript(act: Annotated) -> Annotated:
    """Reformat an act as people would type a dialogue.

    Each speech becomes a paragraph, and a speaker heading such as "VALER." becomes "Valer:".
    """
    forms, tokens = list(act.tokens.forms), act.tokens
    gaps = ["", *(act.text[end:start] for end, start in zip(tokens.ends, tokens.starts[1:], strict=False))]
    for first, end in pairwise([*(tokens.sentence_starts or ()), len(forms)]):
        if len(forms[first]) > 2 and forms[first].isupper():
            gaps[first] = "\n\n" if first else ""
            forms[first:end] = (form.title() if form.isupper() else form for form in forms[first:end])
            if forms[end - 1] == "." and end - first <= _LONGEST_HEADING:
                forms[end - 1] = ":"

    def without_stop(span: Span) -> Span:
        return span._replace(end=span.end - (span.end - span.start > 1 and forms[span.end - 1] in (".", ":")))

    text, tokens = joined(forms, gaps, tokens.sentence_starts)
    return replace(act, text=text, tokens=tokens, chains=tuple(tuple(map(without_stop, chain)) for chain in act.chains))
