"""A file's text, with its name for messages."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import charset_normalizer

from anaphor.errors import InputError

STANDARD_INPUT = Path("-")

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True, slots=True)
class Source:
    """Decoded text. The path "-" stands for standard input."""

    path: Path
    text: str

    @classmethod
    def open(cls, path: Path) -> "Source":
        """Read UTF-8, UTF-16 or Windows-1252."""
        data = sys.stdin.buffer.read() if path == STANDARD_INPUT else read_bytes(path)
        readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
        # Its first choice for a long UTF-8 file with few accents is now and then Windows-1252.
        decoded = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
        if decoded is None:
            raise cls(path, "").error(None, "not text in UTF-8, UTF-16 or Windows-1252")
        return cls(path, str(decoded))

    @property
    def name(self) -> str:
        """How messages call it."""
        return "standard input" if self.path == STANDARD_INPUT else str(self.path)

    def error(self, line: int | None, cause: str) -> InputError:
        """An error at a line, counted from 1."""
        return InputError.at(self.name, line, cause)

    def place(self, line: int) -> str:
        """The same place as an error would name."""
        return f"{self.name}, line {line}"

    @property
    def lines(self) -> list[str]:
        """The lines. One that ended in CR LF keeps its CR."""
        return self.text.split("\n" if "\n" in self.text else "\r")

    def json_rows(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """The objects of JSON Lines, each with its line."""
        for number, line in enumerate(self.lines, 1):
            if line.strip():
                try:
                    row = json.loads(line)
                except json.JSONDecodeError as error:
                    raise self.error(number, f"not JSON: {error.msg} at column {error.colno}") from None
                except (RecursionError, ValueError):
                    raise self.error(number, "the JSON is nested too deeply, or has too long a number") from None
                if not isinstance(row, dict):
                    raise self.error(number, f"expected a JSON object, not {type(row).__name__}")
                yield number, row


def read_bytes(path: Path) -> bytes:
    """A file's bytes, or an error that names it."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError.at(path, None, (error.strerror or "cannot be read").lower()) from None
