"""The table of supported formats, and the detection of a file's format."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from anaphor.errors import InputError
from anaphor.formats import conll2012, conllu, conllu_writer, e2e, gap, jsonl, losses, mmax2, muc, sheet
from anaphor.formats.annotated import Annotated
from anaphor.formats.source import Source

TEXT = "text"
"""The name for plain text, which holds no annotation and therefore has no row in the table."""


@dataclass(frozen=True)
class Format:
    """A file format that holds coreference annotation."""

    name: str
    suffixes: tuple[str, ...]
    opening: re.Pattern[str]
    """A pattern that matches the start of a file in this format."""
    read: Callable[[Source], Iterator[Annotated]]
    writer: Callable[[Iterable[Annotated]], Iterator[str]] | None = None
    holds: frozenset[str] = frozenset()

    def write(self, documents: Iterable[Annotated], lost: Counter[str] | None = None) -> Iterator[str]:
        """Yield the text of the file in pieces. Whatever the format cannot hold is counted in `lost`."""
        if self.writer is None:
            raise InputError(f"{self.name} can be read but not written; choose among {', '.join(WRITABLE)}")
        tally = Counter[str]() if lost is None else lost
        return self.writer(losses.fit(document, self.holds, tally) for document in documents)


_COMMENTS = r"(?:#[^\r\n]*+[\r\n]|[ \t]*+[\r\n])*?"
_WORDS = frozenset({losses.TOKENS, losses.CROSSING})
_RUNNING_TEXT = frozenset({losses.SPACING})
_MENTIONS = frozenset({losses.HEADS, losses.TYPES})

_ROWS = (
    Format(
        "conll",
        (".conll", ".v4_gold_conll", ".v4_auto_conll", ".gold_conll"),
        re.compile(_COMMENTS + conll2012.BEGIN.pattern),
        conll2012.read,
        conll2012.write,
        _WORDS | {losses.SPEAKERS},
    ),
    Format(
        "conllu",
        (".conllu",),
        re.compile(_COMMENTS + r"[01](?:[-.]\d+)?(?:\t[^\t\n]*){9}"),
        conllu.read,
        conllu_writer.write,
        _WORDS | _RUNNING_TEXT | _MENTIONS | {losses.ZEROS, losses.GAPS, losses.TREES, losses.COLUMNS},
    ),
    Format(
        "e2e",
        (".jsonlines",),
        re.compile(r'\s*\{(?![^\n]*"entities"\s*:)[^\n]*"sentences"\s*:\s*\[\s*\['),
        e2e.read,
        e2e.write,
        _WORDS | {losses.SPEAKERS, losses.OWN_CROSSING, losses.KEY, losses.EMPTY, losses.FIELDS},
    ),
    Format(
        "jsonl",
        (".jsonl", ".ndjson", ".json"),
        re.compile(r'\s*\{\s*"'),
        jsonl.read,
        jsonl.write,
        _RUNNING_TEXT
        | _MENTIONS
        | {losses.CROSSING, losses.OWN_CROSSING, losses.CONFIDENCES, losses.EMPTY, losses.FIELDS},
    ),
    Format(
        "muc",
        (".sgml", ".sgm", ".muc"),
        re.compile(r"\s*(?:<[^<>]*>\s*){0,3}<DOC[\s>]", re.IGNORECASE),
        muc.read,
        muc.write,
        _RUNNING_TEXT | {losses.MINIMAL, losses.OPTIONAL, losses.EMPTY},
    ),
    Format(
        "sheet",
        (".sheet",),
        re.compile(_COMMENTS + r"=== text \d+:"),
        sheet.read,
        sheet.write,
        _RUNNING_TEXT | {losses.HEADS, losses.QUOTATIONS, losses.EMPTY},
    ),
    Format("mmax2", (".mmax",), re.compile(r"\s*(?:<[^<>]*>\s*){0,3}<mmax_project"), mmax2.read),
    Format("gap", (), re.compile(gap.HEADER), gap.read),
)

FORMATS = {row.name: row for row in _ROWS}
WRITABLE = [row.name for row in _ROWS if row.writer]


def suffix_of(path: Path) -> str:
    """Return the suffix of a file name in lower case, ignoring a final ".gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def by_name(path: Path) -> str | None:
    """Return the format that the suffix of a file name indicates, or None if it indicates none."""
    suffix = suffix_of(path)
    return next((row.name for row in _ROWS if suffix in row.suffixes), None)


def detect(source: Source) -> str:
    """Detect a file's format from the start of its content, or else from its name. The fallback is plain text."""
    shown = next((row.name for row in _ROWS if row.opening.match(source.text)), None)
    return shown or by_name(source.path) or TEXT
