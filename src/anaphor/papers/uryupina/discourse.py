"""Uryupina's discourse features: text blocks, distances, salience, and their combinations with agreement."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from anaphor.features import salience
from anaphor.features.feature import YES_OR_NO, Feature, Sides, each_side, feature, sides
from anaphor.mentions.table import Mentions
from anaphor.papers.uryupina.centering import BLOCKS, CRITERIA, agreement_classes, blocks, closest, salient

_PLACES = {
    "same_sentence": "in the anaphor's sentence",
    "previous_sentence": "in the sentence before",
    "closest": "the closest such",
}
_RESTRICTIONS = {
    "any": "",
    "agreeing": " that agrees with the anaphor",
    "for_pronoun": " that agrees with the anaphor, a third-person pronoun",
    "same_head": " with the anaphor's head",
}
_TYPES = {
    "pronoun": ("third person",),
    "speaker": ("speaker or hearer",),
    "name": ("name",),
    "definite": ("definite",),
    "other": ("other", "indefinite", "demonstrative"),
}
_DISTANCES = (salience.mention_distance, salience.sentence_distance, salience.paragraph_distance)


@each_side("salience", *BLOCKS)
def block(m: Mentions) -> np.ndarray:
    """The {} stands in the preamble, the first paragraph, a heading or the body."""
    return blocks(m).codes


@feature("salience", *(f"{anaphor}→{candidate}" for anaphor, candidate in product(BLOCKS, repeat=2)))
def block_pair(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The text blocks of the anaphor and of the candidate."""
    return blocks(m).codes[i] * len(BLOCKS) + blocks(m).codes[j]


def _salience(criterion: str) -> Sides:
    return sides(
        criterion, "salience", f"The {{}} is {CRITERIA[criterion]}.", YES_OR_NO, lambda m: salient(m, criterion)
    )


def _distance_for(type: str, distance: Feature) -> Feature:
    def function(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        return np.where(m.kind[i].among(*_TYPES[type]), distance.function(m, i, j), len(distance.values))

    description = f"{distance.description[:-1]}, for an anaphor of the type {type}."
    values = (*distance.values, "another type")
    return Feature(f"{distance.name}.{type}", "salience", description, values, "pair", function, ordered=True)


def _proposal(criterion: str, place: str, restriction: str) -> Feature:
    """Make a feature that is true for the candidates that one theory of salience would propose.

    The arguments are keys of `CRITERIA`, `_PLACES` and `_RESTRICTIONS` respectively.
    """
    among = "agreeing" if restriction == "for_pronoun" else restriction

    def function(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        if place == "closest":
            found = closest(m, criterion, among)[i] == j
        else:
            found = (m.sentence[i] - (place == "previous_sentence") == m.sentence[j]) & salient(m, criterion)[j]
            if among == "agreeing":
                classes, fits = agreement_classes(m)
                found &= fits.take(classes[i] * len(fits) + classes[j])
            elif among == "same_head":
                found &= m.lemma[i] == m.lemma[j]
        return found & m.kind[i].among("third person") if restriction == "for_pronoun" else found

    description = f"The candidate is {CRITERIA[criterion]}{_RESTRICTIONS[restriction]}, and {_PLACES[place]}."
    return Feature(f"{criterion}.{place}.{restriction}", "salience", description, YES_OR_NO, "pair", function)


def _features() -> Iterator[Feature]:
    yield from (*block, block_pair, *_DISTANCES, salience.quotation, salience.candidate_position)
    yield from (_distance_for(type, distance) for type in _TYPES for distance in _DISTANCES)
    yield from (side for criterion in list(CRITERIA)[1:] for side in _salience(criterion))
    yield from (_proposal(*own) for own in product(CRITERIA, _PLACES, _RESTRICTIONS))


DISCOURSE = tuple(_features())
