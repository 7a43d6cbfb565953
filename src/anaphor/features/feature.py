"""What a feature is: a named function from arrays of mentions to an array of nominal values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from anaphor.mentions.table import Mentions, derived

Group = Literal["surface", "syntax", "semantics", "salience"]
Reads = Literal["pair", "anaphor", "entity"]
Scope = Literal["pair", "entity"]

AMOUNT = ("per unit",)
YES_OR_NO = ("no", "yes")
BROKEN = ("kept", "broken")
NONE = np.zeros(1, dtype=bool)
"""What a constraint on entities gives where it does not concern the anaphor; that is quicker than an array."""


@dataclass(frozen=True)
class Feature:
    """A function that gives indices into `values`, or numbers if that is AMOUNT. What it `reads` fixes its arguments:

    - "pair": `(m, i, j)`, the mentions, a column of anaphors and rows of their candidates
    - "anaphor": `(m)`; the values weigh for or against each mention's starting a new entity
    - "entity": `(m, entities, i, j)`, the entities so far, one anaphor and its candidates
    """

    name: str
    group: Group
    description: str
    values: tuple[str, ...]
    reads: Reads
    function: Callable[..., np.ndarray]
    scope: Scope = "pair"
    """Whether, as a hard constraint, it removes one candidate or every mention of that candidate's entity."""
    ordered: bool = False
    """Whether its values are steps of a scale, which rules and trees may cut at a threshold."""


Decorator = Callable[[Callable[..., np.ndarray]], Feature]


def feature(
    group: Group, *values: str, reads: Reads = "pair", scope: Scope = "pair", ordered: bool = False
) -> Decorator:
    """Make a feature of a function, which gives it its name and, by its docstring, its description."""

    def make(function: Callable[..., np.ndarray]) -> Feature:
        return Feature(function.__name__, group, _first_line(function), values, reads, function, scope, ordered)

    return make


def _first_line(function: Callable[..., np.ndarray]) -> str:
    return (function.__doc__ or "").partition("\n")[0]


class Sides(NamedTuple):
    """One property of a mention as two pair features."""

    anaphor: Feature
    candidate: Feature


Property = Callable[[Mentions], np.ndarray]


def sides(name: str, group: Group, description: str, values: tuple[str, ...], function: Property) -> Sides:
    """In the description, {} or the word "mention" stands for the side."""
    once, description = derived(function), description.replace("mention", "{}", "{}" not in description)
    readers = {"anaphor": lambda m, i, j: once(m)[i], "candidate": lambda m, i, j: once(m)[j]}
    return Sides(
        *(Feature(f"{side}.{name}", group, description.format(side), values, "pair", readers[side]) for side in readers)
    )


def each_side(group: Group, *values: str) -> Callable[[Property], Sides]:
    """As `feature`, for a function that gives a value for each mention."""
    return lambda function: sides(function.__name__, group, _first_line(function), values, function)


def constraint(group: Group, scope: Scope, reads: Reads = "pair") -> Decorator:
    """A pair feature that is true where a link would break a rule. A system can make it hard or soft."""
    return feature(group, *BROKEN, reads=reads, scope=scope)


def antecedent_rule(group: Group) -> Decorator:
    """A rule that gives for each mention another one that it corefers with, or -1.

    A system can make it a must-link constraint, or only a source of candidates that the ranker then weighs.
    """
    return feature(group, reads="anaphor")


def measure(group: Group) -> Decorator:
    """A pair feature that gives a number, by which its one weight is multiplied."""
    return feature(group, *AMOUNT)


def first_of(*conditions: np.ndarray) -> np.ndarray:
    """1 where the first condition holds, else 2 where the second does, and so on; 0 where none does."""
    chosen = np.zeros(np.broadcast(*conditions).shape, dtype=np.int8)
    for value in range(len(conditions), 0, -1):
        np.copyto(chosen, value, where=conditions[value - 1])
    return chosen


def agreement(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Indices into AGREEMENT, for codes of which 0 means unknown."""
    return np.sign(a * b) << (a != b)


AGREEMENT = ("unknown", "agree", "differ")


class Bins:
    """Ranges of whole numbers, each given by its least member."""

    def __init__(self, *least: int) -> None:
        ranges: Sequence[str] = [str(a) if b == a + 1 else f"{a} to {b - 1}" for a, b in pairwise(least)]
        self.names = (*ranges, f"{least[-1]} or more")
        self._table = np.maximum(np.searchsorted(least, np.arange(least[-1] + 1), side="right") - 1, 0)

    def __call__(self, numbers: np.ndarray) -> np.ndarray:
        """The range of each number."""
        return self._table.take(numbers, mode="clip")
