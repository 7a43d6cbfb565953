"""Features of the candidate's own antecedent, after Yang et al. (2004), and of its chain so far."""

from collections.abc import Callable

import numpy as np

from anaphor.features import history, salience
from anaphor.features.feature import YES_OR_NO, Feature, feature
from anaphor.features.history import Entities
from anaphor.mentions.table import KINDS, Mentions
from anaphor.papers.uryupina.centering import CRITERIA, salient

Read = Callable[[Mentions, np.ndarray, np.ndarray], np.ndarray]


def _of_antecedent(name: str, description: str, values: tuple[str, ...], read: Read) -> Feature:
    """Make a feature that describes the candidate's own antecedent.

    `read` is called with the mentions, the candidates and the candidates' antecedents, and returns indices into
    `values`.
    """

    def function(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
        earlier = entities.antecedent[j]
        return (earlier >= 0) * (1 + read(m, j, earlier))

    return Feature(f"ante_ante.{name}", "salience", description, ("it has none", *values), "entity", function)


def _salience(criterion: str) -> Feature:
    description = f"The candidate's antecedent is {CRITERIA[criterion]}."
    return _of_antecedent(criterion, description, YES_OR_NO, lambda m, j, earlier: salient(m, criterion)[earlier])


@feature("salience", *history.entity_size.values, "another type", reads="entity", ordered=True)
def entity_size_for_pronoun(m: Mentions, entities: Entities, i: int, j: np.ndarray) -> np.ndarray:
    """How often the candidate's entity has been mentioned, if the anaphor is a pronoun."""
    return np.where(m.is_pronoun[i], history.entity_size.function(m, entities, i, j), len(history.entity_size.values))


ANTE_ANTE = (
    *map(_salience, list(CRITERIA)[1:]),
    _of_antecedent(
        "type", "The type of the candidate's antecedent.", KINDS, lambda m, j, earlier: m.kind.codes[earlier]
    ),
    _of_antecedent(
        "distance",
        "How many sentences before the candidate its antecedent is.",
        salience.sentence_distance.values,
        salience.sentence_distance.function,
    ),
    *(history.entity_size, entity_size_for_pronoun, history.entity_distance),
)
