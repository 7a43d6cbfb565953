"""Reading the texts to resolve from files in any format. JSON Lines files are read one row at a time."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import BufferedReader
from itertools import chain, islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, AnyStr, NamedTuple

from anaphor.document import MOST_CHARACTERS, Document
from anaphor.errors import InputError, check_choice
from anaphor.formats.annotated import Annotated
from anaphor.formats.chat import as_text
from anaphor.formats.fields import with_fields
from anaphor.formats.files import documents_in
from anaphor.formats.source import STANDARD_INPUT, Source, filled, is_utf_16, opened
from anaphor.formats.table import FORMATS, TEXT, detect, suffix_of

_PLAIN = (".txt", ".text", ".md")
_MOST_BYTES = 6 * MOST_CHARACTERS + 1_000_000
"""The most bytes to read for one text. In JSON, a character outside the astral planes takes at most six bytes."""


class Input(NamedTuple):
    """A text to resolve."""

    document: Document
    """The unresolved document. It has the tokens of its file, if the file provides any."""
    place: str
    annotated: Annotated | None = None
    fields: Mapping[str, Any] = MappingProxyType({})
    """The fields of the input row that anaphor does not read."""
    chunks: list[Any] | None = None

    def row(self, own: dict[str, Any]) -> dict[str, Any]:
        """Return the output row `own` with the extra fields of the input row added."""
        return with_fields(own, self.fields)


def read_inputs(
    files: Iterable[Path], format: str | None = None, text_field: str = "text"
) -> Iterator[Input | InputError]:
    """Yield each text in the files. For a row or a file that cannot be read, yield the error instead of raising it."""
    files = iter(files)
    first_two = list(islice(files, 2))
    for file in chain(first_two, files):
        yield from read_file(file, format, text_field, id_prefix(file, len(first_two) > 1))


def id_prefix(file: Path, among_several: bool) -> str:
    """Return the prefix for the ids of rows that have no id of their own.

    Such a row is identified by its position, counted from "0". If there are several files, the name of its file is put
    before that number.
    """
    return f"{file}:" if among_several else ""


def read_file(file: Path, format: str | None, text_field: str, prefix: str) -> Iterator[Input | InputError]:
    """Yield each text in one file, or an error in its place, as `read_inputs` does.

    Unless a format is given, a file whose suffix indicates plain text is read as plain text, whatever it contains.
    """
    if format is not None:
        check_choice("format", format, [TEXT, *FORMATS])
    try:
        with opened(file) as stream:
            yield from _read(file, stream, format or (TEXT if suffix_of(file) in _PLAIN else None), text_field, prefix)
    except InputError as error:
        yield error


def _read(
    file: Path, stream: BufferedReader, format: str | None, text_field: str, prefix: str
) -> Iterator[Input | InputError]:
    lines, opening = iter(lambda: stream.readline(_MOST_BYTES), b""), b""
    if not is_utf_16(stream.peek(2)):
        for line in lines:
            opening += line
            if line.removeprefix(BOM_UTF8).strip():
                break
        start = Source(file, opening.removeprefix(BOM_UTF8).decode("utf-8", "replace"))
        if start.text.strip() and (format or _format_of(start, text_field)) == "jsonl":
            parts = (part for line in chain([opening], lines) for part in line.splitlines())
            yield from _rows(file, parts, text_field, prefix)
            return
    data = opening + stream.read(_MOST_BYTES if format == TEXT else -1)
    if format == TEXT and len(data) > _MOST_BYTES:
        raise Source(file, "").error(None, f"the text has over {MOST_CHARACTERS:,} characters; split it")
    source = Source.of(file, data)
    if not source.text.strip():
        raise source.error(None, "there is no text here")
    if (format := format or _format_of(source, text_field)) == TEXT:
        yield Input(Document("0" if file == STANDARD_INPUT else str(file), "und", source.text), source.name)
    elif format == "jsonl":
        yield from _rows(file, source.lines, text_field, prefix)
    else:
        for own in documents_in(source, format):
            document = Document(own.id, "und", own.text, tokens=own.tokens if own.own_tokens else None)
            yield Input(document, own.place, own, own.fields)


def _format_of(source: Source, text_field: str) -> str:
    """Detect the format. Rows with the text field count as "jsonl" even if they also have e2e's "sentences"."""
    if (format := detect(source)) == "e2e":
        with suppress(InputError):
            if text_field in next(source.json_rows())[1]:
                return "jsonl"
    return format


def _rows[AnyStr: (bytes, str)](
    file: Path, lines: Iterable[AnyStr], text_field: str, prefix: str
) -> Iterator[Input | InputError]:
    for place, (number, line) in enumerate(filled(lines)):
        try:
            source = Source(file, line) if isinstance(line, str) else Source.of(file, line, number)
            if source.text.strip():
                yield row_input(
                    source.json_row(number, source.text), text_field, f"{prefix}{place}", source.place(number)
                )
        except InputError as error:
            yield error


def row_input(row: Mapping[str, Any], text_field: str, id: str, place: str) -> Input:
    """Build the input for one row, whose text field must hold a string or a list of chat turns."""
    try:
        if text_field not in row:
            raise InputError(f"the field {text_field!r} is missing; the row has {', '.join(map(repr, row)) or 'none'}")
        text = as_text(row[text_field])
        if not isinstance(text, str):
            raise InputError(f"the field {text_field!r} must be a string or a list of turns, not {type(text).__name__}")
    except InputError as error:
        raise InputError.at(place, None, str(error)) from None
    others = {name: value for name, value in row.items() if name not in ("id", text_field)}
    return Input(Document(row.get("id", id), "und", text), place, fields=others)
