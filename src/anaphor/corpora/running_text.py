"""Readers for unlabelled text that may be used in building a shipped model."""

from collections.abc import Iterator
from pathlib import Path

from anaphor.corpora import litbank
from anaphor.formats.files import expand
from anaphor.formats.source import Source, parse_xml

ONESTOP_ARTICLES = Path("Texts-SeparatedByReadingLevel", "Adv-Txt")
ELTEC_KEPT_UNSEEN = "DEU094"


def read_onestop(folder: Path) -> Iterator[str]:
    """The news articles of OneStopEnglish, at the advanced level."""
    return _texts(folder / ONESTOP_ARTICLES)


def read_klexikon(folder: Path, part: str) -> Iterator[str]:
    """Yield the articles in one part of the Klexikon corpus, either "klexikon" or "wiki"."""
    return _texts(folder / "data" / "raw" / part)


def _texts(folder: Path) -> Iterator[str]:
    return (Source.open(path).text for path in expand([folder]) if path.suffix == ".txt")


def read_novels(folder: Path) -> Iterator[str]:
    """Yield the full text of each book in LitBank's training split, except the one that is held out for testing."""
    names = (name for name in litbank.names(folder, "train") if name != litbank.KEPT_UNSEEN)
    return (Source.open(folder / "original" / f"{name}.txt").text for name in names)


def read_eltec(folder: Path) -> Iterator[str]:
    """Yield the novels of ELTeC-deu, except "Der Weg ins Freie", which is held out as a whole-book test."""
    for path in expand([folder / "level1"]):
        if path.suffix == ".xml" and path.stem != ELTEC_KEPT_UNSEEN:
            yield read_eltec_novel(path)


def read_eltec_novel(path: Path) -> str:
    """Return the text of one TEI file, with blank lines between its paragraphs."""
    paragraphs = parse_xml(path).iterfind(".//{*}body//{*}p")
    return "\n\n".join(" ".join("".join(paragraph.itertext()).split()) for paragraph in paragraphs)
