"""Gender agreement, with the same meaning in languages with and without grammatical gender."""

import numpy as np

from anaphor.features.feature import AGREEMENT, agreement, feature, first_of
from anaphor.mentions.attributes import GENDERS
from anaphor.mentions.table import Mentions

_OPTIONS = [set(gender.split(" or ")) - {""} for gender in GENDERS]
_FIT = np.array([[bool(one & other) for other in _OPTIONS] for one in _OPTIONS])


def suits(m: Mentions, pronoun: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Return whether a pronoun matches the grammatical or the natural gender of another mention.

    Either is enough: in German, "das Mädchen" may be followed by the neuter "es" or by the feminine "sie".
    """
    own = m.gender.codes[pronoun]
    return _FIT[own, m.gender.codes[other]] | _FIT[own, m.likely_gender.codes[other]]


@feature("semantics", *AGREEMENT)
def gender_agreement(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Pronouns, articles, titles, nouns and first names point to the same gender."""
    pronoun, other = np.where(m.is_pronoun[i], i, j), np.where(m.is_pronoun[i], j, i)
    known = (m.gender.codes[pronoun] > 0) & (m.gender.codes[other] + m.likely_gender.codes[other] > 0)
    with_pronoun = first_of(suits(m, pronoun, other), known)
    return np.where(m.is_pronoun[pronoun], with_pronoun, agreement(m.likely_gender.codes[i], m.likely_gender.codes[j]))
