"""The name and the part number that identify a document in CoNLL-2012, and in the JSON Lines of e2e-coref.

The reference scorer pairs documents by their header lines, and e2e-coref by the key `name_part`. A document from
either format therefore remembers how its file named it.
"""

import re
from typing import NamedTuple

from anaphor.formats.annotated import Annotated

_IN_ID = re.compile(r"(.*):(\d{1,9})")
_IN_KEY = re.compile(r"(.*)_(0|[1-9]\d{0,2})")


class Header(NamedTuple):
    """The `source` of a document from CoNLL-2012: the id that it was given, and its header line as it was written."""

    id: str
    line: str


DOC_KEY = "an e2e-coref row"
"""The `source` of a document whose id is a `doc_key` of e2e-coref."""


def name_and_part(document: Annotated) -> tuple[str, int]:
    """Return a document's name and its part number, which is 0 if its id shows none."""
    found = (_IN_KEY if document.source == DOC_KEY else _IN_ID).fullmatch(document.id)
    return (found[1], int(found[2])) if found else (document.id, 0)


def header_line(document: Annotated) -> str:
    """Return the line that begins a document in CoNLL-2012."""
    if isinstance(document.source, Header) and document.source.id == document.id:
        return document.source.line
    name, part = name_and_part(document)
    return f"#begin document ({' '.join(name.split())}); part {part:03d}"


def doc_key(document: Annotated) -> str:
    """Return a document's key in e2e-coref. For one from CoNLL-2012 that is `name_part`, and for any other its id."""
    return "{}_{}".format(*name_and_part(document)) if isinstance(document.source, Header) else document.id
