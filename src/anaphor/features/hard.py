"""The default system's hard constraints. A new one is written here, and added to the list below."""

import numpy as np

from anaphor.features import bonds, gender, groups, surface, syntax
from anaphor.features.feature import constraint
from anaphor.markables.structure import is_embedded
from anaphor.markables.table import Markables


@constraint("semantics", scope="pair")
def animacy(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A pronoun for people does not stand for a noun that both the analyser and the wordnet take for a thing."""
    is_thing = m.form[j].among("noun") & m.type[j].among("abstract", "event", "time", "substance", "plant", "object")
    is_thing &= m.senses.semantic_class[j].among("abstract", "event", "time", "thing")
    return m.is_pronoun[i] & m.animacy[i].among("animate") & is_thing


@constraint("syntax", scope="pair")
def inner_apposition(m: Markables, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A pronoun stands for the whole of "Ann Lee, our engineer", and not for the description inside it."""
    return m.is_pronoun[i] & m.role[j].among("apposition") & m.form[j].among("noun") & is_embedded(m)[j]


CONSTRAINTS = (
    syntax.nesting,
    syntax.binding,
    syntax.speaker_and_hearer,
    gender.natural_gender,
    surface.conflicting_names,
    gender.grammatical_gender,
    syntax.number,
    gender.steady_pronoun,
    animacy,
    inner_apposition,
    bonds.other_character,
    bonds.third_party,
    groups.split_antecedent,
)
