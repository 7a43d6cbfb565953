"""Features that keep a person together through a long text, by the names that `mentions.cast` gives them."""

import numpy as np

from anaphor.features.feature import NONE, antecedent_rule, constraint, feature
from anaphor.features.history import Entities
from anaphor.mentions.cast import cast
from anaphor.mentions.sets import previous
from anaphor.mentions.table import Mentions, derived

_LONG = 600
"""So many mentions apart is more than the annotated documents can teach."""


@antecedent_rule("surface")
@derived
def last_named(m: Mentions) -> np.ndarray:
    """A name may be the person who was last called by a fitting name, however far back."""
    return previous(cast(m).person, cast(m).person > 0)


@antecedent_rule("surface")
def same_character(m: Mentions) -> np.ndarray:
    """The names of a character who is named all through a long text are one entity's.

    No weight can stand in for this. In a novel, one link missed in a thousand splits a character in two, and no
    annotated text is long enough to teach that.
    """
    character, index = cast(m).character, np.arange(len(m))
    first, last = np.full(character.max() + 1, len(m)), np.zeros(character.max() + 1, dtype=np.int64)
    np.minimum.at(first, character, index)
    np.maximum.at(last, character, index)
    return previous(character, (character > 0) & ((last - first)[character] > _LONG))


@feature("surface", "unknown", "another entity", "this entity", reads="entity")
def same_person(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The candidate's entity holds the last name that fits the anaphor's name."""
    if (last := last_named.function(m)[i]) < 0:
        return NONE
    return 1 + (entities.of[j] == entities.of[last])


@constraint("surface", scope="pair", reads="entity")
def other_character(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """Two people who are each named often are not one, and such a person has one gender."""
    character, gender = entities.character[i], m.natural_gender.codes[i] or entities.character_gender[i]
    if not (character or gender):
        return NONE
    other, others_gender = entities.character[entities.of[j]], entities.character_gender[entities.of[j]]
    return (other * character > 0) & (other != character) | (others_gender * gender > 0) & (others_gender != gender)
