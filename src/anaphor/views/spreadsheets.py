"""Results as CSV. No cell becomes a formula when a spreadsheet opens the file."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from anaphor.document import Document
from anaphor.formats.source import STANDARD_INPUT
from anaphor.views.places import Places
from anaphor.views.terminal import one_line

_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
"""Where a formula could begin: at the start of a cell, or after a semicolon, at which many locales split a row."""
_MENTION_COLUMNS = "document", "entity", "name", "type", "start", "end", "line", "text", "confidence", "speaker"


def csv_row(cells: Iterable[object]) -> str:
    """Return one line of CSV. Text that a spreadsheet would take for a formula gets an apostrophe before it."""
    line = StringIO()
    csv.writer(line).writerow(_FORMULA.sub(r"\1'", one_line(own)) if isinstance(own, str) else own for own in cells)
    return line.getvalue()


def for_file(rows: Iterable[str], output: Path) -> Iterator[str]:
    """Begin a file, but not standard output, with the byte order mark without which Excel misreads UTF-8."""
    if output != STANDARD_INPUT:
        yield "\ufeff"
    yield from rows


def mention_rows(documents: Iterable[Document]) -> Iterator[str]:
    """Yield a header, and then for each document a row for each mention, in text order."""
    yield csv_row(_MENTION_COLUMNS)
    for document in documents:
        yield "".join(map(csv_row, _mention_cells(document)))


def _mention_cells(document: Document) -> Iterator[tuple[object, ...]]:
    places, names = Places(document), {entity.id: entity.name for entity in document.entities}
    for mention, entity in document.mentions():
        quotation = places.quotation(mention.start)
        speaker = names.get(quotation.speaker) if quotation and quotation.speaker is not None else None
        place = mention.start, mention.end, places.line(mention.start)
        yield str(document.id), entity.id, entity.name, entity.type, *place, mention.text, mention.confidence, speaker
