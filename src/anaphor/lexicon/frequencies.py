"""The commonest words of a language, in order."""

import json
from functools import cache
from pathlib import Path

from anaphor.lexicon.storage import DATA


def file(language: str) -> Path:
    """Where a list lies: a JSON array of lower-case words."""
    return DATA / f"frequencies-{language}.json"


@cache
def shipped(language: str) -> dict[str, int]:
    """Each word's rank, from 0."""
    return {word: rank for rank, word in enumerate(json.loads(file(language).read_bytes()))}
