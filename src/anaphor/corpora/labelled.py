"""anaphor's own model-labelled corpus, which follows the annotation scheme `ontonotes`.

A row whose text comes from a public corpus stores only where to find that text, not the text itself.
"""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from anaphor.corpora.source_texts import source_text
from anaphor.errors import InputError
from anaphor.formats.annotated import Annotated, Quotation, Span
from anaphor.formats.files import expand
from anaphor.formats.offsets import plain_tokens, words_between
from anaphor.formats.source import Source

SPLITS = ("train", "dev")
BLANK = re.compile(r"(?:\b[Tt]he )?_(?: ?['’]s\b)?")
"""Matches the blank in a WinoGrande sentence, which is replaced by a pronoun."""


class Passage(NamedTuple):
    """A labelled text."""

    document: Annotated
    lang: str
    genre: str
    is_partial: bool
    """Whether only one pronoun and its two candidates are labelled."""


def read_labelled(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the fully labelled documents of a split. The public corpora must be in the parent folder of `folder`."""
    passages = read_passages(folder, folder.absolute().parent, split, lambda row: "pronoun" not in row)
    return (passage.document for passage in passages)


def read_passages(
    folder: Path, corpora: Path, split: str, wanted: Callable[[dict[str, Any]], bool] = bool
) -> Iterator[Passage]:
    """Yield the passages of a split for whose stored row `wanted` returns true.

    The public texts are read from the folder `corpora`.
    """
    for row, place in rows(folder):
        if row["split"] == split and wanted(row):
            document = _document(row, text_of(row, corpora, place), place)
            yield Passage(document, row["lang"], row["genre"], "pronoun" in row)


def rows(folder: Path) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield each row as it is stored, together with its file and line."""
    for path in expand([folder]):
        if path.suffix == ".jsonl":
            source = Source.open(path)
            yield from ((row, source.place(line)) for line, row in source.json_rows())


def checksum(text: str) -> str:
    """Return the first 16 hexadecimal digits of a text's SHA-256 hash."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def text_of(row: Mapping[str, Any], corpora: Path, place: str = "") -> str:
    """Return the text that a row holds, or else the public text that it points to.

    If the row has a pronoun, the blank in the public text is filled with it.
    """
    if "text" in row:
        return row["text"]
    source = row["source"]
    if not (folder := corpora / source["corpus"]).is_dir():
        raise InputError.at(place, None, f"its text is in the corpus {source['corpus']}, which should be at {folder}")
    text = source_text(corpora, source["corpus"], source["document"])[source["start"] : source["end"]]
    if checksum(text) != source["checksum"]:
        cause = f"{source['document']} in {folder} is not the text that was labelled; use the commit that the docs name"
        raise InputError.at(place, None, cause)
    return BLANK.sub(row["pronoun"], text, count=1) if "pronoun" in row else text


def _document(row: Mapping[str, Any], text: str, place: str) -> Annotated:
    """Build the document for a row, which stores each mention as its start, its end and the start of its head word."""
    quoted = row.get("quotations", [])
    edges = [edge for chain in row["chains"] for mention in chain for edge in mention]
    tokens = plain_tokens(text, [*edges, *(quotation[side] for quotation in quoted for side in ("start", "end"))])

    def words(start: int, end: int) -> tuple[int, int]:
        return words_between(tokens.starts, tokens.ends, start, end)

    chains = tuple(
        tuple(Span(*words(start, end), head=words(head, end)[0]) for start, end, head in chain)
        for chain in row["chains"]
    )
    quotations = tuple(
        Quotation(
            *words(own["start"], own["end"]),
            *(None if own[role] is None else chains[own[role]][0] for role in ("speaker", "addressee")),
        )
        for own in quoted
    )
    return Annotated(row["id"], text, tokens, None, chains, own_tokens=False, place=place, quotations=quotations)
