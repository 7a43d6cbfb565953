"""Readers for the public texts that the model-labelled corpus points into.

The offsets and checksums stored in that corpus depend on exactly what these readers return.
"""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from anaphor import formats
from anaphor.corpora import litbank, running_text, tne, treebanks
from anaphor.formats.files import expand
from anaphor.formats.source import Source
from anaphor.formats.spacing import as_typed, flatten

SHIPPED_DIALOGUES, SHIPPED_REDOCRED = 150, 250
"""How many documents at the start of CANARD and of Re-DocRED may be trained on. The rest are kept for evaluation."""


def _paragraphs(path: Path) -> str:
    """Read a file whose paragraphs are separated by blank lines, and join the lines within each paragraph."""
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", Source.open(path).text))
    return "\n\n".join(filter(None, paragraphs))


def _encyclopedia(folder: Path, document: str) -> str:
    return re.sub(r"(?m)^=+ *", "", _paragraphs(folder / "data" / "raw" / f"{document}.txt"))


def _onestop(folder: Path, document: str) -> str:
    lines = Source.open(folder / running_text.ONESTOP_ARTICLES / f"{document}.txt").lines
    return "\n\n".join(filter(None, map(str.strip, lines)))


def _ewt(folder: Path, document: str) -> str:
    return "\n\n".join(own.text for own in formats.read(folder / "not-to-release" / "sources" / document, "conllu"))


@lru_cache(maxsize=4)
def _json(path: Path) -> Any:
    return json.loads(Source.open(path).text)


def _redocred(folder: Path, document: str) -> str:
    """Return the text of a Re-DocRED document, whose name is its position in the file, counted from 0."""
    return as_typed(*flatten(_json(folder / "dev_revised.json")[int(document)]["sents"]))[0]


def dialogues(folder: Path) -> dict[str, dict[str, Any]]:
    """Return the row of the last question in each of CANARD's dialogues, keyed and sorted by the dialogue's id.

    The history in that row holds all the earlier turns of the dialogue.
    """
    rows = sorted(_json(folder / "dev.json"), key=lambda row: (row["QuAC_dialog_id"], row["Question_no"]))
    return {row["QuAC_dialog_id"]: row for row in rows}


def _canard(folder: Path, document: str) -> str:
    row = dialogues(folder)[document]
    turns: list[str] = [*row["History"], row["Question"]]
    said = (f"{('User', 'Assistant')[place % 2]}: {turn}" for place, turn in enumerate(turns[2:]))
    return "\n\n".join([*turns[:2], *said])  # The first two are the titles of the article and the section.


@lru_cache(maxsize=1)
def winogrande_items(folder: Path) -> dict[str, dict[str, str]]:
    """WinoGrande's items by their ids."""
    return {row["qID"]: row for _, row in Source.open(folder / "train_debiased.jsonl").json_rows()}


READERS: dict[str, Callable[[Path, str], str]] = {
    "de-klexikon": _encyclopedia,
    "de-eltec": lambda folder, document: running_text.read_eltec_novel(folder / "level1" / f"{document}.xml"),
    "litbank": lambda folder, document: _paragraphs(folder / "original" / f"{document}.txt"),
    "onestop": _onestop,
    "tne": lambda folder, document: tne.read_page(folder / "data_interface" / "train" / f"{document}.html").text,
    "ewt": _ewt,
    "redocred": _redocred,
    "canard": _canard,
    "winogrande": lambda folder, document: winogrande_items(folder)[document]["sentence"],
}
"""The reader for each corpus, by the name of its folder.

A reader takes that folder and the name of a document, and returns the document's text.
"""


@lru_cache(maxsize=2)
def source_text(corpora: Path, corpus: str, document: str) -> str:
    """Return the text of one document from a corpus in the folder `corpora`."""
    return READERS[corpus](corpora / corpus, document)


def shippable(corpora: Path, corpus: str) -> list[str]:
    """The names of the documents of a corpus that a shipped model may be trained on."""
    folder = corpora / corpus

    def stems(*parts: str | Path) -> list[str]:
        return [path.stem for path in expand([folder.joinpath(*parts)])]

    match corpus:
        case "de-klexikon":
            return [f"{part}/{name}" for part in ("wiki", "klexikon") for name in stems("data", "raw", part)]
        case "de-eltec":
            return [name for name in stems("level1") if name != running_text.ELTEC_KEPT_UNSEEN]
        case "litbank":
            return [name for name in litbank.names(folder, "train") if name != litbank.KEPT_UNSEEN]
        case "onestop":
            return stems(running_text.ONESTOP_ARTICLES)
        case "tne":
            return stems("data_interface", "train")
        case "ewt":
            return treebanks.ewt_train_files(folder)
        case "redocred":
            return [str(place) for place in range(SHIPPED_REDOCRED)]
        case "canard":
            return list(dialogues(folder))[:SHIPPED_DIALOGUES]
    return list(winogrande_items(folder))
