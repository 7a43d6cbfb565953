"""The formats: a row each, and how a file's is told."""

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
"""Plain text, which holds no annotation and so has no row."""


@dataclass(frozen=True)
class Format:
    """A format with coreference."""

    name: str
    suffixes: tuple[str, ...]
    opening: re.Pattern[str]
    """Matches the start of such a file."""
    read: Callable[[Source], Iterator[Annotated]]
    writer: Callable[[Iterable[Annotated]], Iterator[str]] | None = None
    holds: frozenset[str] = frozenset()

    def write(self, documents: Iterable[Annotated], lost: Counter[str] | None = None) -> Iterator[str]:
        """The file in pieces. `lost` counts what the format cannot hold."""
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
    """A file name's ending in lower case, before any ".gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def by_name(path: Path) -> str | None:
    """The format that a file name's ending stands for."""
    suffix = suffix_of(path)
    return next((row.name for row in _ROWS if suffix in row.suffixes), None)


def detect(source: Source) -> str:
    """The format that the file's start shows; else the one that its name does; else plain text."""
    shown = next((row.name for row in _ROWS if row.opening.match(source.text)), None)
    return shown or by_name(source.path) or TEXT
