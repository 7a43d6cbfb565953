"""CoNLL-U, with coreference in `Entity=`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from anaphor.document import Tokens
from anaphor.formats.annotated import Annotated, Span, Syntax

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")


def read(path: Path) -> Iterator[Annotated]:
    """The documents of a file."""
    content = path.read_text(encoding="utf-8")
    for part in re.split(r"(?m)^(?=# newdoc)", content):
        if re.search(r"(?m)^\d", part):
            yield _document(part, path.stem)


def _document(content: str, name: str) -> Annotated:
    text, gap, first, fused_until, fused_gap = "", "", 0, 0, ""
    rows: list[list[str]] = []
    starts: list[int] = []
    ends: list[int] = []
    sentences: list[int] = []
    parents: list[int] = []
    chains: dict[str, list[Span]] = defaultdict(list)
    opened: dict[str, list[tuple[int, str | None]]] = defaultdict(list)
    for line in content.split("\n"):
        if found := re.match(r"# newdoc id = (.*)", line):
            name = found[1]
        if re.match(r"# newpar\b", line) and text:
            gap = "\n\n"
        if not line or line[0] == "#":
            fused_until = 0
            continue
        row = line.split("\t")
        after = "" if "SpaceAfter=No" in row[9] else " "
        if "-" in row[0]:
            fused_until, fused_gap = int(row[0].split("-")[1]), after
        if not row[0].isdigit():
            continue
        if row[0] == "1":
            first = len(rows)
            sentences.append(first)
        starts.append(len(text) + len(gap))
        text += gap + row[1]
        ends.append(len(text))
        gap = "" if int(row[0]) < fused_until else fused_gap if int(row[0]) == fused_until else after
        parents.append(first + int(row[6]) - 1 if row[6] != "0" else -1)
        if found := re.search(r"Entity=([^|]+)", row[9]):
            for opening, alone, closing in _BRACKET.findall(found[1]):
                fields = (opening or closing).split("-")
                if opening:
                    opened[fields[0]].append((len(rows), fields[1] if len(fields) > 1 else None))
                if alone or closing:
                    start, kind = opened[fields[0]].pop()
                    chains[fields[0]].append(Span(start, len(rows) + 1, kind))
        rows.append(row)
    _, forms, _, tags, _, features, _, relations, _, _ = zip(*rows, strict=True)
    tokens = Tokens(forms, tuple(starts), tuple(ends), tuple(sentences))
    syntax = Syntax(tags, features, tuple(parents), relations)
    return Annotated(name, text, tokens, syntax, tuple(tuple(chain) for chain in chains.values()))
