"""Reading the texts to resolve from files in any format. JSON Lines files are read one row at a time."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.util import find_spec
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
from anaphor.formats.rows import Row, json_rows, table_rows
from anaphor.formats.source import STANDARD_INPUT, Source, filled, is_utf_16, opened
from anaphor.formats.table import FORMATS, TEXT, detect, suffix_of
from anaphor.formats.text import AUTO, SETTINGS, SUFFIXES, Text

_BY_SUFFIX = {
    **{suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes if suffix != ".xml"},
    **{".txt": AUTO, ".text": AUTO, ".parquet": "parquet"},
}
"""The suffixes that decide a file's format whatever it contains."""
_LAST_RESORT = {".csv": "csv", ".tsv": "csv", ".psv": "csv", ".xml": "xml"}
_ROW_READERS = {"csv": table_rows, "tsv": table_rows, "json": json_rows}
INPUT_FORMATS = (*SUFFIXES, *_ROW_READERS, "parquet", *FORMATS)
_JSON_DOCUMENT = re.compile(r'\s*(?:\[\s*\{\s*"|\{[ \t]*[\r\n]\s*")')
_MOST_BYTES = 6 * MOST_CHARACTERS + 1_000_000
"""The most bytes to read for one text. In JSON, a character outside the astral planes takes at most six bytes."""


class Frame(NamedTuple):
    """The place of a text in its file, for writing the file back with only that text changed."""

    source: Source
    start: int
    end: int
    spell: Callable[[str], str] = str
    """Returns a new text as the file must have it in that place."""
    is_row: bool = False


class Input(NamedTuple):
    """A text to resolve."""

    document: Document
    """The unresolved document. It has the tokens of its file, if the file provides any."""
    place: str
    annotated: Annotated | None = None
    fields: Mapping[str, Any] = MappingProxyType({})
    """The fields of the input row that anaphor does not read."""
    chunks: list[Any] | None = None
    frame: Frame | None = None
    columns: Mapping[str, Any] | None = None
    """For a row of Parquet, its id and `fields` with their types."""

    @property
    def stored(self) -> dict[str, Any] | None:
        """The row, if it is a result that anaphor has written."""
        entities = self.fields.get("entities")
        if "lang" not in self.fields or not isinstance(entities, list) or not (entities or "quotations" in self.fields):
            return None
        is_ours = all(isinstance(entity, dict) and "mentions" in entity for entity in entities)
        fields = {name: value for name, value in self.fields.items() if value is not None}
        return fields | {"id": self.document.id, "text": self.document.text} if is_ours else None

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

    Unless a format is given, a file whose suffix indicates a kind of prose is read as prose, whatever it contains.
    """
    if format is not None:
        check_choice("format", format, INPUT_FORMATS)
    format = format or _BY_SUFFIX.get(suffix_of(file))
    try:
        if format == "parquet":
            yield from _parquet_rows(file, text_field, prefix)
            return
        with opened(file) as stream:
            yield from _read(file, stream, format, text_field, prefix)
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
        # A whole row on a pipe must be answered without waiting for what follows it.
        following = stream.peek(64) if suffix_of(file) == ".json" or start.text.strip() in ("[", "{") else b""
        if start.text.strip() and (format or _format_of(start, text_field, following)) == "jsonl":
            parts = (part for line in chain([opening], lines) for part in line.splitlines())
            yield from _rows(file, parts, text_field, prefix)
            return
    is_prose = format in (AUTO, *SUFFIXES)
    data = opening + stream.read(_MOST_BYTES if is_prose else -1)
    if is_prose and len(data) > _MOST_BYTES:
        raise Source(file, "").error(None, f"the text has over {MOST_CHARACTERS:,} characters; split it")
    source = Source.of(file, data)
    if not source.text.strip():
        raise source.error(None, "there is no text here")
    if (format := format or _format_of(source, text_field)) in (AUTO, *SUFFIXES):
        document = Document("0" if file == STANDARD_INPUT else str(file), "und", Text(source.text, format))
        frame = None if format in (AUTO, TEXT) else Frame(source, 0, len(source.text))
        yield Input(document, source.name, frame=frame)
    elif format in _ROW_READERS:
        yield from _framed_rows(source, _ROW_READERS[format](source, text_field), text_field, prefix)
    elif format == "jsonl":
        yield from _rows(file, source.lines, text_field, prefix)
    else:
        for own in documents_in(source, format):
            document = Document(own.id, "und", own.text, tokens=own.tokens if own.own_tokens else None)
            yield Input(document, own.place, own, own.fields)


def _format_of(source: Source, text_field: str, following: bytes = b"") -> str:
    """Detect the format of a file, or of its first line if the bytes `following` come after it.

    Rows with the text field count as "jsonl" even if they also have e2e's "sentences".
    """
    format, suffix = detect(source), suffix_of(source.path)
    if format == "e2e":
        with suppress(InputError):
            format = "jsonl" if text_field in next(source.json_rows())[1] else format
    if format == "jsonl" and suffix == ".json":
        return "jsonl" if _has_several_rows(source.text, bool(following.strip())) else "json"
    if format in ("jsonl", TEXT) and _JSON_DOCUMENT.match(source.text + following.decode("utf-8", "replace")):
        return "json"
    if format == TEXT or (format == "muc" and suffix == ".xml" and not re.search("<(?:COREF|DOCNO)", source.text)):
        return _LAST_RESORT.get(suffix, AUTO)
    return format


def _has_several_rows(text: str, goes_on: bool) -> bool:
    first, _, rest = text.strip().partition("\n")
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(first), dict) and (goes_on or bool(rest))
    return False


def _framed_rows(
    source: Source, rows: Iterable[Row | InputError], text_field: str, prefix: str
) -> Iterator[Input | InputError]:
    place = -1
    for place, row in enumerate(rows):
        try:
            if isinstance(row, InputError):
                raise row
            item = row_input(row.values, text_field, f"{prefix}{place}", source.place(row.line))
            yield item if item.stored else item._replace(frame=Frame(source, row.start, row.end, row.spell, True))
        except InputError as error:
            yield error
    if place < 0:
        raise source.error(None, "the table has no rows below its header")


def _parquet_rows(file: Path, text_field: str, prefix: str) -> Iterator[Input | InputError]:
    if not find_spec("pyarrow"):
        raise InputError.at(file, None, "this needs pyarrow: install the parquet extra, as in pip install '.[parquet]'")
    from anaphor.formats import parquet

    for place, columns in enumerate(parquet.read(file)):
        if not place:  # A missing column is one error, and not one for each row.
            row_input(dict.fromkeys(columns.keys() - SETTINGS, ""), text_field, "", str(file))
        try:
            row = {name: parquet.plain(value) for name, value in columns.items()}
            row[text_field] = "" if row[text_field] is None else row[text_field]
            item = row_input(row, text_field, f"{prefix}{place}", f"{file}, row {place + 1}")
            yield item._replace(columns={name: value for name, value in columns.items() if name != text_field})
        except InputError as error:
            yield error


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
        if any(row.get(name) for name in SETTINGS):
            text = Text.stored(text, row)
    except InputError as error:
        raise InputError.at(place, None, str(error)) from None
    others = {name: value for name, value in row.items() if name not in ("id", text_field)}
    return Input(Document(row.get("id", id), "und", text), place, fields=others)
