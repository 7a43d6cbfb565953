"""GAP: in each text one pronoun, and two names that it may mean."""

import csv
from collections.abc import Iterator
from pathlib import Path

from anaphor.document import Document, Entity, Mention


def read_gap(folder: Path, split: str) -> Iterator[Document]:
    """A split. The first entity holds the pronoun, last, and any name that it means; other names stand alone."""
    with (folder / f"gap-{split}.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            meant = [_mention(row, name) for name in "AB" if row[f"{name}-coref"] == "TRUE"]
            others = [(_mention(row, name),) for name in "AB" if row[f"{name}-coref"] != "TRUE"]
            chains = [(*meant, _mention(row, "Pronoun")), *others]
            yield Document(row["ID"], "en", row["Text"], tuple(Entity(k, c[0].text, "person", c) for k, c in enumerate(chains)))


def _mention(row: dict[str, str], column: str) -> Mention:
    start = int(row[f"{column}-offset"])
    return Mention(start, start + len(row[column]), row[column], (start, start + len(row[column])))
