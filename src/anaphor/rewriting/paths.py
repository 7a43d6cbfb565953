"""Estimates how likely two mentions of a chain are to corefer, from the links on the path between them."""

from collections.abc import Callable, Sequence

from anaphor.linking.clustering import Chains

_FURTHER = 0.5
"""The exponent on the confidence of a link in the middle of a path.

Such links count for less than the mention's own link, because errors along a chain are far from independent.
"""


def most_confident(
    chains: Chains, members: Sequence[int], is_source: Callable[[int], bool]
) -> dict[int, tuple[float, int]]:
    """Map each member of a chain to the confidence of its best path to a source, and to that source.

    A source is a member for which `is_source` is true. A path's confidence is the product of the confidences of its
    links, with those in the middle raised to the power `_FURTHER`.
    """
    onward = {k: (1.0, k) if is_source(k) else (0.0, k) for k in members}
    found = dict(onward)

    def follow(known: int, other: int, confidence: float) -> None:
        sure, source = onward[known]
        found[other] = max(found[other], (sure * confidence, source))
        onward[other] = max(onward[other], (sure * confidence ** (1 if known == source else _FURTHER), source))

    for k in reversed(members[1:]):
        follow(k, chains.antecedents[k], chains.confidences[k])
    for k in members[1:]:
        follow(chains.antecedents[k], k, chains.confidences[k])
    return found
