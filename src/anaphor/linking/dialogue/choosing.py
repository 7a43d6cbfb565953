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
    """Return the candidate with the highest score, and its probability."""
    scores = {chain: sum(weights.get(cue, 0.0) for cue in own) for chain, own in cues.items()}
    best = max(scores, key=scores.__getitem__)
    return best, 1 / sum(exp(score - scores[best]) for score in scores.values())
