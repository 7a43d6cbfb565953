"""Stores a small set of values for each mention, in a form that lets many pairs of mentions be compared at once."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np


class Numbering:
    """Assigns numbers to values, starting from 1, so that equal values get the same number."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def each(self, things: Iterable[Hashable]) -> np.ndarray:
        """Return the number of each value. An empty value gets 0."""
        numbers = self._numbers
        found = [numbers.setdefault(thing, len(numbers) + 1) if thing else 0 for thing in things]
        return np.array(found, np.int64)

    def sets(self, groups: Sequence[Iterable[Hashable]], most: int) -> Sets:
        """Build one set for each group, from the first `most` distinct values in that group."""
        distinct = [list(dict.fromkeys(filter(None, group)))[:most] for group in groups]
        sizes = np.array(list(map(len, distinct)), dtype=np.int64)
        if not any(distinct):
            return Sets(np.zeros((1, len(groups)), dtype=np.int32), sizes, True)
        members = np.zeros((int(sizes.max(initial=1)), len(groups)), dtype=np.int32)
        members.T[np.arange(len(members)) < sizes[:, None]] = self.each(t for group in distinct for t in group)
        return Sets(members, sizes, False)


@dataclass(frozen=True, slots=True)
class Sets:
    """One set for each mention.

    `members[place, mention]` is a number from a `Numbering`, or 0 where `place` is beyond the size of the set.
    """

    members: np.ndarray
    sizes: np.ndarray
    is_empty: bool

    def hold(self, mentions: np.ndarray, things: np.ndarray) -> np.ndarray:
        """Return whether each mention's set contains the corresponding value. The two arrays are broadcast."""
        found = np.zeros(np.broadcast(mentions, things).shape, dtype=bool)
        for place in self.members:
            found |= place[mentions] == things
        return found & (things > 0)

    def shared(self, i: np.ndarray, other: Sets, j: np.ndarray) -> np.ndarray:
        """Count the members that the sets of the mentions `i` share with the sets of the mentions `j` in `other`.

        `i` must be a column vector.
        """
        if self.is_empty or other.is_empty:
            return np.zeros(np.broadcast(i, j).shape, dtype=np.int64)
        own, others = self.members[:, i], other.members[:, j]
        # The members of the sets of `i` are renumbered, so that the table does not grow with the text.
        places = np.zeros(max(own.max(initial=0), others.max(initial=0)) + 1, dtype=np.int32)
        places[own.ravel()] = np.arange(1, own.size + 1)
        places[0] = 0
        rows = np.arange(len(i))[:, None] * (own.size + 1)
        table = np.zeros(len(i) * (own.size + 1), dtype=np.int8)
        table[rows + places[own]] = own > 0
        return table[rows + places[others]].sum(axis=0)


def previous(keys: np.ndarray, eligible: np.ndarray | bool = True) -> np.ndarray:
    """For each position, return the nearest earlier position that has the same key and is eligible; -1 if none."""
    order, found = np.argsort(keys, kind="stable"), np.full(len(keys), -1)
    last = np.maximum.accumulate(np.where(np.broadcast_to(eligible, keys.shape)[order], np.arange(len(keys)), -1))[:-1]
    found[order[1:]] = np.where((last >= 0) & (keys[order[last]] == keys[order[1:]]), order[last], -1)
    return found


def previous_with_key(keys: Iterable[Hashable]) -> np.ndarray:
    """For each key, return the position of the nearest earlier equal key; -1 if there is none or the key is empty."""
    numbers = Numbering().each(keys)
    return previous(numbers, numbers > 0)
