"""Lists of words by gender."""

import json
from functools import cache
from pathlib import Path

from anaphor.lexicon.storage import DATA


def file(name: str) -> Path:
    """Return the path of a list, which is a JSON object that maps each gender to its words in lower case."""
    return DATA / f"genders-{name}.json"


@cache
def shipped(name: str) -> dict[str, str]:
    """Return the gender of each word in a list that comes with the package."""
    return {word: gender for gender, words in json.loads(file(name).read_bytes()).items() for word in words}
