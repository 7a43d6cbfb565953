"""Compiles the lexicons of the package: `python -m anaphor.training.lexicons CORPORA`."""

import json
import sys
from itertools import chain
from pathlib import Path

import numpy as np

from anaphor.lexicon import first_names, wordnet

_LEXICOGRAPHER_FILES = {
    "person": [18],
    "group": [14],
    "place": [15],
    "time": [28],
    "animal": [5],
    "thing": [6, 8, 13, 17, 20, 27],
    "event": [4, 11, 19, 22],
    "abstract": [7, 9, 10, 12, 16, 21, 23, 24, 25, 26],
}
_MAJORITY = 9


def compile_wordnet(folder: Path) -> dict[str, np.ndarray]:
    """The nouns of Princeton WordNet's database files, as the arrays that `Wordnet` takes."""
    synsets = [row.partition(" | ")[0].split() for row in _rows(folder / "data.noun")]
    number = {fields[0]: k for k, fields in enumerate(synsets)}
    hypernyms = [[number[row[k + 1]] for k, field in enumerate(row) if field in ("@", "@i")] for row in synsets]
    entries = [row.split() for row in _rows(folder / "index.noun")]
    senses = [[number[offset] for offset in entry[-int(entry[2]) :]] for entry in entries]
    classes = {file: wordnet.CLASSES.index(name) for name, files in _LEXICOGRAPHER_FILES.items() for file in files}
    lemmas = "\n".join(entry[0].replace("_", " ") for entry in entries)
    return {
        "lemmas": np.frombuffer(lemmas.encode(), dtype=np.uint8),
        "senses": np.fromiter(chain(*senses), dtype=np.int32),
        "sense_counts": np.fromiter(map(len, senses), dtype=np.uint8),
        "hypernyms": np.fromiter(chain(*hypernyms), dtype=np.int32),
        "hypernym_counts": np.fromiter(map(len, hypernyms), dtype=np.uint8),
        "classes": np.array([classes.get(int(row[1]), 0) for row in synsets], dtype=np.uint8),
    }


def compile_first_names(folder: Path) -> dict[str, list[str]]:
    """The census's first names that belong mostly to one gender."""
    men, women = (
        {row.split()[0].lower(): float(row.split()[1]) for row in _rows(folder / "names" / f"dist.{sex}.first")}
        for sex in ("male", "female")
    )
    return {
        gender: sorted(name for name, share in own.items() if share >= _MAJORITY * other.get(name, 0))
        for gender, own, other in (("masculine", men, women), ("feminine", women, men))
    }


def _rows(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith(" ")]


if __name__ == "__main__":
    corpora = Path(sys.argv[1])
    np.savez_compressed(wordnet.file("en"), allow_pickle=False, **compile_wordnet(corpora / "wordnet-en"))
    first_names.FILE.write_text(json.dumps(compile_first_names(corpora / "names-census")) + "\n", encoding="utf-8")
