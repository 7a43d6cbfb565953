"""Unlabelled text that may shape a shipped model."""

from collections.abc import Iterator
from pathlib import Path

from anaphor.formats.files import expand
from anaphor.formats.source import Source


def read_onestop(folder: Path) -> Iterator[str]:
    """The news articles of OneStopEnglish, at the advanced level."""
    return _texts(folder / "Texts-SeparatedByReadingLevel" / "Adv-Txt")


def read_klexikon(folder: Path, part: str) -> Iterator[str]:
    """The articles of the part "klexikon" or "wiki"."""
    return _texts(folder / "data" / "raw" / part)


def _texts(folder: Path) -> Iterator[str]:
    return (Source.open(path).text for path in expand([folder]) if path.suffix == ".txt")
