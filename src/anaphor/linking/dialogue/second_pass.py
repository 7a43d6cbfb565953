"""A second pass over a linked text: it joins characters, finds speakers, and makes "I" and "you" follow them."""

from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from anaphor.features.feature import Feature
from anaphor.features.history import Entities
from anaphor.linking.clustering import Chains, chains_of
from anaphor.linking.dialogue.attribution import attribute
from anaphor.linking.dialogue.characters import Figures
from anaphor.linking.dialogue.choosing import NOBODY, likeliest, shipped_weights
from anaphor.linking.dialogue.scene import Scene
from anaphor.linking.links import Links
from anaphor.linking.revising import Revision, left_behind, revised
from anaphor.mentions.table import Mentions

LONG_TEXT = 500
"""Characters are joined only in a text with this many words. In a shorter one, the ranker sees all their mentions."""
_LIKELIER_THAN_NOT = 0.5


class Said(NamedTuple):
    """A quotation as a span of words, with a mention of its speaker and of its addressee, or -1 where there is none."""

    start: int
    end: int
    speaker: int
    addressee: int
    confidence: float


class _Permission:
    """Checks a new link against the constraints that the user gave."""

    def __init__(self, m: Mentions, chains: Chains, constraints: Sequence[Feature]) -> None:
        self._m, self._chains, self._constraints = m, chains, constraints

    @cached_property
    def _entities(self) -> Entities:
        entities = Entities(self._m)
        entities.of[:] = self._chains.of
        return entities

    def __call__(self, mentions: Sequence[int], others: Sequence[int], target: int) -> bool:
        """Return whether `mentions` may join the entity of `others`, by a link from the first of them to `target`."""
        for rule in self._constraints:
            if rule.reads == "entity":
                broken = any(rule.function(self._m, self._entities, k, np.array(others)).any() for k in mentions)
            else:
                sides = (mentions, others) if rule.scope == "entity" else (mentions[:1], [target])
                broken = bool(rule.function(self._m, np.array(sides[0])[:, None], np.array(sides[1])[None]).any())
            if broken:
                return False
        return True


def second_pass(
    m: Mentions, links: Sequence[Links], threshold: float, constraints: Sequence[Feature]
) -> tuple[list[Links], list[Said]]:
    """Return the revised links, and the quotations.

    A link is made only if it is likelier than not, reaches `threshold`, and breaks none of the user's `constraints`.
    """
    least = max(threshold, _LIKELIER_THAN_NOT)
    if len(m.analysis.words) >= LONG_TEXT:
        links = _joined_characters(m, links, least, constraints)
    return _with_speakers(m, links, least, constraints) if m.quoted_spans else (list(links), [])


def _joined_characters(
    m: Mentions, links: Sequence[Links], least: float, constraints: Sequence[Feature]
) -> list[Links]:
    """Return the links with each chain joined to the earlier character that it stands for, if there is one."""
    chains, antecedents = chains_of(m, links), np.concatenate([block.antecedents for block in links])
    figures, allows, joins = Figures(m, chains), _Permission(m, chains, constraints), {}
    for chain, cues in figures.offers():
        other, confidence = likeliest(cues, shipped_weights()["character"])
        if other >= 0 and confidence >= least:
            members, others = chains.members[chain], figures.of[other].members
            if allows(members, others, target := others[bisect(others, chain) - 1]):
                root = next(k for k in members if antecedents[k] < 0)
                joins[root] = Revision(target, confidence, "same_person")
                figures.join(chain, other)
    return list(revised(links, joins))


def _with_speakers(
    m: Mentions, links: Sequence[Links], least: float, constraints: Sequence[Feature]
) -> tuple[list[Links], list[Said]]:
    chains, said, moves = chains_of(m, links), list[Said](), dict[int, Revision]()
    scene, allows = Scene(m, chains), _Permission(m, chains, constraints)
    for quote, parties, confidences, _ in attribute(scene, shipped_weights()):
        if parties.speaker == NOBODY:
            continue
        anchors = [_anchor(scene, chain, quote.span[0]) for chain in parties]
        said.append(Said(*quote.span, anchors[0], anchors[1], round(confidences[0], 4)))
        roles = zip(("is_speaker", "is_addressee"), (quote.i, quote.you), anchors, confidences, strict=True)
        for reason, pronouns, anchor, confidence in roles:
            for k in pronouns if anchor >= 0 and confidence >= least else ():
                if chains.of[k] != chains.of[anchor] and allows([k], chains.members[chains.of[anchor]], anchor):
                    moves[k] = Revision(anchor, confidence, reason)
    return list(revised(links, moves | left_behind(links, moves))), said


def _anchor(scene: Scene, chain: int, word: int) -> int:
    """Return the last of a chain's anchors that comes before a word, or else its first; -1 if there is no chain."""
    if chain < 0:
        return -1
    anchors = scene.anchors[chain]
    return anchors[max(bisect(anchors, word, key=scene.m.starts.__getitem__) - 1, 0)]
