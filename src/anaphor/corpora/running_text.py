"""Unlabelled text that may shape a shipped model."""

from collections.abc import Iterator
from pathlib import Path


def read_onestop(folder: Path) -> Iterator[str]:
    """The news articles of OneStopEnglish, at the advanced level."""
    for path in sorted((folder / "Texts-SeparatedByReadingLevel" / "Adv-Txt").glob("*.txt")):
        yield path.read_text(encoding="utf-8-sig")


def read_klexikon(folder: Path, part: str) -> Iterator[str]:
    """The articles of the part "klexikon" or "wiki"."""
    for path in sorted((folder / "data" / "raw" / part).glob("*.txt")):
        yield path.read_text(encoding="utf-8")
