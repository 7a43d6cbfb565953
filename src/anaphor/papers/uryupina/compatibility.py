"""Uryupina's semantic features: gender, semantic class, and the similarity of two senses in WordNet."""

from collections.abc import Callable
from itertools import product

import numpy as np

from anaphor.features import gender, semantics
from anaphor.features.feature import AGREEMENT, Bins, Feature, agreement, each_side, feature, first_of
from anaphor.lexicon.similarity import Similarities
from anaphor.mentions.table import Mentions
from anaphor.papers.uryupina.taxonomy import CLASSES, taxonomy

_SEXES = ("unknown", "masculine", "feminine")
_GENDERS = (*_SEXES, "neuter")
_PEOPLE = ("female", "male", "person")
_TYPES = {"PER": "person", "ORG": "organization", "LOC": "place", "EVT": "event", "TMP": "time"}
_STEPS = Bins(0, 1, 2, 3, 5)
_LENGTHS = Bins(0, 1, 2, 3, 5, 8)


def _is_under(lower: str, upper: str) -> bool:
    return lower == upper or upper == ("person" if lower in _PEOPLE else "object")


_COMPATIBLE = np.array([[_is_under(a, b) or _is_under(b, a) for b in CLASSES] for a in CLASSES])


@each_side("semantics", *_SEXES)
def wordnet_gender(m: Mentions) -> np.ndarray:
    """The {}'s noun lies below "male" or "female" in WordNet."""
    return taxonomy(m).wordnet_gender.codes


@each_side("semantics", *_SEXES)
def title_gender(m: Mentions) -> np.ndarray:
    """The gender that the title in the {}'s name implies."""
    return taxonomy(m).title_gender.codes


@each_side("semantics", *_SEXES)
def census_gender(m: Mentions) -> np.ndarray:
    """The gender that census data suggest for the {}'s first name, if the name has no title."""
    return taxonomy(m).census_gender.codes


@each_side("semantics", *_GENDERS)
def known_gender(m: Mentions) -> np.ndarray:
    """The {}'s gender according to any source, where everything that is not a person counts as neuter."""
    return taxonomy(m).gender.codes


@each_side("semantics", "unknown", *CLASSES[1:])
def semantic_class(m: Mentions) -> np.ndarray:
    """The {}'s semantic class after Soon et al., taken from its first sense or, for a name, from its entity type."""
    return taxonomy(m).semantic_class.codes


@feature("semantics", *AGREEMENT)
def same_gender(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor and the candidate agree in gender, where everything that is not a person counts as neuter."""
    return agreement(taxonomy(m).gender.codes[i], taxonomy(m).gender.codes[j])


@feature("semantics", *(f"{anaphor}→{candidate}" for anaphor, candidate in product(_GENDERS, repeat=2)))
def gender_pair(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The genders of the anaphor and of the candidate."""
    return taxonomy(m).gender.codes[i] * len(_GENDERS) + taxonomy(m).gender.codes[j]


@feature("semantics", *AGREEMENT)
def compatible_classes(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """One semantic class equals or includes the other, or, if either class is unknown, the head words are the same."""
    own, other = taxonomy(m).semantic_class.codes[i], taxonomy(m).semantic_class.codes[j]
    known = (own > 0) & (other > 0)
    return first_of(np.where(known, _COMPATIBLE[own, other], m.head_word[i] == m.head_word[j]), known)


@feature("semantics", *(f"{anaphor}→{candidate}" for anaphor, candidate in product(("other", *_TYPES), repeat=2)))
def class_pair(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The entity types of the anaphor and of the candidate."""
    own, other = (first_of(*map(m.type[side].among, _TYPES.values())) for side in (i, j))
    return own * (len(_TYPES) + 1) + other


def _of_senses(
    name: str, description: str, values: tuple[str, ...], read: Callable[[Similarities], np.ndarray]
) -> Feature:
    def function(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        known = taxonomy(m)
        return np.where((known.sense[i] >= 0) & (known.sense[j] >= 0), read(known.similarities(i, j)), len(values))

    return Feature(name, "semantics", description, (*values, "no senses"), "pair", function, ordered=True)


def _measure(name: str, authors: str, *least: float) -> Feature:
    """Make a feature that bins a WordNet similarity measure, with values from the most similar to the least.

    `least` holds the lower bounds of the bins, in descending order.
    """
    values = (*(f"from {bound}" for bound in least), f"under {least[-1]}")

    def read(found: Similarities) -> np.ndarray:
        return np.add.reduce([getattr(found, name) < bound for bound in least], dtype=np.int8)

    return _of_senses(name, f"{authors} similarity of the heads' first senses.", values, read)


WORDNET = (
    _of_senses("path_up", "The steps up on the WordNet path from the anaphor.", _STEPS.names, lambda s: _STEPS(s.up)),
    _of_senses("path_down", "The steps down on that path to the candidate.", _STEPS.names, lambda s: _STEPS(s.down)),
    _of_senses("path_length", "The length of the WordNet path.", _LENGTHS.names, lambda s: _LENGTHS(s.up + s.down)),
    _measure("jiang_conrath", "Jiang and Conrath's", 10, 0.5, 0.2, 0.1),
    _measure("leacock_chodorow", "Leacock and Chodorow's", 3, 2.5, 2, 1.5),
    _measure("lin", "Lin's", 0.99, 0.8, 0.6, 0.3),
    _measure("resnik", "Resnik's", 8, 6, 4, 2),
)
_SIDED = (wordnet_gender, title_gender, census_gender, known_gender, semantic_class)
COMPATIBILITY = (
    *(side for both in _SIDED for side in both),
    *each_side("semantics", *semantics.entity_type.values)(semantics.entity_type.function),
    *(same_gender, gender_pair, compatible_classes, gender.gender_agreement),
    *(semantics.animacy_agreement, semantics.type_agreement, semantics.class_agreement, class_pair),
    *(semantics.wordnet_relation, semantics.speaker, *WORDNET),
)
