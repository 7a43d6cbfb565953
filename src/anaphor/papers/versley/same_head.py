"""Versley's hard constraints on names and descriptions.

Each docstring states what a link must satisfy. The function returns true where that is broken, which removes the
candidate.
"""

import numpy as np

from anaphor.features.feature import AGREEMENT, agreement, constraint
from anaphor.features.history import Entities
from anaphor.mentions.sets import Sets
from anaphor.mentions.table import Mentions
from anaphor.papers.versley.nominals import nominals

_WINDOW = 8
_BRIDGING_WINDOW = 4


def is_resolved(m: Mentions) -> np.ndarray:
    """Return whether the system tries to resolve each mention.

    It does so for names and definite descriptions, unless they are predicates.
    """
    definite = m.form.among("noun") & m.definiteness.among("definite", "demonstrative")
    return (nominals(m).is_name | definite) & ~m.role.among("predicate")


@constraint("syntax", scope="pair")
def nominal_only(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor must be a name or a definite description but not a predicate, and the candidate a name or a noun."""
    return ~(is_resolved(m)[i] & m.form[j].among("name", "noun"))


@constraint("surface", scope="pair")
def four_gram(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads or names must share a sequence of four letters."""
    return nominals(m).grams.shared(i, nominals(m).grams, j) == 0


@constraint("surface", scope="pair")
def head_identity(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads must have the same written form."""
    return nominals(m).forms.shared(i, nominals(m).forms, j) == 0


def _share_noun(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    own = nominals(m)
    return own.stems.shared(i, own.endings, j) + own.endings.shared(i, own.stems, j) > 0


@constraint("surface", scope="pair")
def same_head(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads must share a lemma, or one must be a compound ending in the other, or the names must share a word."""
    return ~_share_noun(m, i, j) & (nominals(m).name_words.shared(i, nominals(m).name_words, j) == 0)


@constraint("surface", scope="pair")
def unique_names(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads must match as in same_head, but if both are names, one must contain all the words of the other.

    Between two names, a shared noun is not enough: "Smith, the mayor" does not match "Jones, the mayor".
    """
    words = nominals(m).name_words
    shorter = np.minimum(words.sizes[i], words.sizes[j])
    return np.where(shorter > 0, words.shared(i, words, j) < shorter, ~_share_noun(m, i, j))


@constraint("syntax", scope="pair")
def same_number(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor and the candidate must not differ in number.

    Two heads that are written alike are taken to agree, as the tagger often mistakes the number of such a word.
    """
    alike = (nominals(m).forms.shared(i, nominals(m).forms, j) > 0) & (m.coordinated[i] == m.coordinated[j])
    return (agreement(m.number.codes[i], m.number.codes[j]) == AGREEMENT.index("differ")) & ~alike


@constraint("syntax", scope="pair")
def compatible_modifiers(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate must have all the anaphor's modifiers, but may lack the adjectives if it has none of its own.

    So "the red car" may refer back to "a car", but not to "a blue car", and "the other car" to neither. The first parts
    of a compound count as modifiers, unless the candidate's head ends in the whole compound.
    """
    own = nominals(m)

    def missing(words: Sets) -> np.ndarray:
        return words.sizes[i] - words.shared(i, m.content, j)

    excused = ((own.adjectives.sizes[j] == 0) & ~own.contrasts[i]) * missing(own.adjectives)
    lacks_part = (own.stems.shared(i, own.endings, j) == 0) & (
        (missing(own.first_parts) > 0) | (own.first_parts.sizes[i] == 0)
    )
    return (missing(own.modifiers) > excused) | lacks_part


@constraint("syntax", scope="pair")
def description_modifiers(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The modifiers must match as in compatible_modifiers, unless the anaphor is a name."""
    return ~nominals(m).is_name[i] & compatible_modifiers.function(m, i, j)


@constraint("salience", scope="pair")
def hard_window(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate must be at most 8 sentences before the anaphor."""
    return m.sentence[i] - m.sentence[j] > _WINDOW


@constraint("salience", scope="pair", reads="entity")
def loose_window(m: Mentions, entities: Entities, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate must be at most 8 sentences back, unless its entity has been mentioned more than once."""
    return hard_window.function(m, i, j) & (entities.size[entities.of[j]] == 1)


@constraint("surface", scope="pair")
def other_head(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A candidate with the anaphor's head that failed the check of modifiers must not come back as a bridging one.

    Two different compounds with the same last part, such as "Lohnsteuer" and "Hundesteuer", have failed it too.
    """
    return (_share_noun(m, i, j) | (m.lemma[i] == m.lemma[j])) & compatible_modifiers.function(m, i, j)


@constraint("salience", scope="pair")
def bridging_window(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A candidate with a different head must be at most 4 sentences before the anaphor."""
    return m.sentence[i] - m.sentence[j] > _BRIDGING_WINDOW


@constraint("surface", scope="pair")
def filter_names(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A name must not be resolved to a candidate with a different head."""
    return nominals(m).is_name[i]


@constraint("syntax", scope="pair")
def unique_description(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """A description that identifies its referent by itself must not be resolved to a candidate with a different head.

    Examples are "the mayor of Leeds" and "the tallest tower". A demonstrative is never unique.
    """
    goes_on = (m.ends[i] > m.heads[i] + 2) & ~m.coordinated[i]
    is_unique = m.restricted[i] | goes_on | nominals(m).has_apposition[i] | nominals(m).is_singled_out[i]
    return is_unique & ~m.definiteness[i].among("demonstrative")
