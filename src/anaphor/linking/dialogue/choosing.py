"""Choosing among candidates with a log-linear model, whose features are short descriptions called cues."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp

from anaphor.lexicon.storage import DATA

FILE = DATA / "dialogue.json"
NOBODY, UNKNOWN = -2, -1
"""The choices that are no entity: the words in quotation marks are not speech, or no candidate is the right one."""

type Cues = dict[int, list[str]]
"""The cues of each candidate, keyed by its chain or by `NOBODY` or `UNKNOWN`."""
type Weights = Mapping[str, Mapping[str, float]]
"""The weight of each cue, for each of the choices "character", "speaker" and "addressee"."""


@cache
def shipped_weights() -> Weights:
    """Return the weights that `anaphor.training.dialogue` has fitted."""
    return json.loads(FILE.read_bytes())


def likeliest(cues: Cues, weights: Mapping[str, float]) -> tuple[int, float]:
    """Return the likeliest candidate and its probability.

    `NOBODY` and `UNKNOWN` are chosen only if they are likelier than all the entities together, since the doubt between
    two entities is no reason to choose neither.
    """
    scores = {chain: sum(weights.get(cue, 0.0) for cue in own) for chain, own in cues.items()}
    highest = max(scores.values())
    odds = {chain: exp(score - highest) for chain, score in scores.items()}
    of_entities = sum(own for chain, own in odds.items() if chain >= 0)
    best = max(odds, key=lambda chain: odds[chain] * (chain >= 0 or odds[chain] > of_entities))
    return best, odds[best] / sum(odds.values())
