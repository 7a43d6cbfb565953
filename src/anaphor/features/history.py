"""Features of a candidate's whole entity, as it stands when the linker reaches the anaphor."""

from copy import copy

import numpy as np

from anaphor.features.feature import AGREEMENT, YES_OR_NO, Bins, agreement, feature
from anaphor.mentions.attributes import GENDERS
from anaphor.mentions.cast import cast
from anaphor.mentions.table import Mentions, derived

_SIZES = Bins(1, 2, 3, 5, 9, 17)
_SENTENCES = Bins(0, 1, 2, 4, 8)
_MOST_WITNESSES = 16
_NEUTER = GENDERS.index("neuter")


@derived
def singular_person(m: Mentions) -> list[int]:
    """Return 1 for each form of "I", 2 for each singular pronoun of the third person, and 0 for other mentions."""
    is_personal = m.form.among("personal", "possessive") & m.number.among("singular") & (m.gender.codes != _NEUTER)
    return (is_personal * (m.person.among("1") + 2 * m.person.among("3"))).tolist()


@derived
def voice(m: Mentions) -> list[int]:
    """Return a number for each mention that is the same within a quotation, a turn or a paragraph's narration."""
    return np.where(m.quotation >= 0, m.quotation + 1, -1 - m.paragraph).tolist()


class Entities:
    """The entities that have been built so far.

    An entity is numbered by the index of its first mention, and the arrays that describe entities are indexed by that
    number.
    """

    def __init__(self, m: Mentions) -> None:
        self._m = m
        self.of = np.arange(len(m))
        """The entity of each mention."""
        self.antecedent = np.full(len(m), -1)
        """The mention that each mention was linked to, or -1."""
        self.size = np.ones(len(m), dtype=np.int64)
        self.latest = np.arange(len(m))
        """The latest mention of each entity."""
        self.gender = m.likely_gender.codes.copy()
        self.pronoun = np.where(m.is_pronoun, m.lemma, 0)
        """The lemma of each entity's latest pronoun."""
        self.name = np.where(m.names.whole > 0, m.lemma, 0)
        """The last word of each entity's latest name."""
        self.character, self.character_gender = cast(m).character.copy(), cast(m).gender.copy()
        self._persons, self._voices = singular_person(m), voice(m)
        self.voices = (np.arange(3)[:, None] == self._persons) * self._voices
        """For each value of `singular_person`, the voice that last used such a pronoun for each entity, or 0."""
        self._witnesses: dict[int, dict[tuple[object, ...], int]] = {}

    def join(self, mention: int, antecedent: int) -> None:
        """Add a mention, which must still be an entity of its own, to the entity of its antecedent."""
        row, entity = self._m.rows[mention], int(self.of[antecedent])
        self.of[mention], self.antecedent[mention] = entity, antecedent
        self.size[entity] += 1
        self.latest[entity] = max(mention, int(self.latest[entity]))
        self.gender[entity] = (
            self.gender[mention] if row.natural_gender else self.gender[entity] or self.gender[mention]
        )
        self.pronoun[entity] = self.pronoun[mention] or self.pronoun[entity]
        self.name[entity] = self.name[mention] or self.name[entity]
        self.voices[self._persons[mention], entity] = self._voices[mention]
        if self.character[mention]:
            self.character[entity] = self.character[mention]
            self.character_gender[entity] = self.character_gender[mention]
        known = self._witnesses.setdefault(entity, {})
        if len(known) < _MOST_WITNESSES or not row.name:
            known.setdefault((row.name, row.natural_gender), mention)

    def copy(self) -> Entities:
        """Return a copy of the entities that can be extended without changing the original."""
        other = copy(self)
        vars(other).update({name: value.copy() for name, value in vars(self).items() if isinstance(value, np.ndarray)})
        other._witnesses = {entity: dict(known) for entity, known in self._witnesses.items()}
        return other

    def witnesses(self, entity: int) -> list[int]:
        """Return the mentions that represent an entity when constraints are checked against it.

        They are its first mention, and the first mention with each combination of name and natural gender.
        """
        return [entity, *self._witnesses.get(entity, {}).values()]


@feature("salience", *_SIZES.names, reads="entity", ordered=True)
def entity_size(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """How often the candidate's entity has been mentioned."""
    return _SIZES(entities.size[entities.of[j]])


@feature("salience", *_SENTENCES.names, reads="entity", ordered=True)
def entity_distance(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """How many sentences back the candidate's entity was last mentioned."""
    return _SENTENCES(m.sentence[i] - m.sentence[entities.latest[entities.of[j]]])


@feature("semantics", *AGREEMENT, reads="entity")
def entity_gender(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The candidate's entity has the anaphor's likely gender."""
    return agreement(entities.gender[i], entities.gender[entities.of[j]])


@feature("syntax", *AGREEMENT, reads="entity")
def entity_pronoun(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The latest pronoun of the candidate's entity has the same lemma as the anaphor."""
    return agreement(entities.pronoun[i], entities.pronoun[entities.of[j]])


@feature("surface", *AGREEMENT, reads="entity")
def entity_name(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The latest name of the candidate's entity ends in the same word as the anaphor's name."""
    return agreement(entities.name[i], entities.name[entities.of[j]])


@feature("surface", *YES_OR_NO, reads="entity")
def entity_head_match(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """The last mention with the anaphor's head belongs to the candidate's entity."""
    earlier = m.previous_same_head[i]
    return entities.of[j] == (entities.of[earlier] if earlier >= 0 else -1)
