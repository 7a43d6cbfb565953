"""Features that keep one person's mentions together through a long text, using the names found by `mentions.cast`."""

import numpy as np

from anaphor.features.feature import NONE, antecedent_rule, constraint
from anaphor.features.history import Entities
from anaphor.mentions.cast import cast
from anaphor.mentions.sets import previous
from anaphor.mentions.table import Mentions

_LONG = 600
"""A distance, counted in mentions, beyond which the annotated documents are too short to teach the model anything."""


@antecedent_rule("surface")
def same_character(m: Mentions) -> np.ndarray:
    """All names of a character who is named throughout a long text belong to one entity.

    A learnt weight cannot replace this rule. In a novel, missing one link in a thousand splits a character in two, and
    no annotated text is long enough to teach that.
    """
    character, index = cast(m).character, np.arange(len(m))
    first, last = np.full(character.max() + 1, len(m)), np.zeros(character.max() + 1, dtype=np.int64)
    np.minimum.at(first, character, index)
    np.maximum.at(last, character, index)
    return previous(character, (character > 0) & ((last - first)[character] > _LONG))


@constraint("surface", scope="pair", reads="entity")
def other_character(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """Two people who are each named often cannot be one entity, and such a person cannot have two genders."""
    character, gender = entities.character[i], m.natural_gender.codes[i] or entities.character_gender[i]
    if not (character or gender):
        return NONE
    other, others_gender = entities.character[entities.of[j]], entities.character_gender[entities.of[j]]
    return (other * character > 0) & (other != character) | (others_gender * gender > 0) & (others_gender != gender)
