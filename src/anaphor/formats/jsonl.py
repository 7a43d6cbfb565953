"""anaphor's own results as JSON Lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from anaphor.document import Document, json_line
from anaphor.errors import InputError
from anaphor.formats.annotated import Annotated
from anaphor.formats.fields import with_fields
from anaphor.formats.offsets import annotated_from, document_from
from anaphor.formats.source import Source


def read(source: Source) -> Iterator[Annotated]:
    """Yield the result on each line of a file as an annotated document."""
    for line, row in source.json_rows():
        try:
            document = Document.from_dict(row)
            known = document.to_dict().keys()
            others = {name: value for name, value in row.items() if name not in known}
            yield replace(annotated_from(document, source.place(line)), fields=others)
        except InputError as error:
            raise source.error(line, str(error)) from None


def write(documents: Iterable[Annotated]) -> Iterator[str]:
    """Yield one line of JSON for each document."""
    for document in documents:
        kept = document.source if document.predicted is None else None
        row = (kept if isinstance(kept, Document) else document_from(document)).to_dict()
        yield json_line(with_fields(row, document.fields)) + "\n"
