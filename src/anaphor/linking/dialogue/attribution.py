"""Chooses the speaker and the addressee of each quotation with two log-linear models, from left to right."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from math import exp
from typing import NamedTuple

from anaphor.lexicon.storage import DATA
from anaphor.linking.dialogue.cues import NOBODY, UNKNOWN, Cues, Parties, cues_of
from anaphor.linking.dialogue.scene import Quote, Scene

FILE = DATA / "speakers.json"

type Weights = Mapping[str, Mapping[str, float]]
"""The weight of each cue, under the keys "speaker" and "addressee"."""


class Attribution(NamedTuple):
    """The decision on one quotation."""

    quote: Quote
    parties: Parties
    confidences: tuple[float, float]
    """The probabilities of the speaker and of the addressee."""
    cues: Cues


@cache
def shipped_weights() -> Weights:
    """Return the weights that `anaphor.training.speakers` has fitted."""
    return json.loads(FILE.read_bytes())


def attribute(scene: Scene, weights: Weights, with_links: bool = True) -> Iterator[Attribution]:
    """Yield a decision for each quotation. `cues_of` describes `with_links`."""
    earlier: list[Parties] = []
    for number, quote in enumerate(scene.quotes):
        cues = cues_of(scene, number, earlier, with_links)
        speaker, sure = _likeliest(cues, weights["speaker"])
        addressee, also_sure = _likeliest(addressee_cues(cues, speaker), weights["addressee"])
        earlier.append(Parties(speaker, addressee))
        yield Attribution(quote, earlier[-1], (sure, also_sure), cues)


def addressee_cues(cues: Cues, speaker: int) -> Cues:
    """Return the candidates that remain for the addressee once the speaker is chosen."""
    return {chain: own for chain, own in cues.items() if chain == UNKNOWN or NOBODY != speaker != chain != NOBODY}


def _likeliest(cues: Cues, weights: Mapping[str, float]) -> tuple[int, float]:
    scores = {chain: sum(weights.get(cue, 0.0) for cue in own) for chain, own in cues.items()}
    best = max(scores, key=scores.__getitem__)
    return best, 1 / sum(exp(score - scores[best]) for score in scores.values())
