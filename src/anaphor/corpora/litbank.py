"""LitBank: the openings of 100 novels, with people, places, organisations and vehicles marked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from anaphor.document import Tokens
from anaphor.formats.annotated import Annotated, Span

KEPT_UNSEEN = "1342_pride_and_prejudice"
"""In the training split, but kept out of shipped models so that it can test whole books."""

_TYPES = {"PER": "person", "ORG": "organization", "VEH": "object", "LOC": "place", "GPE": "place", "FAC": "place"}
_SLACK = 200


def read_litbank(folder: Path, split: str) -> Iterator[Annotated]:
    """A split of fold 0, with the spacing and the paragraphs of the original books."""
    listed = folder / "lrec2020-coref" / "data" / "litbank_tenfold_splits" / "0" / f"{split}.ids"
    for name in sorted(line.removesuffix("_brat.tsv") for line in listed.read_text(encoding="utf-8").split()):
        files = folder / "coref" / "tsv"
        sentences = [line.split(" ") for line in (files / f"{name}_brat.txt").read_text(encoding="utf-8").splitlines()]
        forms = tuple(form for sentence in sentences for form in sentence)
        firsts = tuple(accumulate(map(len, sentences[:-1]), initial=0))
        gaps = _gaps(forms, (folder / "original" / f"{name}.txt").read_text(encoding="utf-8"))
        ends = tuple(accumulate(len(gap + form) for gap, form in zip(gaps, forms, strict=True)))
        starts = tuple(end - len(form) for end, form in zip(ends, forms, strict=True))
        text = "".join(gap + form for gap, form in zip(gaps, forms, strict=True))
        chains = _chains((files / f"{name}_brat.ann").read_text(encoding="utf-8"), firsts)
        yield Annotated(name, text, Tokens(forms, starts, ends, firsts), None, chains)


def _gaps(forms: tuple[str, ...], book: str) -> list[str]:
    """What stands before each word in the book. The annotated text leaves some things out, so it is sought anew."""
    gaps, at = [], 0
    for k, form in enumerate(forms):
        found = re.compile(r"\s*").match(book, at)
        start = found.end() if found else at
        if k == 0 or not book.startswith(form, start):
            ahead = re.compile(r"[\s_]*".join(map(re.escape, forms[k : k + 8])))
            start = found.start() if (found := ahead.search(book, at)) else book.find(form, at, at + _SLACK)
        if start < 0:
            gaps.append(" ")
            continue
        between = book[at:start]
        gaps.append("\n\n" if between.count("\n") > 1 else " " if between else "")
        at = start + len(form)
    return ["", *gaps[1:]]


def _chains(annotations: str, firsts: tuple[int, ...]) -> tuple[tuple[Span, ...], ...]:
    rows = [line.split("\t") for line in annotations.splitlines()]
    entity = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    chains = defaultdict(list)
    for row in (row for row in rows if row[0] == "MENTION"):
        sentence, first, last_sentence, last = map(int, row[2:6])
        span = Span(firsts[sentence] + first, firsts[last_sentence] + last + 1, _TYPES[row[7]])
        chains[entity.get(row[1], row[1])].append(span)
    return tuple(tuple(sorted(chain, key=lambda span: (span.start, -span.end))) for chain in chains.values())
