"""Features that keep a person together through a long text, by the names that `mentions.cast` gives them."""

import numpy as np

from anaphor.features.feature import NONE, antecedent_rule, constraint, feature
from anaphor.features.history import Entities
from anaphor.features.surface import conflicting_names
from anaphor.mentions.cast import cast
from anaphor.mentions.sets import previous
from anaphor.mentions.table import Mentions


@antecedent_rule("surface")
def last_named(m: Mentions) -> np.ndarray:
    """A name may be the person who was last called by a fitting name, however far back."""
    return previous(cast(m).person, cast(m).person > 0)


@antecedent_rule("surface")
def first_named(m: Mentions) -> np.ndarray:
    """A name may be the person who was first called by a fitting name."""
    person = cast(m).person
    _, firsts, numbers = np.unique(person, return_index=True, return_inverse=True)
    return np.where((person > 0) & (firsts[numbers] < np.arange(len(m))), firsts[numbers], -1)


@feature(
    "surface",
    *("unknown", "another entity", "this entity", "another entity, often named", "this entity, often named"),
    reads="entity",
)
def same_person(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The candidate's entity holds most of the earlier names that fit the anaphor's name."""
    if (holder := entities.holder(i)) < 0:
        return NONE
    return 1 + 2 * (cast(m).character[i] > 0) + (entities.of[j] == holder)


@constraint("surface", scope="pair", reads="entity")
def other_character(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """Two people who are each named often are not one, and such a person has one gender."""
    character, gender = entities.character[i], m.natural_gender.codes[i] or entities.character_gender[i]
    if not (character or gender):
        return NONE
    other, others_gender = entities.character[entities.of[j]], entities.character_gender[entities.of[j]]
    return (other * character > 0) & (other != character) | (others_gender * gender > 0) & (others_gender != gender)


@constraint("surface", scope="pair", reads="entity")
def other_name(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The anaphor and the fullest name of the candidate's entity differ in the first name or in the last."""
    if not m.is_personal_name[i]:
        return NONE
    return conflicting_names.function(m, np.array([[i]]), entities.fullest_name[None, entities.of[j]])[0]
