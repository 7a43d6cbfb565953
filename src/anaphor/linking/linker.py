"""The two steps that every system takes on an analysed text: finding the mentions, and linking them."""

from collections.abc import Iterator, Sequence

import numpy as np

from anaphor.analysis.backend import Backend
from anaphor.analysis.labels import SCHEMES
from anaphor.linking.decoding import decode
from anaphor.linking.dialogue.second_pass import Said, second_pass
from anaphor.linking.links import Links
from anaphor.linking.ranker import Linker, Ranker, System
from anaphor.linking.shortlist import Shortlist, shortlists
from anaphor.mentions import detection
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree


def find_mentions(
    backend: Backend, tree: Tree, system: System, scheme: str, spans: Sequence[tuple[int, int]] | None = None
) -> Mentions | None:
    """Return the mentions that the system finds, or those at the given word spans. Return None if there are none."""
    if spans is not None:
        found = detection.given(tree, spans)
    elif system.find_mentions:
        found = system.find_mentions(tree)
    else:
        found = detection.detect(backend, tree, SCHEMES.index(scheme))
    return Mentions(tree, found) if len(found) else None


def scored_shortlists(backend: Backend, m: Mentions, system: System, scheme: str) -> Iterator[Shortlist]:
    """Yield each mention's candidates with the network's scores, block by block."""
    return shortlists(backend, m, system.feature_set, SCHEMES.index(scheme), system.candidate_rules)


def link(
    backend: Backend, m: Mentions, linker: Linker, scheme: str, threshold: float = 0.0, explain: bool = False
) -> Iterator[Links]:
    """Yield the decision on each mention, block by block.

    The decisions are guaranteed to keep the scores behind them only if `explain` is true.
    """
    if len(m) == 1 and not explain:
        return iter([Links(np.array([-1]), np.ones(1))])
    if isinstance(linker, Ranker):
        return decode(m, scored_shortlists(backend, m, linker.system, scheme), linker, threshold)
    return linker.link(m, threshold, explain)


def link_whole(
    backend: Backend, m: Mentions, linker: Linker, scheme: str, threshold: float = 0.0, explain: bool = False
) -> tuple[list[Links], list[Said]]:
    """Link the mentions as `link` does, and then make the system's second pass. Return the links and the quotations."""
    blocks = link(backend, m, linker, scheme, threshold, explain)
    links = [own if explain else Links(own.antecedents, own.confidences) for own in blocks]
    return second_pass(m, links, threshold, linker.system.absolute) if linker.system.has_second_pass else (links, [])
