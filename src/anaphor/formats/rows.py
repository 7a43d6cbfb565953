"""Files that hold a document in each row: CSV and its kin, and JSON arrays. Each can be written back in place."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from anaphor.errors import InputError
from anaphor.formats.fields import free_name
from anaphor.formats.source import Source

_SEPARATORS = ",;\t|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?\r?\n')
_ROWS_ABOVE_HEADER = 30
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_JSON_GAP = re.compile(r"[\s,:]*")


class Row(NamedTuple):
    """One row, with the place in the file of the value that holds its text."""

    values: dict[str, Any]
    line: int
    start: int
    end: int
    spell: Callable[[str], str]
    """Returns a new text as the file must have it in that place."""


class _Record(NamedTuple):
    cells: list[str]
    line: int
    start: int


def table_rows(source: Source, text_field: str) -> Iterator[Row | InputError]:
    """Yield the rows below the header, which is the first row that names the text's column. Empty rows are left out."""
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    dialect, header = _header(source, text_field)
    records = [own for own in _records(source, dialect) if own.start > header.start and any(map(str.strip, own.cells))]
    column, names = _column(header, text_field), list[str]()
    for place, name in enumerate(map(str.strip, header.cells)):
        own = text_field if place == column else "id" if name.lower() == "id" else name or f"column {place + 1}"
        names.append(own if place == column else free_name(own, {text_field, *names}))
    for cells, line, start in records:
        if any(cells[len(names) :]):
            cause = f"the row has {len(cells)} cells and the header {len(names)}"
            yield source.error(line, f"{cause}; a text with {dialect['delimiter']!r} in it must stand in quotes")
        elif cells != header.cells:  # Exports that were joined repeat their header.
            first, end = _cell_offsets(source.text, start, cells[: column + 1], dialect)
            values = dict(zip(names, [*cells, *[""] * len(names)], strict=False))
            spell = partial(_spelt_cell, dialect, source.text[first:end])
            yield Row(values, line, *((first, end) if column < len(cells) else (end, end)), spell)


def _records(source: Source, dialect: dict[str, Any]) -> Iterator[_Record]:
    stream = StringIO(source.text, newline="")
    reader, line, start = csv.reader(iter(stream.readline, ""), strict=True, **dialect), 1, 0
    try:
        for cells in reader:
            yield _Record(cells, line, start)
            line, start = reader.line_num + 1, stream.tell()
    except csv.Error as error:
        raise source.error(line, f"a quotation mark in this row is not closed or not doubled ({error})") from None


def _column(record: _Record, text_field: str) -> int:
    names = [cell.strip() for cell in record.cells]
    loose = [name.casefold() for name in names]
    if text_field in names:
        return names.index(text_field)
    return loose.index(text_field.casefold()) if text_field.casefold() in loose else -1


def _header(source: Source, text_field: str) -> tuple[dict[str, Any], _Record]:
    """Find the separator under which an early row names the text's column, and return its dialect and that row."""
    named = _NAMED_SEPARATOR.match(source.text)
    beside = re.search(
        rf'(?i)([^\w\s"])"?{re.escape(text_field)}\b|\b{re.escape(text_field)}"?([^\w\s"])', source.text[:9999]
    )
    separators = named[1] if named else _SEPARATORS + (beside[1] or beside[2] if beside else "")
    found, widest = list[tuple[tuple[int, int], dict[str, Any], _Record]](), list[str]()
    for separator in separators:
        dialect = _dialect(source, separator)
        early = list(_readable(islice(_records(source, dialect), _ROWS_ABOVE_HEADER)))
        widest = max([widest, *(own.cells for own in early[:3])], key=len)
        for header in (own for own in early if _column(own, text_field) >= 0):
            fitting = sum(len(own.cells) <= len(header.cells) for own in early)
            found.append(((len(header.cells) > 1, fitting), dialect, header))
    if not found:
        listed = ", ".join(repr(cell[:40]) for cell in widest[:20])
        raise source.error(1, f"no column is called {text_field!r}; the table has {listed}; name one with --text-field")
    return max(found, key=lambda own: own[0])[1:]


