"""TNE: news with coreference among base noun phrases. Most pronouns for things are not marked."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from anaphor.formats import Annotated
from anaphor.formats.files import expand
from anaphor.formats.offsets import marked_text
from anaphor.formats.source import Source, read_bytes

_LITERAL = re.compile(r"^\s*var (text|nps|coref) = (.*?);?\s*$", re.MULTILINE)
_FILES = {"dev": "dev-v1.1.jsonl.gz", "test": "test.jsonl.gz"}


def read_tne(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the documents of a split. The training split is read from the HTML pages of the makers' data viewer."""
    if split == "train":
        yield from map(read_page, expand([folder / "data_interface" / "train"]))
        return
    path = folder / "data" / _FILES[split]
    for row in map(json.loads, read_bytes(path).splitlines()):
        phrases = row["nps"].values() if isinstance(row["nps"], dict) else row["nps"]
        places = {phrase["id"]: (phrase["first_char"], phrase["last_char"]) for phrase in phrases}
        chains = [[places[member] for member in chain["members"]] for chain in row["coref"] if chain["members"]]
        yield marked_text(row["id"], row["text"], chains, str(path))


def read_page(path: Path) -> Annotated:
    """Read the document on one viewer page. The page runs its paragraphs together, so blank lines are inserted."""
    page = {name: ast.literal_eval(value) for name, value in _LITERAL.findall(Source.open(path).text)}
    layout, phrases, chains = page["text"], page["nps"], page["coref"]
    text = layout["raw_text"]
    breaks = sorted({part["start_index"] for part in layout["subtitles"] + layout["paragraphs"]}, reverse=True)
    for start in breaks:
        text = f"{text[:start]}\n\n{text[start:]}"

    def moved(start: int, end: int) -> tuple[int, int]:
        return start + 2 * sum(at <= start for at in breaks), end + 2 * sum(at < end for at in breaks)

    places = {phrase["id"]: moved(phrase["start_index"], phrase["end_index"]) for phrase in phrases}
    marked = [[places[member] for member in chain["members"]] for chain in chains if chain["members"]]
    return marked_text(f"r{path.stem}", text, marked, str(path))
