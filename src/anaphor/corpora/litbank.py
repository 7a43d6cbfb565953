"""LitBank: the openings of 100 novels, with people, places, organisations and vehicles marked."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from anaphor.formats.annotated import Annotated, Chains, Span, in_text_order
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
        yield Annotated(name, text, tokens, None, _chains(marks.text, firsts), place=marks.name)


def _chains(annotations: str, firsts: tuple[int, ...]) -> Chains:
    """Read the chains of one document. Predicates and appositives have no COREF row, so they become singletons."""
    rows = [line.split("\t") for line in annotations.splitlines()]
    entity = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    chains = defaultdict(list)
    for row in (row for row in rows if row[0] == "MENTION"):
        sentence, first, last_sentence, last = map(int, row[2:6])
        span = Span(firsts[sentence] + first, firsts[last_sentence] + last + 1, _TYPES[row[7]])
        chains[entity.get(row[1], row[1])].append(span)
    return tuple(map(in_text_order, chains.values()))
