"""Chooses the speaker and the addressee of each quotation with two log-linear models, from left to right."""

from collections.abc import Iterator
from typing import NamedTuple

from anaphor.linking.dialogue.choosing import NOBODY, UNKNOWN, Cues, Weights, likeliest
from anaphor.linking.dialogue.cues import Parties, cues_of
from anaphor.linking.dialogue.scene import Quote, Scene


class Attribution(NamedTuple):
    """The decision on one quotation."""

    quote: Quote
    parties: Parties
    confidences: tuple[float, float]
    """The probabilities of the speaker and of the addressee."""
    cues: Cues


def attribute(scene: Scene, weights: Weights, with_links: bool = True) -> Iterator[Attribution]:
    """Yield a decision for each quotation. `cues_of` describes `with_links`."""
    earlier: list[Parties] = []
    for number, quote in enumerate(scene.quotes):
        cues = cues_of(scene, number, earlier, with_links)
        speaker, sure = likeliest(cues, weights["speaker"])
        addressee, also_sure = likeliest(addressee_cues(cues, speaker), weights["addressee"])
        earlier.append(Parties(speaker, addressee))
        yield Attribution(quote, earlier[-1], (sure, also_sure), cues)


def addressee_cues(cues: Cues, speaker: int) -> Cues:
    """Return the candidates that remain for the addressee once the speaker is chosen."""
    return {chain: own for chain, own in cues.items() if chain == UNKNOWN or NOBODY != speaker != chain != NOBODY}
