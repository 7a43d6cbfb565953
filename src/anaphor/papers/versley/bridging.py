"""Versley's soft constraints for coreferent bridging, where the anaphor and its antecedent have different heads.

They weigh each such candidate against the option of leaving the anaphor unresolved. A wordnet distance that does not
apply to a pair takes its greatest value, since 0 would make the pair look like synonyms.
"""

from itertools import product

import numpy as np

from anaphor.features.feature import YES_OR_NO, feature, first_of, measure
from anaphor.mentions.table import Mentions, derived
from anaphor.papers.versley.arguments import argument_rows
from anaphor.papers.versley.meanings import CLASSES, FAR, meanings
from anaphor.papers.versley.nominals import nominals

_Q_RANGE = (-6, 2)
"""Beyond these values, q mostly reflects how rare a word is."""


@feature("semantics", *(f"{anaphor}→{candidate}" for anaphor, candidate in product(CLASSES, repeat=2)))
def class_pair(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The semantic classes of the anaphor and of the candidate."""
    return meanings(m).classes.codes[i] * len(CLASSES) + meanings(m).classes.codes[j]


@feature("semantics", *(f"{name},{number}" for name, number in product(CLASSES, ("sg", "pl"))), reads="anaphor")
def new_class(m: Mentions) -> np.ndarray:
    """The semantic class and the number of the mention, which weigh for or against leaving it unresolved."""
    return 2 * meanings(m).classes.codes + m.number.among("plural")


@feature("syntax", "plain", "demonstrative", "modified", reads="anaphor")
def new_form(m: Mentions) -> np.ndarray:
    """Whether the mention has a demonstrative or modifiers, which weighs for or against leaving it unresolved."""
    return first_of(m.definiteness.among("demonstrative"), nominals(m).modifiers.sizes > 0)


@feature("syntax", "other", "SUBJ", "OBJ", "PP", reads="anaphor")
def new_role(m: Mentions) -> np.ndarray:
    """The syntactic role of the mention, which weighs for or against leaving it unresolved."""
    has_preposition = [
        any(word < phrase.head for word in m.tree.dependents(phrase.head, "case")) for phrase in m.phrases
    ]
    return first_of(m.role.among("subject"), m.role.among("object"), np.array(has_preposition))


@measure("salience")
def sentences_between(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The distance in sentences from the candidate to the anaphor."""
    return m.sentence[i] - m.sentence[j]


@feature("salience", *YES_OR_NO)
def same_sentence(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is in the anaphor's own sentence, where a writer would rather use a pronoun."""
    return m.sentence[i] == m.sentence[j]


@feature("surface", *YES_OR_NO)
def shared_letters(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads or names share a sequence of four letters, as "Polizist" and "Polizeibeamter" do."""
    return nominals(m).grams.shared(i, nominals(m).grams, j) > 0


@measure("semantics")
def wordnet_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The length of the shortest wordnet path between the heads, which is 6 at most, and 6 for an unknown name."""
    return np.where(
        meanings(m).is_unknown_name[i] | meanings(m).is_unknown_name[j], FAR, meanings(m).distances(i, j)[0]
    )


@measure("semantics")
def hypernym_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The number of steps up the wordnet from the candidate to the anaphor, and 6 if the anaphor is not above it."""
    return meanings(m).distances(i, j)[1]


@measure("semantics")
def name_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The wordnet distance if the candidate is a name that the wordnet does not know, and 6 otherwise.

    The sense of the name's semantic class stands in for the name.
    """
    return np.where(meanings(m).is_unknown_name[j], meanings(m).distances(i, j)[0], FAR)


@measure("semantics")
def predicate_argument(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Versley's q, which measures how well each of the two nouns would suit the other one's verb.

    It is near 0 if each noun suits the other's verb as well as it suits its own, and negative if it suits it less well.
    If only one of the mentions is the argument of a verb, q is the half that concerns that verb.
    """
    rows, (i, j) = argument_rows(m), np.broadcast_arrays(i, j)
    preferences, q = m.language.preferences(), np.zeros(i.shape)
    known, has_verb = (rows[i, 1] >= 0) & (rows[j, 1] >= 0), rows[:, 2] >= 0
    both = known & has_verb[i] & has_verb[j]
    q[both] = preferences.exchange(rows[i[both]], rows[j[both]])
    for own, other in ((i, j), (j, i)):
        one = known & has_verb[own] & ~has_verb[other]
        q[one] = preferences.replacement(rows[own[one]], rows[other[one], 1])
    return q.clip(*_Q_RANGE)


@derived
def _directions(m: Mentions) -> np.ndarray:
    """Return the unit vector of each head, after removing what all the heads of the document have in common."""
    vectors = m.analysis.vectors_of(m.heads)
    vectors = vectors - vectors.mean(axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


@measure("semantics")
def head_similarity(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The cosine of the encoder's vectors for the two heads, in fifths. This constraint is not in the paper."""
    return 5 * (_directions(m)[i[:, 0]] @ _directions(m).T)[np.arange(len(i))[:, None], j]