def _dialect(source: Source, separator: str) -> dict[str, Any]:
    """Return the settings for `csv`. Between tabs, quotation marks often are just part of the text."""
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": separator != "\t"}
    if separator == "\t":
        try:
            for _ in _records(source, dialect):
                pass
        except InputError:
            dialect["quoting"] = csv.QUOTE_NONE
    return dialect


def _readable(records: Iterator[_Record]) -> Iterator[_Record]:
    try:
        yield from records
    except InputError:
        return


def _cell_offsets(text: str, at: int, cells: list[str], dialect: dict[str, Any]) -> tuple[int, int]:
    """Return the offsets of the last of these cells, given that of the first."""
    start = end = at
    for cell in cells:
        start = at
        while dialect["skipinitialspace"] and text.startswith(" ", start):
            start += 1
        is_quoted = text.startswith('"', start) and "quoting" not in dialect
        end = start + len(cell) + (cell.count('"') + 2) * is_quoted
        at = end + 1
    return start, end


def _spelt_cell(dialect: dict[str, Any], old: str, text: str) -> str:
    """Return a cell's new text, quoted if need be. A formula is never changed, and no text becomes one."""
    if old.lstrip('"').startswith("="):
        return old
    text = f"'{text}" if _FORMULA.match(text) else text
    if "quoting" in dialect:
        return re.sub("[\t\r\n]", " ", text)
    needs_quotes = (
        old.startswith('"') or text.startswith('"') or any(own in text for own in f"{dialect['delimiter']}\r\n")
    )
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def json_rows(source: Source, text_field: str) -> Iterator[Row | InputError]:
    """Yield the rows of a JSON file: one object, an array of objects or strings, or an object around such an array."""
    text = source.text
    try:
        whole, start = json.loads(text), len(text) - len(text.lstrip())
    except json.JSONDecodeError as error:
        raise source.error(error.lineno, f"not JSON: {error.msg} at column {error.colno}") from None
    except RecursionError, ValueError:
        raise source.error(1, "the JSON is nested too deeply, or has too long a number") from None
    if isinstance(whole, dict) and text_field not in whole:
        arrays = (own for own in _members(text, start) if isinstance(own[1], list) and _have(own[1], text_field))
        _, whole, start, _ = next(arrays, ("", whole, start, 0))
    items = list(_members(text, start)) if isinstance(whole, list) else [("", whole, start, len(text.rstrip()))]
    if not any(isinstance(own[1], str) for own in items) and not _have([own[1] for own in items], text_field):
        names = next((", ".join(map(repr, own[1])) for own in items if isinstance(own[1], dict)), "") or "none"
        raise source.error(1, f"the field {text_field!r} is missing; the first row has {names}")
    line, counted = 1, 0
    for _, item, start, end in items:
        line, counted = line + text.count("\n", counted, start), start
        if isinstance(item, dict):
            start, end = {name: (a, b) for name, _, a, b in _members(text, start)}.get(text_field, (end, end))
        elif not isinstance(item, str):
            yield source.error(line, f"expected a JSON object or a string, not {type(item).__name__}")
            continue
        values = item if isinstance(item, dict) else {text_field: item}
        yield Row(values, line, start, end, partial(json.dumps, ensure_ascii=text.isascii()))


def _have(items: list[Any], text_field: str) -> bool:
    return any(isinstance(item, dict) and text_field in item for item in items)


def _members(text: str, start: int) -> Iterator[tuple[str, Any, int, int]]:
    """Yield the name, the value and the value's offsets of each member of the valid array or object at this offset."""
    decode, is_object, at = json.JSONDecoder().raw_decode, text[start] == "{", start + 1

    def after_gap(at: int) -> int:
        gap = _JSON_GAP.match(text, at)
        return gap.end() if gap else at

    while text[at := after_gap(at)] not in "]}":
        name, at = decode(text, at) if is_object else ("", at)
        value, end = decode(text, at := after_gap(at))
        yield name, value, at, end
        at = end
