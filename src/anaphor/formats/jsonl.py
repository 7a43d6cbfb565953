"""anaphor's own JSON Lines: texts going in, and results coming out."""

from collections.abc import Iterable, Iterator

from anaphor.document import Document
from anaphor.errors import InputError
from anaphor.formats.annotated import Annotated
from anaphor.formats.offsets import annotated_from, document_from
from anaphor.formats.source import Source


def read_texts(source: Source, text_field: str = "text") -> Iterator[tuple[int, Document]]:
    """Each row's line and text. A row without an id is called by its place, from "0"."""
    for count, (line, row) in enumerate(source.json_rows()):
        if text_field not in row:
            raise source.error(
                line, f"the field {text_field!r} is missing; the row has {', '.join(map(repr, row)) or 'none'}"
            )
        if not isinstance(row[text_field], str):
            raise source.error(line, f"the field {text_field!r} must be a string, not {type(row[text_field]).__name__}")
        yield line, Document(row.get("id", str(count)), "und", row[text_field])


def read(source: Source) -> Iterator[Annotated]:
    """Results."""
    for line, row in source.json_rows():
        try:
            yield annotated_from(Document.from_dict(row), source.place(line))
        except InputError as error:
            raise source.error(line, str(error)) from None


def write(documents: Iterable[Annotated]) -> Iterator[str]:
    """A line a document."""
    for document in documents:
        kept = document.source if document.predicted is None else None
        yield (kept if isinstance(kept, Document) else document_from(document)).to_json() + "\n"
