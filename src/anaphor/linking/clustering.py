"""Links gathered into chains of mentions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from anaphor.features.groups import pair_before
from anaphor.linking.links import Links
from anaphor.mentions.table import Mentions


@dataclass(frozen=True)
class Chains:
    """A chain is called by its first mention."""

    of: list[int]
    """Each mention's chain."""
    members: dict[int, list[int]]
    antecedents: list[int]
    """Always an earlier member; -1 for the first."""
    confidences: list[float]
    parts: dict[int, tuple[int, ...]]
    """For a plural with split antecedents, the chains that it stands for."""


def chains_of(m: Mentions, decisions: Iterable[Links]) -> Chains:
    """Where a mention was linked to a later one, the link is turned round."""
    links = [link for own in decisions for link in zip(own.antecedents.tolist(), own.confidences.tolist(), strict=True)]
    antecedents, confidences = [link[0] for link in links], [link[1] for link in links]
    roots = np.where(np.array(antecedents) < 0, np.arange(len(m)), antecedents)
    while (roots != roots[roots]).any():
        roots = roots[roots]
    firsts, members = dict[int, int](), defaultdict[int, list[int]](list)
    of = np.array([firsts.setdefault(root, k) for k, root in enumerate(roots.tolist())])
    for k, chain in enumerate(of.tolist()):
        if k == chain:
            antecedents[k] = -1
        elif not 0 <= antecedents[k] < k:
            confidences[k] = confidences[k if antecedents[k] > k else members[chain][-1]]
            antecedents[k] = members[chain][-1]
        members[chain].append(k)
    has_noun = set(of[~m.is_pronoun].tolist())
    pairs = {chain: pair_before(m, of, chain) for chain in members.keys() - has_noun}
    parts = {chain: pair for chain, pair in pairs.items() if pair and has_noun.issuperset(pair)}
    return Chains(of.tolist(), dict(members), antecedents, confidences, parts)
