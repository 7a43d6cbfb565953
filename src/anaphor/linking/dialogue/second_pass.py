"""Finds the speakers of a linked text, and makes "I" and "you" in each quotation follow its speaker and addressee."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from anaphor.linking.clustering import chains_of
from anaphor.linking.dialogue.attribution import Weights, attribute, shipped_weights
from anaphor.linking.dialogue.cues import NOBODY
from anaphor.linking.dialogue.scene import Scene
from anaphor.linking.links import Links
from anaphor.linking.revising import Revision, left_behind, revised
from anaphor.mentions.table import Mentions


class Said(NamedTuple):
    """A quotation as a span of words, with a mention of its speaker and of its addressee, or -1 where there is none."""

    start: int
    end: int
    speaker: int
    addressee: int
    confidence: float


def with_speakers(
    m: Mentions, links: Sequence[Links], threshold: float = 0.0, weights: Weights | None = None
) -> tuple[Sequence[Links], list[Said]]:
    """Return the revised links and the quotations.

    A pronoun is moved only if its speaker or addressee is likelier than not, and has a confidence of `threshold`.
    """
    if not m.quoted_spans:
        return links, []
    scene = Scene(m, chains_of(m, links))
    said, moves = [], {}
    for quote, parties, confidences, _ in attribute(scene, weights or shipped_weights()):
        if parties.speaker == NOBODY:
            continue
        anchors = [_anchor(scene, chain, quote.span[0]) for chain in parties]
        said.append(Said(*quote.span, anchors[0], anchors[1], round(confidences[0], 4)))
        roles = zip(("is_speaker", "is_addressee"), (quote.i, quote.you), anchors, confidences, strict=True)
        for reason, pronouns, anchor, confidence in roles:
            if anchor >= 0 and confidence >= max(threshold, LEAST):
                wrong = (k for k in pronouns if scene.chain[k] != scene.chain[anchor] and not scene.is_anchor[k])
                moves |= dict.fromkeys(wrong, Revision(anchor, confidence, reason))
    return list(revised(links, moves | left_behind(links, moves))), said


LEAST = 0.5


def _anchor(scene: Scene, chain: int, word: int) -> int:
    """Return the anchor of a chain that last comes before a word, or else its first one; -1 if there is no chain."""
    if chain < 0:
        return -1
    anchors = scene.anchors[chain]
    return anchors[max(bisect(anchors, word, key=scene.m.starts.__getitem__) - 1, 0)]
