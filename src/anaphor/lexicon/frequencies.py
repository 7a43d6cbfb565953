"""The commonest words of a language, in order of frequency."""

import json
from functools import cache
from pathlib import Path

from anaphor.lexicon.storage import DATA


def file(language: str) -> Path:
    """Return the path of a language's word list, which is a JSON array of lower-case words."""
    return DATA / f"frequencies-{language}.json"


@cache
def shipped(language: str) -> dict[str, int]:
    """Return the rank of each word in the list that comes with the package. The commonest word has rank 0."""
    return {word: rank for rank, word in enumerate(json.loads(file(language).read_bytes()))}
