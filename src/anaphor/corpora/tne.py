"""TNE: news with coreference among base noun phrases. Most pronouns for things are not marked."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from anaphor.document import Document, Entity, Mention

_LITERAL = re.compile(r"^\s*var (text|nps|coref) = (.*?);?\s*$", re.MULTILINE)


def read_tne(folder: Path) -> Iterator[Document]:
    """The training split, from the makers' viewer pages. Paragraphs are set off by blank lines."""
    for path in sorted((folder / "data_interface" / "train").glob("*.html")):
        page = {name: ast.literal_eval(value) for name, value in _LITERAL.findall(path.read_text(encoding="utf-8"))}
        yield _document(f"r{path.stem}", page["text"], page["nps"], page["coref"])


def _document(name: str, layout: dict, phrases: list[dict], chains: list[dict]) -> Document:
    text = layout["raw_text"]
    breaks = sorted({part["start_index"] for part in layout["subtitles"] + layout["paragraphs"]}, reverse=True)
    for start in breaks:
        text = f"{text[:start]}\n\n{text[start:]}"

    def mention(phrase: dict) -> Mention:
        start = phrase["start_index"] + 2 * sum(at <= phrase["start_index"] for at in breaks)
        end = phrase["end_index"] + 2 * sum(at < phrase["end_index"] for at in breaks)
        return Mention(start, end, text[start:end], (start, end))

    by_id = {phrase["id"]: mention(phrase) for phrase in phrases}
    members = [tuple(by_id[member] for member in chain["members"]) for chain in chains if chain["members"]]
    return Document(name, "en", text, tuple(Entity(k, own[0].text, None, own) for k, own in enumerate(members)))
