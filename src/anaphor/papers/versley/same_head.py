"""Versley's hard constraints on names and descriptions. Each is true where it removes a candidate."""

import numpy as np

from anaphor.features.feature import AGREEMENT, agreement, constraint
from anaphor.features.history import Entities
from anaphor.mentions.table import Mentions
from anaphor.papers.versley.nominals import nominals

_WINDOW = 8
_BRIDGING_WINDOW = 4


def is_resolved(m: Mentions) -> np.ndarray:
    """True for a name or a definite description that is no predicate."""
    definite = m.form.among("noun") & m.definiteness.among("definite", "demonstrative")
    return (nominals(m).is_name | definite) & ~m.role.among("predicate")


@constraint("syntax", scope="pair")
def nominal_only(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Only names and definite descriptions are resolved, predicates aside, and only to names and nouns."""
    return ~(is_resolved(m)[i] & m.form[j].among("name", "noun"))


@constraint("surface", scope="pair")
def four_gram(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads or names share four letters in a row."""
    return nominals(m).grams.shared(i, nominals(m).grams, j) == 0


@constraint("surface", scope="pair")
def head_identity(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads are written alike."""
    return nominals(m).forms.shared(i, nominals(m).forms, j) == 0


def _share_noun(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    own = nominals(m)
    return own.lemmas.shared(i, own.endings, j) + own.endings.shared(i, own.lemmas, j) > 0


@constraint("surface", scope="pair")
def same_head(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads have one lemma, or one is a compound that ends in the other, or the names share a word."""
    return ~_share_noun(m, i, j) & (nominals(m).name_words.shared(i, nominals(m).name_words, j) == 0)


@constraint("surface", scope="pair")
def unique_names(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """As same_head, but of two names one must hold the other, whatever noun they share."""
    words = nominals(m).name_words
    shorter = np.minimum(words.sizes[i], words.sizes[j])
    return np.where(shorter > 0, words.shared(i, words, j) < shorter, ~_share_noun(m, i, j))


@constraint("syntax", scope="pair")
def same_number(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Both are singular or both plural."""
    return agreement(m.number.codes[i], m.number.codes[j]) == AGREEMENT.index("differ")


@constraint("syntax", scope="pair")
def compatible_modifiers(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate has all the anaphor's modifiers; one with no adjective need not have its adjectives."""
    adjectives = nominals(m).adjectives
    missing = m.modifiers.sizes[i] - m.modifiers.shared(i, m.content, j)
    excused = (adjectives.sizes[j] == 0) * (adjectives.sizes[i] - adjectives.shared(i, m.content, j))
    return missing > excused


@constraint("syntax", scope="pair")
def description_modifiers(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """As compatible_modifiers, but a name may have any modifier."""
    return ~nominals(m).is_name[i] & compatible_modifiers.function(m, i, j)


@constraint("salience", scope="pair")
def hard_window(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is at most 8 sentences back."""
    return m.sentence[i] - m.sentence[j] > _WINDOW


@constraint("salience", scope="pair", reads="entity")
def loose_window(m: Mentions, entities: Entities, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is at most 8 sentences back, or its entity has been mentioned more than once."""
    return hard_window.function(m, i, j) & (entities.size[entities.of[j]] == 1)


@constraint("salience", scope="pair")
def bridging_window(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A candidate with another head is at most 4 sentences back."""
    return m.sentence[i] - m.sentence[j] > _BRIDGING_WINDOW


@constraint("surface", scope="pair")
def filter_names(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A name is not resolved to another head."""
    return nominals(m).is_name[i]


@constraint("syntax", scope="pair")
def unique_description(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A description that identifies its referent by itself is not resolved to another head."""
    return m.restricted[i] | nominals(m).has_apposition[i] | nominals(m).is_singled_out[i]
