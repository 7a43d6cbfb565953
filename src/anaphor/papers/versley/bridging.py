"""Versley's soft constraints for coreferent bridging, where the anaphor and its antecedent have different heads.

They weigh each such candidate against the option of leaving the anaphor unresolved.
"""

from itertools import product

import numpy as np

from anaphor.features.feature import feature, first_of, measure
from anaphor.mentions.senses import FAR
from anaphor.mentions.table import Mentions
from anaphor.papers.versley.arguments import argument_rows

_TYPES = {"PER": "person", "ORG": "organization", "LOC": "place", "EVT": "event", "TMP": "time"}
_CLASSES = ("other", *_TYPES)


def _classes(m: Mentions, mentions: np.ndarray | slice) -> np.ndarray:
    return first_of(*(m.type[mentions].among(type) for type in _TYPES.values()))


@feature("semantics", *(f"{anaphor}→{candidate}" for anaphor, candidate in product(_CLASSES, repeat=2)))
def class_pair(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The semantic classes of the anaphor and of the candidate."""
    return _classes(m, i) * len(_CLASSES) + _classes(m, j)


@feature("semantics", *(f"{name},{number}" for name, number in product(_CLASSES, ("sg", "pl"))), reads="anaphor")
def new_class(m: Mentions) -> np.ndarray:
    """The semantic class and the number of the mention, which weigh for or against leaving it unresolved."""
    return 2 * _classes(m, slice(None)) + m.number.among("plural")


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


@measure("semantics")
def wordnet_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The length of the shortest wordnet path between the heads, which is capped at 10 and is 10 for unknown words."""
    return np.where(m.senses.is_unknown_name[i] | m.senses.is_unknown_name[j], FAR, m.senses.distances(i, j)[0])


@measure("semantics")
def hypernym_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The wordnet distance if the anaphor is a synonym or a hypernym of the candidate, and 0 otherwise."""
    upwards = m.senses.distances(i, j)[1]
    return upwards * ((upwards < FAR) & ~m.senses.is_unknown_name[j])


@measure("semantics")
def general_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The wordnet distance if the anaphor is neither a synonym nor a hypernym of the candidate, and 0 otherwise."""
    shortest, upwards = m.senses.distances(i, j)
    return shortest * ((upwards == FAR) & ~m.senses.is_unknown_name[j])


@measure("semantics")
def name_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The wordnet distance if the candidate is a name that the wordnet does not know, and 0 otherwise.

    The sense of the name's semantic class stands in for the name.
    """
    return m.senses.distances(i, j)[0] * m.senses.is_unknown_name[j]


@measure("semantics")
def predicate_argument(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Versley's q, which measures how well each of the two nouns would suit the other one's verb.

    It is near 0 if each noun suits the other's verb as well as it suits its own, and negative if it suits it less well.
    It is 0 unless both mentions are arguments of verbs, and the verb preferences know all four words.
    """
    i, j = np.broadcast_arrays(i, j)
    known = argument_rows(m).min(axis=1) >= 0
    both, q = known[i] & known[j], np.zeros(i.shape)
    q[both] = m.language.preferences().exchange(argument_rows(m)[i[both]], argument_rows(m)[j[both]])
    return q
