"""The commonest surnames, in order of frequency."""

import json
from functools import cache

from anaphor.lexicon.storage import DATA

FILE = DATA / "surnames.json"


@cache
def shipped() -> dict[str, int]:
    """Return the rank of each lower-case surname in the list that comes with the package. The commonest has rank 0."""
    return {name: rank for rank, name in enumerate(json.loads(FILE.read_bytes()))}
