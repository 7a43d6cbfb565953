"""A mention as a stretch of words."""

from typing import NamedTuple


class Phrase(NamedTuple):
    """A mention's words, with what the analyser says of its head."""

    head: int
    start: int
    end: int
    coordinated: bool
    type: str
