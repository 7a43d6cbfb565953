"""Lists of words by gender."""

import json
from functools import cache
from pathlib import Path

from anaphor.lexicon.storage import DATA


def file(name: str) -> Path:
    """Where a list lies: a JSON object with the lower-case words of each gender."""
    return DATA / f"genders-{name}.json"


@cache
def shipped(name: str) -> dict[str, str]:
    """The gender of each word of a list that comes with the package."""
    return {word: gender for gender, words in json.loads(file(name).read_bytes()).items() for word in words}
