"""A small set of things for each mention, held so that many pairs can be compared at once."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np


class Numbering:
    """Gives equal things the same number, from 1 up."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def each(self, things: Iterable[Hashable]) -> np.ndarray:
        """The number of each thing; 0 for an empty one."""
        numbers = self._numbers
        return np.array([numbers.setdefault(thing, len(numbers) + 1) if thing else 0 for thing in things], np.int64)

    def sets(self, groups: Sequence[Iterable[Hashable]], most: int) -> "Sets":
        """A set from each group's first `most` distinct things."""
        distinct = [list(dict.fromkeys(filter(None, group)))[:most] for group in groups]
        sizes = np.array(list(map(len, distinct)), dtype=np.int64)
        members = np.zeros((int(sizes.max(initial=1)), len(groups)), dtype=np.int32)
        members.T[np.arange(len(members)) < sizes[:, None]] = self.each(t for group in distinct for t in group)
        return Sets(members, sizes)


@dataclass(frozen=True, slots=True)
class Sets:
    """`members[place, mention]` is a number from a `Numbering`, or 0 past the set's size."""

    members: np.ndarray
    sizes: np.ndarray

    def hold(self, mentions: np.ndarray, things: np.ndarray) -> np.ndarray:
        """Whether each mention's set holds the thing that is broadcast against it."""
        found = np.zeros(np.broadcast_shapes(mentions.shape, things.shape), dtype=bool)
        for place in self.members:
            found |= place[mentions] == things
        return found & (things > 0)

    def shared(self, i: np.ndarray, other: "Sets", j: np.ndarray) -> np.ndarray:
        """How many members the sets `i`, a column, share with the sets `j` of `other`."""
        own = self.members[:, i]
        width = int(own.max(initial=0)) + 2
        rows = np.arange(len(i))[:, None] * width
        table = np.zeros(len(i) * width, dtype=np.int8)
        table[rows + own] = own > 0
        return table[rows + np.minimum(other.members[:, j], width - 1)].sum(axis=0)
