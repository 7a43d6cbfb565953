"""The usual gender of first names."""

import json
from functools import cache
from pathlib import Path

FILE = Path(__file__).parent / "data" / "first-names.json"


def gender(name: str) -> str:
    """ "masculine" or "feminine" where nine in ten bearers of the lower-case name are; else empty."""
    return _genders().get(name, "")


@cache
def _genders() -> dict[str, str]:
    return {name: gender for gender, names in json.loads(FILE.read_bytes()).items() for name in names}
