"""The hard constraints of the neural models.

Each follows from grammar, and each keeps 99% of the true links in the development data.
"""

import numpy as np

from anaphor.features.feature import AGREEMENT, NONE, agreement, constraint
from anaphor.features.gender import suits
from anaphor.features.history import Entities, singular_person, voice
from anaphor.features.syntax import inside, is_subject_for
from anaphor.mentions.table import Mentions


@constraint("syntax", scope="entity")
def binding(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A subject cannot corefer with a non-reflexive object of its verb, or with the owner in "it is hers"."""

    def binds(subject: np.ndarray, other: np.ndarray) -> np.ndarray:
        is_object = m.role[other].among("object") | m.analysis.relations[m.heads[other]].among("obl:arg")
        free = is_object & ~m.form[other].among("reflexive") & m.person[other].among("3")
        own_verb = (m.parents[other] == m.parents[subject]) | m.analysis.relations[m.parents[other]].among(
            "xcomp", "conj"
        )
        owns = m.form[other].among("possessive") & m.role[other].among("predicate")
        return (free & own_verb | owns) & is_subject_for(m, subject, other)

    return binds(j, i) | binds(i, j)


@constraint("syntax", scope="entity")
def nesting(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A mention cannot corefer with one inside it, except for a deeply embedded pronoun: "a man who sold his boat"."""
    deep_pronoun = m.is_pronoun[i] & (m.parents[i] != m.heads[j]) & (m.heads[i] != m.heads[j])
    return inside(m, i, j) & ~(deep_pronoun | m.form[i].among("reflexive") | m.role[i].among("apposition"))


@constraint("syntax", scope="entity")
def speaker_and_hearer(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The words "I" and "you" cannot corefer within one quotation, turn, unquoted sentence or address to somebody."""
    one_voice = (m.quotation[i] == m.quotation[j]) & ((m.quotation[i] >= 0) | (m.sentence[i] == m.sentence[j]))
    one_voice |= (m.quotation[i] == m.quotation[j]) & (m.hearers[i] == m.hearers[j]) & (m.hearers[i] >= 0)

    def is_i(k: np.ndarray) -> np.ndarray:
        return m.person[k].among("1") & m.number[k].among("singular")

    return one_voice & (is_i(i) & m.person[j].among("2") | m.person[i].among("2") & is_i(j))


@constraint("syntax", scope="pair", reads="entity")
def person(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """A voice that calls somebody "I" does not also call them "he" or "she".

    A voice is one quotation, one turn, or the narration of one paragraph.
    """
    if not (own := singular_person(m)[i]):
        return NONE
    return entities.voices[3 - own][entities.of[j]] == voice(m)[i]


@constraint("syntax", scope="pair")
def number(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A singular personal pronoun cannot have a plural antecedent, unless that is a name: "the United States … it"."""
    singular = m.is_pronoun[i] & ~m.form[i].among("demonstrative") & m.number[i].among("singular")
    is_several = np.where(m.coordinated[j], m.type[j].among("person"), m.is_pronoun[j] | m.form[j].among("noun"))
    return singular & m.number[j].among("plural") & is_several


@constraint("semantics", scope="entity")
def natural_gender(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A mention that certainly refers to a man cannot corefer with one that certainly refers to a woman."""
    return agreement(m.natural_gender.codes[i], m.natural_gender.codes[j]) == AGREEMENT.index("differ")


@constraint("syntax", scope="pair")
def grammatical_gender(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A pronoun must match either the grammatical or the natural gender of its antecedent."""
    return m.is_pronoun[i] & (m.gender.codes[i] > 0) & (m.gender.codes[j] > 0) & ~suits(m, i, j)


CONSTRAINTS = (nesting, binding, speaker_and_hearer, person, natural_gender, grammatical_gender, number)
