"""A string that knows its format, and which of its spans must not be changed."""

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any, NamedTuple, Self

from anaphor.document import Offsets
from anaphor.errors import InputError, check_choice

AUTO = "auto"
SUFFIXES = {
    "text": (),
    "markdown": (".md", ".markdown", ".mdx", ".rmd", ".qmd"),
    "html": (".html", ".htm", ".xhtml"),
    "xml": (".xml", ".tei"),
    "subtitles": (".vtt", ".srt"),
    "mail": (".eml",),
}
"""The formats in which prose can be read, each with the suffixes of its files."""
SETTINGS = ("text_format", "protected_spans", "turn_spans")
"""The fields in which a row holds the settings of its text."""


class Message(NamedTuple):
    """The place of one message in the transcript of a chat. `start` and `end` are the offsets of what is said."""

    speaker: Offsets
    start: int
    end: int


class Text(str):
    """A string with the settings for reading it.

    `format` is "text", "markdown", "html", "xml", "subtitles" or "mail"; with "auto", the content shows it. The spans
    in `protect`, given as offsets, are read but never rewritten.
    """

    read_as: str = AUTO
    protected: tuple[Offsets, ...] = ()
    turns: tuple[Message, ...] = ()

    def __new__(cls, text: str, format: str | None = None, protect: Iterable[Offsets] | None = None) -> Self:
        if not isinstance(text, str):
            raise InputError(f"text: expected a string, not {type(text).__name__}")
        self = super().__new__(cls, text)
        if isinstance(text, Text):
            vars(self).update(vars(text))
        if format is not None and format != AUTO:
            check_choice("format", str(format), (AUTO, *SUFFIXES))
            self.read_as = format
        if protect is not None:
            self.protected += _spans("protect", protect, len(text))
        return self

    def settings(self) -> dict[str, Any]:
        """Return the fields that a stored result needs so that its text is read in the same way again."""
        format, spans = self.read_as if self.read_as != AUTO else None, [list(span) for span in self.protected]
        turns = [[turn.speaker[0], turn.start, turn.end] for turn in self.turns]
        return {name: value for name, value in zip(SETTINGS, (format, spans, turns), strict=True) if value}

    @classmethod
    def stored(cls, text: str, row: Mapping[str, Any]) -> Self:
        """Return the text with the settings that `settings` has put into the row."""
        self = cls(text, row.get("text_format") or None)
        self.protected = _spans("protected_spans", row.get("protected_spans") or (), len(text))
        try:
            turns = [map(index, own) for own in row.get("turn_spans") or ()]
            self.turns = self.turns or tuple(
                Message((first, start - len(": ")), start, end) for first, start, end in turns
            )
        except TypeError, ValueError:
            raise InputError("turn_spans: each turn must be three offsets") from None
        _spans("turn_spans", (span for turn in self.turns for span in (turn.speaker, turn[1:])), len(text))
        return self


def _spans(name: str, given: Iterable[Any], length: int) -> tuple[Offsets, ...]:
    try:
        spans = tuple((index(start), index(end)) for start, end in given)
    except TypeError, ValueError:
        raise InputError(f"{name}: expected a list of (start, end) offsets") from None
    for start, end in spans:
        if not 0 <= start <= end <= length:
            raise InputError(f"{name}: the span {start}-{end} does not lie in the text")
    return spans
