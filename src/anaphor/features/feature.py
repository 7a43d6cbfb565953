"""Defines a feature: a named function that maps arrays of mentions to an array of categorical values."""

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
"""What a feature that reads entities returns when it does not apply to the anaphor.

It broadcasts as all zeros, which is quicker than building a full array.
"""


@dataclass(frozen=True)
class Feature:
    """A named function that returns indices into `values`, or plain numbers if `values` is AMOUNT.

    The field `reads` determines the function's arguments:

    - "pair": `(m, i, j)`, which are the mentions, a column vector of anaphors, and a row of candidates for each.
    - "anaphor": `(m)`. The values count for or against each mention starting a new entity.
    - "entity": `(m, entities, i, j)`, which are the mentions, the entities so far, one anaphor and its candidates.
    """

    name: str
    group: Group
    description: str
    values: tuple[str, ...]
    reads: Reads
    function: Callable[..., np.ndarray]
    scope: Scope = "pair"
    """What the feature removes when it is a hard constraint: one candidate, or every mention of its entity."""
    ordered: bool = False
    """Whether its values are steps of a scale, which rules and trees may cut at a threshold."""


Decorator = Callable[[Callable[..., np.ndarray]], Feature]


def feature(
    group: Group, *values: str, reads: Reads = "pair", scope: Scope = "pair", ordered: bool = False
) -> Decorator:
    """Return a decorator that turns a function into a feature.

    The feature takes the function's name, and the first line of the docstring becomes its description.
    """

    def make(function: Callable[..., np.ndarray]) -> Feature:
        return Feature(function.__name__, group, _first_line(function), values, reads, function, scope, ordered)

    return make


def _first_line(function: Callable[..., np.ndarray]) -> str:
    return (function.__doc__ or "").partition("\n")[0]


class Sides(NamedTuple):
    """A property of a mention as two pair features: one reads it from the anaphor, the other from the candidate."""

    anaphor: Feature
    candidate: Feature


Property = Callable[[Mentions], np.ndarray]


def sides(name: str, group: Group, description: str, values: tuple[str, ...], function: Property) -> Sides:
    """Turn a property of a mention into a feature of the anaphor and a feature of the candidate.

    In the description, {} is replaced by "anaphor" or "candidate". If there is no {}, the first occurrence of the word
    "mention" is replaced instead.
    """
    once, description = derived(function), description.replace("mention", "{}", "{}" not in description)
    readers = {"anaphor": lambda m, i, j: once(m)[i], "candidate": lambda m, i, j: once(m)[j]}
    return Sides(
        *(Feature(f"{side}.{name}", group, description.format(side), values, "pair", readers[side]) for side in readers)
    )


def each_side(group: Group, *values: str) -> Callable[[Property], Sides]:
    """Like `feature`, but for a function that returns a value for each mention. The result is a `Sides` pair."""
    return lambda function: sides(function.__name__, group, _first_line(function), values, function)


def constraint(group: Group, scope: Scope, reads: Reads = "pair") -> Decorator:
    """Return a decorator for a pair feature that is true where a link would break a rule.

    A system can use such a constraint as a hard or a soft one.
    """
    return feature(group, *BROKEN, reads=reads, scope=scope)


def antecedent_rule(group: Group) -> Decorator:
    """Return a decorator for a rule that gives, for each mention, another mention that it corefers with, or -1.

    A system can use the rule as a must-link constraint, or only as a source of candidates for the ranker to weigh.
    """
    return feature(group, reads="anaphor")


def measure(group: Group) -> Decorator:
    """Return a decorator for a numeric pair feature. It has a single weight, which is multiplied by its value."""
    return feature(group, *AMOUNT)


def first_of(*conditions: np.ndarray) -> np.ndarray:
    """Return, for each element, the number of the first condition that holds, counting from 1, or 0 if none does."""
    chosen = np.zeros(np.broadcast(*conditions).shape, dtype=np.int8)
    for value in range(len(conditions), 0, -1):
        np.copyto(chosen, value, where=conditions[value - 1])
    return chosen


def agreement(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Compare two arrays of codes, in which 0 means unknown, and return the results as indices into AGREEMENT."""
    return np.sign(a * b) << (a != b)


AGREEMENT = ("unknown", "agree", "differ")


class Bins:
    """Sorts whole numbers into consecutive ranges. Each range is specified by its smallest number."""

    def __init__(self, *least: int) -> None:
        ranges: Sequence[str] = [str(a) if b == a + 1 else f"{a} to {b - 1}" for a, b in pairwise(least)]
        self.names = (*ranges, f"{least[-1]} or more")
        self._table = np.maximum(np.searchsorted(least, np.arange(least[-1] + 1), side="right") - 1, 0)

    def __call__(self, numbers: np.ndarray) -> np.ndarray:
        """Return the index of the range that each number falls into."""
        return self._table.take(numbers, mode="clip")
