"""Reading and decoding input files, with error messages that name the file."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import Any, AnyStr, cast
from xml.etree import ElementTree

import charset_normalizer

from anaphor.errors import InputError

STANDARD_INPUT = Path("-")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_EXPORT = "save its text as a plain text file first"
_SIGNATURES = {
    (b"%PDF-",): "this is a PDF; extract its text first, for instance with pdftotext",
    (b"PK\x03\x04", b"PK\x05\x06"): f"this is a Word file, an e-book or another ZIP archive; unpack it, or {_EXPORT}",
    (b"\xd0\xcf\x11\xe0",): f"this is an older Word or Office file; {_EXPORT}",
    (b"{\\rtf",): f"this is an RTF document; {_EXPORT}",
    (b"%!PS",): f"this is PostScript; {_EXPORT}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): "this is a picture; run OCR on it first",
    (
        b"BZh91AY",
        b"\xfd7zXZ",
        b"\x28\xb5\x2f\xfd",
        b"7z\xbc\xaf",
        b"Rar!\x1a",
    ): "this is compressed; unpack it, or use gzip",
    (b"PAR1\x15",): "this is Parquet, which is read only from a file whose name ends in .parquet",
}


@dataclass(frozen=True, slots=True)
class Source:
    """The decoded text of a file, with its path. The path "-" stands for standard input."""

    path: Path
    text: str
    encoding: str = "utf_8"
    has_mark: bool = False
    """Whether the file begins with a byte order mark, which is not part of `text`."""

    @classmethod
    def open(cls, path: Path) -> Source:
        """Read a file in UTF-8, UTF-16 or Windows-1252, which may be gzipped."""
        with opened(path) as stream:
            return cls.of(path, stream.read())

    @classmethod
    def of(cls, path: Path, data: bytes, line: int | None = None) -> Source:
        """Decode the bytes of a whole file, or of the one line whose number is `line`."""
        options: dict[str, Any] = {"cp_isolation": _ENCODINGS, "preemptive_behaviour": False, "threshold": 1e9}
        readings = charset_normalizer.from_bytes(data, **options)
        # Prefer UTF-8: charset_normalizer sometimes ranks Windows-1252 first for a long UTF-8 file with few accents.
        decoded = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
        if decoded is None:
            raise cls(path, "").error(line, f"not text in UTF-8, UTF-16 or Windows-1252; {_EXPORT}, in UTF-8")
        if is_utf_16(data):
            return cls(path, str(decoded), "utf_16_le" if data[0] == 0xFF else "utf_16_be", True)
        return cls(path, str(decoded), "utf_8" if "utf_8" in decoded.could_be_from_charset else "cp1252", decoded.bom)

    @property
    def name(self) -> str:
        """The name by which messages refer to the file."""
        return "standard input" if self.path == STANDARD_INPUT else str(self.path)

    def error(self, line: int | None, cause: str) -> InputError:
        """Return an error that names this file and a line of it, counted from 1."""
        return InputError.at(self.name, line, cause)

    def place(self, line: int) -> str:
        """Return the file's name and the line number in the form that error messages use."""
        return f"{self.name}, line {line}"

    @property
    def lines(self) -> list[str]:
        """The lines of the text. A line that ended in CR LF keeps its CR."""
        return self.text.split("\n" if "\n" in self.text else "\r")

    def json_rows(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Parse the text as JSON Lines, and yield each object with its line number."""
        return ((number, self.json_row(number, line)) for number, line in filled(self.lines))

    def json_row(self, number: int, line: str) -> dict[str, Any]:
        """Parse one line as a JSON object. `number` is the line number to give in errors."""
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise self.error(number, f"not JSON: {error.msg} at column {error.colno}") from None
        except RecursionError, ValueError:
            raise self.error(number, "the JSON is nested too deeply, or has too long a number") from None
        if not isinstance(row, dict):
            raise self.error(number, f"expected a JSON object, not {type(row).__name__}")
        return row


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    """Open a text file as a stream of bytes, decompressing it if it is gzipped.

    If the file is not text, or cannot be read, an error is raised that names the file.
    """
    named = Source(path, "")
    try:
        with ExitStack() as stack:
            # Standard input gets a reader of its own, since a thread may wait on it while the process forks or ends.
            is_file = path != STANDARD_INPUT
            stream = stack.enter_context(open(path if is_file else sys.stdin.fileno(), "rb", closefd=is_file))
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = cast(BufferedReader, stack.enter_context(gzip.GzipFile(fileobj=stream)))
            start = stream.peek(1024)[:1024]
            if cause := next((cause for signatures, cause in _SIGNATURES.items() if start.startswith(signatures)), ""):
                raise named.error(None, cause)
            if start.count(0) > max(len(start) // 100, 1) and not is_utf_16(start):
                raise named.error(None, f"this is binary, or UTF-16 without a byte order mark; {_EXPORT}, in UTF-8")
            yield stream
    except EOFError, zlib.error, gzip.BadGzipFile:
        raise named.error(None, "the gzip file is damaged or cut short") from None
    except OSError as error:
        raise named.error(None, (error.strerror or "cannot be read").lower()) from None


def filled[AnyStr: (bytes, str)](lines: Iterable[AnyStr]) -> Iterator[tuple[int, AnyStr]]:
    """Yield the lines that are not blank, each with its line number."""
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def is_utf_16(start: bytes) -> bool:
    """Return whether the bytes begin with a UTF-16 byte order mark."""
    return start.startswith((b"\xff\xfe", b"\xfe\xff"))


def read_bytes(path: Path) -> bytes:
    """Return the bytes of a text file, decompressed if it is gzipped."""
    with opened(path) as stream:
        return stream.read()


def parse_xml(path: Path) -> ElementTree.Element:
    """Return the root element of an XML file. Malformed XML raises an error that names the file and the line."""
    try:
        return ElementTree.fromstring(read_bytes(path))
    except ElementTree.ParseError as error:
        raise InputError.at(path, error.position[0], f"not XML: {error.msg.partition(':')[0]}") from None
