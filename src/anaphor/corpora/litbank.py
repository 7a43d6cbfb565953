"""LitBank: the openings of 100 novels, with people, places, organisations and vehicles marked."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from anaphor.formats.annotated import Annotated, Quotation, Span, in_text_order
from anaphor.formats.source import Source
from anaphor.formats.spacing import as_in, flatten

KEPT_UNSEEN = "1342_pride_and_prejudice"
"""A book in the training split that shipped models are not trained on, so that it can serve as a whole-book test."""

_TYPES = {"PER": "person", "ORG": "organization", "VEH": "object", "LOC": "place", "GPE": "place", "FAC": "place"}


def names(folder: Path, split: str) -> list[str]:
    """Return the names of the books in a split of LitBank's cross-validation fold 0."""
    listed = Source.open(folder / "lrec2020-coref" / "data" / "litbank_tenfold_splits" / "0" / f"{split}.ids")
    return sorted(line.removesuffix("_brat.tsv") for line in listed.text.split())


def read_litbank(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the documents in a split of fold 0, with the spacing and the paragraphs of the original books."""
    for name in names(folder, split):
        words, marks = (Source.open(folder / "coref" / "tsv" / f"{name}_brat.{kind}") for kind in ("txt", "ann"))
        forms, firsts = flatten(line.split(" ") for line in words.text.splitlines())
        text, tokens = as_in(Source.open(folder / "original" / f"{name}.txt").text, forms, firsts)
        chains, said = _chains(marks.text, firsts), Source.open(folder / "quotations" / "tsv" / f"{name}_brat.ann")
        quotations = _quotations(said.text, firsts, chains)
        yield Annotated(name, text, tokens, None, tuple(chains.values()), place=marks.name, quotations=quotations)


def _words(row: list[str], firsts: tuple[int, ...]) -> tuple[int, int]:
    sentence, first, last_sentence, last = map(int, row[2:6])
    return firsts[sentence] + first, firsts[last_sentence] + last + 1


def _quotations(
    annotations: str, firsts: tuple[int, ...], chains: dict[str, tuple[Span, ...]]
) -> tuple[Quotation, ...]:
    rows = [line.split("\t") for line in annotations.splitlines()]
    speakers = {row[1]: chains[row[2]][0] for row in rows if row[0] == "ATTRIB" and row[2] in chains}
    found = (Quotation(*_words(row, firsts), speakers.get(row[1])) for row in rows if row[0] == "QUOTE")
    return tuple(sorted(found, key=lambda own: own.start))


def _chains(annotations: str, firsts: tuple[int, ...]) -> dict[str, tuple[Span, ...]]:
    """Read the chains of one document by their names.

    Predicates and appositives have no COREF row, so they become singletons.
    """
    rows = [line.split("\t") for line in annotations.splitlines()]
    entity = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    chains = defaultdict(list)
    for row in (row for row in rows if row[0] == "MENTION"):
        chains[entity.get(row[1], row[1])].append(Span(*_words(row, firsts), _TYPES[row[7]]))
    return {name: in_text_order(spans) for name, spans in chains.items()}
