"""Versley's soft constraints, which weigh candidates with another head against not resolving."""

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
    """The semantic class and the number of a mention that is not resolved."""
    return 2 * _classes(m, slice(None)) + m.number.among("plural")


@feature("syntax", "other", "SUBJ", "OBJ", "PP", reads="anaphor")
def new_role(m: Mentions) -> np.ndarray:
    """The syntactic role of a mention that is not resolved."""
    has_preposition = [
        any(word < phrase.head for word in m.tree.dependents(phrase.head, "case")) for phrase in m.phrases
    ]
    return first_of(m.role.among("subject"), m.role.among("object"), np.array(has_preposition))


@measure("salience")
def sentences_between(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The distance in sentences."""
    return m.sentence[i] - m.sentence[j]


@measure("semantics")
def wordnet_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The length of the shortest path between the heads in the wordnet; 10 at most, and for an unknown word."""
    return np.where(m.senses.is_unknown_name[i] | m.senses.is_unknown_name[j], FAR, m.senses.distances(i, j)[0])


@measure("semantics")
def hypernym_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The wordnet distance where the anaphor is a synonym or a hypernym of the candidate; else 0."""
    upwards = m.senses.distances(i, j)[1]
    return upwards * ((upwards < FAR) & ~m.senses.is_unknown_name[j])


@measure("semantics")
def general_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The wordnet distance where the anaphor is neither a synonym nor a hypernym of the candidate; else 0."""
    shortest, upwards = m.senses.distances(i, j)
    return shortest * ((upwards == FAR) & ~m.senses.is_unknown_name[j])


@measure("semantics")
def name_distance(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The wordnet distance where the candidate is an unknown name, for which the sense of its class stands; else 0."""
    return m.senses.distances(i, j)[0] * m.senses.is_unknown_name[j]


@measure("semantics")
def predicate_argument(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """q: near 0 if each noun suits the other's verb as well as its own, and negative if not; 0 without two verbs."""
    i, j = np.broadcast_arrays(i, j)
    known = argument_rows(m).min(axis=1) >= 0
    both, q = known[i] & known[j], np.zeros(i.shape)
    q[both] = m.language.preferences().exchange(argument_rows(m)[i[both]], argument_rows(m)[j[both]])
    return q
