"""The texts to resolve, from files in any format. JSON Lines are read a row at a time."""

from collections.abc import Iterable, Iterator, Mapping
from io import BufferedReader
from itertools import chain
from pathlib import Path
from types import MappingProxyType
from typing import Any, AnyStr, NamedTuple

from anaphor.document import MOST_CHARACTERS, Document
from anaphor.errors import InputError, check_choice
from anaphor.formats.annotated import Annotated
from anaphor.formats.chat import as_text
from anaphor.formats.files import documents_in
from anaphor.formats.source import STANDARD_INPUT, Source, filled, is_utf_16, opened
from anaphor.formats.table import FORMATS, TEXT, detect, suffix_of

_PLAIN = (".txt", ".text", ".md")
_MOST_BYTES = 6 * MOST_CHARACTERS + 1_000_000
"""A character takes at most so many bytes in JSON, outside the astral planes."""


class Input(NamedTuple):
    """A text to resolve."""

    document: Document
    """With its file's tokens, if that has any."""
    place: str
    annotated: Annotated | None = None
    fields: Mapping[str, Any] = MappingProxyType({})
    """The other fields of its row."""
    chunks: list[tuple[int, int]] | None = None

    def row(self, own: dict[str, Any]) -> dict[str, Any]:
        """An output row with the other fields added. One whose name is taken by another value gets a prefix."""
        fields = ((name, value) for name, value in self.fields.items() if name not in own or own[name] != value)
        return own | {f"input_{name}" if name in own else name: value for name, value in fields}


def read_inputs(
    files: Iterable[Path], format: str | None = None, text_field: str = "text"
) -> Iterator[Input | InputError]:
    """Each text, or the error in place of a row or a file. A file named as plain text is taken for that."""
    if format is not None:
        check_choice("format", format, [TEXT, *FORMATS])
    for file in files:
        try:
            with opened(file) as stream:
                yield from _read(file, stream, format or (TEXT if suffix_of(file) in _PLAIN else None), text_field)
        except InputError as error:
            yield error


def _read(file: Path, stream: BufferedReader, format: str | None, text_field: str) -> Iterator[Input | InputError]:
    lines, opening = iter(lambda: stream.readline(_MOST_BYTES), b""), b""
    if not is_utf_16(stream.peek(2)):
        for line in lines:
            opening += line
            if line.strip():
                break
        if (format or detect(Source(file, opening.removeprefix(b"\xef\xbb\xbf").decode("latin-1")))) == "jsonl":
            yield from _rows(file, (part for line in chain([opening], lines) for part in line.splitlines()), text_field)
            return
    data = opening + stream.read(_MOST_BYTES if format == TEXT else -1)
    if format == TEXT and len(data) > _MOST_BYTES:
        raise Source(file, "").error(None, f"the text has over {MOST_CHARACTERS:,} characters; split it")
    source = Source.of(file, data)
    if (format := format or detect(source)) == TEXT:
        yield Input(Document("0" if file == STANDARD_INPUT else str(file), "und", source.text), source.name)
    elif format == "jsonl":
        yield from _rows(file, source.lines, text_field)
    else:
        for own in documents_in(source, format):
            yield Input(
                Document(own.id, "und", own.text, tokens=own.tokens if own.own_tokens else None), own.place, own
            )


def _rows(file: Path, lines: Iterable[AnyStr], text_field: str) -> Iterator[Input | InputError]:
    """A row without an id is called by its place, from "0"."""
    for place, (number, line) in enumerate(filled(lines)):
        try:
            source = Source(file, line) if isinstance(line, str) else Source.of(file, line, number)
            if source.text.strip():
                yield row_input(source.json_row(number, source.text), text_field, str(place), source.place(number))
        except InputError as error:
            yield error


def row_input(row: Mapping[str, Any], text_field: str, id: str, place: str) -> Input:
    """The text of a row: a string, or a list of chat turns."""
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
