"""The rules that users can add: their own constraints, aliases, and names that must stay in different entities."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from anaphor.analysis.normalise import normal_form
from anaphor.errors import InputError, check_choice
from anaphor.features.feature import BROKEN, NONE, Feature, Scope
from anaphor.features.history import Entities
from anaphor.mentions.sets import previous_with_key
from anaphor.mentions.table import Mentions, derived

NameGroups = Sequence[Sequence[str]]
_WORD = re.compile(r"\w+")


class MentionFacts(NamedTuple):
    """The facts about a mention that a user's constraint receives. An empty string means that a value is unknown."""

    text: str
    """The mention's text, normalised to single spaces and straight quotes."""
    start: int
    end: int
    head: str
    type: str
    form: str
    number: str
    gender: str
    person: str
    role: str
    sentence: int
    paragraph: int


@dataclass(frozen=True)
class Constraint:
    """A user's rule: a function of an anaphor and a candidate that returns true if linking them would break it.

    If a `weight` is given, the constraint is soft, and the weight is added to the score of a link that breaks it.
    Without a weight it is hard, and the candidate is removed. If `scope` is "entity", a hard constraint removes the
    candidate's whole entity.
    """

    function: Callable[[MentionFacts, MentionFacts], object]
    weight: float | None = None
    scope: Scope = "pair"
    name: str = ""
    """The name under which explanations show the constraint. It defaults to the function's name."""

    def __post_init__(self) -> None:
        check_choice("scope", self.scope, ("pair", "entity"))
        if not callable(self.function):
            raise InputError(f"constraints: expected a function, not {type(self.function).__name__}")
        if self.weight is not None and (self.scope != "pair" or not np.isfinite(self.weight)):
            raise InputError("constraints: a weight must be a finite number, and holds for a pair alone")

    def feature(self) -> Feature:
        """Return the constraint as a feature, which applies the function to whole arrays of mention pairs."""

        def function(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
            own, (i, j) = _phrases(m), np.broadcast_arrays(i, j)
            pairs = zip(i.ravel().tolist(), j.ravel().tolist(), strict=True)
            # Where a pronoun comes before its name, the later of the two is still given as the anaphor.
            broken = [a != b and bool(self.function(own[max(a, b)], own[min(a, b)])) for a, b in pairs]
            return np.reshape(broken, i.shape)

        name = self.name or getattr(self.function, "__name__", "constraint").strip("<>")
        return Feature(name, "semantics", "The user's own.", BROKEN, "pair", function, self.scope)


@derived
def _phrases(m: Mentions) -> list[MentionFacts]:
    words, places = m.analysis.words, zip(m.sentence.tolist(), m.paragraph.tolist(), strict=True)
    return [
        MentionFacts(
            words.spelt(p.start, p.end),
            int(words.starts[p.start]),
            int(words.ends[p.end - 1]),
            words.forms[p.head],
            p.type,
            row.form,
            row.number,
            row.likely_gender or row.gender,
            row.person,
            row.role,
            *place,
        )
        for p, row, place in zip(m.phrases, m.rows, places, strict=True)
    ]


def check_groups(setting: str, groups: NameGroups, fewest: int = 2) -> None:
    """Raise an `InputError` unless the value of a setting is a list of groups, each with at least `fewest` names."""
    if not isinstance(groups, Collection) or not all(
        isinstance(own, list | tuple | set) and len(own) >= fewest for own in groups
    ):
        raise InputError(f"{setting}: expected a list of groups, each a list of two or more names")
    if not all(isinstance(name, str) and any(map(str.isalnum, name)) for own in groups for name in own):
        raise InputError(f"{setting}: each name must be a string with a word in it")


def _keys(setting: str, groups: NameGroups) -> tuple[tuple[tuple[str, ...], ...], ...]:
    check_groups(setting, groups)
    return tuple(tuple(tuple(_WORD.findall(normal_form(name).lower())) for name in own) for own in groups)


@derived
def _bearers(m: Mentions, names: tuple[tuple[str, ...], ...]) -> list[tuple[str, ...] | None]:
    """For each mention, return the longest of the given names that it contains around its head, or None.

    Letter case is ignored.
    """
    known, longest, found = set(names), 2 * max(map(len, names)), []
    parts = [tuple(_WORD.findall(form)) for form in m.tree.forms]
    for p, row in zip(m.phrases, m.rows, strict=True):
        head = p.head + (m.tree.name_after(p.head) >= 0)
        # The other words of a name must not be left out: "Apple" is not "Apple Records".
        last = min(max([head, *m.tree.dependents(head, "flat")]), p.end - 1)
        starts, ends = range(max(p.start, head - longest), head + 1), range(last + 1, min(p.end, head + longest) + 1)
        held = [key for a in starts for b in ends if (key := sum(parts[a:b], ())) in known]
        best = max(held, key=len, default=None)
        whole = best and all(any(word.startswith(own) for word in best) for own in row.name if own.isalpha())
        found.append(best if whole and not p.coordinated else None)
    return found


def aliases_rule(groups: NameGroups) -> Feature:
    """Return a must-link constraint that links the names within each group."""
    group_of = {name: place for place, own in enumerate(_keys("aliases", groups), 1) for name in own}

    def function(m: Mentions) -> np.ndarray:
        return previous_with_key(group_of[name] if name else None for name in _bearers(m, tuple(group_of)))

    return Feature("aliases", "surface", "The user gave these as names of one entity.", (), "anaphor", function)


def apart_constraint(groups: NameGroups) -> Feature:
    """Return a constraint that keeps a name out of any entity that contains another name from the same group."""
    keys = _keys("apart", groups)
    names = tuple(name for own in keys for name in own)

    @derived
    def rivals(m: Mentions, name: tuple[str, ...]) -> np.ndarray:
        others = {other for own in keys if name in own for other in own} - {name}
        return np.flatnonzero([own in others for own in _bearers(m, names)])

    def function(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
        name = _bearers(m, names)[i]
        return np.isin(entities.of[j], entities.of[rivals(m, name)]) if name else NONE

    return Feature("apart", "surface", "The user keeps these names apart.", BROKEN, "entity", function)
