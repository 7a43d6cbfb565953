"""anaphor's own results as JSON Lines."""

from collections.abc import Iterable, Iterator

from anaphor.document import Document
from anaphor.errors import InputError
from anaphor.formats.annotated import Annotated
from anaphor.formats.offsets import annotated_from, document_from
from anaphor.formats.source import Source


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
