"""Gathers the links between mentions into coreference chains."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from anaphor.features.groups import pair_before
from anaphor.linking.links import Links
from anaphor.mentions.table import Mentions


@dataclass(frozen=True)
class Chains:
    """The coreference chains of a text. Each chain is identified by the index of its first mention."""

    of: list[int]
    """The chain that each mention belongs to."""
    members: dict[int, list[int]]
    antecedents: list[int]
    """Each mention's antecedent, which is always an earlier member of its chain; -1 for the first member."""
    confidences: list[float]
    parts: dict[int, tuple[int, ...]]
    """Maps the chain of a plural with split antecedents to the chains that it refers to together."""


def chains_of(m: Mentions, decisions: Iterable[Links]) -> Chains:
    """Build the chains from a linker's decisions. A link to a later mention is turned round to point backwards."""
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
