"""Reading GAP's table, in which each text has one pronoun and two names, and the answers that systems give to it."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from anaphor.formats.annotated import Annotated, Span
from anaphor.formats.offsets import marked_text
from anaphor.formats.source import Source

COLUMNS = ("ID", "Text", "Pronoun", "Pronoun-offset", "A", "A-offset", "A-coref", "B", "B-offset", "B-coref")

_TITLE = r"(?i)(?:[^\r\n]*+(?:\r\n?|\n)){0,8}?"
HEADER = _TITLE + r'(?P<row>[^\r\n]*?(?P<delimiter>[\t,;])[" ]*+pronoun[-_ ]offset[" ]*+(?P=delimiter))'
"""A pattern for the start of the table, up to its row of column names. A title may stand above that row."""
_ANSWER = r'(?P<delimiter>[\t,;])[" ]*+(?:true|false)[" ]*+'
_ANSWERS = re.compile(_TITLE + rf'(?P<row>[^\t,;\r\n]*+{_ANSWER}(?P=delimiter)[" ]*+(?:true|false)\b)')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Names(NamedTuple):
    """The two names of a row. As a document's `source`, they mark it as one that is scored with GAP's measure."""

    a: Span
    b: Span


def read(source: Source) -> Iterator[Annotated]:
    """Yield one document for each row.

    The first chain holds the pronoun, followed by any name that it refers to. Every other name is a singleton.
    """
    found = re.match(HEADER, source.text)
    rows = _rows(source, found) if found else iter(())
    line, header = next(rows, (1, []))
    header = [re.sub("[_ ]", "-", name.strip().lower()) for name in header]
    if missing := [name for name in COLUMNS if name.lower() not in header]:
        raise source.error(line, f"expected GAP's columns; this lacks {', '.join(missing)}")
    columns = {name: header.index(name.lower()) for name in COLUMNS}
    for line, cells in rows:
        if len(cells) <= max(columns.values()):
            raise source.error(line, f"expected {max(columns.values()) + 1} columns or more; this has {len(cells)}")
        row = {name: cells[k] if name == "Text" else cells[k].strip() for name, k in columns.items()}
        yield _document(source, line, row)


def _document(source: Source, line: int, row: dict[str, str]) -> Annotated:
    places = {}
    for column in ("Pronoun", "A", "B"):
        start = int(offset) if (offset := row[f"{column}-offset"]).isdecimal() and len(offset) < 10 else -1
        if start < 0 or not row[column] or not row["Text"].startswith(row[column], start):
            raise source.error(line, f"the text does not read {row[column]!r} at offset {offset}")
        places[column] = start, start + len(row[column])
    meant = [name for name in "AB" if _truth(source, line, row[f"{name}-coref"])]
    chains = [["Pronoun", *meant], *([name] for name in "AB" if name not in meant)]
    document = marked_text(row["ID"], row["Text"], [[places[n] for n in own] for own in chains], source.place(line))
    spans = dict(zip(chain(*chains), chain(*document.chains), strict=True))
    return replace(document, source=Names(spans["A"], spans["B"]))


def read_answers(source: Source) -> dict[str, tuple[bool, bool]] | None:
    """Read a response in the form that GAP's scorer takes: an id, then whether the pronoun refers to A and to B.

    The result is None if the file is of another kind.
    """
    if not (found := _ANSWERS.match(source.text)):
        return None
    answers: dict[str, tuple[bool, bool]] = {}
    for line, (name, *cells) in _rows(source, found):
        if len(cells) < 2:
            raise source.error(line, "expected three columns: the id, and TRUE or FALSE for each of A and B")
        if name.strip() in answers:
            raise source.error(line, f"{name!r} is answered twice")
        answers[name.strip()] = _truth(source, line, cells[0]), _truth(source, line, cells[1])
    return answers


def _rows(source: Source, first: re.Match[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row that is not empty, beginning with the row that was matched.

    GAP's own files do not quote their cells, so between tabs a quotation mark counts only if it encloses the cell.
    """
    above, tabs = len(source.text[: first.start("row")].splitlines()), first["delimiter"] == "\t"
    lines = (line.rstrip("\r") + "\n" for line in source.lines[above:])
    reader = csv.reader(lines, delimiter=first["delimiter"], quoting=csv.QUOTE_NONE if tabs else csv.QUOTE_MINIMAL)
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield above + reader.line_num, list(map(_unquoted, cells)) if tabs else cells
    except csv.Error as error:
        raise source.error(above + reader.line_num, str(error)) from None


def _unquoted(cell: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell


def _truth(source: Source, line: int, cell: str) -> bool:
    if (word := cell.strip().upper()) not in ("TRUE", "FALSE"):
        raise source.error(line, f"expected TRUE or FALSE, not {cell!r}")
    return word == "TRUE"
