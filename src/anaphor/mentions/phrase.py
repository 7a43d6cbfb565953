"""A mention as a stretch of words."""

from typing import NamedTuple


class Phrase(NamedTuple):
    """A mention's position in word indices, whether it is a coordination, and the entity type of its head."""

    head: int
    start: int
    end: int
    coordinated: bool
    type: str
