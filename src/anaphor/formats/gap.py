"""Reading GAP's table, in which each text has one pronoun and two names that the pronoun may refer to."""

from collections.abc import Iterator
from dataclasses import replace

from anaphor.formats.annotated import Annotated
from anaphor.formats.offsets import marked_text
from anaphor.formats.source import Source

HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref"
ROW = "a row of GAP"
"""The value of `source` that marks a document as coming from GAP, which is scored with its own measure."""


def read(source: Source) -> Iterator[Annotated]:
    """Yield one document for each row.

    The first chain holds the pronoun, followed by any name that it refers to. Every other name is a singleton.
    """
    header, *lines = source.lines
    if not header.startswith(HEADER):
        raise source.error(1, f"expected GAP's columns: {', '.join(HEADER.split())}")
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        row = dict(zip(HEADER.split(), line.rstrip("\r").split("\t"), strict=False))
        if len(row) < len(HEADER.split()):
            raise source.error(number, f"expected {len(HEADER.split())} columns or more; this has {len(row)}")
        places = {}
        for column in ("Pronoun", "A", "B"):
            start = int(offset) if (offset := row[f"{column}-offset"]).isdecimal() and len(offset) < 10 else -1
            if start < 0 or not row[column].strip() or not row["Text"].startswith(row[column], start):
                raise source.error(number, f"the text does not read {row[column]!r} at offset {offset}")
            places[column] = start, start + len(row[column])
        meant = [name for name in "AB" if row[f"{name}-coref"].upper() == "TRUE"]
        chains = [["Pronoun", *meant], *([name] for name in "AB" if name not in meant)]
        marked = [[places[name] for name in chain] for chain in chains]
        yield replace(marked_text(row["ID"], row["Text"], marked, source.place(number)), source=ROW)
